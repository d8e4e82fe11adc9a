//! Exact determinants and linear systems, by Bareiss's elimination, whose every division is exact.
//!
//! ```
//! use dashu_ratio::RBig;
//! use sprague_algebra::linear::{determinant, solve};
//!
//! assert_eq!(determinant(3, |i, j| if i == j { 3 } else { -1 }), 16.into());
//!
//! // x + y = 3 and x - y = 1.
//! let equations = [[1, 1, 3], [1, -1, 1]].map(|row| row.map(RBig::from).to_vec());
//! let solution = solve(&equations, || Ok::<_, ()>(()));
//! assert_eq!(solution, Ok(Some(vec![2.into(), 1.into()])));
//! ```

mod elimination;
mod small;

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use elimination::Echelon;

/// The determinant of the matrix of this `order` that has `entry(row, column)`; 1 for order 0.
pub fn determinant(order: usize, entry: impl Fn(usize, usize) -> i64) -> IBig {
    if let Some(small) = small::determinant(order, &entry) {
        return small.into();
    }
    let rows = (0..order).map(|i| (0..order).map(|j| entry(i, j).into()).collect()).collect();
    let Ok(echelon) = Echelon::new(rows, order, || Ok::<_, std::convert::Infallible>(()));
    echelon.determinant()
}

/// Solves `equations`, each of which is the coefficients of the unknowns and then the right side.
///
/// It gives `None` if they contradict each other. Of several solutions it gives one that ends in
/// as many zeros as possible. `tick` is called for each unknown, and can stop the work.
///
/// # Panics
/// If the equations differ in length, or one is empty.
pub fn solve<E>(
    equations: &[Vec<RBig>],
    tick: impl FnMut() -> Result<(), E>,
) -> Result<Option<Vec<RBig>>, E> {
    let length = equations.first().map_or(1, Vec::len);
    assert!(length > 0 && equations.iter().all(|equation| equation.len() == length));
    let rows = equations.iter().map(|equation| without_denominators(equation)).collect();
    Ok(Echelon::new(rows, length - 1, tick)?.solution())
}

fn without_denominators(row: &[RBig]) -> Vec<IBig> {
    let denominators = row.iter().map(RBig::denominator);
    let common = denominators.fold(UBig::ONE, |common, next| next / (&common).gcd(next) * common);
    row.iter().map(|entry| entry.numerator() * (&common / entry.denominator())).collect()
}

#[cfg(test)]
mod tests;
