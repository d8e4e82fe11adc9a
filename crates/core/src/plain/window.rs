//! The last max(S) values of a finite subtraction game, moved along heap by heap.
//!
//! From heap max(S) on, under every convention, a value is the mex of values in that window. So the
//! window is all that has to be kept, and its return proves a period.

use super::Sequence;
use crate::{Cancelled, Measure, Progress};

/// An odd multiplier for the rolling hash.
const BASE: u64 = 0x2545_f491_4f6c_dd1d;
/// About this many options are looked at between two questions to the progress hook.
const OPTIONS_A_REPORT: u64 = 1 << 22;

#[derive(Clone)]
pub(super) struct Window<'a> {
    moves: &'a [u64],
    measure: Measure,
    /// The value of heap n is at n modulo the length, which is a power of two above max(S).
    ring: Vec<u32>,
    /// The window's first heap, and the heap after its last.
    pub(super) start: u64,
    end: u64,
    /// It only says when two windows are worth comparing.
    hash: u64,
    /// What the value of the heap before the window would add to the hash, for each unit.
    weight: u64,
    /// For each value, the last heap that had an option of that value. Only for 64 moves or more.
    last_reached: Vec<u64>,
    progress: &'a dyn Progress,
}

impl<'a> Window<'a> {
    /// The window that starts at heap 0 of `sequence`, whose game has these `moves`.
    pub(super) fn first(
        moves: &'a [u64],
        (mut sequence, measure): (Sequence, Measure),
        progress: &'a dyn Progress,
    ) -> Result<Self, Cancelled> {
        let length = moves[moves.len() - 1] as usize;
        let (mut ring, mut hash, mut weight) =
            (vec![0; (length + 1).next_power_of_two()], 0u64, 1u64);
        for (heap, slot) in ring[..length].iter_mut().enumerate() {
            if heap % 256 == 255 {
                progress.advance(0)?;
            }
            *slot = sequence.value(heap) as u32;
            hash = hash.wrapping_mul(BASE).wrapping_add((*slot).into());
            weight = weight.wrapping_mul(BASE);
        }
        let last_reached = vec![0; if moves.len() < 64 { 0 } else { moves.len() + 2 }];
        let end = length as u64;
        Ok(Self { moves, measure, ring, start: 0, end, hash, weight, last_reached, progress })
    }

    /// The value of a heap in the window, or of the one just before it.
    #[inline]
    pub(super) fn value(&self, heap: u64) -> u32 {
        self.ring[heap as usize & (self.ring.len() - 1)]
    }

    /// Moves one heap on.
    #[inline]
    pub(super) fn step(&mut self) {
        let heap = self.end;
        let mex = if self.last_reached.is_empty() {
            let options = self.moves.iter().map(|taken| self.value(heap.wrapping_sub(*taken)));
            options.fold(0u64, |reached, value| reached | 1 << (value % 64)).trailing_ones()
        } else {
            for taken in self.moves {
                let value = self.value(heap - taken);
                self.last_reached[value as usize] = heap;
            }
            self.last_reached.iter().take_while(|&&last| last == heap).count() as u32
        };
        let (value, place) = (self.measure.of(mex.into()), heap as usize & (self.ring.len() - 1));
        let dropped = self.weight.wrapping_mul(self.value(self.start).into());
        self.ring[place] = value as u32;
        self.hash = self.hash.wrapping_mul(BASE).wrapping_add(value.wrapping_sub(dropped));
        (self.start, self.end) = (self.start + 1, heap + 1);
    }

    /// Moves on by at most this many `heaps`, until `stops` is true. It returns whether that
    /// happened.
    #[inline]
    pub(super) fn walk(
        &mut self,
        mut heaps: u64,
        mut stops: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Cancelled> {
        let piece = OPTIONS_A_REPORT.div_ceil(self.moves.len() as u64);
        while heaps > 0 {
            for _ in 0..piece.min(heaps) {
                self.step();
                if stops(self) {
                    return Ok(true);
                }
            }
            heaps -= piece.min(heaps);
            self.progress.advance(0)?;
        }
        Ok(false)
    }

    /// The first heap of this window whose value differs from that at the same place in `other`.
    pub(super) fn first_difference(&self, other: &Self) -> Option<u64> {
        let mut pairs = (self.start..self.end).zip(other.start..);
        pairs.find(|&(own, others)| self.value(own) != other.value(others)).map(|pair| pair.0)
    }

    #[inline]
    pub(super) fn equals(&self, other: &Self) -> bool {
        self.hash == other.hash && self.first_difference(other).is_none()
    }
}
