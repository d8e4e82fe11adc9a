//! The straight line through points, by least squares.

/// The estimate y = `intercept` + `slope` * x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The value at x = 0.
    pub intercept: f64,
    /// The rise for each unit of x.
    pub slope: f64,
    /// How many points went into the estimate.
    pub points: usize,
}

impl Line {
    /// The line with the least sum of squared errors in y. It takes two different x.
    pub fn fit(points: &(impl Iterator<Item = (f64, f64)> + Clone)) -> Option<Self> {
        let first = points.clone().next()?;
        points.clone().find(|point| point.0.total_cmp(&first.0).is_ne())?;
        let count = points.clone().count();
        let sum = points.clone().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        let mean = (sum.0 / count as f64, sum.1 / count as f64);
        let (spread, together) = points.clone().fold((0.0, 0.0), |(spread, together), (x, y)| {
            (spread + (x - mean.0) * (x - mean.0), together + (x - mean.0) * (y - mean.1))
        });
        let slope = together / spread;
        let intercept = mean.1 - slope * mean.0;
        intercept.is_finite().then_some(Self { intercept, slope, points: count })
    }

    /// The estimate at `x`.
    pub fn value(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_errors_of_the_line_balance() {
        let line = Line::fit(&[(0.0, 1.0), (1.0, 1.0), (2.0, 7.0)].into_iter()).unwrap();
        assert_eq!(line, Line { intercept: 0.0, slope: 3.0, points: 3 });
        assert_eq!(Line::fit(&[(2.0, 1.0), (2.0, 5.0)].into_iter()), None);
    }
}
