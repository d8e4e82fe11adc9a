//! Bounds on the value of an expression while one variable grows without end: interval arithmetic.

use super::Ratio;
use super::evaluate::evaluate;
use super::tree::{Node, Operator};

/// An end further out than this counts as no end at all.
const FAR: i128 = 1 << 60;
/// Stands for infinity. It stays beyond [`FAR`] when a nearer number is added, and its square fits.
const ENDLESS: i128 = 1 << 62;
/// The most values that all quantifiers together try.
const MOST_TRIED: i128 = 1 << 12;

/// Whole numbers between which a value lies, whether or not it is whole itself.
#[derive(Clone, Copy)]
struct Enclosure {
    low: i128,
    high: i128,
}

impl Enclosure {
    const ANY: Self = Self { low: -ENDLESS, high: ENDLESS };

    fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -FAR { -ENDLESS } else { low.min(FAR) },
            high: if high > FAR { ENDLESS } else { high.max(-FAR) },
        }
    }

    /// Of a condition, which is 1 if it holds and 0 if not.
    fn truth(surely_holds: bool, surely_fails: bool) -> Self {
        Self::new(surely_holds.into(), (!surely_fails).into())
    }

    fn around(corners: [i128; 4]) -> Self {
        let ends = corners.into_iter();
        Self::new(ends.clone().fold(i128::MAX, i128::min), ends.fold(i128::MIN, i128::max))
    }

    fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    fn not(self) -> Self {
        Self::truth(self.high <= 0, self.low >= 1)
    }

    fn combined(self, operator: Operator, other: Self) -> Self {
        let (x, y) = (self, other);
        match operator {
            Operator::And | Operator::Min => Self::new(x.low.min(y.low), x.high.min(y.high)),
            Operator::Or | Operator::Max => Self::new(x.low.max(y.low), x.high.max(y.high)),
            Operator::Implies => x.not().combined(Operator::Or, y),
            Operator::Less => Self::truth(x.high < y.low, x.low >= y.high),
            Operator::Greater => y.combined(Operator::Less, x),
            Operator::AtMost => y.combined(Operator::Less, x).not(),
            Operator::AtLeast => x.combined(Operator::Less, y).not(),
            Operator::Equal | Operator::Iff => Self::truth(false, x.high < y.low || y.high < x.low),
            Operator::Unequal => x.combined(Operator::Equal, y).not(),
            Operator::Divides => Self::truth(false, y.low > 0 && x.low > y.high),
            Operator::Add => Self::new(x.low + y.low, x.high + y.high),
            Operator::Subtract => x.combined(Operator::Add, y.negated()),
            Operator::Multiply => {
                Self::around([x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high])
            }
            Operator::Divide | Operator::FloorDivide if x.low >= 0 && y.low > 0 => {
                let high = if x.high == ENDLESS { ENDLESS } else { x.high / y.low + 1 };
                Self::new(x.low / y.high, high)
            }
            Operator::Power if x.low >= 1 && y.low >= 0 => {
                let power = |x: i128, y: i128| x.saturating_pow(y.min(128) as u32);
                Self::new(power(x.low, y.low), power(x.high, y.high))
            }
            _ => Self::ANY,
        }
    }
}

/// Whether `condition` surely fails whenever `variable` is at least its entry in `values`. The other
/// variables equal theirs.
pub(super) fn fails_from(condition: &Node, variable: usize, values: &[i128]) -> bool {
    Walk { variable, values, stack: Vec::new(), tried: 0 }.enclose(condition).high <= 0
}

struct Walk<'a> {
    variable: usize,
    values: &'a [i128],
    /// The values of the enclosing quantifiers' variables.
    stack: Vec<i128>,
    tried: i128,
}

impl Walk<'_> {
    fn enclose(&mut self, node: &Node) -> Enclosure {
        if !node.contains(&|inner| *inner == Node::Variable(self.variable)) {
            let value = evaluate::<Ratio, _>(node, &mut { self.values }, &mut self.stack.clone());
            return value
                .map_or(Enclosure::ANY, |value| Enclosure::new(value.floor(), value.ceil()));
        }
        match node {
            Node::Variable(_) => Enclosure::new(self.values[self.variable], ENDLESS),
            Node::Negate(inner) => self.enclose(inner).negated(),
            Node::Not(inner) => self.enclose(inner).not(),
            Node::Abs(inner) => {
                let x = self.enclose(inner);
                x.combined(Operator::Max, x.negated())
            }
            Node::Binary(operator, operands) => {
                self.enclose(&operands[0]).combined(*operator, self.enclose(&operands[1]))
            }
            Node::If(parts) => match parts.each_ref().map(|part| self.enclose(part)) {
                [test, then, _] if test.low >= 1 => then,
                [test, _, otherwise] if test.high <= 0 => otherwise,
                [_, x, y] => Enclosure::around([x.low, x.high, y.low, y.high]),
            },
            Node::Quantifier { all, parts, .. } => self.quantified(*all, parts),
            _ => Enclosure::ANY,
        }
    }

    fn quantified(&mut self, all: bool, [first, last, condition]: &[Node; 3]) -> Enclosure {
        let (first, last) = (self.enclose(first), self.enclose(last));
        self.tried += (last.high - first.low).max(0);
        if first.low != first.high || last.low != last.high || self.tried > MOST_TRIED {
            return Enclosure::ANY;
        }
        let operator = if all { Operator::And } else { Operator::Or };
        (first.low..=last.low).fold(Enclosure::truth(all, !all), |so_far, x| {
            self.stack.push(x);
            let holds = self.enclose(condition);
            self.stack.pop();
            so_far.combined(operator, holds)
        })
    }
}
