//! A family of sets whose moves are A n + B.

use std::fmt;

use sprague_algebra::fit::Polynomial;
use sprague_text::{Expression, Type, Vocabulary, quote};

use crate::sweep::SweepError;
use crate::sweep::names::split_definition;

/// A value must be one digit in base 36.
const MOST_MOVES: usize = 35;
/// The search tells A n from B in one member with a large n, so neither may be huge.
const LARGEST_NUMBER: i128 = 1 << 20;

/// The sets {A n + B, ...} for n = start, start + step, ... It prints as `2,5,3n+1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// B and A of each move.
    pub(super) moves: Vec<[i64; 2]>,
    pub(super) variable: String,
    pub(super) start: i64,
    pub(super) step: u32,
}

impl Family {
    /// The family with `moves` such as `2,5,3n+1`, for `members` such as `n=1..` or
    /// `n=5.. step 2`.
    pub fn new(moves: &str, members: &str) -> Result<Self, SweepError> {
        let invalid = |cause: String| SweepError::Invalid(cause);
        let (variable, range) = split_definition(members, "n=1..", &[])?;
        let (range, step) = range.rsplit_once("step").unwrap_or((range, "1"));
        let start = range.trim_end().strip_suffix("..").ok_or_else(|| {
            invalid(format!(
                "a theorem is about all members from some one on, as in `{variable}=1..`; a sweep \
                 takes a range that ends"
            ))
        })?;
        let number = |text: &str| {
            let parsed = Expression::parse_as(Type::Number, text.trim(), &Vocabulary::default());
            let [value, _] =
                coefficients(&parsed.map_err(SweepError::syntax("the range"))?, variable)?;
            Ok::<_, SweepError>(value)
        };
        let step = u32::try_from(number(step)?).ok().filter(|&step| step > 0);
        let step = step.ok_or_else(|| invalid("the step must be positive".into()))?;

        let mut vocabulary = Vocabulary::default();
        vocabulary.variable(variable, Type::Number);
        let written = Expression::parse_list(moves, &vocabulary);
        let written = written.map_err(SweepError::syntax("the family"))?;
        if written.len() > MOST_MOVES {
            return Err(invalid(format!("a family has at most {MOST_MOVES} moves")));
        }
        let mut moves = Vec::new();
        for expression in &written {
            let (next @ [b, a], name) =
                (coefficients(expression, variable)?, expression.to_string());
            if (a, b) <= (0, 0) {
                let cause =
                    format!("the move {} is not positive for large {variable}", quote(&name));
                return Err(invalid(cause));
            }
            if moves.contains(&next) {
                return Err(invalid(format!("the move {} stands twice", quote(&name))));
            }
            moves.push(next);
        }
        Ok(Self { moves, variable: variable.into(), start: number(start)?, step })
    }

    /// The name of n.
    pub fn variable(&self) -> &str {
        &self.variable
    }

    /// The member that comes after `count` others.
    pub(super) fn member(&self, count: u64) -> i64 {
        self.start + i64::from(self.step) * count as i64
    }

    /// The moves of the member `n`, ascending, if they are a set.
    pub(super) fn set(&self, n: i64) -> Option<Vec<u64>> {
        let at_n =
            |&[b, a]: &[i64; 2]| u64::try_from(a.checked_mul(n)? + b).ok().filter(|&s| s > 0);
        let mut moves: Vec<u64> = self.moves.iter().map(at_n).collect::<Option<_>>()?;
        moves.sort_unstable();
        moves.is_sorted_by(|low, high| low < high).then_some(moves)
    }
}

fn coefficients(expression: &Expression, variable: &str) -> Result<[i64; 2], SweepError> {
    let name = quote(&expression.to_string());
    match expression.as_linear() {
        Some(both) if both.iter().all(|x| x.unsigned_abs() <= LARGEST_NUMBER as u128) => {
            Ok(both.map(|x| x as i64))
        }
        Some(_) => Err(SweepError::Invalid(format!("{name} has a number above 2^20"))),
        None => Err(SweepError::Invalid(format!(
            "{name} is not linear: a theorem needs A*{variable} + B, with whole A and B"
        ))),
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |&[b, a]: &[i64; 2]| {
            Polynomial::through([(0, b.into()), (1, (a + b).into())]).written(&self.variable)
        };
        f.write_str(&self.moves.iter().map(written).collect::<Vec<_>>().join(","))
    }
}
