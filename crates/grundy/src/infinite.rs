//! Infinite subtraction sets, one value at a time (Eppstein, arXiv 1804.06515).
//!
//! The heaps of value v are those without a smaller value from which no move reaches another such
//! heap. Divide and conquer finds them: settle the lower half of a range, strike out all that is one
//! move above its members, and settle the upper half.
//!
//! See "Infinite sets" in docs/heap-algorithms.md.

use sprague_core::{Convention, InfiniteSet, Measure, Progress, Question, QuestionError, Refusal};

use crate::error::grow;
use crate::finite::Uncounted;
use crate::sequence::Packed;
use crate::sumset::Moves;
use crate::{Settings, SolveError};

/// Each value takes one pass over the heaps, so this bounds the number of values times the number
/// of heaps.
const MOST_VALUES_TIMES_HEAPS: u64 = 1 << 41;
/// A range is settled directly when it has at most this many moves...
const LEAF_MOVES: usize = 64;
/// ... and its length in words is within these bounds.
const LEAF_WORDS: (usize, usize) = (8, 512);

/// The values of the heaps `0..=last`.
pub(crate) fn values(
    set: &InfiniteSet,
    question: &Question,
    last: u64,
    settings: Settings,
    progress: &dyn Progress,
) -> Result<Packed, SolveError> {
    let mut values = Packed::with_length(last + 1)?;
    let moves = Moves::new(list(set, last)?, last + 1, settings);
    let mut leaf_words = LEAF_WORDS.0;
    while leaf_words < LEAF_WORDS.1 && moves.below(128 * leaf_words).len() <= LEAF_MOVES {
        leaf_words *= 2;
    }
    let pass = |progress| Pass { moves: &moves, leaf_words, progress };
    // In misere play the heaps without a move have value 1, so the first pass leaves them out.
    let stuck = match question.convention {
        Convention::Misere => moves.below(usize::MAX).first().map_or(last + 1, |&s| s.into()),
        _ => 0,
    };
    progress.start(Some(u128::from(last) + 1), "heaps");
    if question.measure == Measure::Outcome {
        let losing = values.digit_mut(0)?;
        fill(losing, stuck, last + 1);
        pass(progress).settle(losing)?;
        for word in losing {
            *word = !*word;
        }
        return Ok(values);
    }

    let (mut unvalued, mut class) = (Vec::new(), Vec::new());
    grow(&mut unvalued, last as usize / 64 + 1)?;
    grow(&mut class, unvalued.len())?;
    fill(&mut unvalued, 0, last + 1);
    fill(&mut class, stuck, last + 1);
    let (mut first, uncounted) = (0, Uncounted(progress));
    for value in 0u64.. {
        if value * last > MOST_VALUES_TIMES_HEAPS {
            let cause =
                "the largest nim-value times the number of heaps passes 2^41; ask for fewer heaps";
            return Err(SolveError::TooLarge(cause.into()));
        }
        pass(&uncounted).settle(&mut class[first..])?;
        for digit in (0..64).filter(|digit| value >> digit & 1 == 1) {
            let plane = &mut values.digit_mut(digit)?[first..];
            plane.iter_mut().zip(&class[first..]).for_each(|(word, members)| *word |= members);
        }
        let mut size = 0;
        for (open, members) in unvalued[first..].iter_mut().zip(&mut class[first..]) {
            size += u64::from(members.count_ones());
            *open &= !*members;
            *members = *open;
        }
        progress.advance(size)?;
        match unvalued[first..].iter().position(|&word| word != 0) {
            Some(finished) => first += finished,
            None => break,
        }
    }
    Ok(values)
}

fn list(set: &InfiniteSet, last: u64) -> Result<Vec<u32>, SolveError> {
    // Listing a set can take a bit for each number.
    Refusal::unless_memory_for(last / 8).map_err(|_| SolveError::OutOfMemory)?;
    let (mut moves, mut room) = (Vec::new(), Ok(()));
    let add = |taken| {
        room = room.clone().and_then(|()| moves.try_reserve(1)).map(|()| moves.push(taken as u32));
    };
    set.moves_to(last, add).map_err(QuestionError::from)?;
    Ok(room.map(|()| moves)?)
}

/// Sets exactly the bits `from..to`.
fn fill(words: &mut [u64], from: u64, to: u64) {
    for (word, start) in words.iter_mut().zip((0u64..).step_by(64)) {
        let at_least = |bit: u64| u64::MAX.unbounded_shl(bit.saturating_sub(start).min(64) as u32);
        *word = at_least(from) & !at_least(to);
    }
}

struct Pass<'a> {
    moves: &'a Moves,
    leaf_words: usize,
    progress: &'a dyn Progress,
}

impl Pass<'_> {
    /// Goes through the `candidates` from the lowest up, and keeps each one that has no move to a
    /// kept one.
    fn settle(&self, candidates: &mut [u64]) -> Result<(), SolveError> {
        if candidates.iter().all(|&word| word == 0) {
            return Ok(self.progress.advance(64 * candidates.len() as u64)?);
        }
        if candidates.len() <= self.leaf_words {
            self.settle_leaf(candidates);
            return Ok(self.progress.advance(64 * candidates.len() as u64)?);
        }
        let (lower, upper) = candidates.split_at_mut(candidates.len().next_power_of_two() / 2);
        self.settle(lower)?;
        self.moves.strike(lower, upper, self.progress)?;
        self.settle(upper)
    }

    fn settle_leaf(&self, candidates: &mut [u64]) {
        let moves = self.moves.below(64 * candidates.len());
        let short = self.moves.below(64).iter().fold(1u64, |short, s| short | 1 << s);
        for index in 0..candidates.len() {
            let (mut open, mut members) = (candidates[index], 0);
            if open == 0 {
                continue;
            }
            while open != 0 {
                members |= open & open.wrapping_neg();
                open &= !(short << open.trailing_zeros());
            }
            let later = &mut candidates[index..];
            for &s in moves {
                let (word, shifted) = (s as usize / 64, u128::from(members) << (s % 64));
                match later.get_mut(word..) {
                    Some([low, high, ..]) => {
                        (*low, *high) = (*low & !(shifted as u64), *high & !(shifted >> 64) as u64);
                    }
                    Some([low]) => *low &= !(shifted as u64),
                    _ => break,
                }
            }
            later[0] = members;
        }
    }
}
