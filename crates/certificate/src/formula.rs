//! Reading the formulas of a theorem, such as `(56n^2+18n+7)/7` and `2a+c`.

use dashu_int::IBig;

use crate::Fault;

/// No sequence that a spelling describes has a length of higher degree.
pub(crate) const DEGREE: usize = 3;

/// A polynomial in one variable, over a common denominator.
pub(crate) struct Formula {
    /// From the constant up.
    pub(crate) numerators: [i128; DEGREE + 1],
    pub(crate) denominator: u64,
}

impl Formula {
    pub(crate) fn parse(text: &str, variable: &str) -> Result<Self, Fault> {
        let (sum, denominator) = match text.split_once('/') {
            None => (text, Some(1)),
            Some((sum, denominator)) => {
                let bracketed = sum.strip_prefix('(').and_then(|sum| sum.strip_suffix(')'));
                let single = Some(sum).filter(|sum| !sum.contains(['+', '-']));
                (bracketed.or(single).unwrap_or(""), denominator.parse().ok().filter(|&d| d > 0))
            }
        };
        let powers = ["", variable, &format!("{variable}^2"), &format!("{variable}^3")];
        match (coefficients(sum, powers), denominator) {
            (Some(numerators), Some(denominator)) => Ok(Self { numerators, denominator }),
            _ => Err(unreadable(text)),
        }
    }

    /// The value at `n`, if that is whole.
    pub(crate) fn at(&self, n: &IBig) -> Option<IBig> {
        let sum = self.numerators.iter().rev().fold(IBig::ZERO, |sum, &next| sum * n + next);
        (&sum % IBig::from(self.denominator) == IBig::ZERO).then(|| sum / self.denominator)
    }
}

/// The coefficients of a, b and c in a sum. They are small enough that sums of 2^20 of them, and
/// products of three, stay far inside 128 bits.
pub(crate) fn in_three_moves(text: &str) -> Result<[i64; 3], Fault> {
    match coefficients(text.trim(), ["", "a", "b", "c"]) {
        Some([0, a, b, c]) if [a, b, c].iter().all(|x| x.unsigned_abs() <= 1 << 24) => {
            Ok([a, b, c].map(|x| x as i64))
        }
        _ => Err(unreadable(text)),
    }
}

fn unreadable(text: &str) -> Fault {
    Fault::False(format!("the formula `{:.60}` cannot be read", text.escape_debug().to_string()))
}

/// The coefficient of each of `names` in a sum of terms such as `-3n^2`. The name of 1 is empty.
fn coefficients<const N: usize>(sum: &str, names: [&str; N]) -> Option<[i128; N]> {
    let mut found = [0i128; N];
    let signed = sum.replace('-', "+-");
    for term in signed.strip_prefix('+').unwrap_or(&signed).split('+') {
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let name = term.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let size: i128 = match &term[..term.len() - name.len()] {
            "" if !name.is_empty() => 1,
            digits => digits.parse().ok()?,
        };
        let place = names.iter().position(|&known| known == name)?;
        found[place] = found[place].checked_add(sign * size)?;
    }
    Some(found)
}
