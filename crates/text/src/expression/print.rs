//! Writing a tree out so that it parses back to itself.

use super::Vocabulary;
use super::tree::{Binding, Node, Operator};

pub(super) fn print(root: &Node, vocabulary: &Vocabulary) -> String {
    Printer { vocabulary, bound: Vec::new() }.operand(root, Binding::Iff)
}

struct Printer<'a> {
    vocabulary: &'a Vocabulary,
    bound: Vec<&'a str>,
}

impl<'a> Printer<'a> {
    fn operand(&mut self, node: &'a Node, loosest: Binding) -> String {
        match self.bare(node) {
            (text, binding) if binding < loosest => format!("({text})"),
            (text, _) => text,
        }
    }

    fn list(&mut self, nodes: &'a [Node]) -> String {
        let texts: Vec<_> = nodes.iter().map(|node| self.operand(node, Binding::Iff)).collect();
        texts.join(", ")
    }

    fn bare(&mut self, node: &'a Node) -> (String, Binding) {
        let atom = match node {
            Node::Number(number) => number.to_string(),
            Node::Variable(index) => self.vocabulary.variables[*index].0.clone(),
            Node::Bound(level) => self.bound[*level].into(),
            Node::Negate(inner) => {
                return (format!("-{}", self.operand(inner, Binding::Sign)), Binding::Sign);
            }
            Node::Not(inner) => {
                return (format!("not {}", self.operand(inner, Binding::Sum)), Binding::Not);
            }
            Node::Abs(_) => format!("abs({})", self.list(node.children())),
            Node::Apply(function, _) => {
                format!("{}({})", function.name(), self.list(node.children()))
            }
            Node::If(_) => format!("if({})", self.list(node.children())),
            Node::Binary(operator, operands) => {
                return (self.binary(*operator, operands), operator.binding());
            }
            Node::Call(function, arguments) => {
                let name = &self.vocabulary.functions[*function];
                match arguments.split_at(1) {
                    (argument, []) => format!("{name}({})", self.list(argument)),
                    (argument, rest) => {
                        format!("{name}({}; {})", self.list(argument), self.list(rest))
                    }
                }
            }
            Node::Quantifier { all, name, parts } => {
                let [first, last] = [0, 1].map(|i| self.operand(&parts[i], Binding::Sum));
                self.bound.push(name);
                let body = self.operand(&parts[2], Binding::Iff);
                self.bound.pop();
                format!("{}({name}={first}..{last}: {body})", if *all { "all" } else { "any" })
            }
        };
        (atom, Binding::Atom)
    }

    fn binary(&mut self, operator: Operator, operands: &'a [Node; 2]) -> String {
        let symbol = operator.symbol();
        if operator.binding() == Binding::Atom {
            return format!("{symbol}({})", self.list(operands));
        }
        let mut bindings = operator.operand_bindings();
        // `a mod b*c` parses back alike, but a reader would see `a mod (b*c)`.
        if operator == Operator::Multiply
            && matches!(
                operands[0],
                Node::Binary(Operator::Mod | Operator::Divide | Operator::FloorDivide, _)
            )
        {
            bindings[0] = Binding::Sign;
        }
        let [left, right] = [0, 1].map(|i| self.operand(&operands[i], bindings[i]));
        match operator {
            Operator::Multiply | Operator::Divide | Operator::FloorDivide | Operator::Power => {
                format!("{left}{symbol}{right}")
            }
            _ => format!("{left} {symbol} {right}"),
        }
    }
}
