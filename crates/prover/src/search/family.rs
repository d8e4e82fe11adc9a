//! Families of sets whose moves are linear in one parameter, with or without one further move.

use std::fmt;

use sprague_algebra::fit::Polynomial;
use sprague_certificate::is_variable;
use sprague_text::{Expression, SyntaxError, Type, Vocabulary, quote};

/// A value must be one digit in base 36.
const MOST_MOVES: usize = 35;
/// The search tells A n from B in members with a large n, so neither may be huge.
const LARGEST_NUMBER: u128 = 1 << 20;

/// Why some text is no family.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FamilyError(String);

/// The sets {A n + B, ...} for n = start, start + step, ... It prints as `2,5,3n+1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// B and A of each move.
    pub(super) moves: Vec<[i64; 2]>,
    pub(super) variable: String,
    pub(super) start: i64,
    pub(super) step: u32,
}

/// The members of a family in a, the *base*, with one further move c. It prints as `a,2a,c`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LawFamily {
    pub(super) base: Family,
    /// The name of c.
    variable: String,
    /// The first c, as its constant and its slope in a.
    pub(super) start: [i64; 2],
    pub(super) step: u32,
}

/// The values of one parameter.
struct Range<'a> {
    variable: &'a str,
    /// The constant, and the slope in the parameter before it.
    start: [i64; 2],
    step: u32,
}

impl<'a> Range<'a> {
    /// Reads `n=1..` or `n=5.. step 2`. The start may be linear in an `earlier` parameter.
    fn parse(text: &'a str, earlier: Option<&str>) -> Result<Self, FamilyError> {
        let Some((variable, range)) =
            text.split_once('=').map(|(name, range)| (name.trim(), range))
        else {
            return Err(FamilyError(format!("{} needs a name first, as in `n=1..`", quote(text))));
        };
        if Vocabulary::is_reserved(variable) || variable == "step" || earlier == Some(variable) {
            return Err(FamilyError(format!("the name {} has a meaning already", quote(variable))));
        }
        if !is_variable(variable) {
            return Err(FamilyError(format!(
                "{} cannot be a variable: it must start with a Latin, Greek, Cyrillic or Chinese letter, go \
                 on with those, digits and underscores, and not look like the e5 of 2e5",
                quote(variable)
            )));
        }
        let (range, step) = range.rsplit_once("step").unwrap_or((range, "1"));
        let start = range.trim_end().strip_suffix("..").ok_or_else(|| {
            FamilyError(format!(
                "a theorem is about all members from some one on, as in `{variable}=1..`; a sweep takes \
                 a range that ends"
            ))
        })?;
        let linear = |text: &str, known: Option<&str>| {
            let parsed = Expression::parse_as(Type::Number, text.trim(), &vocabulary(known));
            coefficients(&parsed.map_err(syntax("the range"))?, known.unwrap_or(variable))
        };
        let step = u32::try_from(linear(step, None)?[0]).ok().filter(|&step| step > 0);
        let step = step.ok_or_else(|| FamilyError("the step must be positive".into()))?;
        Ok(Self { variable, start: linear(start, earlier)?, step })
    }
}

impl Family {
    /// The family with `moves` such as `2,5,3n+1`, for `members` such as `n=1..` or
    /// `n=5.. step 2`.
    pub fn new(moves: &str, members: &str) -> Result<Self, FamilyError> {
        let range = Range::parse(members, None)?;
        Self::with_moves(&read_moves(moves, [range.variable])?, &range)
    }

    fn with_moves(written: &[Expression], range: &Range) -> Result<Self, FamilyError> {
        let (variable, mut moves) = (range.variable, Vec::new());
        for expression in written {
            let (next @ [b, a], name) =
                (coefficients(expression, variable)?, quote(&expression.to_string()));
            if (a, b) <= (0, 0) {
                return Err(FamilyError(format!(
                    "the move {name} is not positive for large {variable}"
                )));
            }
            if moves.contains(&next) {
                return Err(FamilyError(format!("the move {name} stands twice")));
            }
            moves.push(next);
        }
        Ok(Self { moves, variable: variable.into(), start: range.start[0], step: range.step })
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
        let at_n = |&[b, a]: &[i64; 2]| {
            u64::try_from(a.checked_mul(n)?.checked_add(b)?).ok().filter(|&s| s > 0)
        };
        let mut moves: Vec<u64> = self.moves.iter().map(at_n).collect::<Option<_>>()?;
        moves.sort_unstable();
        moves.is_sorted_by(|low, high| low < high).then_some(moves)
    }
}

impl LawFamily {
    /// The family with `moves` such as `a,2a,c`, for `members` such as `a=1..` and `c=2a+1..`.
    pub fn new(moves: &str, members: [&str; 2]) -> Result<Self, FamilyError> {
        let first = Range::parse(members[0], None)?;
        let Range { variable: c, start, step } = Range::parse(members[1], Some(first.variable))?;
        let moves = read_moves(moves, [first.variable, c])?;
        let (further, base): (Vec<_>, Vec<_>) = moves.into_iter().partition(|s| s.uses_variable(1));
        if base.is_empty() || !matches!(&further[..], [only] if only.to_string() == c) {
            return Err(FamilyError(format!(
                "with two parameters, the second must be one move by itself, and the other moves must be \
                 linear in the first, as in `{a},2{a},{c}`",
                a = first.variable
            )));
        }
        let mut base = Family::with_moves(&base, &first)?;
        // Earlier members are no sets, and the period of the base need not be positive for them.
        while base.moves.iter().any(|&[b, a]| a * base.start + b <= 0) {
            base.start = base.member(1);
        }
        let [constant, slope] = start.map(i128::from);
        if slope < 0 || constant + slope * i128::from(base.start) < 0 {
            return Err(FamilyError(format!(
                "the range of {c} starts below 0 for some {}; let it start at 0 or later for each",
                first.variable
            )));
        }
        Ok(Self { base, variable: c.into(), start, step })
    }

    /// The names of a and c.
    pub fn variables(&self) -> [&str; 2] {
        [&self.base.variable, &self.variable]
    }
}

fn syntax(role: &'static str) -> impl Fn(SyntaxError) -> FamilyError {
    move |error| FamilyError(format!("in {role}, {error}"))
}

fn vocabulary<'a>(variables: impl IntoIterator<Item = &'a str>) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for name in variables {
        vocabulary.variable(name, Type::Number);
    }
    vocabulary
}

fn read_moves<'a>(
    moves: &str,
    variables: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Expression>, FamilyError> {
    let written =
        Expression::parse_list(moves, &vocabulary(variables)).map_err(syntax("the family"))?;
    if written.len() > MOST_MOVES {
        return Err(FamilyError(format!("a family has at most {MOST_MOVES} moves")));
    }
    Ok(written)
}

/// B and A, if the expression is A `variable` + B.
fn coefficients(expression: &Expression, variable: &str) -> Result<[i64; 2], FamilyError> {
    let name = quote(&expression.to_string());
    match expression.as_linear() {
        Some(both) if both.iter().all(|x| x.unsigned_abs() <= LARGEST_NUMBER) => {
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

impl fmt::Display for LawFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.base, self.variable)
    }
}
