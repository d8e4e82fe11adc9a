//! Evaluating one expression for many rows at once.
//!
//! Walking the tree once a row would cost a sweep as much as solving its games does. Here it is
//! walked once a block, and each node is a tight loop over 64-bit values.

use super::evaluate::apply;
use super::functions::Function;
use super::tree::{Node, Operator};
use super::{Expression, Ratio};

/// Reusable memory for evaluating expressions a column at a time.
#[derive(Debug, Default)]
pub struct Columns {
    stack: Vec<Column>,
}

/// The values of one node in every row.
#[derive(Debug, Default)]
struct Column {
    numerators: Vec<i64>,
    /// Empty for whole numbers. Otherwise all are positive, and no fraction has been reduced: so
    /// `period/c <= 3` takes one multiplication and no division.
    denominators: Vec<i64>,
}

impl Columns {
    /// The value of `expression` in each of `rows` rows. `load` fills in the column of a variable.
    ///
    /// This is only a shortcut to [`Expression::evaluate`]. It gives `None`, and leaves the rows
    /// to that method, if `load` does, if a value passes 64 bits or is undefined in some row, or if
    /// the expression has a quantifier, a call or a variable that may be a fraction.
    pub fn evaluate(
        &mut self,
        expression: &Expression,
        rows: usize,
        load: impl FnMut(usize, &mut [i64]) -> Option<()>,
    ) -> Option<&[i64]> {
        let column = self.root(expression, rows, load)?;
        column.make_whole()?;
        Some(&column.numerators)
    }

    /// The same shortcut to [`Expression::evaluate_ratio`].
    pub fn evaluate_ratios<'a, L: FnMut(usize, &mut [i64]) -> Option<()>>(
        &'a mut self,
        expression: &Expression,
        rows: usize,
        load: L,
    ) -> Option<impl Iterator<Item = Ratio> + use<'a, L>> {
        let column = self.root(expression, rows, load)?;
        column.make_fractions();
        let fractions = column.numerators.iter().zip(&column.denominators);
        Some(fractions.filter_map(|(&above, &below)| Ratio::new(above.into(), below.into())))
    }

    fn root(
        &mut self,
        expression: &Expression,
        rows: usize,
        mut load: impl FnMut(usize, &mut [i64]) -> Option<()>,
    ) -> Option<&mut Column> {
        if expression.has_ratio_variables {
            return None;
        }
        self.fill(&expression.root, 0, rows, &mut load)?;
        self.stack.first_mut()
    }

    fn fill(
        &mut self,
        node: &Node,
        level: usize,
        rows: usize,
        load: &mut impl FnMut(usize, &mut [i64]) -> Option<()>,
    ) -> Option<()> {
        if matches!(node, Node::Bound(_) | Node::Call(..) | Node::Quantifier { .. }) {
            return None;
        }
        if self.stack.len() <= level {
            self.stack.push(Column::default());
        }
        self.stack[level].numerators.resize(rows, 0);
        self.stack[level].denominators.clear();
        for (offset, child) in node.children().iter().enumerate() {
            self.fill(child, level + offset, rows, load)?;
        }
        let (column, above) = self.stack[level..].split_first_mut()?;
        let values = &mut column.numerators;
        match node {
            Node::Number(number) => values.fill((*number).try_into().ok()?),
            Node::Variable(index) => load(*index, values)?,
            Node::Binary(operator, _) => column.combine(*operator, &mut above[0])?,
            Node::Apply(function, _) => column.map(*function)?,
            Node::If(_) => {
                above[..2].iter_mut().try_for_each(Column::make_whole)?;
                let branches = above[0].numerators.iter().zip(&above[1].numerators);
                for (x, (&then, &otherwise)) in values.iter_mut().zip(branches) {
                    *x = if *x != 0 { then } else { otherwise };
                }
            }
            Node::Not(_) => values.iter_mut().for_each(|x| *x ^= 1),
            _ if values.contains(&i64::MIN) => return None,
            Node::Negate(_) => values.iter_mut().for_each(|x| *x = -*x),
            _ => values.iter_mut().for_each(|x| *x = x.abs()),
        }
        Some(())
    }
}

impl Column {
    fn is_whole(&self) -> bool {
        self.denominators.is_empty()
    }

    fn make_fractions(&mut self) {
        self.denominators.resize(self.numerators.len(), 1);
    }

    /// Fails if some fraction is not a whole number.
    fn make_whole(&mut self) -> Option<()> {
        self.round(|above, below| (above % below == 0).then(|| above / below))
    }

    fn round(&mut self, rounded: impl Fn(i64, i64) -> Option<i64>) -> Option<()> {
        zip(&mut self.numerators, &self.denominators, rounded)?;
        self.denominators.clear();
        Some(())
    }

    fn floor(&mut self) -> Option<()> {
        self.round(i64::checked_div_euclid)
    }

    fn map(&mut self, function: Function) -> Option<()> {
        match function {
            Function::Floor | Function::Isqrt => self.floor(),
            Function::Ceil => self.round(|x, y| Some(x.div_euclid(y) + i64::from(x % y != 0))),
            Function::IsPrime | Function::IsSquare | Function::Prime => self.make_whole(),
        }?;
        for x in &mut self.numerators {
            *x = function.apply((*x).into()).ok()?.try_into().ok()?;
        }
        Some(())
    }

    /// Replaces this column by the result of the operation. `right` is used up.
    fn combine(&mut self, operator: Operator, right: &mut Self) -> Option<()> {
        match operator {
            Operator::Divide => return self.divide(right),
            _ if self.is_whole() && right.is_whole() => {}
            Operator::FloorDivide => return self.divide(right).and_then(|()| self.floor()),
            Operator::Multiply => self.divide_by_each(&right.denominators)?,
            Operator::Power => {
                right.make_whole()?;
                combine(operator, &mut self.denominators, &right.numerators)?;
            }
            Operator::Add | Operator::Subtract | Operator::Min | Operator::Max => {
                self.cross_multiply(right)?;
                self.divide_by_each(&right.denominators)?;
            }
            _ if operator.compares() => {
                self.cross_multiply(right)?;
                self.denominators.clear();
            }
            _ => self.make_whole().and(right.make_whole())?,
        }
        combine(operator, &mut self.numerators, &right.numerators)
    }

    /// Gives both columns the numerators that they have over the product of their denominators.
    fn cross_multiply(&mut self, right: &mut Self) -> Option<()> {
        zip(&mut self.numerators, &right.denominators, i64::checked_mul)?;
        zip(&mut right.numerators, &self.denominators, i64::checked_mul)
    }

    /// Divides by positive numbers, or does nothing if there are none.
    fn divide_by_each(&mut self, divisors: &[i64]) -> Option<()> {
        if self.is_whole() {
            self.denominators.extend(divisors);
            return Some(());
        }
        zip(&mut self.denominators, divisors, i64::checked_mul)
    }

    fn divide(&mut self, right: &mut Self) -> Option<()> {
        zip(&mut self.numerators, &right.denominators, i64::checked_mul)?;
        for (x, y) in self.numerators.iter_mut().zip(&mut right.numerators) {
            if *y <= 0 {
                (*x, *y) = (x.checked_neg()?, y.checked_neg().filter(|&y| y != 0)?);
            }
        }
        self.divide_by_each(&right.numerators)
    }
}

fn combine(operator: Operator, left: &mut [i64], right: &[i64]) -> Option<()> {
    let exact = |x: i64, y: i64| apply(operator, x.into(), y.into()).ok()?.try_into().ok();
    match operator {
        Operator::Add => zip(left, right, i64::checked_add),
        Operator::Subtract => zip(left, right, i64::checked_sub),
        Operator::Multiply => zip(left, right, i64::checked_mul),
        Operator::Mod => zip(left, right, i64::checked_rem_euclid),
        Operator::FloorDivide => {
            zip(left, right, |x, y| if y > 0 { Some(x.div_euclid(y)) } else { exact(x, y) })
        }
        Operator::Iff | Operator::Equal => zip(left, right, |x, y| Some((x == y).into())),
        Operator::Implies | Operator::AtMost => zip(left, right, |x, y| Some((x <= y).into())),
        Operator::Unequal => zip(left, right, |x, y| Some((x != y).into())),
        Operator::Less => zip(left, right, |x, y| Some((x < y).into())),
        Operator::Greater => zip(left, right, |x, y| Some((x > y).into())),
        Operator::AtLeast => zip(left, right, |x, y| Some((x >= y).into())),
        Operator::And => zip(left, right, |x, y| Some(x & y)),
        Operator::Or => zip(left, right, |x, y| Some(x | y)),
        Operator::Divides => {
            zip(left, right, |x, y| Some(y.unsigned_abs().is_multiple_of(x.unsigned_abs()).into()))
        }
        _ => zip(left, right, exact),
    }
}

/// Changes nothing if `right` is empty, as the denominators of whole numbers are.
#[inline(always)]
fn zip(left: &mut [i64], right: &[i64], operation: impl Fn(i64, i64) -> Option<i64>) -> Option<()> {
    for (x, &y) in left.iter_mut().zip(right) {
        *x = operation(*x, y)?;
    }
    Some(())
}
