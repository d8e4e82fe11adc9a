//! The exact chances, heap by heap, without reducing them.
//!
//! Heaps come in blocks as long as the smallest move, and a block depends on earlier ones alone.
//! Each block has one denominator, a small multiple of the one before, so that a step takes linear
//! time where a greatest common divisor would take quadratic.

use std::collections::VecDeque;

use dashu_base::Gcd;
use dashu_int::UBig;
use sprague_core::Refusal;

use crate::chance::error::within;

pub(super) struct Fractions<'a> {
    moves: &'a [u64],
    heap: u64,
    /// The numerators of the latest heaps, the last first.
    numerators: VecDeque<UBig>,
    denominator: UBig,
    /// What each of the latest blocks multiplied the denominator by, the last first.
    factors: VecDeque<UBig>,
}

impl<'a> Fractions<'a> {
    /// Starts at heap 0, or refuses if the heap `last` is too far. It also returns about how many
    /// bits the chance at `last` has.
    pub(super) fn new(moves: &'a [u64], last: u64) -> Result<(Self, f64), Refusal> {
        let count = moves.len().max(1) as f64;
        let blocks = moves.first().map_or(0, |smallest| last / smallest) as f64;
        let bits = (blocks + count) * count.log2();
        let window = moves.last().map_or(0.0, |&largest| largest as f64);
        let work = last as f64 * (count + window.min(blocks)) * (bits + 2000.0);
        let works =
            "for the moves {1,2} they reach heap 10^6, and floating point goes much further";
        within(work, 4.1e12, "the exact values are too long", works)?;
        within(
            window * (bits + 256.0),
            1.6e10,
            "the exact values are too long",
            "as many of them as the largest move must fit in 2 GB",
        )?;
        Refusal::unless_memory_for((window * (bits / 8.0 + 64.0)) as u64)?;
        let (numerators, factors) = (VecDeque::new(), VecDeque::new());
        Ok((Self { moves, heap: 0, numerators, denominator: UBig::ONE, factors }, bits))
    }

    /// The numerator and the denominator of the next heap's chance.
    pub(super) fn advance(&mut self) -> (&UBig, &UBig) {
        let (heap, moves) = (self.heap, self.moves);
        let legal = |heap: u64| moves.partition_point(|&taken| taken <= heap);
        let mut numerator = UBig::ZERO;
        if legal(heap) > 0 {
            let block = moves[0];
            if heap.is_multiple_of(block) {
                let counts = legal(heap)..=legal(heap + block - 1);
                let factor = counts.fold(UBig::ONE, |common, count| {
                    UBig::from(count) / (&common).gcd(UBig::from(count)) * common
                });
                self.denominator *= &factor;
                self.factors.push_front(factor);
                self.factors.truncate((moves[moves.len() - 1] / block) as usize + 1);
            }
            let (mut scale, mut scaled_blocks, mut opponent) = (UBig::ONE, 0, UBig::ZERO);
            for &taken in &moves[..legal(heap)] {
                let blocks = (heap / block - (heap - taken) / block) as usize;
                self.factors.range(scaled_blocks..blocks).for_each(|factor| scale *= factor);
                scaled_blocks = blocks;
                opponent += &self.numerators[taken as usize - 1] * &scale;
            }
            numerator = &self.denominator - opponent / legal(heap);
        }
        self.numerators.truncate(moves.last().map_or(0, |&largest| largest as usize));
        self.numerators.push_front(numerator);
        self.heap += 1;
        (&self.numerators[0], &self.denominator)
    }
}
