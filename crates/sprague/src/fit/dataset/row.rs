//! The value of a quantity in one row.

use sprague_core::SubtractionSet;
use sprague_text::{ArithmeticError, Number, ReadError, Scope};

use super::names::{Quantity, Variable};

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

    fn set(&mut self) -> Result<SubtractionSet, Gap> {
        Err(Gap::Empty)
    }
}

impl<const N: usize> Cells for [Option<Number>; N] {
    fn number(&self, column: usize) -> Result<Option<Number>, String> {
        Ok(self[column].clone())
    }
}

pub(super) struct Row<'a> {
    pub(super) variables: &'a [Variable],
    pub(super) cells: &'a mut dyn Cells,
}

impl Row<'_> {
    pub(super) fn value(&mut self, quantity: &Quantity) -> Result<Number, Gap> {
        match quantity {
            Quantity::Plain(variable) => self.number(*variable),
            Quantity::Formula(formula) => Ok(Number::Whole(formula.evaluate(self)?.into())),
        }
    }

    fn number(&mut self, variable: Variable) -> Result<Number, Gap> {
        let whole = match variable {
            Variable::Column(column) => return self.cells.number(column)?.ok_or(Gap::Empty),
            Variable::Size => self.cells.set()?.moves().len() as u64,
            Variable::Largest => self.cells.set()?.largest(),
            Variable::Move(index) => *(self.cells.set()?.moves().get(index))
                .ok_or_else(|| format!("the set has fewer than {} moves", index + 1))?,
        };
        Ok(Number::Whole(whole.into()))
    }
}

impl Scope for Row<'_> {
    type Error = Gap;

    fn variable(&mut self, index: usize) -> Result<i128, Gap> {
        Ok(self.number(self.variables[index])?.into_whole()?)
    }
}
