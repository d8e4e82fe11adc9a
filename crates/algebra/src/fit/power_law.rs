//! The straight line through points on logarithmic axes.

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
        let logs =
            || points.iter().filter(|p| p.0 > 0.0 && p.1 > 0.0).map(|p| (p.0.ln(), p.1.ln()));
        let first = logs().next()?;
        logs().find(|point| point.0.total_cmp(&first.0).is_ne())?;
        let count = logs().count();
        let sum = logs().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        let mean = (sum.0 / count as f64, sum.1 / count as f64);
        let (spread, together) = logs().fold((0.0, 0.0), |(spread, together), (x, y)| {
            (spread + (x - mean.0) * (x - mean.0), together + (x - mean.0) * (y - mean.1))
        });
        let exponent = together / spread;
        let factor = (mean.1 - exponent * mean.0).exp();
        factor.is_normal().then_some(Self { factor, exponent, points: count })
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
        let law = PowerLaw::fit(&points).unwrap();
        assert!((law.exponent - 0.7).abs() < 1e-12 && (law.factor - 3.0).abs() < 1e-12);
        assert_eq!(law.points, 49);
        assert_eq!(PowerLaw::fit(&[(2.0, 1.0), (2.0, 5.0), (3.0, 0.0)]), None);
    }
}
