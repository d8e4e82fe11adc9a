//! A column of numbers to draw.

use std::collections::BTreeMap;

use dashu_base::BitTest;
use dashu_int::IBig;
use sprague_report::Cell;
use sprague_text::Number;

/// Eight bytes a number, and still every digit of each whole one.
#[derive(Debug, Default)]
pub(crate) struct Column {
    values: Vec<f64>,
    /// The whole numbers that an `f64` rounds, by their index.
    large: BTreeMap<usize, IBig>,
    has_reals: bool,
}

impl Column {
    /// The most numbers in a column. A scatter of this many takes 1.6 GB.
    pub(crate) const MOST: u64 = 50_000_000;

    pub(crate) fn push(&mut self, number: Number) -> Result<(), String> {
        if self.values.len() as u64 == Self::MOST {
            return Err("a plot takes at most 50,000,000 rows, so choose fewer".into());
        }
        self.values.try_reserve(1).map_err(|_| "there is not enough memory for more rows")?;
        let value = number.to_f64();
        if value.abs() > 1e280 {
            return Err("a number above 1e280 cannot be drawn".into());
        }
        match number {
            Number::Whole(whole) if whole.bit_len() > f64::MANTISSA_DIGITS as usize => {
                self.large.insert(self.values.len(), whole);
            }
            Number::Whole(_) => {}
            Number::Fraction(_) | Number::Real(_) => self.has_reals = true,
        }
        self.values.push(value);
        Ok(())
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn is_whole(&self) -> bool {
        !self.has_reals
    }

    /// The number at `index`, if the column is whole.
    pub(crate) fn whole(&self, index: usize) -> Option<IBig> {
        let small = || IBig::from(self.values[index] as i64);
        self.is_whole().then(|| self.large.get(&index).cloned().unwrap_or_else(small))
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        let whole = self.whole(index).or_else(|| self.large.get(&index).cloned());
        whole.map_or_else(|| Cell::number(self.values[index]), Cell::Integer)
    }
}
