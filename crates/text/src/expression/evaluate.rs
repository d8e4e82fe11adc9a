//! The meaning of an expression, in checked 128-bit integers and their quotients.

use dashu_base::Gcd;

use super::Ratio;
use super::functions::Function;
use super::tree::{Node, Operator};

/// The most values that one `all` or `any` may try.
const LONGEST_RANGE: i128 = 1 << 32;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArithmeticError {
    /// A value does not fit in 127 bits and a sign.
    #[error("overflow: a value passes 2^127")]
    Overflow,
    /// `/`, `//` or `mod` by zero.
    #[error("division by zero")]
    DivisionByZero,
    /// A quotient is not whole, but is used as a move, a bound, an operand of `mod`, or the like.
    #[error("a fraction stands where a whole number is needed (`//` divides and rounds down)")]
    NotWhole,
    /// A power that is no integer.
    #[error("a negative exponent")]
    NegativeExponent,
    /// `all` or `any` over more than 2^32 values.
    #[error("`all` or `any` over more than 2^32 values")]
    RangeTooLong,
    /// The scope lacks a variable or a function of the vocabulary.
    #[error("a name has no value")]
    Undefined,
    /// `isqrt` of a negative number.
    #[error("`isqrt` of a negative number")]
    NegativeRoot,
    /// `prime(k)` outside its table.
    #[error("`prime(k)` takes k from 1 to 10^6")]
    NoSuchPrime,
    /// `is_prime` of a number for which the test is not proved.
    #[error("`is_prime` takes numbers below 2^64")]
    TooLargeToTest,
}

/// The values behind a [`Vocabulary`](super::Vocabulary).
pub trait Scope {
    /// What can go wrong in the caller's variables and functions, or in arithmetic.
    type Error: From<ArithmeticError>;

    /// The value of the variable with this index.
    fn variable(&mut self, index: usize) -> Result<i128, Self::Error>;

    /// The same for a variable that may be a fraction. A scope needs this only if it has variables of
    /// [`Type::Ratio`](super::Type::Ratio).
    fn ratio(&mut self, index: usize) -> Result<Ratio, Self::Error> {
        self.variable(index).map(Ratio::from)
    }

    /// The value of `f(argument)`, or of `f(argument; parameters...)`.
    fn call(
        &mut self,
        _function: usize,
        _argument: i128,
        _parameters: &[i128],
    ) -> Result<i128, Self::Error> {
        Err(ArithmeticError::Undefined.into())
    }
}

/// The variables' values, in order.
impl Scope for &[i128] {
    type Error = ArithmeticError;

    fn variable(&mut self, index: usize) -> Result<i128, ArithmeticError> {
        self.get(index).copied().ok_or(ArithmeticError::Undefined)
    }
}

/// What an expression is computed in: `i128`, or the slower [`Ratio`] if it can meet a fraction.
pub(super) trait Value: Copy + From<i128> + PartialOrd {
    fn of_variable<S: Scope>(scope: &mut S, index: usize) -> Result<Self, S::Error>;
    fn whole(self) -> Result<i128, ArithmeticError>;
    fn negated(self) -> Option<Self>;
    fn mapped(self, function: Function) -> Result<i128, ArithmeticError>;
    fn combined(self, operator: Operator, right: Self) -> Result<Self, ArithmeticError>;
}

/// `stack` holds the values of the enclosing quantifiers' variables.
pub(super) fn evaluate<V: Value, S: Scope>(
    node: &Node,
    scope: &mut S,
    stack: &mut Vec<i128>,
) -> Result<V, S::Error> {
    let mut value = |node| evaluate::<V, S>(node, scope, stack);
    let negated = |x: V| x.negated().ok_or(ArithmeticError::Overflow);
    let (zero, one) = (V::from(0), V::from(1));
    let truth = |holds: bool| if holds { one } else { zero };
    Ok(match node {
        Node::Number(number) => V::from(*number),
        Node::Variable(index) => V::of_variable(scope, *index)?,
        Node::Bound(level) => V::from(stack[*level]),
        Node::Negate(inner) => negated(value(inner)?)?,
        Node::Abs(inner) => match value(inner)? {
            x if x < zero => negated(x)?,
            x => x,
        },
        Node::Not(inner) => truth(value(inner)? == zero),
        Node::Apply(function, inner) => value(inner)?.mapped(*function)?.into(),
        Node::If(parts) => {
            let holds = value(&parts[0])? != zero;
            value(&parts[if holds { 1 } else { 2 }])?
        }
        Node::Binary(operator, operands) => match (operator, value(&operands[0])?) {
            (Operator::And, left) if left == zero => zero,
            (Operator::Or, left) if left == one => one,
            (Operator::Implies, left) if left == zero => one,
            (_, left) => left.combined(*operator, value(&operands[1])?)?,
        },
        Node::Call(function, arguments) => {
            let mut whole = |node| Ok::<_, S::Error>(value(node)?.whole()?);
            let argument = whole(&arguments[0])?;
            let parameters: Vec<_> = arguments[1..].iter().map(whole).collect::<Result<_, _>>()?;
            scope.call(*function, argument, &parameters)?.into()
        }
        Node::Quantifier { all, parts, .. } => {
            let (first, last) = (value(&parts[0])?.whole()?, value(&parts[1])?.whole()?);
            if last.saturating_sub(first) >= LONGEST_RANGE {
                return Err(ArithmeticError::RangeTooLong.into());
            }
            for x in first..=last {
                stack.push(x);
                let holds = evaluate::<V, S>(&parts[2], scope, stack)? != zero;
                stack.pop();
                if holds != *all {
                    return Ok(truth(holds));
                }
            }
            truth(*all)
        }
    })
}

impl Value for i128 {
    #[inline(always)]
    fn of_variable<S: Scope>(scope: &mut S, index: usize) -> Result<Self, S::Error> {
        scope.variable(index)
    }

    #[inline(always)]
    fn whole(self) -> Result<i128, ArithmeticError> {
        Ok(self)
    }

    #[inline(always)]
    fn negated(self) -> Option<Self> {
        self.checked_neg()
    }

    #[inline(always)]
    fn mapped(self, function: Function) -> Result<i128, ArithmeticError> {
        function.apply(self)
    }

    #[inline(always)]
    fn combined(self, operator: Operator, right: Self) -> Result<Self, ArithmeticError> {
        apply(operator, self, right)
    }
}

impl Value for Ratio {
    fn of_variable<S: Scope>(scope: &mut S, index: usize) -> Result<Self, S::Error> {
        scope.ratio(index)
    }

    fn whole(self) -> Result<i128, ArithmeticError> {
        Self::whole(self)
    }

    fn negated(self) -> Option<Self> {
        self.checked_neg()
    }

    fn mapped(self, function: Function) -> Result<i128, ArithmeticError> {
        function.apply(match function {
            // Rounding down first does not change the whole part of a square root.
            Function::Floor | Function::Isqrt => self.floor(),
            Function::Ceil => self.ceil(),
            Function::IsPrime | Function::IsSquare | Function::Prime => self.whole()?,
        })
    }

    fn combined(self, operator: Operator, right: Self) -> Result<Self, ArithmeticError> {
        if let Some((x, y)) = self.both_integers(right).filter(|_| operator != Operator::Divide) {
            return apply(operator, x, y).map(Self::from);
        }
        let value = match operator {
            Operator::Divide | Operator::FloorDivide if right == 0.into() => {
                return Err(ArithmeticError::DivisionByZero);
            }
            Operator::Add => self.checked_add(right),
            Operator::Subtract => right.checked_neg().and_then(|right| self.checked_add(right)),
            Operator::Multiply => self.checked_mul(right),
            Operator::Divide => self.checked_div(right),
            Operator::FloorDivide => self.checked_div(right).map(|ratio| ratio.floor().into()),
            Operator::Power => {
                let ((above, below), exponent) = (self.parts(), right.whole()?);
                Self::new(apply(operator, above, exponent)?, apply(operator, below, exponent)?)
            }
            Operator::Min => Some(self.min(right)),
            Operator::Max => Some(self.max(right)),
            _ if operator.compares() => Some(apply(operator, self.cmp(&right) as i128, 0)?.into()),
            _ => Some(apply(operator, self.whole()?, right.whole()?)?.into()),
        };
        value.ok_or(ArithmeticError::Overflow)
    }
}

/// One operation on whole numbers, whose result must be whole too.
#[inline(always)]
pub(super) fn apply(operator: Operator, x: i128, y: i128) -> Result<i128, ArithmeticError> {
    let value = match operator {
        Operator::Divide | Operator::FloorDivide | Operator::Mod if y == 0 => {
            return Err(ArithmeticError::DivisionByZero);
        }
        Operator::Divide if x.wrapping_rem(y) != 0 => return Err(ArithmeticError::NotWhole),
        Operator::Power if y < 0 => return Err(ArithmeticError::NegativeExponent),
        Operator::Iff | Operator::Equal => Some((x == y).into()),
        Operator::Implies | Operator::AtMost => Some((x <= y).into()),
        Operator::Unequal => Some((x != y).into()),
        Operator::Less => Some((x < y).into()),
        Operator::Greater => Some((x > y).into()),
        Operator::AtLeast => Some((x >= y).into()),
        Operator::Divides => Some(y.unsigned_abs().is_multiple_of(x.unsigned_abs()).into()),
        Operator::And | Operator::Min => Some(x.min(y)),
        Operator::Or | Operator::Max => Some(x.max(y)),
        Operator::Xor => Some(x ^ y),
        Operator::Add => x.checked_add(y),
        Operator::Subtract => x.checked_sub(y),
        Operator::Multiply => x.checked_mul(y),
        Operator::Divide | Operator::FloorDivide => {
            x.checked_div(y).map(|q| q - i128::from(q * y != x && (x < 0) != (y < 0)))
        }
        Operator::Mod => Some(x.wrapping_rem_euclid(y)),
        // Only 0, 1 and -1 survive a large exponent, and for them its parity is all that counts.
        Operator::Power => x.checked_pow(y.min(128 + y % 2) as u32),
        Operator::Gcd => gcd(x, y).try_into().ok(),
        Operator::Lcm if x == 0 => Some(0),
        Operator::Lcm => (x.unsigned_abs() / gcd(x, y))
            .checked_mul(y.unsigned_abs())
            .and_then(|lcm| lcm.try_into().ok()),
    };
    value.ok_or(ArithmeticError::Overflow)
}

fn gcd(x: i128, y: i128) -> u128 {
    if x == 0 { y.unsigned_abs() } else { x.unsigned_abs().gcd(y.unsigned_abs()) }
}
