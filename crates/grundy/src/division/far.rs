//! The value of a far heap, without computing all heaps before it. Only a short stretch below the
//! heap is computed, its *run-up*, and likewise below each of its quotients.
//!
//! The heaps before a run-up are unknown, so each heap gets the set of values that it could have.
//! The true value is always in the set. In most games the sets soon shrink to one value, which is
//! then proved; where they do not, there is no answer.

use std::collections::HashMap;
use std::rc::Rc;

use sprague_core::{Boundary, Measure, Progress, Rounding, SubtractionDivision};

use crate::SolveError;
use crate::error::grow;

/// The most heaps in the run-ups, at eight bytes each.
const MOST_HEAPS: u128 = 1 << 26;

/// The values of `first..=last`, if run-ups of at most `limit` heaps decide them.
pub(super) fn values(
    game: &SubtractionDivision,
    (misere, measure): (bool, Measure),
    (first, last): (u128, u128),
    limit: u128,
    progress: &dyn Progress,
) -> Result<Option<Vec<u8>>, SolveError> {
    let options = game.subtractions().len() + game.divisors().len();
    if options >= 64 {
        return Ok(None);
    }
    let anything = if measure == Measure::Nim { u64::MAX >> (63 - options) } else { 0b11 };
    let mut run_up = 16 * u128::from(game.subtractions().last().copied().unwrap_or(1));
    loop {
        let room = limit.min(MOST_HEAPS);
        let mut search =
            Search { game, misere, anything, run_up, room, known: HashMap::new(), progress };
        let Some(stretch) = search.stretch(first, last)? else { return Ok(None) };
        let asked = &stretch.possible[(first - stretch.start) as usize..];
        if asked.iter().all(|possible| possible.is_power_of_two()) {
            return Ok(Some(
                asked.iter().map(|possible| possible.trailing_zeros() as u8).collect(),
            ));
        }
        run_up *= 4;
    }
}

struct Stretch {
    start: u128,
    /// For each heap, a bit for each value that it could have.
    possible: Vec<u64>,
}

struct Search<'a> {
    game: &'a SubtractionDivision,
    misere: bool,
    /// A bit for each value that any heap could have.
    anything: u64,
    run_up: u128,
    room: u128,
    known: HashMap<(u128, u128), Rc<Stretch>>,
    progress: &'a dyn Progress,
}

impl Search<'_> {
    /// The possible values of the heaps `first..=last` and of their run-up, or `None` if that would
    /// pass the limit.
    fn stretch(&mut self, first: u128, last: u128) -> Result<Option<Rc<Stretch>>, SolveError> {
        if let Some(stretch) = self.known.get(&(first, last)) {
            return Ok(Some(stretch.clone()));
        }
        let start = first.saturating_sub(self.run_up);
        let Some(room) = self.room.checked_sub(last - start + 1) else { return Ok(None) };
        self.room = room;
        let mut quotients = Vec::new();
        // If the stretch starts at heap 0, the quotients of its heaps lie within it.
        for d in self.game.divisors().iter().map(|&d| u128::from(d)) {
            let below = if start == 0 { None } else { self.stretch(first / d, last / d)? };
            if start > 0 && below.is_none() {
                return Ok(None);
            }
            quotients.push((d, start / d, start % d, below));
        }
        let (clamp, exact) =
            (self.game.boundary() == Boundary::Clamp, self.game.rounding() == Rounding::Exact);
        let mut possible = Vec::new();
        grow(&mut possible, (last - start + 1) as usize)?;
        for (index, heap) in (start..=last).enumerate() {
            // The values that some option could have, and those that one surely has.
            let (mut could, mut sure) = (0, 0);
            let mut add = |option: u64| {
                could |= option;
                sure |= if option.is_power_of_two() { option } else { 0 };
            };
            for &s in self
                .game
                .subtractions()
                .iter()
                .filter(|&&s| heap > 0 && (clamp || heap >= s.into()))
            {
                let earlier = heap.saturating_sub(s.into()).checked_sub(start);
                add(earlier.map_or(self.anything, |earlier| possible[earlier as usize]));
            }
            for (d, quotient, remainder, below) in &mut quotients {
                if heap > 0 && (!exact || *remainder == 0) {
                    add(below.as_ref().map_or_else(
                        || possible[*quotient as usize],
                        |below| below.possible[(*quotient - below.start) as usize],
                    ));
                }
                *remainder += 1;
                if remainder == d {
                    (*quotient, *remainder) = (*quotient + 1, 0);
                }
            }
            possible[index] = self.possible_values(could, sure);
            if index.is_multiple_of(super::HEAPS_A_REPORT) {
                self.progress.advance(0)?;
            }
        }
        let stretch = Rc::new(Stretch { start, possible });
        self.known.insert((first, last), stretch.clone());
        Ok(Some(stretch))
    }

    /// The mex can be v only if no option surely has v and each smaller value could occur.
    fn possible_values(&self, could: u64, sure: u64) -> u64 {
        if could == 0 {
            return 1 << u8::from(self.misere);
        }
        let values = (could ^ could.wrapping_add(1)) & !sure;
        // For outcomes, every value above 0 is 1.
        if self.anything == 0b11 {
            values & 1 | u64::from(values > 1) << 1
        } else {
            values & self.anything
        }
    }
}
