//! The straight line through points on logarithmic axes.

use super::Line;

/// The estimate y = `factor` * x^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerLaw {
    /// The value at x = 1.
    pub factor: f64,
    /// The slope on logarithmic axes.
    pub exponent: f64,
    /// How many points went into the estimate.
    pub points: usize,
}

impl PowerLaw {
    /// Least squares on the logarithms of those points whose coordinates are both positive. It
    /// takes two different x among them.
    pub fn fit(points: &[(f64, f64)]) -> Option<Self> {
        let logs = points.iter().filter(|p| p.0 > 0.0 && p.1 > 0.0).map(|p| (p.0.ln(), p.1.ln()));
        let Line { intercept, slope, points } = Line::fit(&logs)?;
        let factor = intercept.exp();
        factor.is_normal().then_some(Self { factor, exponent: slope, points })
    }

    /// The estimate at `x`.
    pub fn value(&self, x: f64) -> f64 {
        self.factor * x.powf(self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_power_is_recovered_and_zeros_take_no_part() {
        let points: Vec<_> = (0..50).map(f64::from).map(|x| (x, 3.0 * x.powf(0.7))).collect();
        let fit = PowerLaw::fit(&points).unwrap();
        assert!((fit.exponent - 0.7).abs() < 1e-12 && (fit.factor - 3.0).abs() < 1e-12);
        assert_eq!(fit.points, 49);
        assert_eq!(PowerLaw::fit(&[(2.0, 1.0), (2.0, 5.0), (3.0, 0.0)]), None);
    }
}
