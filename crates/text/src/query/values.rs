//! The value of a quantity in one row.

use super::names::{Meaning, Quantity, Query};
use crate::{ArithmeticError, Number, Ratio, Row, Scope, Type};

/// What a first cell calls a row that sums up the others.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

/// Why a row has no number for a quantity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A cell is empty, as the period of an undecided game is.
    Empty,
    /// A cell is no number, or the arithmetic has no result.
    Fault(String),
}

impl From<ArithmeticError> for Gap {
    fn from(cause: ArithmeticError) -> Self {
        Self::Fault(cause.to_string())
    }
}

impl From<String> for Gap {
    fn from(cause: String) -> Self {
        Self::Fault(cause)
    }
}

/// What a quantity gives where it need not be a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// Nothing, since a cell that it needs is empty.
    Missing,
    /// A cell as it was typed.
    Typed(&'a str),
    /// The result of an expression.
    Number(Number),
    /// The result of a condition.
    Truth(bool),
    /// The moves of a finite set, in ascending order.
    Set(Vec<u64>),
    /// The rules of any other game.
    Rules(String),
}

impl Query {
    /// Whether `row` meets the condition.
    #[inline]
    pub fn keeps(&self, row: &Row) -> Result<bool, Gap> {
        let Some(condition) = &self.condition else { return Ok(true) };
        Ok(self.evaluate(condition, row)? != Number::Whole(0.into()))
    }

    /// The number that `quantity` has in `row`.
    #[inline]
    pub fn number(&self, quantity: &Quantity, row: &Row) -> Result<Number, Gap> {
        self.evaluate(&quantity.0, row)
    }

    /// The value that `quantity` has in `row`. A column is not interpreted.
    #[inline]
    pub fn value<'a>(&self, quantity: &Quantity, row: &'a Row) -> Result<Value<'a>, String> {
        let number = match &quantity.0 {
            Meaning::Column(column) => return Ok(Value::Typed(&row[*column])),
            Meaning::Game => return self.game(row),
            meaning => self.evaluate(meaning, row),
        };
        match (number, &quantity.0) {
            (Ok(truth), Meaning::Formula(formula))
                if formula.expression.kind() == Type::Condition =>
            {
                Ok(Value::Truth(truth != Number::Whole(0.into())))
            }
            (Ok(number), _) => Ok(Value::Number(number)),
            (Err(Gap::Empty), _) => Ok(Value::Missing),
            (Err(Gap::Fault(cause)), _) => Err(cause),
        }
    }

    /// The game of `row`.
    pub fn game(&self, row: &Row) -> Result<Value<'static>, String> {
        let moves = self.games.as_ref().ok_or("the table has no games")?.moves(row)?;
        Ok(moves.map_or_else(Value::Rules, Value::Set))
    }

    fn evaluate(&self, meaning: &Meaning, row: &Row) -> Result<Number, Gap> {
        refuse_totals(row)?;
        let moves = || match self.game(row)? {
            Value::Set(moves) => Ok(moves),
            Value::Rules(rules) => Err(format!("{rules} is not a finite set")),
            _ => Err("the row has no game".to_owned()),
        };
        let whole = match meaning {
            Meaning::Column(column) => return row.number(*column)?.ok_or(Gap::Empty),
            Meaning::Formula(formula) => {
                let mut scope = Variables { query: self, meanings: &formula.variables, row };
                return Ok(formula.expression.evaluate_ratio(&mut scope)?.into());
            }
            Meaning::Game => return Err(Gap::Fault("a set is not a number".into())),
            Meaning::Size => moves()?.len() as u64,
            Meaning::Largest => moves()?.pop().unwrap_or_default(),
            Meaning::Move(index) => *moves()?
                .get(*index)
                .ok_or_else(|| format!("the set has fewer than {} moves", index + 1))?,
        };
        Ok(Number::Whole(whole.into()))
    }
}

/// Refuses a row of totals, whose numbers would pass for those of one more row.
#[inline]
pub(super) fn refuse_totals(row: &Row) -> Result<(), String> {
    let label = &row[0];
    let is_total = label.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && TOTALS.iter().any(|word| label.trim_end_matches(':').eq_ignore_ascii_case(word));
    if is_total {
        return Err(
            "this row is a total or a mean of the others, and would be read as data; delete it"
                .into(),
        );
    }
    Ok(())
}

struct Variables<'a> {
    query: &'a Query,
    meanings: &'a [Meaning],
    row: &'a Row<'a>,
}

impl Scope for Variables<'_> {
    type Error = Gap;

    fn variable(&mut self, index: usize) -> Result<i128, Gap> {
        Ok(self.query.evaluate(&self.meanings[index], self.row)?.into_whole()?)
    }

    fn ratio(&mut self, index: usize) -> Result<Ratio, Gap> {
        Ok(self.query.evaluate(&self.meanings[index], self.row)?.into_ratio()?)
    }
}
