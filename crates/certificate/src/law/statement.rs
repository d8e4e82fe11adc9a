//! Reading the cases of a law, and deciding on a piece which of them holds.
//!
//! The grammar is a small part of that of a sweep's checks, with brackets wherever precedence might
//! be in doubt. A condition is `A or B or ...`, each of which is `X and Y and ...`, each of which is
//! `SUM >= SUM` (or `>`, `<=`, `<`, `=`) or `(SUM) mod M = N`. A sum may hold `(c//(P))` and
//! `(c mod (P))` for a divisor P.

use crate::fault::{Fault, require};
use crate::formula::{self, Formula, unreadable};
use crate::polynomial::Polynomial;

/// Single characters that stand for k, for r, and for either of them by another divisor.
const MARKS: [&str; 3] = ["\u{1}", "\u{2}", "\u{3}"];

/// A test on the variables a, c, k and r.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// The polynomial is not negative.
    NotNegative(Polynomial),
    /// The polynomial is 0.
    Zero(Polynomial),
    /// The polynomial has, by the first number, the second as its remainder.
    Residue(Polynomial, u32, u32),
}

impl Test {
    /// Whether the test holds for all members of a piece, or for none, if the coefficients show it.
    /// `values` are the piece's a, c, k and r.
    pub fn on(&self, values: &[Polynomial]) -> Option<bool> {
        let (Self::NotNegative(form) | Self::Zero(form) | Self::Residue(form, ..)) = self;
        let form = form.composed(values);
        match *self {
            Self::Residue(_, modulus, residue) => Some(form.residue(modulus)? == residue),
            _ if form.is_always_negative() => Some(false),
            Self::NotNegative(_) => form.is_never_negative().then_some(true),
            Self::Zero(_) if form.is_zero() => Some(true),
            Self::Zero(_) => (-&form).is_always_negative().then_some(false),
        }
    }
}

/// Holds if all tests in one of the lists do. Nothing is known of a test about another divisor.
pub(super) struct Condition(Vec<Vec<Option<Test>>>);

impl Condition {
    /// As [`Test::on`].
    pub(super) fn on(&self, values: &[Polynomial]) -> Option<bool> {
        /// `decisive` if one of the results is, the opposite if all are, and otherwise unknown.
        fn joined(results: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
            let mut so_far = Some(!decisive);
            for result in results {
                if result == Some(decisive) {
                    return result;
                }
                so_far = so_far.and(result);
            }
            so_far
        }
        let all = |tests: &Vec<Option<Test>>| {
            joined(tests.iter().map(|test| test.as_ref()?.on(values)), false)
        };
        joined(self.0.iter().map(all), true)
    }
}

/// Reads the text of a law for the members that have one of its divisors.
pub(super) struct Reader<'a> {
    pub(super) variables: [&'a str; 2],
    pub(super) divisors: &'a [String],
    pub(super) own: &'a str,
}

impl Reader<'_> {
    fn names(&self) -> Vec<&str> {
        [&self.variables[..], &MARKS[..2]].concat()
    }

    /// The text with a mark for each quotient and remainder.
    fn marked(&self, text: &str) -> Result<String, Fault> {
        require!(!text.contains(char::is_control), "a case holds a control character");
        let c = self.variables[1];
        Ok(self.divisors.iter().fold(text.into(), |text: String, divisor| {
            let [k, r] = if divisor == self.own { [MARKS[0], MARKS[1]] } else { [MARKS[2]; 2] };
            text.replace(&format!("({c}//({divisor}))"), k)
                .replace(&format!("({c} mod ({divisor}))"), r)
        }))
    }

    /// The formula, unless it speaks of another divisor.
    pub(super) fn formula(&self, text: &str) -> Result<Option<Formula>, Fault> {
        let marked = self.marked(text)?;
        let formula = Formula::parse(&marked.replace(MARKS[2], MARKS[0]), &self.names());
        Ok(Some(formula.map_err(|_| unreadable(text))?).filter(|_| !marked.contains(MARKS[2])))
    }

    pub(super) fn condition(&self, text: &str) -> Result<Condition, Fault> {
        let read = |text: &str| {
            let found = self.test(&text.replace(MARKS[2], MARKS[0]))?;
            Some((!text.contains(MARKS[2])).then_some(found))
        };
        let all = |tests: &str| tests.split(" and ").map(read).collect();
        let lists: Option<_> = self.marked(text)?.split(" or ").map(all).collect();
        lists.map(Condition).ok_or_else(|| unreadable(text))
    }

    fn test(&self, text: &str) -> Option<Test> {
        let names = self.names();
        let sum = |text: &str| formula::sum(text, &names).ok();
        let gap = |high: &str, low: &str| Some(&sum(high)? - &sum(low)?);
        Some(match text.split(' ').collect::<Vec<_>>()[..] {
            [high, ">=", low] | [low, "<=", high] => Test::NotNegative(gap(high, low)?),
            [high, ">", low] | [low, "<", high] => Test::NotNegative(&gap(high, low)? - 1),
            [x, "=", y] => Test::Zero(gap(x, y)?),
            [x, "mod", modulus, "=", residue] => {
                let bracketed = x.strip_prefix('(').and_then(|x| x.strip_suffix(')'));
                let x = bracketed.or(names.contains(&x).then_some(x))?;
                Test::Residue(
                    sum(x)?,
                    modulus.parse().ok().filter(|&m| m > 0)?,
                    residue.parse().ok()?,
                )
            }
            _ => return None,
        })
    }
}
