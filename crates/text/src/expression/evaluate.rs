//! The meaning of an expression, in checked 128-bit arithmetic.

use dashu_base::Gcd;

use super::tree::{Node, Operator};

/// The most values that one `all` or `any` may try.
const LONGEST_RANGE: i128 = 1 << 32;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArithmeticError {
    /// A value does not fit in 127 bits and a sign.
    #[error("overflow: a value passes 2^127")]
    Overflow,
    /// `/` or `mod` by zero.
    #[error("division by zero")]
    DivisionByZero,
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

/// `stack` holds the values of the enclosing quantifiers' variables.
pub(super) fn evaluate<S: Scope>(
    node: &Node,
    scope: &mut S,
    stack: &mut Vec<i128>,
) -> Result<i128, S::Error> {
    let mut value = |node| evaluate(node, scope, stack);
    Ok(match node {
        Node::Number(number) => *number,
        Node::Variable(index) => scope.variable(*index)?,
        Node::Bound(level) => stack[*level],
        Node::Negate(inner) => value(inner)?.checked_neg().ok_or(ArithmeticError::Overflow)?,
        Node::Abs(inner) => value(inner)?.checked_abs().ok_or(ArithmeticError::Overflow)?,
        Node::Not(inner) => (value(inner)? == 0).into(),
        Node::Apply(function, inner) => function.apply(value(inner)?)?,
        Node::If(parts) => {
            let holds = value(&parts[0])? != 0;
            value(&parts[if holds { 1 } else { 2 }])?
        }
        Node::Binary(operator, operands) => match (operator, value(&operands[0])?) {
            (Operator::And, 0) => 0,
            (Operator::Or, 1) | (Operator::Implies, 0) => 1,
            (_, left) => apply(*operator, left, value(&operands[1])?)?,
        },
        Node::Call(function, arguments) => {
            let argument = value(&arguments[0])?;
            let parameters: Vec<_> = arguments[1..].iter().map(value).collect::<Result<_, _>>()?;
            scope.call(*function, argument, &parameters)?
        }
        Node::Quantifier { all, parts, .. } => {
            let (first, last) = (value(&parts[0])?, value(&parts[1])?);
            if last.saturating_sub(first) >= LONGEST_RANGE {
                return Err(ArithmeticError::RangeTooLong.into());
            }
            for x in first..=last {
                stack.push(x);
                let holds = evaluate(&parts[2], scope, stack)? != 0;
                stack.pop();
                if holds != *all {
                    return Ok(holds.into());
                }
            }
            (*all).into()
        }
    })
}

#[inline(always)]
pub(super) fn apply(operator: Operator, x: i128, y: i128) -> Result<i128, ArithmeticError> {
    let value = match operator {
        Operator::Divide | Operator::Mod if y == 0 => return Err(ArithmeticError::DivisionByZero),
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
        Operator::Divide => {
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
