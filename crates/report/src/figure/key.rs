//! The colours of a mosaic's values.

use super::FigureError;
use super::ink::{Ink, Palette, Rgb, WHITE};
use super::legend::{Entry, Symbol};
use super::scale::Scale;

/// What the values of a [`Mosaic`](super::Mosaic) mean.
#[derive(Clone, Debug)]
pub enum Key {
    /// The value i is the i-th class. The legend lists those that occur.
    Classes(Vec<(String, Ink)>),
    /// The values are numbers along a colour bar.
    Ramp {
        /// What the values are.
        name: String,
        /// Whether the bar is logarithmic.
        logarithmic: bool,
        /// Values that stand apart from the bar, each with its place in the legend.
        apart: Vec<(f32, String, Ink)>,
    },
}

/// The colour of each value, and the legend that says so.
pub(super) struct Colours {
    fixed: Vec<(f32, Rgb)>,
    pub(super) entries: Vec<Entry>,
    pub(super) scale: Option<Scale>,
    ramp: Vec<Rgb>,
}

impl Colours {
    pub(super) fn new(
        key: &Key,
        values: impl Iterator<Item = f32>,
        palette: Palette,
    ) -> Result<Self, FigureError> {
        let named: Vec<_> = match key {
            Key::Classes(classes) => {
                (0u16..).zip(classes).map(|(i, class)| (f32::from(i), &class.0, class.1)).collect()
            }
            Key::Ramp { apart, .. } => apart.iter().map(|one| (one.0, &one.1, one.2)).collect(),
        };
        let (mut occurs, mut least, mut most) = (vec![false; named.len()], f32::MAX, f32::MIN);
        let mut whole = true;
        for value in values {
            if let Some(index) = named.iter().position(|one| one.0.total_cmp(&value).is_eq()) {
                occurs[index] = true;
            } else {
                (least, most) = (least.min(value), most.max(value));
                whole &= value.fract() == 0.0;
            }
        }
        let scale = match *key {
            _ if least > most => None,
            Key::Ramp { logarithmic, .. } if most.is_finite() && (least > 0.0 || !logarithmic) => {
                Some(Scale::new(least.into(), most.into(), logarithmic, whole))
            }
            _ => return Err(FigureError::Data(format!("the key has no colour for {least}"))),
        };
        let named: Vec<_> =
            named.iter().zip(occurs).filter_map(|(one, o)| o.then_some(one)).collect();
        let inks: Vec<_> = named.iter().map(|one| one.2).collect();
        let (fixed, entries) = (named.iter().zip(palette.distinct(&inks)))
            .map(|(one, colour)| {
                ((one.0, colour), Entry { label: one.1.clone(), symbol: Symbol::Swatch, colour })
            })
            .unzip();
        // With the colours that stand apart, these still fit a palette of 256.
        let ramp = (0..240).map(|level| palette.ramp(f64::from(level) / 239.0)).collect();
        Ok(Self { fixed, entries, scale, ramp })
    }

    pub(super) fn of(&self, value: f32) -> Rgb {
        match (self.fixed.iter().find(|one| one.0.total_cmp(&value).is_eq()), &self.scale) {
            (Some(one), _) => one.1,
            (None, Some(scale)) => {
                let last = self.ramp.len() - 1;
                self.ramp[((scale.share(value.into()) * last as f64).round() as usize).min(last)]
            }
            (None, None) => WHITE,
        }
    }
}
