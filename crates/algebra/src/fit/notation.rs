//! The two ways in which a polynomial is written.

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// How a polynomial is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As in a paper, and as it is typed into an expression: `(3n^2+1)/2`.
    Paper,
    /// As Python and sympy read it: `(3*n**2+1)/2`.
    Python,
}

impl Notation {
    /// The notation for output that people read, or else for Python.
    pub fn of(is_human_readable: bool) -> Self {
        if is_human_readable { Self::Paper } else { Self::Python }
    }

    /// Nothing, `n` or `n^2`.
    pub(super) fn raised(self, variable: &str, power: usize) -> String {
        // To sympy, `E`, `I` and `gamma` are no variables.
        let is_plain = variable
            .strip_prefix(|first: char| first.is_ascii_lowercase())
            .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        let (variable, sign) = match self {
            Self::Paper => (variable.into(), "^"),
            Self::Python if is_plain => (variable.into(), "**"),
            Self::Python => {
                let name = variable.replace('\\', "\\\\").replace('\'', "\\'");
                (format!("Symbol('{name}')"), "**")
            }
        };
        match power {
            0 => String::new(),
            1 => variable,
            _ => format!("{variable}{sign}{power}"),
        }
    }

    /// A sum of monomials, each with its numerator.
    pub(super) fn sum<'a>(
        self,
        terms: impl Iterator<Item = (String, &'a IBig)>,
        denominator: &UBig,
    ) -> String {
        let (mut text, mut count) = (String::new(), 0);
        for (monomial, numerator) in terms.filter(|term| !term.1.is_zero()) {
            match numerator.sign() {
                Sign::Negative => text.push('-'),
                Sign::Positive if text.is_empty() => {}
                Sign::Positive => text.push('+'),
            }
            let size = numerator.unsigned_abs();
            if monomial.is_empty() || !size.is_one() {
                text += &size.to_string();
                text.extend((self == Self::Python && !monomial.is_empty()).then_some('*'));
            }
            text += &monomial;
            count += 1;
        }
        match count {
            0 => "0".into(),
            _ if denominator.is_one() => text,
            1 => format!("{text}/{denominator}"),
            _ => format!("({text})/{denominator}"),
        }
    }
}
