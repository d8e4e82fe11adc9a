//! A family of sets whose moves are A n + B.

use std::fmt;

use sprague_algebra::fit::Polynomial;
use sprague_text::{Expression, SyntaxError, Type, Vocabulary, quote};

/// Why some text is no family.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FamilyError(String);

impl FamilyError {
    fn syntax(role: &'static str) -> impl Fn(SyntaxError) -> Self {
        move |error| Self(format!("in {role}, {error}"))
    }
}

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
    pub fn new(moves: &str, members: &str) -> Result<Self, FamilyError> {
        let invalid = |cause: String| FamilyError(cause);
        let (variable, range) = split_definition(members)?;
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
                coefficients(&parsed.map_err(FamilyError::syntax("the range"))?, variable)?;
            Ok::<_, FamilyError>(value)
        };
        let step = u32::try_from(number(step)?).ok().filter(|&step| step > 0);
        let step = step.ok_or_else(|| invalid("the step must be positive".into()))?;

        let mut vocabulary = Vocabulary::default();
        vocabulary.variable(variable, Type::Number);
        let written = Expression::parse_list(moves, &vocabulary);
        let written = written.map_err(FamilyError::syntax("the family"))?;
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

/// Splits `name=range`.
fn split_definition(members: &str) -> Result<(&str, &str), FamilyError> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    match members.split_once('=').map(|(name, range)| (name.trim(), range)) {
        Some((name, _)) if Vocabulary::is_reserved(name) || name == "step" => {
            Err(FamilyError(format!("the name {} has a meaning already", quote(name))))
        }
        Some((name, range)) if is_name(name) => Ok((name, range)),
        _ => Err(FamilyError(format!("{} needs a name first, as in `n=1..`", quote(members)))),
    }
}

fn coefficients(expression: &Expression, variable: &str) -> Result<[i64; 2], FamilyError> {
    let name = quote(&expression.to_string());
    match expression.as_linear() {
        Some(both) if both.iter().all(|x| x.unsigned_abs() <= LARGEST_NUMBER as u128) => {
            Ok(both.map(|x| x as i64))
        }
        Some(_) => Err(FamilyError(format!("{name} has a number above 2^20"))),
        None => Err(FamilyError(format!(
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
