//! The value of a quantity in one row.

use sprague_core::SubtractionSet;
use sprague_text::{ArithmeticError, Scope, quote};

use super::Number;
use super::names::{Moves, Names, Quantity, Variable};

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

pub(super) struct Row<'a> {
    pub(super) names: &'a Names<'a>,
    pub(super) header: &'a [String],
    pub(super) fields: &'a [String],
    pub(super) decimal_commas: bool,
}

impl Row<'_> {
    pub(super) fn value(&mut self, quantity: &Quantity) -> Result<Number, Gap> {
        match quantity {
            Quantity::Plain(variable) => self.number(*variable),
            Quantity::Formula(formula) => Ok(Number::Whole(formula.evaluate(self)?.into())),
        }
    }

    fn cell(&self, column: usize) -> Result<Number, Gap> {
        Number::parse(&self.fields[column], self.decimal_commas)
            .map_err(|cause| format!("in the column {}, {cause}", quote(&self.header[column])))?
            .ok_or(Gap::Empty)
    }

    fn number(&self, variable: Variable) -> Result<Number, Gap> {
        let whole = match variable {
            Variable::Column(column) => return self.cell(column),
            Variable::Size => self.moves()?.len() as i128,
            Variable::Largest => *self.moves()?.last().ok_or(Gap::Empty)?,
            Variable::Move(index) => *(self.moves()?.get(index))
                .ok_or_else(|| format!("the set has fewer than {} moves", index + 1))?,
        };
        Ok(Number::Whole(whole.into()))
    }

    fn moves(&self) -> Result<Vec<i128>, Gap> {
        let mut moves = Vec::new();
        match &self.names.moves {
            Some(Moves::Set(column)) => {
                let set = self.fields[*column].parse::<SubtractionSet>();
                moves
                    .extend(set.map_err(|e| e.to_string())?.moves().iter().map(|&m| i128::from(m)));
            }
            Some(Moves::Columns(columns)) => {
                for &column in columns {
                    match self.cell(column) {
                        Err(Gap::Empty) => {}
                        cell => moves.push(cell?.into_i128()?),
                    }
                }
                moves.sort_unstable();
            }
            None => {}
        }
        Ok(moves)
    }
}

impl Scope for Row<'_> {
    type Error = Gap;

    fn variable(&mut self, index: usize) -> Result<i128, Gap> {
        Ok(self.number(self.names.variables[index])?.into_i128()?)
    }
}
