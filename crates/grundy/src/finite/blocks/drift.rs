//! Drifts: the window's blocks come back round after round, each longer or shorter by a constant.
//!
//! See "Blocks" in docs/algorithms.md.

use super::length::{Length, Linear, Plain, Rounds};
use super::spelling::Spelling;
use super::work::{Halt, Work};
use super::writer::Writer;
use crate::finite::Case;

/// A repeat may end at the same place in its word only every few rounds. Up to this many rounds are
/// then treated as one.
const MOST_ROUNDS_AS_ONE: i128 = 64;

/// The blocks of the last window have occurred before. The number says how many blocks earlier.
pub(super) enum Return {
    /// With the same lengths, which proves a period.
    Exact(usize),
    /// Twice, with lengths in arithmetic progression, which suggests a drift.
    Drifting(usize),
}

/// Finds the nearest earlier occurrence of the blocks from `first` on. An exact one is preferred to
/// a drifting one, even if it is further back.
pub(super) fn find_return<L: Plain>(spelling: &Spelling<L>, first: usize) -> Option<Return> {
    let (blocks, end) = (&spelling.blocks, spelling.blocks.len());
    let mut drifting = None;
    for round in 1..=first {
        let (mut is_exact, mut is_drift) = (true, drifting.is_none() && 2 * round <= first);
        for block in (first..end).rev() {
            if blocks[block] != blocks[block - round] {
                (is_exact, is_drift) = (false, false);
                break;
            }
            let change = spelling.length(block) - spelling.length(block - round);
            is_exact &= change == L::constant(0);
            is_drift = is_drift
                && blocks[block] == blocks[block - 2 * round]
                && change == spelling.length(block - round) - spelling.length(block - 2 * round);
            if !is_exact && !is_drift {
                break;
            }
        }
        if is_exact {
            return Some(Return::Exact(round));
        }
        drifting = drifting.or(is_drift.then_some(Return::Drifting(round)));
    }
    drifting
}

/// A proved drift. For each round j below `rounds`, the window of round j + 1 comes `step` heaps
/// after the window of round j.
#[derive(Debug)]
pub(super) struct Drift {
    window: Spelling<Linear>,
    step: Linear,
    pub(super) rounds: i128,
}

impl Drift {
    /// Tries to prove that the blocks from `first` on go on changing as they did in the last `round`
    /// blocks.
    pub(super) fn prove<L: Plain>(
        case: &Case,
        spelling: &Spelling<L>,
        first: usize,
        round: usize,
        work: &mut Work,
    ) -> Result<Option<Self>, Halt> {
        let mut as_one = 1;
        while as_one <= MOST_ROUNDS_AS_ONE {
            let window = spelling.respelled(first..spelling.blocks.len(), |block| {
                let [base, before] =
                    [block, block - round].map(|block| spelling.length(block).sample());
                Linear { base, slope: (base - before) * as_one }
            });
            match Self::induct(case, window, round * as_one as usize, work)? {
                Ok(drift) => return Ok(Some(drift)),
                Err(1) => break,
                Err(in_phase) => as_one = as_one.saturating_mul(in_phase),
            }
        }
        Ok(None)
    }

    /// Computes one round, of `blocks` blocks, for all j at once. If that proves no drift, the
    /// inner error says how many rounds should be treated as one in the next attempt.
    fn induct(
        case: &Case,
        window: Spelling<Linear>,
        blocks: usize,
        work: &mut Work,
    ) -> Result<Result<Self, i128>, Halt> {
        let (size, largest) = (window.blocks.len(), Linear::constant(case.largest().into()));
        let next = |length: Linear| Linear { base: length.at(1), ..length };
        // In each round, and in the one after it, the blocks must have positive lengths and cover
        // at least the largest move.
        let mut rounds = Rounds::default();
        let covered = Linear::constant(0) - window.starts[0];
        let mut is_window = [covered, next(covered)]
            .iter()
            .all(|heaps| heaps.compare(largest - Linear::constant(1), &mut rounds).is_gt());
        for length in (0..size).map(|block| window.length(block)) {
            is_window &= length.compare(Linear::constant(0), &mut rounds).is_gt();
            // No block is this long, so the bound costs nothing, and keeps the products small.
            is_window &= length.compare(largest.times(4), &mut rounds).is_lt();
        }
        if !is_window {
            return Ok(Err(1));
        }
        let mut writer = Writer::new(case, window.clone(), rounds);
        for _ in 0..blocks {
            let is_endless = writer.write_block(work)?.is_some();
            if is_endless || writer.validity.last == 0 {
                return Ok(Err(writer.validity.in_phase));
            }
        }
        let Writer { spelling: after, validity: Rounds { last, in_phase }, .. } = writer;
        let is_next = after.blocks[blocks..] == window.blocks
            && (0..size).all(|block| after.length(blocks + block) == next(window.length(block)));
        // If a repeat ends at another place in its word in each round, the proof holds for far
        // fewer rounds than the drift lasts.
        let is_cut_short = in_phase > 1 && in_phase <= MOST_ROUNDS_AS_ONE && last < in_phase;
        Ok(if is_next && !is_cut_short {
            Ok(Self { window, step: after.end(), rounds: last.saturating_add(1) })
        } else {
            Err(in_phase)
        })
    }

    /// How many heaps the first `rounds` rounds take, unless that passes 127 bits.
    pub(super) fn heaps(&self, rounds: i128) -> Option<i128> {
        let first_and_last = self.step.at(0) + self.step.at(rounds - 1);
        Some(rounds.checked_mul(first_and_last)? / 2)
    }

    /// The last round that starts within so many `heaps`.
    pub(super) fn round_within(&self, heaps: i128) -> i128 {
        let (mut low, mut high) = (0, self.rounds);
        while low < high {
            let middle = high - (high - low) / 2;
            if self.heaps(middle).is_some_and(|taken| taken <= heaps) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        low
    }

    /// The window at the start of a round, ending at 0.
    pub(super) fn window<L: Plain>(&self, round: i128) -> Spelling<L> {
        let starts = self.window.starts.iter().map(|start| L::constant(start.at(round)));
        Spelling { blocks: self.window.blocks.clone(), starts: starts.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_of_changing_length_add_up() {
        let window = Spelling::starting_at(Linear::constant(0));
        let drift = Drift { window, step: Linear { base: 20, slope: -3 }, rounds: 4 };
        assert_eq!([0, 1, 2, 4].map(|rounds| drift.heaps(rounds)), [0, 20, 37, 62].map(Some));
        assert_eq!([19, 20, 61, 99].map(|heaps| drift.round_within(heaps)), [0, 1, 3, 4]);
    }
}
