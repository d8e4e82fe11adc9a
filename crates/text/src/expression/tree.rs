//! The syntax tree, and how tightly each operator binds.

use super::Type;
use super::functions::Function;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(i128),
    Variable(usize),
    /// The variable of an enclosing quantifier, counted from the outermost.
    Bound(usize),
    Negate(Box<Node>),
    Abs(Box<Node>),
    Not(Box<Node>),
    Apply(Function, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    /// The condition, the value where it holds, and the value elsewhere.
    If(Box<[Node; 3]>),
    /// One of the caller's functions: its argument, then what follows the semicolon.
    Call(usize, Vec<Node>),
    /// `all` or `any`, with the first value, the last value and the condition.
    Quantifier {
        all: bool,
        name: String,
        parts: Box<[Node; 3]>,
    },
}

impl Node {
    pub(super) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Bound(_) => &[],
            Self::Negate(inner) | Self::Abs(inner) | Self::Not(inner) | Self::Apply(_, inner) => {
                std::slice::from_ref(inner)
            }
            Self::Binary(_, operands) => &operands[..],
            Self::Call(_, arguments) => arguments,
            Self::If(parts) | Self::Quantifier { parts, .. } => &parts[..],
        }
    }

    pub(super) fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }

    pub(super) fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Iff,
    Implies,
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Divides,
    Add,
    Subtract,
    Multiply,
    /// `/`, which is exact.
    Divide,
    /// `//`, which rounds down.
    FloorDivide,
    Mod,
    Power,
    Gcd,
    Lcm,
    Min,
    Max,
    Xor,
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

const SPELLINGS: [(Operator, &str, Binding); 23] = [
    (Operator::Iff, "iff", Binding::Iff),
    (Operator::Implies, "implies", Binding::Implies),
    (Operator::Or, "or", Binding::Or),
    (Operator::And, "and", Binding::And),
    (Operator::Equal, "=", Binding::Comparison),
    (Operator::Unequal, "!=", Binding::Comparison),
    (Operator::Less, "<", Binding::Comparison),
    (Operator::AtMost, "<=", Binding::Comparison),
    (Operator::Greater, ">", Binding::Comparison),
    (Operator::AtLeast, ">=", Binding::Comparison),
    (Operator::Divides, "divides", Binding::Comparison),
    (Operator::Add, "+", Binding::Sum),
    (Operator::Subtract, "-", Binding::Sum),
    (Operator::Multiply, "*", Binding::Product),
    (Operator::Divide, "/", Binding::Product),
    (Operator::FloorDivide, "//", Binding::Product),
    (Operator::Mod, "mod", Binding::Product),
    (Operator::Power, "^", Binding::Power),
    (Operator::Gcd, "gcd", Binding::Atom),
    (Operator::Lcm, "lcm", Binding::Atom),
    (Operator::Min, "min", Binding::Atom),
    (Operator::Max, "max", Binding::Atom),
    (Operator::Xor, "xor", Binding::Atom),
];

impl Operator {
    pub(super) fn spelled(symbol: &str) -> Option<Self> {
        SPELLINGS.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0)
    }

    pub(super) fn symbol(self) -> &'static str {
        SPELLINGS[self as usize].1
    }

    pub(super) fn binding(self) -> Binding {
        SPELLINGS[self as usize].2
    }

    pub(super) fn result(self) -> Type {
        if self.binding() <= Binding::Comparison { Type::Condition } else { Type::Number }
    }

    /// Whether the result depends only on which operand is the greater.
    pub(super) fn compares(self) -> bool {
        self.binding() == Binding::Comparison && self != Self::Divides
    }

    /// What the left and the right operand must bind at least as tightly as.
    pub(super) fn operand_bindings(self) -> [Binding; 2] {
        match self.binding() {
            Binding::Iff => [Binding::Iff, Binding::Implies],
            Binding::Implies => [Binding::Or, Binding::Implies],
            Binding::Or => [Binding::Or, Binding::And],
            Binding::And => [Binding::And, Binding::Not],
            Binding::Comparison => [Binding::Sum, Binding::Sum],
            Binding::Sum => [Binding::Sum, Binding::Product],
            Binding::Product => [Binding::Product, Binding::Sign],
            Binding::Power => [Binding::Atom, Binding::Power],
            Binding::Not | Binding::Sign | Binding::Atom => [Binding::Iff, Binding::Iff],
        }
    }
}
