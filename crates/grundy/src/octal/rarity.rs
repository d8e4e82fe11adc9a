//! Dividing the heaps into rare and common ones, for the sparse-space method.
//!
//! A heap's *key* is its value with one more bit. The heap is *rare* if an even number of the key's
//! 1-bits lie under a mask, and *common* otherwise. The key of a split is the XOR of the keys of
//! its parts, so a split into two common parts has a rare key. Any mask gives the right values, but
//! the one with the fewest rare heaps is the quickest.

use crate::SolveError;

/// When more than one heap in this many is rare, searching every split by vectors is quicker.
const SPARSE_FROM: usize = 24;

#[derive(Debug)]
pub(super) struct Rarity {
    /// The parity of what a splitting move takes, if all have the same. Then the extra bit of a key
    /// is the parity of the heap plus this; otherwise it is 0.
    taken_parity: Option<usize>,
    /// `None` if no mask makes the rare heaps few.
    mask: Option<usize>,
    /// How many heaps have each key.
    counts: Vec<i64>,
    /// The rare heaps from 1 on, with their values.
    rare: Vec<(u32, u16)>,
}

impl Rarity {
    pub(super) fn new(splitting_takes: &[usize]) -> Self {
        let parity = splitting_takes.first().map(|taken| taken % 2);
        let taken_parity =
            parity.filter(|&parity| splitting_takes.iter().all(|taken| taken % 2 == parity));
        Self { taken_parity, mask: None, counts: Vec::new(), rare: Vec::new() }
    }

    #[inline(always)]
    fn key(&self, heap: usize, value: u16) -> usize {
        usize::from(value) << 1 | self.taken_parity.map_or(0, |taken| (heap + taken) % 2)
    }

    #[inline(always)]
    fn is_rare(&self, heap: usize, value: u16) -> bool {
        self.mask.is_some_and(|mask| (self.key(heap, value) & mask).count_ones().is_multiple_of(2))
    }

    /// Whether an option of `heap` with this value could be a split into two common parts. If so,
    /// listing the splits with a rare part may have missed it.
    #[inline(always)]
    pub(super) fn may_come_from_common_parts(&self, heap: usize, value: u16) -> bool {
        self.mask.is_none() || self.is_rare(heap, value)
    }

    /// The rare heaps below `bound`, which is close to the last heap.
    #[inline(always)]
    pub(super) fn below(&self, bound: usize) -> &[(u32, u16)] {
        let beyond = self.rare.iter().rev().take_while(|rare| rare.0 as usize >= bound).count();
        &self.rare[..self.rare.len() - beyond]
    }

    #[inline(always)]
    pub(super) fn add(&mut self, heap: usize, value: u16) -> Result<(), SolveError> {
        let key = self.key(heap, value);
        if self.is_rare(heap, value) {
            self.rare.try_reserve(1)?;
            self.rare.push((heap as u32, value));
        }
        if key >= self.counts.len() {
            self.counts.resize((key + 1).next_power_of_two(), 0);
        }
        self.counts[key] += 1;
        Ok(())
    }

    /// Takes the best mask for the `values` so far, which are all below `width`.
    pub(super) fn choose(&mut self, values: &[u16], width: usize) -> Result<(), SolveError> {
        // For every mask at once, the Walsh-Hadamard transform gives the number of rare heaps minus
        // the number of common ones.
        let mut excess = self.counts.clone();
        excess.resize(2 * width, 0);
        for half in (0..=width.ilog2()).map(|bit| 1 << bit) {
            for (even, odd) in excess.chunks_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                even.iter_mut().zip(odd).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let best = (0..excess.len()).min_by_key(|&mask| excess[mask]);
        let mask = best.filter(|&mask| {
            i64::midpoint(excess[0], excess[mask]) as usize * SPARSE_FROM < values.len()
        });
        if mask != self.mask {
            self.mask = mask;
            self.rare.clear();
            for (heap, &value) in values.iter().enumerate().skip(1) {
                if self.is_rare(heap, value) {
                    self.rare.try_reserve(1).inspect_err(|_| self.mask = None)?;
                    self.rare.push((heap as u32, value));
                }
            }
        }
        Ok(())
    }
}
