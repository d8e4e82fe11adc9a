//! The values of a one-heap game, wrapped into rows.

use std::ops::{Range, RangeInclusive};

use sprague_core::{Answer, Measure, Periodicity, Progress, Question, Refusal};
use sprague_grundy::{SolveError, Solver};
use sprague_report::figure::{Band, Figure, Key, Mosaic};
use sprague_report::{counted, grouped};
use sprague_text::Advice;

use super::drawn::{admit_cells, shortened};
use super::terms::terms;
use super::{Plot, values, wrap};
use crate::dataset::{Data, Dataset};
use crate::groups::{ConventionArgs, GameArgs, SearchArgs};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::Result;
use crate::request::{Error, given, refuse_beside, refuse_without};
use crate::{Host, Request};
use serde::Deserialize;

/// How many heaps are drawn of a game without a proved period.
const HEAPS_WITHOUT_PERIOD: u128 = 4096;
/// Cells hold an `f32`, in which larger values would run together.
const LARGEST_VALUE: u64 = 1 << 24;
/// The periodic part has at least this many rows, so that it is seen to repeat.
const REPEATED_ROWS: u128 = 3;

/// The values of a game in rows, with the preperiod set apart; or the terms in a file
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot sequence 2,5,7 --out sequence.svg
  sprague plot sequence 73,182,254 --outcome --out drift.png
  sprague plot sequence squares --heaps 0..9999 --wrap 100 --out squares.pdf
  sprague plot sequence --file b002188.txt --out terms.svg")
)]
#[cfg_attr(feature = "cli", command(mut_arg("rules", |rules| rules.required(false).required_unless_present("source"))))]
pub struct PlotSequence {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// Draw a b-file or a column of a table instead, or - for standard input
    #[cfg_attr(feature = "cli", arg(long = "file", value_name = "FILE"))]
    pub source: Option<Data>,
    /// The column or expression with the terms [default: value, or the last of two columns]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub column: Option<String>,
    /// The column with their indices [default: n, heap, or the number of the row from 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub by: Option<String>,
    /// The heaps, and the length of a row.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub view: SequenceView,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
    /// What is asked about the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for PlotSequence {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        if self.view.wrap == Some(0) {
            return Err(Error::new("a row holds at least one heap").about("wrap"));
        }
        if let Some(source) = self.source {
            refuse_beside("source", given!(self: game, convention, search))?;
            let (table, columns) =
                (Dataset::open(source, host)?, (self.column.as_deref(), self.by.as_deref()));
            return self.figure.draw(host, || terms(table, columns, &self.view, host.progress()));
        }
        refuse_without("source", given!(self: column, by))?;
        let question = self.convention.question(&self.game.rules, host)?;
        let solver = &mut self.search.solver(&question)?;
        self.figure.draw(host, || sequence(solver, &question, &self.view, host.progress()))
    }
}

/// Which heaps to draw, and how many to a row.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct SequenceView {
    /// Draw these heaps and look for no period [default: the preperiod and the period]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<u128>))]
    pub heaps: Option<RangeInclusive<u128>>,
    /// How many heaps stand in a row [default: the period, or for a long sequence the length at
    /// which neighbouring rows are most alike]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub wrap: Option<u64>,
}

/// The values of `question`, with the preperiod set apart from the periodic part.
fn sequence(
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
    let width = (view.wrap.map(u128::from))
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
