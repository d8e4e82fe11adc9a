//! `values`: the nim-values or outcomes of a range of heaps.

mod comparison;
mod genera;
mod reach;
mod report;

use std::ops::RangeInclusive;

use comparison::Comparison;
use genera::Genera;
pub use report::ValuesReport;
use serde::Deserialize;
use sprague_core::{Convention, Question};
use sprague_grundy::{Bound, SolveError, Solver};
use sprague_text::Advice;

use crate::groups::{ConventionArgs, GameArgs, HeapRangeArgs, SearchArgs};
use crate::heaps::stream::check_length;
use crate::heaps::{Growth, Reached, Stop, Undecided};
use crate::host::Input;
use crate::request::{Error, Reply, Result, given, one_of, refuse_beside};
use crate::{Host, Report, Request};

const USUAL_GENERA: RangeInclusive<u128> = 0..=19;

/// List the nim-values or outcomes of a range of heaps
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague values 2,5,7 --heaps 0..43
  sprague values 2,5,7 --heaps 10^30
  sprague values 1,3,4 --misere --outcome --format bfile
  sprague values squares --heaps 0..2^20 --growth
  sprague values 'take:s divides n and s < n'
  sprague values kayles --genus
  sprague values subdiv:1/2 --heaps 10^18
  sprague values 'take:s >= last' --last 3
  sprague values squares --compare b014586.txt")
)]
pub struct Values {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// The heaps.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub range: HeapRangeArgs,
    /// Give the largest value below each power of two, and fit a power law
    #[cfg_attr(feature = "cli", arg(long))]
    pub growth: bool,
    /// Give Conway's genus of each heap, for misere play. The default heaps are then 0..19
    #[cfg_attr(feature = "cli", arg(long))]
    pub genus: bool,
    /// For a rule that uses `last`, give the values after a previous move of K
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = sprague_text::parse_number::<u32>))]
    pub last: Option<u32>,
    /// Compare with this b-file or list of terms, and name the first mismatch
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub compare: Option<Input>,
    /// The convention of play, and whether outcomes will do.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Values {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let convention = &self.convention;
        match one_of(given!(self: genus, growth, compare))? {
            Some("genus") => refuse_beside("genus", given!(convention: outcome, sink, seed))?,
            Some("growth") => refuse_beside("growth", given!(convention: outcome, seed))?,
            _ => {}
        }
        let (mut question, progress) =
            (convention.question(&self.game.rules, host)?, host.progress());
        if let Some(taken) = self.last {
            let rules = question.rules.after_move(taken);
            question.rules = rules.map_err(|cause| Error::from(cause).about("last"))?;
        }
        if self.genus {
            return self.genera(&question.with_convention(Convention::Misere), host);
        }
        let solver = &mut self.search.solver(&question)?;
        if let Some(file) = self.compare {
            let terms = (file.open(host)?, self.range.heaps);
            return Comparison::new(solver, &question, terms, progress).map(Reply::new);
        }
        let asked = self.range.or_usual();
        if self.growth {
            let growth = Growth::find(solver, &question, asked, progress);
            return Undecided::unless(growth, solver, &question);
        }
        let heaps = question.heaps(asked.clone())?;
        check_length(heaps.end() - heaps.start() + 1, || Advice::new("ask for fewer heaps"))?;
        let skips_heap_zero = heaps.start() != asked.start();
        match reach::reach(solver, (&question, heaps), host.stream().is_some(), progress) {
            Ok(mut values) => {
                values.skips_heap_zero = skips_heap_zero;
                Ok(Reply::new(values))
            }
            Err((SolveError::BeyondLimit { position }, reached)) => {
                let stop = Stop::of_solver(&position, solver, &question);
                Ok(Reply::new(Undecided::new(&question, stop).after(reached.map(|heaps| *heaps))))
            }
            Err((error, reached)) => Err(failure(error, reached.as_deref(), host)),
        }
    }
}

impl Values {
    fn genera(&self, question: &Question, host: &dyn Host) -> Result<Reply> {
        let bound = Bound::of_misere_search(self.search.limit);
        bound.check(self.search.limit).map_err(|cause| Error::from(cause).about("limit"))?;
        let heaps = question.heaps(self.range.heaps.clone().unwrap_or(USUAL_GENERA))?;
        let first = *heaps.start();
        let report = |values| Genera { question: question.clone(), first, values };
        let solver = Solver::new(self.search.settings());
        let (error, reached) = match solver.genera(question, heaps, host.progress()) {
            Ok(genera) => return Ok(Reply::new(report(genera))),
            Err((error, reached)) => (error, (!reached.is_empty()).then(|| report(reached))),
        };
        let SolveError::BeyondLimit { position } = &error else {
            return Err(failure(error, reached.as_ref(), host));
        };
        let undecided = Undecided::new(question, Stop::beyond(position, Some(bound)));
        Ok(Reply::new(undecided.of_kind("genus").after(reached)))
    }
}

/// The `error` of a search. If that was cancelled, a host with a stream first gets what was `reached`.
fn failure(error: SolveError, reached: Option<&(impl Reached + Report)>, host: &dyn Host) -> Error {
    let (SolveError::Cancelled(_), Some(reached), Some(format), Some(mut out)) =
        (&error, reached, host.format(), host.stream())
    else {
        return error.into();
    };
    if let Err(cause) =
        reached.write_within(format, host.table_width(), &mut out).and_then(|()| out.flush())
    {
        return cause.into();
    }
    let last = reached.first() + reached.cells().count() as u128 - 1;
    Error::from(error).advising(Advice::new(format!("the heaps up to {last} are printed")))
}
