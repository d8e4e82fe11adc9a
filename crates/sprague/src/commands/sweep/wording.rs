//! A sweep's question and its witnesses in words.

use sprague_grundy::sweep::{Space, Sweep, Witness};
use sprague_report::{counted, grouped};
use sprague_runs::Shard;

/// The question, a line for each of its parts.
pub(super) fn question(sweep: &Sweep) -> Vec<String> {
    let sequence = match sweep.space {
        Space::Seeds(_) => "outcomes".into(),
        _ => sweep.convention.describe(sweep.measure),
    };
    let mut lines = vec![format!("{}: {sequence}", space(&sweep.space))];
    lines.extend(sweep.sample.map(|sample| {
        format!("A sample of {}, drawn with rng = {}", grouped(sample.count), sample.rng)
    }));
    for (role, texts) in
        [("Column", &sweep.columns), ("Where", &sweep.filters), ("Rows for", &sweep.keep)]
    {
        lines.extend(texts.iter().map(|text| format!("{role} {text}")));
    }
    lines
}

/// Says that a table is not about the whole space.
pub(super) fn only_shard(shard: Shard) -> String {
    format!("This is only shard {shard}.")
}

fn space(space: &Space) -> String {
    match space {
        Space::Sets { size, largest: (low, high), symmetric } => {
            let sets = if *symmetric { "Symmetric sets" } else { "Sets" };
            let moves = size.map_or("any number of moves".into(), |size| counted(size, "move"));
            let largest = if low == high {
                grouped(high)
            } else if *low <= size.unwrap_or(1) as u64 {
                format!("at most {}", grouped(high))
            } else {
                format!("from {} to {}", grouped(low), grouped(high))
            };
            format!("{sets} of {moves}, the largest {largest}")
        }
        Space::Family { moves, parameters } => {
            format!("The family {{{moves}}} for {}", parameters.join(", "))
        }
        Space::Listed(sets) => format!("A list of {}", counted(sets.len(), "set")),
        Space::Seeds(set) => format!("All seeds of {set}"),
    }
}

/// `{3, 12, 37, 49} (n = 3)`.
pub(super) fn set(sweep: &Sweep, witness: &Witness) -> String {
    let Space::Family { parameters, .. } = &sweep.space else { return witness.to_string() };
    let names = parameters.iter().filter_map(|parameter| parameter.split('=').next());
    let values = names.zip(&witness.parameters).map(|(name, value)| format!("{name} = {value}"));
    format!("{witness} ({})", values.collect::<Vec<_>>().join(", "))
}
