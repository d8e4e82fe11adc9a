//! Determinants whose minors fit in a machine word, of which millions may be wanted.

/// Larger matrices hardly ever fit.
const MOST_ORDER: usize = 32;

/// The determinant, unless a minor on the way passes 64 bits.
pub(super) fn determinant(order: usize, entry: impl Fn(usize, usize) -> i64) -> Option<i64> {
    if order > MOST_ORDER {
        return None;
    }
    let mut matrix = Vec::with_capacity(order * order);
    (0..order).for_each(|i| matrix.extend((0..order).map(|j| entry(i, j))));
    let (mut last_pivot, mut sign) = (1, 1);
    for step in 0..order {
        let Some(found) = (step..order).find(|row| matrix[row * order + step] != 0) else {
            return Some(0);
        };
        if found != step {
            (step..order).for_each(|j| matrix.swap(step * order + j, found * order + j));
            sign = -sign;
        }
        let (above, below) = matrix.split_at_mut((step + 1) * order);
        let (top, divisor) = (&above[step * order + step..], ExactDivisor::new(last_pivot));
        for row in below.chunks_exact_mut(order) {
            let lead = row[step];
            for (entry, &over) in row[step + 1..].iter_mut().zip(&top[1..]) {
                *entry = divisor.divide(product(*entry, top[0]) - product(lead, over))?;
            }
        }
        last_pivot = top[0];
    }
    last_pivot.checked_mul(sign)
}

/// Two of these differ by less than 2^127.
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// Divides its own multiples by a shift and a multiplication.
struct ExactDivisor {
    divisor: i64,
    twos: u32,
    /// The inverse of the odd part, modulo 2^64.
    inverse: i64,
}

impl ExactDivisor {
    fn new(divisor: i64) -> Self {
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        // An odd number is its own inverse to 3 bits, and Newton's step doubles those.
        let step = |x: i64, _| x.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(x)));
        Self { divisor, twos, inverse: (0..5).fold(odd, step) }
    }

    /// The quotient, if it fits.
    fn divide(&self, multiple: i128) -> Option<i64> {
        let quotient = ((multiple >> self.twos) as i64).wrapping_mul(self.inverse);
        (product(quotient, self.divisor) == multiple).then_some(quotient)
    }
}
