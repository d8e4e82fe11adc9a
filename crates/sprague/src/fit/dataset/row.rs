//! The value of a quantity in one row.

use sprague_core::{Rules, SubtractionSet};
use sprague_report::Cell;
use sprague_text::{ArithmeticError, Number, Ratio, ReadError, Scope, Type};

use super::names::Quantity;
use crate::heaps::rules_cell;

/// Why a row has no value.
pub(super) enum Gap {
    /// A cell is empty, as the period of an undecided game is.
    Empty,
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

impl From<ReadError> for Gap {
    fn from(error: ReadError) -> Self {
        Self::Fault(error.cause)
    }
}

/// A row of a file, or of numbers that were never text.
pub(super) trait Cells {
    fn number(&self, column: usize) -> Result<Option<Number>, String>;

    /// A cell as it is written.
    fn cell(&self, column: usize) -> Cell {
        match self.number(column) {
            Ok(Some(Number::Whole(whole))) => whole.into(),
            Ok(Some(real)) => Cell::number(real),
            _ => Cell::Empty,
        }
    }

    fn rules(&mut self) -> Result<Rules, Gap> {
        Err(Gap::Empty)
    }
}

impl Cells for Vec<Option<Number>> {
    fn number(&self, column: usize) -> Result<Option<Number>, String> {
        Ok(self[column].clone())
    }
}

impl Quantity {
    pub(super) fn number(&self, row: &mut dyn Cells) -> Result<Number, Gap> {
        let whole = match self {
            Self::Column(column) => return row.number(*column)?.ok_or(Gap::Empty),
            Self::Formula(formula) => {
                let scope = &mut Variables { meanings: &formula.1, row };
                return Ok(number(formula.0.evaluate_ratio(scope)?));
            }
            Self::Set => return Err(Gap::Fault("a set is not a number".into())),
            Self::Size => of_set(row, |set| set.moves().len() as u64)?,
            Self::Largest => of_set(row, SubtractionSet::largest)?,
            Self::Move(index) => of_set(row, |set| set.moves().get(*index).copied())?
                .ok_or_else(|| format!("the set has fewer than {} moves", index + 1))?,
        };
        Ok(Number::Whole(whole.into()))
    }

    pub(super) fn cell(&self, row: &mut dyn Cells) -> Result<Cell, Gap> {
        match self {
            Self::Column(column) => return Ok(row.cell(*column)),
            Self::Set => return Ok(rules_cell(&row.rules()?)),
            Self::Formula(formula) if formula.0.kind() == Type::Ratio => {
                let scope = &mut Variables { meanings: &formula.1, row };
                return match formula.0.evaluate_ratio(scope) {
                    Ok(ratio) => Ok(ratio.whole().map_or_else(|_| Cell::number(ratio), Cell::from)),
                    Err(Gap::Empty) => Ok(Cell::Empty),
                    Err(fault) => Err(fault),
                };
            }
            _ => {}
        }
        let is_condition =
            matches!(self, Self::Formula(formula) if formula.0.kind() == Type::Condition);
        match self.number(row) {
            Ok(Number::Whole(truth)) if is_condition => Ok((!truth.is_zero()).into()),
            Ok(Number::Whole(whole)) => Ok(whole.into()),
            Ok(real) => Ok(Cell::number(real)),
            Err(Gap::Empty) => Ok(Cell::Empty),
            Err(fault) => Err(fault),
        }
    }
}

pub(super) fn number(ratio: Ratio) -> Number {
    ratio.whole().map_or_else(|_| Number::Real(ratio.to_f64()), |whole| Number::Whole(whole.into()))
}

fn of_set<T>(row: &mut dyn Cells, take: impl FnOnce(&SubtractionSet) -> T) -> Result<T, Gap> {
    let rules = row.rules()?;
    rules.as_set().map(take).ok_or_else(|| format!("{rules} is not a finite set").into())
}

struct Variables<'a> {
    meanings: &'a [Quantity],
    row: &'a mut dyn Cells,
}

impl Scope for Variables<'_> {
    type Error = Gap;

    fn variable(&mut self, index: usize) -> Result<i128, Gap> {
        Ok(self.meanings[index].number(self.row)?.into_whole()?)
    }

    fn ratio(&mut self, index: usize) -> Result<Ratio, Gap> {
        let Quantity::Formula(formula) = &self.meanings[index] else {
            return self.variable(index).map(Ratio::from);
        };
        formula.0.evaluate_ratio(&mut Variables { meanings: &formula.1, row: self.row })
    }
}
