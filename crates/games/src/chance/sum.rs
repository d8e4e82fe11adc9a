//! Long sums in floating point.

/// A sum whose rounding error does not grow with the number of terms (Neumaier).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    rounded: f64,
    lost: f64,
}

impl Sum {
    pub(crate) fn add(&mut self, term: f64) {
        let (large, small) = if self.rounded.abs() < term.abs() {
            (term, self.rounded)
        } else {
            (self.rounded, term)
        };
        self.rounded = large + small;
        self.lost += large - self.rounded + small;
    }

    pub(crate) fn value(self) -> f64 {
        self.rounded + self.lost
    }
}
