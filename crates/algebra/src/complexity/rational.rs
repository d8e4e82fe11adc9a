//! Berlekamp-Massey over the rationals, kept in integers so that a step takes one gcd a coefficient.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{ComplexityError, MOST_TERMS, Recurrence, Stop, Terms, check};

/// The most products of two machine words, which take about a minute.
const MOST_WORK: usize = 1 << 35;
/// The most words in the terms over their common denominator: a gibibyte.
const MOST_WORDS: usize = 1 << 27;

fn words(number: &IBig) -> usize {
    number.as_sign_words().1.len() + 3
}

/// The shortest recurrence over the rationals. A word has at most 2^18 terms and a period 2^17;
/// far fewer can be too many if there is no short recurrence, since the coefficients then grow.
pub fn over_rationals(
    terms: Terms<'_, RBig>,
    stop: Stop,
) -> Result<Recurrence<RBig>, ComplexityError> {
    let (word, denominator) = whole_numbers(&terms.word(MOST_TERMS)?)?;
    let (mut current, mut earlier) = (vec![IBig::ONE], vec![IBig::ONE]);
    let (mut complexity, mut gap, mut earlier_error, mut spent) =
        (0, 0, IBig::from(denominator), 0);
    for index in 0..word.len() {
        // A single term can take long here, so each one asks.
        check(stop, 0)?;
        gap += 1;
        let size: usize = current.iter().map(words).sum();
        spent += size * words(&word[index]);
        if spent > MOST_WORK {
            return Err(ComplexityError::TooLarge(index));
        }
        let error: IBig = current.iter().zip(word[..=index].iter().rev()).map(|(c, s)| c * s).sum();
        if error.is_zero() {
            continue;
        }
        spent += 8 * size * words(&error);
        let grows = 2 * complexity <= index;
        if grows {
            complexity = index + 1 - complexity;
        }
        let common = (&error).gcd(&earlier_error);
        let (scale, factor) = (&earlier_error / &common, &error / &common);
        let mut next: Vec<_> = current.iter().map(|c| c * &scale).collect();
        next.resize(complexity + 1, IBig::ZERO);
        next[gap..].iter_mut().zip(&earlier).for_each(|(c, b)| *c -= &factor * b);
        let content = next.iter().fold((&next[0]).unsigned_abs(), Gcd::gcd);
        for c in &mut next {
            *c /= &content;
        }
        let before = std::mem::replace(&mut current, next);
        if grows {
            (earlier, earlier_error, gap) = (before, error, 0);
        }
    }
    let monic = current.iter().map(|c| RBig::from_parts_signed(c.clone(), current[0].clone()));
    Ok(Recurrence::new(complexity, monic.collect()))
}

/// The terms times their common denominator, which obey the same recurrences, and that number.
fn whole_numbers(word: &[RBig]) -> Result<(Vec<IBig>, UBig), ComplexityError> {
    let mut common = UBig::ONE;
    for (index, term) in word.iter().enumerate() {
        common *= term.denominator() / (&common).gcd(term.denominator());
        if common.as_words().len() * word.len() > MOST_WORDS {
            return Err(ComplexityError::TooLarge(index));
        }
    }
    Ok((
        word.iter().map(|term| term.numerator() * (&common / term.denominator())).collect(),
        common,
    ))
}
