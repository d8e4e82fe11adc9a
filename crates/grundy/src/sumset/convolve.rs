//! Sums of two dense sets by number-theoretic transforms.
//!
//! A coefficient of the product counts the ways to write a heap as a sum. It is below the modulus,
//! so it is 0 only if there is no way: nothing is rounded and nothing is left to chance.

use std::sync::OnceLock;

use rayon::prelude::*;
use sprague_core::{Progress, Refusal};
use tfhe_ntt::prime32::Plan;

use super::ones;
use crate::SolveError;
use crate::error::grow;

/// 7 * 2^26 + 1, which has transforms of up to 2^25 points.
const MODULUS: u32 = 469_762_049;
/// The longest class, in words. A longer one could have as many members as the modulus, and a count
/// of sums could then be 0 modulo it.
const MOST_CLASS_WORDS: usize = 1 << 22;
/// A long class is cut into at most this many pieces, whose transforms are quicker and need smaller
/// tables. Every pair of pieces must be multiplied, which costs little while they are so few.
const MOST_PIECES: u64 = 32;
const SMALLEST_PIECE_WORDS: usize = 1 << 11;

// Costs in processor cycles, as in the parent module.
const TRANSFORM_A_POINT: f64 = 12.0;
const MULTIPLY_A_POINT: f64 = 1.2;
/// The transforms take a hundred times the memory of a sieve, so on a long range they must be
/// clearly quicker. The two numbers are the length in words from which a range is long, and the
/// factor by which they must be quicker.
const WORTH_THE_MEMORY: (usize, f64) = (1 << 16, 3.0);

type Once<T> = OnceLock<Result<T, SolveError>>;

pub(super) struct Convolver {
    piece_words: usize,
    /// What is kept for each length of piece, indexed by the logarithm of its number of words.
    sizes: [Once<Size>; 20],
}

/// What is kept for pieces of one length.
struct Size {
    plan: Plan,
    /// The transform of the moves that lead from one piece into the one d + 1 places later.
    moves: [Once<Vec<u32>>; MOST_PIECES as usize],
}

impl Convolver {
    pub(super) fn new(heaps: u64) -> Self {
        let words = (heaps.next_power_of_two() / MOST_PIECES / 64) as usize;
        Self::with_piece(words.clamp(SMALLEST_PIECE_WORDS, MOST_CLASS_WORDS / 16))
    }

    pub(super) fn with_piece(piece_words: usize) -> Self {
        Self { piece_words, sizes: Default::default() }
    }

    pub(super) fn cost(&self, class_words: usize, target_words: usize) -> f64 {
        if class_words > MOST_CLASS_WORDS {
            return f64::INFINITY;
        }
        let words = class_words.min(self.piece_words);
        let (sources, targets) =
            ((class_words / words) as f64, target_words.div_ceil(words) as f64);
        let a_point =
            (sources + targets) * TRANSFORM_A_POINT + sources * targets * MULTIPLY_A_POINT;
        let weight = if class_words < WORTH_THE_MEMORY.0 { 1.0 } else { WORTH_THE_MEMORY.1 };
        128.0 * words as f64 * a_point * weight
    }

    /// As [`Moves::strike`](super::Moves::strike). `moves` is the same in every call.
    pub(super) fn strike(
        &self,
        class: &[u64],
        moves: &[u32],
        target: &mut [u64],
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        if class.len() > MOST_CLASS_WORDS {
            return Err(SolveError::TooLarge("convolution takes at most 2^29 heaps".into()));
        }
        let words = class.len().min(self.piece_words);
        let (heaps, size) = (64 * words, self.size(words)?);
        let transform = |points: &mut dyn Iterator<Item = usize>| {
            progress.advance(0)?;
            let mut polynomial = Vec::new();
            grow(&mut polynomial, 2 * heaps)?;
            points.for_each(|point| polynomial[point] = 1);
            size.plan.fwd(&mut polynomial);
            Ok::<_, SolveError>(polynomial)
        };
        let sources: Vec<_> = class
            .par_chunks(words)
            .map(|piece| transform(&mut ones(piece)))
            .collect::<Result<_, _>>()?;
        target.par_chunks_mut(words).enumerate().try_for_each(|(index, piece)| {
            let mut product = Vec::new();
            grow(&mut product, 2 * heaps)?;
            for (source, distance) in sources.iter().rev().zip(index..) {
                let segment = size.moves[distance].get_or_init(|| {
                    let from = distance * heaps;
                    let later = moves[moves.partition_point(|&s| (s as usize) < from)..].iter();
                    transform(&mut later.map(|&s| s as usize - from).take_while(|&s| s < 2 * heaps))
                });
                size.plan.mul_accumulate(
                    &mut product,
                    source,
                    segment.as_ref().map_err(Clone::clone)?,
                );
                progress.advance(0)?;
            }
            // The product wraps into its lower half only. It is left unnormalised, since a factor
            // does not change which coefficients are 0.
            size.plan.inv(&mut product);
            for (word, counts) in piece.iter_mut().zip(product[heaps..].as_chunks::<64>().0) {
                *word &= (0..64)
                    .fold(0, |unreached, bit| unreached | u64::from(counts[bit] == 0) << bit);
            }
            Ok(())
        })
    }

    fn size(&self, words: usize) -> Result<&Size, SolveError> {
        let build = || {
            // A plan holds four tables of its length.
            Refusal::unless_memory_for(16 * 128 * words as u64)
                .map_err(|_| SolveError::OutOfMemory)?;
            let plan =
                Plan::try_new(128 * words, MODULUS).expect("the modulus has roots of this order");
            Ok(Size { plan, moves: Default::default() })
        };
        self.sizes[words.ilog2() as usize].get_or_init(build).as_ref().map_err(Clone::clone)
    }
}
