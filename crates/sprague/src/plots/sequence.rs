//! The values of a one-heap game, wrapped into rows.

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};

use sprague_core::{Answer, Measure, Periodicity, Progress, Question, Refusal};
use sprague_grundy::{SolveError, Solver};
use sprague_report::figure::{Band, Figure, Key, Mosaic};
use sprague_report::{counted, grouped};
use sprague_text::Advice;

use super::drawn::{admit_cells, shortened};
use super::{Plot, values, wrap};
use crate::request::Result;

/// How many heaps are drawn of a game without a proved period.
const HEAPS_WITHOUT_PERIOD: u128 = 4096;
/// Cells hold an `f32`, in which larger values would run together.
const LARGEST_VALUE: u64 = 1 << 24;
/// The periodic part has at least this many rows, so that it is seen to repeat.
const REPEATED_ROWS: u128 = 3;

/// Which heaps to draw, and how many to a row.
#[derive(Clone, Debug, Default)]
pub struct SequenceView {
    /// These heaps, with no search for a period. By default, the preperiod and the period.
    pub heaps: Option<RangeInclusive<u128>>,
    /// The heaps in a row. By default the period, or for a long sequence the width at which
    /// neighbouring rows are most alike.
    pub wrap: Option<NonZeroU64>,
}

/// The values of `question`, with the preperiod set apart from the periodic part.
pub fn sequence(
    solver: &mut Solver,
    question: &Question,
    view: &SequenceView,
    progress: &dyn Progress,
) -> Result<Plot> {
    question.check_impartial().map_err(SolveError::from)?;
    let seeks_period = view.heaps.is_none() && Solver::obstacle(question).is_none();
    let answer = seeks_period.then(|| solver.period(question, progress)).transpose()?;
    let cycle = answer.and_then(|answer| answer.proved());
    let heaps =
        question.heaps(view.heaps.clone().unwrap_or(0..=usual_heaps(question, answer) - 1))?;
    let heaps = *heaps.start()..heaps.end() + 1;
    admit_cells(heaps.end - heaps.start, Advice::new("choose a range with ").argument("heaps"))?;
    let sequence =
        solver.sequence_with_period(question, heaps.start..=heaps.end - 1, cycle, progress)?;
    let width = (view.wrap.map(|width| width.get().into()))
        .or_else(|| cycle.and_then(|cycle| wrap::at_period(cycle.preperiod, cycle.period)))
        .unwrap_or_else(|| wrap::by_likeness(|n| sequence.value(n), &heaps));

    admit_cells(width * REPEATED_ROWS, Advice::new("choose a smaller ").argument("wrap"))?;
    let parts = cycle.map_or_else(
        || vec![(heaps.clone(), String::new())],
        |cycle| parts(cycle, sequence.saltus(), width),
    );
    let heaps = heaps.start..parts[parts.len() - 1].0.end;
    let sequence = if sequence.covers(heaps.end - 1) {
        sequence
    } else {
        solver.sequence_with_period(question, heaps.start..=heaps.end - 1, cycle, progress)?
    };

    let largest = sequence.largest_value(heaps.start..=heaps.end - 1);
    if largest > LARGEST_VALUE {
        let asked = format!("the values reach {}", grouped(largest));
        return Err(Refusal::too_large(asked, "colours show values up to 2^24").into());
    }
    let mut mosaic = wrapped(values::key(question.measure, largest), "heap", width);
    if question.measure == Measure::Nim {
        mosaic = mosaic.with_numerals();
    }
    for (heaps, caption) in parts {
        mosaic = mosaic.with(band(|n| sequence.value(n) as f32, heaps, width).captioned(caption));
    }
    let mut figure = Figure::new(shortened(question)).with(mosaic);
    if let Some(Answer::Undecided { searched }) = answer {
        let bound =
            solver.bound(question).and_then(|bound| Some((bound.limit?, bound.unit.name())));
        let (limit, unit) = bound.unwrap_or((searched, "heap"));
        figure.note(format!("Undecided: no period is proved within {}.", counted(limit, unit)));
    }
    let column = values::column(question.measure);
    let plot = Plot::new(figure, move |table| {
        table.header(&["heap", column])?;
        heaps.clone().try_for_each(|heap| table.row(&[heap.into(), sequence.value(heap).into()]))
    });
    Ok(plot.undecided_if(answer.is_some() && cycle.is_none()))
}

/// How many heaps are drawn unless the user chooses.
fn usual_heaps(question: &Question, answer: Option<Answer>) -> u128 {
    match answer {
        Some(Answer::Proved(cycle)) => cycle.preperiod.saturating_add(cycle.period),
        Some(Answer::Undecided { searched }) => searched.clamp(1, HEAPS_WITHOUT_PERIOD),
        None => Solver::usual_heaps(question).min(HEAPS_WITHOUT_PERIOD),
    }
}

/// The heaps of the preperiod and of whole periods, each with its caption.
fn parts(
    Periodicity { preperiod, period }: Periodicity,
    saltus: u64,
    width: u128,
) -> Vec<(Range<u128>, String)> {
    let periods = (REPEATED_ROWS * width).div_ceil(period);
    let periodic = preperiod..preperiod + periods * period;
    let part = |name: String, heaps: Range<u128>| {
        let caption =
            format!("{name}: heaps {} to {}", grouped(heaps.start), grouped(heaps.end - 1));
        (heaps, caption)
    };
    let early =
        (preperiod > 0).then(|| part(format!("Preperiod {}", grouped(preperiod)), 0..preperiod));
    let rise = if saltus > 0 { format!(", saltus {}", grouped(saltus)) } else { String::new() };
    let late = part(format!("Period {}{rise}", grouped(period)), periodic);
    early.into_iter().chain([late]).collect()
}

/// A mosaic for rows of `width` terms, whose indices are called `index`.
pub(super) fn wrapped(key: Key, index: &str, width: u128) -> Mosaic {
    Mosaic::new(width as usize, key)
        .across(format!("{index} mod {}", grouped(width)), 0)
        .down(index, width)
}

/// Heap n stands in column n mod `width`, so the first row may start with empty cells.
pub(super) fn band(value: impl Fn(u128) -> f32, heaps: Range<u128>, width: u128) -> Band {
    let indent = heaps.start % width;
    let first = heaps.start - indent;
    let mut cells = Vec::with_capacity((heaps.end - first) as usize);
    cells.resize(indent as usize, f32::NAN);
    cells.extend(heaps.map(value));
    Band::new(first, cells)
}
