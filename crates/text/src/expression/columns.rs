//! Evaluating one expression for many rows at once.
//!
//! Walking the tree once a row would cost a sweep as much as solving its games does. Here it is
//! walked once a block, and each node is a tight loop over 64-bit values.

use super::Expression;
use super::evaluate::apply;
use super::tree::{Node, Operator};

/// Reusable memory for evaluating expressions a column at a time.
#[derive(Debug, Default)]
pub struct Columns {
    stack: Vec<Vec<i64>>,
}

impl Columns {
    /// The value of `expression` in each of `rows` rows. `load` fills in the column of a variable.
    ///
    /// This is only a shortcut to [`Expression::evaluate`]. It gives `None`, and leaves the rows
    /// to that method, if `load` does, if a value passes 64 bits or is undefined in some row, or if
    /// the expression has a quantifier or calls a function.
    pub fn evaluate(
        &mut self,
        expression: &Expression,
        rows: usize,
        mut load: impl FnMut(usize, &mut [i64]) -> Option<()>,
    ) -> Option<&[i64]> {
        self.fill(&expression.root, 0, rows, &mut load)?;
        Some(&self.stack[0])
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
            self.stack.push(Vec::new());
        }
        self.stack[level].resize(rows, 0);
        for (offset, child) in node.children().iter().enumerate() {
            self.fill(child, level + offset, rows, load)?;
        }
        let (column, above) = self.stack[level..].split_first_mut()?;
        match node {
            Node::Number(number) => column.fill((*number).try_into().ok()?),
            Node::Variable(index) => load(*index, column)?,
            Node::Binary(operator, _) => combine(*operator, column, &above[0])?,
            Node::Apply(function, _) => {
                for x in column {
                    *x = function.apply((*x).into()).ok()?.try_into().ok()?;
                }
            }
            Node::If(_) => {
                for (x, (&then, &otherwise)) in
                    column.iter_mut().zip(above[0].iter().zip(&above[1]))
                {
                    *x = if *x != 0 { then } else { otherwise };
                }
            }
            Node::Not(_) => column.iter_mut().for_each(|x| *x ^= 1),
            _ if column.contains(&i64::MIN) => return None,
            Node::Negate(_) => column.iter_mut().for_each(|x| *x = -*x),
            _ => column.iter_mut().for_each(|x| *x = x.abs()),
        }
        Some(())
    }
}

fn combine(operator: Operator, left: &mut [i64], right: &[i64]) -> Option<()> {
    let exact = |x: i64, y: i64| apply(operator, x.into(), y.into()).ok()?.try_into().ok();
    match operator {
        Operator::Add => zip(left, right, i64::checked_add),
        Operator::Subtract => zip(left, right, i64::checked_sub),
        Operator::Multiply => zip(left, right, i64::checked_mul),
        Operator::Mod => zip(left, right, i64::checked_rem_euclid),
        Operator::Divide => {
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

#[inline(always)]
fn zip(left: &mut [i64], right: &[i64], operation: impl Fn(i64, i64) -> Option<i64>) -> Option<()> {
    for (x, &y) in left.iter_mut().zip(right) {
        *x = operation(*x, y)?;
    }
    Some(())
}
