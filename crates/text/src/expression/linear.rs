//! Recognising A n + B by its form, since no number of values could show it.

use super::evaluate::evaluate;
use super::tree::{Node, Operator};

/// B and A, where n is the first variable.
pub(super) fn coefficients(node: &Node) -> Option<[i128; 2]> {
    if !node.contains(&|node| matches!(node, Node::Variable(_) | Node::Call(..))) {
        let mut no_variables: &[i128] = &[];
        return Some([evaluate(node, &mut no_variables, &mut Vec::new()).ok()?, 0]);
    }
    let times = |[b, a]: [i128; 2], by: i128| Some([b.checked_mul(by)?, a.checked_mul(by)?]);
    let plus =
        |x: [i128; 2], y: [i128; 2]| Some([x[0].checked_add(y[0])?, x[1].checked_add(y[1])?]);
    match node {
        Node::Variable(0) => Some([0, 1]),
        Node::Negate(inner) => times(coefficients(inner)?, -1),
        Node::Binary(operator, operands) => {
            match (operator, coefficients(&operands[0])?, coefficients(&operands[1])?) {
                (Operator::Add, left, right) => plus(left, right),
                (Operator::Subtract, left, right) => plus(left, times(right, -1)?),
                (Operator::Multiply, [by, 0], other) | (Operator::Multiply, other, [by, 0]) => {
                    times(other, by)
                }
                _ => None,
            }
        }
        _ => None,
    }
}
