//! An endless line of moves in a vector game.

use std::fmt;

use sprague_text::{Expression, Type, Vocabulary};

use super::VectorError;

/// The moves `first`, `first + step`, `first + 2*step`, ..., written with k = 1, 2, 3, ... as in
/// `(k,2k+1)`. Neither vector is all zeros.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ray {
    /// The move for k = 1.
    pub first: Vec<u64>,
    /// What each later move adds.
    pub step: Vec<u64>,
}

impl Ray {
    /// Reads entries that are linear in k. The step may still be all zeros.
    pub(super) fn parse(text: &str) -> Result<Self, VectorError> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.variable("k", Type::Number);
        let first_and_step = |entry: &str| {
            let expression = Expression::parse_as(Type::Number, entry, &vocabulary).ok()?;
            let [constant, slope] = expression.as_linear()?;
            Some((u64::try_from(constant.checked_add(slope)?).ok()?, u64::try_from(slope).ok()?))
        };
        let entries = text.split(',').map(|entry| {
            first_and_step(entry).ok_or_else(|| VectorError::RayEntry(entry.trim().into()))
        });
        let (first, step) = entries.collect::<Result<_, _>>()?;
        Ok(Self { first, step })
    }
}

impl fmt::Display for Ray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(&first, &step): (&u64, &u64)| {
            let multiple = if step == 1 { "k".to_owned() } else { format!("{step}k") };
            match i128::from(first) - i128::from(step) {
                constant if step == 0 => constant.to_string(),
                0 => multiple,
                constant => format!("{multiple}{constant:+}"),
            }
        };
        let entries: Vec<_> = self.first.iter().zip(&self.step).map(entry).collect();
        write!(f, "({})", entries.join(","))
    }
}
