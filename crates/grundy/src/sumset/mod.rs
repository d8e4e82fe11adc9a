//! Striking out the sums of two sets. Given a *class* of heaps, such as those of one value, this
//! clears the bit of every heap from which a move leads into the class.
//!
//! Nearly all the time for an infinite subtraction set is spent here. There are three exact
//! methods, in `scatter.rs`, `shift.rs` and `convolve.rs`. Each call estimates their costs and
//! takes the cheapest.
//!
//! See "Infinite sets" in docs/heap-algorithms.md.

mod convolve;
mod scatter;
mod shift;

use std::sync::OnceLock;

use fearless_simd::Level;
use rayon::prelude::*;
use sprague_core::Progress;

use crate::error::grow;
use crate::{Engine, Settings, SolveError};
use convolve::Convolver;

/// The sieves finish this many words of the target at a time. At a byte a heap that is 32 KiB,
/// which stays in the first-level cache.
const BLOCK_WORDS: usize = 512;

// Costs in processor cycles, fitted to the benchmark `heaps`. Only their ratios matter.
const SCATTER_A_SUM: f64 = 1.0;
const SCATTER_A_WORD: f64 = 3.0;
const SHIFT_A_WORD: f64 = 0.4;
const START_A_LOOP: f64 = 25.0;
/// The cost of one task for a thread. A smaller task is not worth handing over, and a larger one
/// would keep the other threads waiting.
const TASK_COST: std::ops::Range<f64> = 4e5..4e7;

/// The positions of the set bits, in ascending order.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

/// A set of moves, kept in the forms that the methods want.
pub(crate) struct Moves {
    list: Vec<u32>,
    bits: OnceLock<Result<Vec<u64>, SolveError>>,
    convolver: Convolver,
    engine: Engine,
    level: Level,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Marks each sum.
    Scatter,
    /// Shifts the bits of the class by each move.
    ShiftClass,
    /// Shifts the bits of the moves by each member of the class.
    ShiftMoves,
    /// Multiplies two polynomials.
    Convolve,
}

impl Moves {
    /// `list` must be in ascending order, and no later call may span more than `heaps` heaps.
    pub(crate) fn new(list: Vec<u32>, heaps: u64, settings: Settings) -> Self {
        let (engine, level) = (settings.engine, settings.backend.level());
        Self { list, bits: OnceLock::new(), convolver: Convolver::new(heaps), engine, level }
    }

    pub(crate) fn below(&self, bound: usize) -> &[u32] {
        &self.list[..self.list.partition_point(|&s| (s as usize) < bound)]
    }

    fn bits(&self) -> Result<&[u64], SolveError> {
        let build = || {
            let mut bits = Vec::new();
            grow(&mut bits, self.list.last().map_or(0, |&s| s as usize / 64 + 1))?;
            self.list.iter().for_each(|&s| bits[s as usize / 64] |= 1 << (s % 64));
            Ok(bits)
        };
        self.bits.get_or_init(build).as_deref().map_err(Clone::clone)
    }

    /// Clears each bit of `target` that is one move above a set bit of `class`.
    ///
    /// The target's heaps come directly after those of the class. The number of words in the class
    /// is a power of two, and the target has at most as many. Together they have at most 2^31
    /// heaps.
    pub(crate) fn strike(
        &self,
        class: &[u64],
        target: &mut [u64],
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let moves = self.below(64 * (class.len() + target.len()));
        let size: usize = class.iter().map(|word| word.count_ones() as usize).sum();
        if size == 0 || moves.is_empty() || target.iter().all(|&word| word == 0) {
            return Ok(());
        }
        let (method, cost) = self.cheapest(moves, size, class.len(), target.len());
        if method == Method::Convolve {
            return self.convolver.strike(class, &self.list, target, progress);
        }
        let mut members = Vec::new();
        if method != Method::ShiftClass {
            members.try_reserve_exact(size)?;
            ones(class).for_each(|heap| members.push(heap as u32));
        }
        let move_bits = if method == Method::ShiftMoves { self.bits()? } else { &[] };
        let task = |first_word: usize, part: &mut [u64]| {
            match method {
                Method::Scatter => scatter::strike(self.level, moves, &members, first_word, part),
                Method::ShiftClass => shift::strike(self.level, moves, class, first_word, part),
                _ => shift::strike(self.level, &members, move_bits, first_word, part),
            }
            Ok(progress.advance(0)?)
        };
        if cost < 2.0 * TASK_COST.start {
            return task(class.len(), target);
        }
        let tasks = (cost / TASK_COST.start).min(4.0 * rayon::current_num_threads() as f64);
        let words = target.len().div_ceil(tasks.max(cost / TASK_COST.end) as usize);
        let words = words.next_multiple_of(BLOCK_WORDS);
        let parts = target.par_chunks_mut(words).enumerate();
        parts.try_for_each(|(index, part)| task(class.len() + index * words, part))
    }

    fn cheapest(&self, moves: &[u32], size: usize, words: usize, target: usize) -> (Method, f64) {
        // How many words of the target a move fills from the class, summed over a sample of moves.
        let step = moves.len().div_ceil(16);
        let overlap = |&s: &u32| {
            let s = s as usize / 64 + 1;
            (s.min(target) + words).saturating_sub(s.max(words))
        };
        let filled =
            (moves.iter().skip(step / 2).step_by(step).map(overlap).sum::<usize>() * step) as f64;
        let (size, count, blocks) =
            (size as f64, moves.len() as f64, target.div_ceil(BLOCK_WORDS) as f64);
        let costs = [
            (
                Method::Scatter,
                filled * size / words as f64 * SCATTER_A_SUM
                    + size.min(count) * (blocks + 2.0) * START_A_LOOP
                    + target as f64 * SCATTER_A_WORD
                    + size * 4.0,
            ),
            (
                Method::ShiftClass,
                filled * SHIFT_A_WORD + (filled / BLOCK_WORDS as f64 + count) * START_A_LOOP,
            ),
            (Method::ShiftMoves, size * (target as f64 * SHIFT_A_WORD + blocks * START_A_LOOP)),
            (Method::Convolve, self.convolver.cost(words, target)),
        ];
        let allowed = costs.into_iter().filter(|&(method, _)| match self.engine {
            Engine::Sieve => method != Method::Convolve,
            Engine::Convolution => method == Method::Convolve,
            _ => true,
        });
        allowed.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(costs[0])
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;

    use super::*;
    use crate::Backend;

    /// The choice by cost must not hide a method from the tests, so each is called directly.
    #[test]
    fn every_method_strikes_exactly_the_sums() {
        let mut random = fastrand::Rng::with_seed(6);
        for (words, target, spacing) in [(1, 1, 9), (8, 3, 30), (64, 64, 60), (2048, 1500, 400)] {
            let heaps = 64 * (words + target);
            let mut some = |below: usize| -> Vec<_> {
                (1..below as u32).filter(|_| random.u32(..spacing) == 0).collect()
            };
            let (list, members) = (some(heaps), some(64 * words));
            let (mut class, mut expected) =
                (vec![0; words], vec![u64::MAX; words + target + words]);
            for &member in &members {
                class[member as usize / 64] |= 1 << (member % 64);
                list.iter()
                    .map(|s| (s + member) as usize)
                    .for_each(|sum| expected[sum / 64] &= !(1 << (sum % 64)));
            }
            let moves = Moves::new(list, heaps as u64, Settings::default());
            let check = |strike: &dyn Fn(&mut [u64])| {
                let mut struck = vec![u64::MAX; target];
                strike(&mut struck);
                assert!(struck == expected[words..words + target], "{words} words");
            };
            for level in Backend::available().into_iter().map(Backend::level) {
                check(&|part| scatter::strike(level, &moves.list, &members, words, part));
                check(&|part| shift::strike(level, &moves.list, &class, words, part));
                check(&|part| shift::strike(level, &members, moves.bits().unwrap(), words, part));
            }
            for piece in [words.div_ceil(8), words] {
                let convolver = Convolver::with_piece(piece);
                check(&|part| convolver.strike(&class, &moves.list, part, &Silent).unwrap());
            }
        }
    }
}
