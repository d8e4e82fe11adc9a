//! The values of a one-heap game, wrapped into rows.

use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};

use sprague_core::{Answer, Measure, Periodicity, Progress, Question};
use sprague_grundy::{Sequence, Solver};
use sprague_report::figure::{Band, Figure, Mosaic};
use sprague_report::grouped;

use super::drawn::{admit_cells, shortened};
use super::{Plot, PlotError, values, wrap};

/// How many heaps are drawn of a game without a proved period.
const HEAPS_WITHOUT_PERIOD: u128 = 4096;
/// The periodic part has at least this many rows, so that it is seen to repeat.
const REPEATED_ROWS: u128 = 3;
const FEWER: &str = "choose a range with --heaps";

/// Which heaps to draw, and how many to a row.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
) -> Result<Plot, PlotError> {
    let answer = view.heaps.is_none().then(|| solver.period(question, progress)).transpose()?;
    let cycle = answer.and_then(|answer| answer.proved());
    let heaps = match (&view.heaps, answer) {
        (Some(heaps), _) if heaps.is_empty() || *heaps.end() == u128::MAX => {
            return Err(PlotError::Unsuited("the range of heaps is empty or too far".into()));
        }
        (Some(heaps), _) => *heaps.start()..heaps.end() + 1,
        (_, Some(Answer::Proved(cycle))) => 0..cycle.preperiod.saturating_add(cycle.period),
        (_, Some(Answer::Undecided { searched })) => 0..searched.clamp(1, HEAPS_WITHOUT_PERIOD),
        (None, None) => 0..HEAPS_WITHOUT_PERIOD,
    };
    admit_cells(heaps.end - heaps.start, FEWER)?;
    let sequence =
        solver.sequence_with_period(question, heaps.start..=heaps.end - 1, cycle, progress)?;
    let width = (view.wrap.map(|width| width.get().into()))
        .or_else(|| cycle.and_then(|cycle| wrap::at_period(cycle.preperiod, cycle.period)))
        .unwrap_or_else(|| wrap::by_likeness(&sequence, &heaps));

    admit_cells(width * REPEATED_ROWS, "choose a smaller --wrap")?;
    let parts = cycle.map_or_else(|| vec![(heaps.clone(), String::new())], |c| parts(c, width));
    let heaps = heaps.start..parts[parts.len() - 1].0.end;
    let sequence = if sequence.covers(heaps.end - 1) {
        sequence
    } else {
        solver.sequence_with_period(question, heaps.start..=heaps.end - 1, cycle, progress)?
    };

    let key = values::key(question.measure, sequence.largest_value(heaps.start..=heaps.end - 1));
    let mut mosaic = Mosaic::new(width as usize, key)
        .across(format!("heap mod {}", grouped(width)), 0)
        .down("first heap in row", width);
    if question.measure == Measure::Nim {
        mosaic = mosaic.with_numerals();
    }
    for (heaps, caption) in parts {
        mosaic = mosaic.with(band(&sequence, heaps, width).captioned(caption));
    }
    let mut figure = Figure::new(shortened(question)).with(mosaic);
    if let Some(Answer::Undecided { searched }) = answer {
        figure.note(format!("Undecided: no period is proved within {} heaps.", grouped(searched)));
    }
    let column = values::column(question.measure);
    let plot = Plot::new(figure, move |table| {
        table.header(&["heap", column])?;
        heaps.clone().try_for_each(|heap| table.row(&[heap.into(), sequence.value(heap).into()]))
    });
    Ok(plot.undecided_if(answer.is_some() && cycle.is_none()))
}

/// The heaps of the preperiod and of whole periods, each with its caption.
fn parts(
    Periodicity { preperiod, period }: Periodicity,
    width: u128,
) -> Vec<(Range<u128>, String)> {
    let periods = (REPEATED_ROWS * width).div_ceil(period);
    let periodic = preperiod..preperiod + periods * period;
    let caption = |name: &str, length: u128, heaps: &Range<u128>| {
        let (first, last) = (grouped(heaps.start), grouped(heaps.end - 1));
        format!("{name} {}: heaps {first} to {last}", grouped(length))
    };
    let early =
        (preperiod > 0).then(|| (0..preperiod, caption("Preperiod", preperiod, &(0..preperiod))));
    let late = (periodic.clone(), caption("Period", period, &periodic));
    early.into_iter().chain([late]).collect()
}

/// Heap n stands in column n mod `width`, so the first row may start with empty cells.
fn band(sequence: &Sequence, heaps: Range<u128>, width: u128) -> Band {
    let indent = heaps.start % width;
    let first = heaps.start - indent;
    let mut cells = Vec::with_capacity((heaps.end - first) as usize);
    cells.resize(indent as usize, f32::NAN);
    cells.extend(heaps.map(|heap| sequence.value(heap) as f32));
    Band::new(first, cells)
}
