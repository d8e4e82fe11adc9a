//! Recognising A n + B by its form, since no number of values could show it.

use super::Ratio;
use super::evaluate::evaluate;
use super::tree::{Node, Operator};

/// B and A, where n is the first variable.
pub(super) fn coefficients(node: &Node) -> Option<[Ratio; 2]> {
    let [zero, one, minus_one] = [0, 1, -1].map(Ratio::from);
    if !node.contains(&|node| matches!(node, Node::Variable(_) | Node::Call(..))) {
        let mut no_variables: &[i128] = &[];
        return Some([evaluate(node, &mut no_variables, &mut Vec::new()).ok()?, zero]);
    }
    let times = |[b, a]: [Ratio; 2], by: Ratio| Some([b.checked_mul(by)?, a.checked_mul(by)?]);
    let plus =
        |x: [Ratio; 2], y: [Ratio; 2]| Some([x[0].checked_add(y[0])?, x[1].checked_add(y[1])?]);
    match node {
        Node::Variable(0) => Some([zero, one]),
        Node::Negate(inner) => times(coefficients(inner)?, minus_one),
        Node::Binary(operator, operands) => {
            let (left, right) = (coefficients(&operands[0])?, coefficients(&operands[1])?);
            match operator {
                Operator::Add => plus(left, right),
                Operator::Subtract => plus(left, times(right, minus_one)?),
                Operator::Multiply if left[1] == zero => times(right, left[0]),
                Operator::Multiply if right[1] == zero => times(left, right[0]),
                Operator::Divide if right[1] == zero => times(left, one.checked_div(right[0])?),
                _ => None,
            }
        }
        _ => None,
    }
}
