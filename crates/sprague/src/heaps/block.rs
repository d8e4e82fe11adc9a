//! What a proved period looks like: its repeating block, and its losing heaps as residue classes.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use sprague_core::{Partizan, Periodicity, Progress, Question};
use sprague_grundy::{Sequence, SolveError, Solver};
use sprague_report::abridged;

/// A stretch that is longer than both of these is sampled at its start.
const SAMPLED_HEAPS: u128 = 1 << 20;
const SAMPLED_WINDOWS: u128 = 16;
const SHOWN_VALUES: usize = 60;
const SHOWN_CLASSES: usize = 24;
/// From this length on, equal values in a row are written once, with their number.
const LONG_RUN: u128 = 10;

/// The heaps before the period and one period, as far as they are cheap to hold.
#[derive(Clone, Debug)]
pub(super) struct Block {
    cycle: Periodicity,
    opening: Option<Stretch>,
    repeating: Stretch,
}

#[derive(Clone, Debug)]
struct Stretch {
    sequence: Sequence,
    heaps: RangeInclusive<u128>,
    whole: bool,
    is_partizan: bool,
}

impl Block {
    /// `None` if showing the block would pass a limit that its proof did not.
    pub(super) fn find(
        solver: &mut Solver,
        question: &Question,
        cycle: Periodicity,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, SolveError> {
        // Only the blocks of a huge move make a window cheap.
        let window =
            question.rules.largest_move().map(u128::from).filter(|&window| window > SAMPLED_HEAPS);
        let mut stretch = |first: u128, length: u128| {
            let kept = match window {
                Some(window) if length > SAMPLED_WINDOWS * window => window,
                Some(_) => length,
                None => length.min(SAMPLED_HEAPS),
            };
            let heaps = first..=first + kept - 1;
            let sequence =
                solver.sequence_with_period(question, heaps.clone(), Some(cycle), progress)?;
            Ok(Stretch {
                sequence,
                heaps,
                whole: kept == length,
                is_partizan: question.rules.is_partizan(),
            })
        };
        let found = stretch(cycle.preperiod, cycle.period).and_then(|repeating| {
            let opening = (cycle.preperiod > 0).then(|| stretch(0, cycle.preperiod)).transpose()?;
            Ok(Self { cycle, opening, repeating })
        });
        match found {
            Err(SolveError::TooLarge(_) | SolveError::BeyondLimit { .. }) => Ok(None),
            found => found.map(Some),
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Periodicity { preperiod, period } = self.cycle;
        if let Some(opening) = &self.opening {
            writeln!(out, "Before the period: {}", opening.values())?;
        }
        writeln!(out, "Repeating block:   {}", self.repeating.values())?;
        let early =
            self.opening.as_ref().and_then(|opening| opening.losing([opening.heaps.clone()], 0));
        if self.repeating.sequence.saltus() > 0 {
            let late = self.repeating.losing([self.repeating.heaps.clone()], 0);
            let all: Vec<_> = early.into_iter().chain(late).collect();
            return writeln!(out, "Losing heaps:      {}", all.join(", "));
        }
        // The block is cut where its heaps pass a multiple of the period, so that residues ascend.
        let (first, last) = self.repeating.heaps.clone().into_inner();
        let cut = if self.repeating.whole { first.next_multiple_of(period) } else { first };
        let parts = [cut..=last].into_iter().chain((cut > first).then(|| first..=cut - 1));
        let classes =
            self.repeating.losing(parts, period).map(|list| format!("n = {list} (mod {period})"));
        let losing = match (early, classes) {
            (None, None) => "none".into(),
            (Some(early), None) => early,
            (None, Some(classes)) if preperiod == 0 => classes,
            (None, Some(classes)) => format!("from {preperiod} on, {classes}"),
            (Some(early), Some(classes)) => format!("{early}; from {preperiod} on, {classes}"),
        };
        writeln!(out, "Losing heaps:      {losing}")
    }
}

impl Stretch {
    fn values(&self) -> String {
        let words = self.sequence.runs(self.heaps.clone()).flat_map(|(heaps, value)| {
            let value = if self.is_partizan {
                Partizan::LETTERS[value as usize].into()
            } else {
                value.to_string()
            };
            match heaps.end() - heaps.start() + 1 {
                length @ LONG_RUN.. => vec![format!("{value}(x{length})")],
                length => vec![value; length as usize],
            }
        });
        abridged(words.chain(self.rest()), " ", SHOWN_VALUES)
    }

    /// The losing heaps of `parts`, as residues unless `modulus` is 0. `None` if there is none.
    fn losing(
        &self,
        parts: impl IntoIterator<Item = RangeInclusive<u128>>,
        modulus: u128,
    ) -> Option<String> {
        // A window may hold 10^12 runs between two losing ones.
        let runs = parts.into_iter().flat_map(|heaps| {
            let last = *heaps.end();
            let next = move |from| {
                self.sequence.runs(self.sequence.losing(from..=last).next()?..=last).next()
            };
            std::iter::successors(next(*heaps.start()), move |(run, _)| next(run.end() + 1))
        });
        let words = runs.flat_map(|(heaps, _)| {
            let first = heaps.start().checked_rem(modulus).unwrap_or(*heaps.start());
            match heaps.end() - heaps.start() {
                more @ 4.. => vec![format!("{first}..{}", first + more)],
                more => (first..=first + more).map(|heap| heap.to_string()).collect(),
            }
        });
        Some(abridged(words.chain(self.rest()), ", ", SHOWN_CLASSES))
            .filter(|list| !list.is_empty())
    }

    fn rest(&self) -> Option<String> {
        (!self.whole).then(|| "...".into())
    }
}
