//! Austin's theorem, which proves that the values of a code rise by the same amount, the *saltus*,
//! in each period for ever.
//!
//! See "A saltus" in docs/heap-algorithms.md, which has the proof.

use sprague_core::Periodicity;

use crate::repeat::{least_preperiod, least_shift};

/// The theorem needs the values of this many periods after the last irregular heap.
const PERIODS_SEEN: usize = 16;

/// G(n + `period`) = G(n) + `saltus` for all n > `irregular`, with all hypotheses of the theorem. The
/// period is a multiple of the least one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProvedSaltus {
    pub(crate) irregular: usize,
    pub(crate) period: usize,
    pub(crate) saltus: u64,
}

/// Tries to prove a saltus from the `values` so far. It returns the least preperiod and period, and
/// the figures of the theorem. A move takes at most `most_taken` counters, and `takes` lists what a
/// move that leaves three heaps may take.
pub(super) fn prove(
    values: &[u32],
    most_taken: usize,
    takes: &[usize],
) -> Option<(Periodicity, ProvedSaltus)> {
    let last = values.len().checked_sub(1)?;
    let rise = |heap: usize| values[heap + 1].wrapping_sub(values[heap]).into();
    let period = least_shift(rise, (last / 2, last), last / PERIODS_SEEN)?;
    let saltus = values[last].checked_sub(values[last - period])?;
    let cycle = least_preperiod(rise, last / 2 - period, period);
    let irregular = (cycle.preperiod as usize).saturating_sub(1);
    // The hypotheses may fail for the least period, but hold for 2, 4, 8, ... times that period.
    // The saltus is multiplied alike, and so remains a power of two.
    let multiples = (0..usize::BITS).map(|bits| ProvedSaltus {
        irregular,
        period: period << bits,
        saltus: u64::from(saltus) << bits,
    });
    let mut seen = multiples.take_while(|proved| irregular + PERIODS_SEEN * proved.period <= last);
    let proved =
        seen.find(|proved| proved.period >= most_taken + 2 && proved.applies_to(values, takes))?;
    Some((cycle, proved))
}

impl ProvedSaltus {
    fn applies_to(self, values: &[u32], takes: &[usize]) -> bool {
        let Self { irregular, period, saltus } = self;
        let are_below = |last: usize, bound| values[..=last].iter().all(|&x| u64::from(x) < bound);
        // Hypothesis 3 needs a heap for each value below twice the saltus. Checking that there are
        // enough heaps also bounds the size of the table below.
        let last = irregular + 2 * period;
        let are_bounded = are_below(irregular, saltus) && are_below(irregular + period, 2 * saltus);
        if !saltus.is_power_of_two() || 2 * saltus > last as u64 || !are_bounded {
            return false;
        }
        // For each value, two bits: whether x + j can be even, and whether it can be odd, for a
        // heap x of that value and an amount j in `takes`.
        let mut parities = vec![0u8; 2 * saltus as usize];
        for (heap, &value) in values.iter().enumerate().take(last + 1).skip(1) {
            if let Some(seen) = parities.get_mut(value as usize) {
                *seen = takes.iter().fold(*seen, |seen, taken| seen | 1 << ((heap + taken) % 2));
            }
        }
        parities.iter().all(|&seen| seen == 0b11)
    }
}
