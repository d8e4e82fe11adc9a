//! What a condition assumes, and where it fails.

use super::Ratio;
use super::evaluate::{self, Scope};
use super::tree::{Node, Operator};

/// The condition without which `node` holds for want of anything to test.
pub(super) fn hypothesis(node: &Node) -> Option<Node> {
    match node {
        Node::Binary(Operator::Implies, parts) => Some(match hypothesis(&parts[1]) {
            Some(further) => Node::binary(Operator::And, parts[0].clone(), further),
            None => parts[0].clone(),
        }),
        Node::Binary(Operator::And, parts) => {
            Some(Node::binary(Operator::Or, hypothesis(&parts[0])?, hypothesis(&parts[1])?))
        }
        Node::Quantifier { all: true, name, parts } => {
            let [first, last] = [parts[0].clone(), parts[1].clone()];
            Some(match hypothesis(&parts[2]) {
                Some(inner) => Node::Quantifier {
                    all: false,
                    name: name.clone(),
                    parts: [first, last, inner].into(),
                },
                None => Node::binary(Operator::AtMost, first, last),
            })
        }
        _ => None,
    }
}

/// For each `all` by which `node` is false, adds its variable and first failing value to `found`.
pub(super) fn failing_values<S: Scope>(
    node: &Node,
    scope: &mut S,
    stack: &mut Vec<i128>,
    found: &mut Vec<(String, i128)>,
) -> Result<(), S::Error> {
    match node {
        Node::Binary(Operator::Implies, parts) => failing_values(&parts[1], scope, stack, found),
        Node::Binary(Operator::Or, parts) => {
            parts.iter().try_for_each(|part| failing_values(part, scope, stack, found))
        }
        Node::Binary(Operator::And | Operator::Iff, parts) => {
            let first_holds = evaluate(&parts[0], scope, stack)? != 0;
            failing_values(&parts[usize::from(first_holds)], scope, stack, found)
        }
        Node::Quantifier { all: true, name, parts } => {
            for x in evaluate(&parts[0], scope, stack)?..=evaluate(&parts[1], scope, stack)? {
                stack.push(x);
                let fails = evaluate(&parts[2], scope, stack)? == 0;
                if fails {
                    found.push((name.clone(), x));
                    failing_values(&parts[2], scope, stack, found)?;
                }
                stack.pop();
                if fails {
                    break;
                }
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn evaluate<S: Scope>(node: &Node, scope: &mut S, stack: &mut Vec<i128>) -> Result<i128, S::Error> {
    Ok(evaluate::evaluate::<Ratio, S>(node, scope, stack)?.whole()?)
}
