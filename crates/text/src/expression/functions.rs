//! The functions of one number: rounding, and those from number theory.

use std::sync::LazyLock;

use primal_sieve::Sieve;

use super::{ArithmeticError, Type};

/// Smaller numbers are looked up, and larger ones tested.
const SIEVED: usize = 1 << 24;
/// The last k of `prime(k)`. That prime is among the sieved.
const MOST_PRIMES: usize = 1_000_000;

static SIEVE: LazyLock<Sieve> = LazyLock::new(|| Sieve::new(SIEVED));
static PRIMES: LazyLock<Vec<u32>> =
    LazyLock::new(|| SIEVE.primes_from(0).take(MOST_PRIMES).map(|prime| prime as u32).collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    IsPrime,
    IsSquare,
    Prime,
    Isqrt,
    Floor,
    Ceil,
}

impl Function {
    pub(super) const ALL: [Self; 6] =
        [Self::IsPrime, Self::IsSquare, Self::Prime, Self::Isqrt, Self::Floor, Self::Ceil];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::IsPrime => "is_prime",
            Self::IsSquare => "is_square",
            Self::Prime => "prime",
            Self::Isqrt => "isqrt",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
        }
    }

    pub(super) fn result(self) -> Type {
        match self {
            Self::IsPrime | Self::IsSquare => Type::Condition,
            Self::Prime | Self::Isqrt | Self::Floor | Self::Ceil => Type::Number,
        }
    }

    #[inline]
    pub(super) fn apply(self, x: i128) -> Result<i128, ArithmeticError> {
        match self {
            Self::IsPrime | Self::IsSquare if x < 0 => Ok(0),
            Self::IsPrime if x < SIEVED as i128 => Ok(SIEVE.is_prime(x as usize).into()),
            Self::IsPrime => (u64::try_from(x).map(|x| primal_check::miller_rabin(x).into()))
                .map_err(|_| ArithmeticError::TooLargeToTest),
            Self::IsSquare => Ok((x.isqrt().pow(2) == x).into()),
            Self::Prime if (1..=MOST_PRIMES as i128).contains(&x) => {
                Ok(PRIMES[x as usize - 1].into())
            }
            Self::Prime => Err(ArithmeticError::NoSuchPrime),
            Self::Isqrt => x.checked_isqrt().ok_or(ArithmeticError::NegativeRoot),
            Self::Floor | Self::Ceil => Ok(x),
        }
    }
}
