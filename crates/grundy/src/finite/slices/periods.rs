//! The period and the preperiod of each set in a vector, from its values.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::pack::Pack;
use super::{WIDE, is_zero, tile_depth};

/// The search for periods compares this many heaps, and then looks whether the shifts have already
/// failed for all sets.
const HEAPS_A_LOOK: usize = 16;

#[derive(Default)]
pub(super) struct Periods {
    /// For each set, its period, or 0 if that does not show.
    pub(super) lengths: Vec<u32>,
    /// For each set, one past the last place that differs from the place a period before.
    pub(super) settled: Vec<u32>,
    /// The tiles of a window, in the order in which they are compared.
    scattered: Vec<usize>,
}

impl Periods {
    /// Looks at the first so many `sets` of a `pack` that has been computed. Only its digits are kept.
    #[inline(always)]
    pub(super) fn search<S: Simd>(&mut self, pack: &mut Pack<S>, sets: usize) {
        let digits = self.find_periods(pack, sets);
        self.find_preperiods(pack, &digits);
    }

    /// Finds for each set the least shift that carries its last window onto an equal one, or 0.
    /// Returns for each binary digit the sets whose period has it.
    #[inline(always)]
    fn find_periods<S: Simd>(&mut self, pack: &Pack<S>, sets: usize) -> Vec<S::u64s> {
        let (zero, last) = (pack.zero(), pack.plane.len() - pack.window);
        self.lengths.clear();
        self.lengths.resize(sets, 0);
        let mut digits = vec![zero; last.ilog2() as usize + 1];
        let mut done = S::u64s::from_fn(pack.simd, |word| {
            u64::MAX.unbounded_shl(sets.saturating_sub(64 * word) as u32)
        });
        // Neighbouring heaps tend to agree or differ together. So a difference is found sooner if
        // the window's tiles are compared in a scattered order: that of their numbers read
        // backwards in binary.
        let depth = tile_depth::<S>();
        if self.scattered.len() * depth != pack.window {
            self.scattered = (0..pack.window).step_by(depth).collect();
            self.scattered.sort_by_key(|heap| heap.reverse_bits());
        }
        // With the pairing, equal codes show that plane 0 has equal windows up to a window earlier. That
        // proves a period only if those windows end after the origin.
        let longest = if pack.is_paired { last - pack.window } else { last };
        'shifts: for largest in (WIDE..=longest).step_by(WIDE) {
            // Entry j is about the shift `largest - j`.
            let mut differ = [done; WIDE];
            for digit in &pack.digits[..pack.used] {
                let (late, early) = (&digit[last..], &digit[last - largest..]);
                for tiles in self.scattered.chunks(HEAPS_A_LOOK / depth) {
                    for &tile in tiles {
                        let (late, early) =
                            (&late[tile..tile + depth], &early[tile..tile + WIDE + depth - 1]);
                        for heap in 0..depth {
                            for j in 0..WIDE {
                                differ[j] |= late[heap] ^ early[heap + j];
                            }
                        }
                    }
                    if is_zero(pack.simd, !differ.into_iter().fold(!zero, |all, sets| all & sets)) {
                        continue 'shifts;
                    }
                }
            }
            for (j, differ) in differ.into_iter().enumerate().rev() {
                let (found, period) = (!differ & !done, largest - j);
                if !is_zero(pack.simd, found) {
                    done |= found;
                    for_each_set::<S>(found, |lane| self.lengths[lane] = period as u32);
                    for (digit, sets) in digits.iter_mut().enumerate() {
                        *sets |= found
                            & S::u64s::splat(
                                pack.simd,
                                0u64.wrapping_sub(period as u64 >> digit & 1),
                            );
                    }
                }
            }
        }
        digits
    }

    /// Delays each set's sequence by its own period, one binary digit of that at a time, and finds
    /// the last mismatch. One within the first period is before heap 0, and counts for nothing.
    #[inline(always)]
    fn find_preperiods<S: Simd>(&mut self, pack: &mut Pack<S>, period_digits: &[S::u64s]) {
        let (zero, last) = (pack.zero(), pack.plane.len() - pack.window);
        let (delayed, differences) = (&mut pack.plane[..last], &mut pack.free[..last]);
        differences.fill(zero);
        let mut pending = period_digits.iter().fold(zero, |any, &sets| any | sets);
        for digit in &pack.digits[..pack.used] {
            // The shortest delay also makes the copy that the others work on.
            delayed[0] = digit[0];
            for (bits, pair) in delayed[1..].iter_mut().zip(digit.windows(2)) {
                *bits = pair[1] ^ (pair[1] ^ pair[0]) & period_digits[0];
            }
            let cells = Cell::from_mut(&mut *delayed).as_slice_of_cells();
            for (power, &sets) in period_digits.iter().enumerate().skip(1) {
                if is_zero(pack.simd, sets) {
                    continue;
                }
                for (late, early) in cells[1 << power..].iter().zip(cells).rev() {
                    late.set(late.get() ^ (late.get() ^ early.get()) & sets);
                }
            }
            for ((differences, &bits), &delayed) in differences.iter_mut().zip(digit).zip(&*delayed)
            {
                *differences |= bits ^ delayed;
            }
        }
        self.settled.clear();
        self.settled.resize(self.lengths.len(), 0);
        for place in (0..last).rev() {
            let found = pack.free[place] & pending;
            if !is_zero(pack.simd, found) {
                pending ^= found;
                for_each_set::<S>(found, |lane| self.settled[lane] = place as u32 + 1);
            }
        }
    }
}

#[inline(always)]
fn for_each_set<S: Simd>(sets: S::u64s, mut visit: impl FnMut(usize)) {
    for (word, mut bits) in sets.as_slice().iter().copied().enumerate() {
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
