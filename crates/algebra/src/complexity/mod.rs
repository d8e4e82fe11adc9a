//! Linear complexity: the length of the shortest linear recurrence that a sequence obeys.
//!
//! ```
//! use sprague_algebra::complexity::{Terms, over_bits};
//!
//! let bits = [true, true, true, false, true, false, false];
//! let recurrence = over_bits(Terms::Period(&bits), &|| false)?;
//! assert_eq!((recurrence.complexity, recurrence.polynomial), (3, vec![1, 1, 0, 1]));
//! # Ok::<(), sprague_algebra::complexity::ComplexityError>(())
//! ```

mod binary;
mod halving;
mod prime;
mod rational;

use std::borrow::Cow;

pub use binary::{most_bits, over_bits};
pub use prime::{Prime, over_prime};
pub use rational::over_rationals;

/// The most terms of a word, except for [`over_bits`].
pub const MOST_TERMS: usize = 1 << 18;

/// Asked now and then whether the work should stop.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Asks `stop` at every 64th `index` of a term.
fn check(stop: Stop, index: usize) -> Result<(), ComplexityError> {
    if index.is_multiple_of(64) && stop() { Err(ComplexityError::Cancelled) } else { Ok(()) }
}

/// What is known of a sequence.
#[derive(Debug)]
pub enum Terms<'a, T> {
    /// A finite word, and nothing about what follows it.
    Word(&'a [T]),
    /// One period of an infinite sequence.
    Period(&'a [T]),
}

// A derive would ask the terms to be `Copy` too.
impl<T> Clone for Terms<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Terms<'_, T> {}

impl<'a, T: Clone> Terms<'a, T> {
    /// A word of at most `most` terms with the same shortest recurrence. Two periods are one, since
    /// twice the complexity decides the recurrence.
    fn word(&self, most: usize) -> Result<Cow<'a, [T]>, ComplexityError> {
        match *self {
            Self::Word(word) if word.len() <= most => Ok(word.into()),
            Self::Period(period) if period.len() <= most / 2 => {
                Ok([period, period].concat().into())
            }
            Self::Word(word) => Err(ComplexityError::TooLong { terms: word.len(), most }),
            Self::Period(period) => {
                Err(ComplexityError::TooLong { terms: period.len(), most: most / 2 })
            }
        }
    }
}

/// A shortest recurrence s(i) + c1 s(i-1) + ... + cL s(i-L) = 0, which holds for all i >= L.
///
/// It is the only one if the sequence is periodic or the word has at least 2L terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence<T> {
    /// L, which is 0 for a sequence of zeros.
    pub complexity: usize,
    /// The connection polynomial 1, c1, c2, ..., up to its last coefficient that is not 0. Its degree
    /// may be less than L.
    pub polynomial: Vec<T>,
}

impl<T: Default + PartialEq> Recurrence<T> {
    fn new(complexity: usize, mut polynomial: Vec<T>) -> Self {
        while polynomial.last() == Some(&T::default()) {
            polynomial.pop();
        }
        Self { complexity, polynomial }
    }
}

/// Why no recurrence was computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ComplexityError {
    /// A modulus that gives no field.
    #[error("{0} is not a prime below 2^63; the fields are GF(p) for such primes, and Q")]
    NotPrime(u64),
    /// More terms than the limit for this field.
    #[error("{terms} terms are too many; over this field the limit is {most}")]
    TooLong {
        /// How many were given.
        terms: usize,
        /// How many can be.
        most: usize,
    },
    /// Rational coefficients that grow past the limit.
    #[error(
        "the numbers grow too large by term {0}; use fewer terms, or the field of a large prime"
    )]
    TooLarge(usize),
    /// The caller asked to stop.
    #[error("interrupted")]
    Cancelled,
}

#[cfg(test)]
mod tests;
