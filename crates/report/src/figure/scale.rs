//! From numbers to places along an axis, and the ticks that label it.

use super::canvas::SMALL_SIZE;
use super::font::{self, superscript};
use crate::grouped;

/// The least white space between neighbouring labels of a horizontal axis.
const GAP: f64 = 12.0;
/// The least distance between the labels of a vertical axis.
const PITCH: f64 = 17.0;
/// More ticks than this are never wanted.
const MOST_TICKS: f64 = 12.0;

#[derive(Clone, Debug)]
pub(super) struct Tick {
    /// The share of the way along the axis.
    pub(super) at: f64,
    /// Empty for a minor tick.
    pub(super) label: String,
}

/// The length of an axis, and which way it runs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Span {
    Across(f64),
    Up(f64),
}

impl Span {
    fn holds(self, ticks: &[Tick]) -> bool {
        let labelled: Vec<_> = ticks.iter().filter(|tick| !tick.label.is_empty()).collect();
        labelled.windows(2).all(|pair| {
            let share = (pair[1].at - pair[0].at).abs();
            let half = |tick: &Tick| font::width(&tick.label, SMALL_SIZE) / 2.0;
            match self {
                Self::Across(length) => share * length >= half(pair[0]) + half(pair[1]) + GAP,
                Self::Up(length) => share * length >= PITCH,
            }
        })
    }
}

/// A range of numbers laid along an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The ends, or their logarithms.
    ends: (f64, f64),
    logarithmic: bool,
    whole: bool,
}

impl Scale {
    /// From `least` to `greatest`, or around them if they are too close to be told apart.
    pub(super) fn new(least: f64, greatest: f64, logarithmic: bool, whole: bool) -> Self {
        let (low, high) =
            if logarithmic { (least.log10(), greatest.log10()) } else { (least, greatest) };
        let size = low.abs().max(high.abs());
        let slack = match logarithmic {
            _ if high - low > size * 1e-11 => 0.0,
            true => 0.3,
            false if whole || size == 0.0 => (size * 1e-3).max(1.0),
            false => size * 0.1,
        };
        Self { ends: (low - slack, high + slack), logarithmic, whole }
    }

    /// Widened by these shares of its length below and above.
    pub(super) fn padded(self, below: f64, above: f64) -> Self {
        let (low, high) = self.ends;
        Self { ends: (low - below * (high - low), high + above * (high - low)), ..self }
    }

    /// The least scale that holds both, which are of one kind.
    pub(super) fn joined(self, other: Self) -> Self {
        Self { ends: (self.ends.0.min(other.ends.0), self.ends.1.max(other.ends.1)), ..self }
    }

    /// The share of the way along the axis at which `value` lies.
    pub(super) fn share(&self, value: f64) -> f64 {
        let value = if self.logarithmic { value.log10() } else { value };
        (value - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    /// As many round ticks as `span` has room to label.
    pub(super) fn ticks(&self, span: Span) -> Vec<Tick> {
        if !self.logarithmic {
            return self.even_ticks(self.ends, span);
        }
        let decades = self.ends.1 - self.ends.0;
        let choices: [(&[u8], i32); 2] = [(&[1, 2, 5], 1), (&[1, 3], 1)];
        let strides = [1, 2, 3, 5, 10, 20, 50, 100, 200].map(|stride| (&[1u8][..], stride));
        let dense = choices.into_iter().filter(|_| decades < 3.0);
        let labels = |ticks: &[Tick]| ticks.iter().filter(|tick| !tick.label.is_empty()).count();
        dense
            .chain(strides)
            .map(|(digits, stride)| self.decade_ticks(digits, stride))
            .find(|ticks| span.holds(ticks))
            // Less than a decade may hold no power of ten at all.
            .filter(|ticks| labels(ticks) >= if decades < 1.0 { 3 } else { 2 })
            .unwrap_or_else(|| {
                self.even_ticks((10f64.powf(self.ends.0), 10f64.powf(self.ends.1)), span)
            })
    }

    fn tick(&self, value: f64, label: String) -> Option<Tick> {
        let at = self.share(value);
        let inside = (-1e-9..=1.0 + 1e-9).contains(&at);
        (inside && !(self.whole && value.fract() != 0.0)).then_some(Tick { at, label })
    }

    /// Labels these leading digits in every `stride`-th decade.
    fn decade_ticks(&self, digits: &[u8], stride: i32) -> Vec<Tick> {
        let (low, high) = self.ends;
        let scientific = high >= 5.7 || low <= -4.0;
        let mut ticks = Vec::new();
        for power in low.floor() as i32..=high.ceil() as i32 {
            for digit in 1..if high - low < 8.0 { 10 } else { 2 } {
                let labelled = digits.contains(&digit) && power % stride == 0;
                let label = labelled.then(|| label(digit.into(), power, scientific));
                ticks.extend(self.tick(decimal(digit.into(), power), label.unwrap_or_default()));
            }
        }
        ticks
    }

    fn even_ticks(&self, (low, high): (f64, f64), span: Span) -> Vec<Tick> {
        let finest = ((high - low) / MOST_TICKS).log10().floor() as i32;
        let finest = if self.whole { finest.max(0) } else { finest };
        let size = low.abs().max(high.abs());
        let mut crowded = Vec::new();
        for (power, digit) in (finest..finest + 4).flat_map(|p| [1, 2, 5].map(|digit| (p, digit))) {
            let step = decimal(digit, power);
            if (high - low) / step > MOST_TICKS {
                continue;
            }
            let scientific = !(1e-3..1e6).contains(&size) && size / step < 1e3;
            let ticks: Vec<_> = ((low / step).floor() as i64..=(high / step).ceil() as i64)
                .map(|count| count * digit)
                .filter_map(|n| self.tick(decimal(n, power), label(n, power, scientific)))
                .collect();
            if ticks.len() >= 2 && span.holds(&ticks) {
                return ticks;
            } else if ticks.len() >= 2 || crowded.is_empty() {
                crowded = ticks;
            }
        }
        thinned(crowded, span)
    }
}

/// The two outer ticks, or the first alone if even those collide.
fn thinned(mut ticks: Vec<Tick>, span: Span) -> Vec<Tick> {
    if ticks.len() > 2 {
        ticks.drain(1..ticks.len() - 1);
    }
    ticks.truncate(if span.holds(&ticks) { 2 } else { 1 });
    ticks
}

/// Ticks at the centres of `count` cells, of which cell i stands for `first + i * step`.
pub(super) fn cell_ticks(first: u128, step: u128, count: usize, span: Span) -> Vec<Tick> {
    let tick = |index: usize| {
        let label = grouped(first.checked_add(step.checked_mul(index as u128)?)?);
        Some(Tick { at: (index as f64 + 0.5) / count as f64, label })
    };
    let strides = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    for stride in strides.filter(|stride| count / stride <= 32) {
        let round = (stride - (first / step % stride as u128) as usize) % stride;
        let ticks: Vec<_> = (round..count).step_by(stride).filter_map(tick).collect();
        // A few cells are each labelled, as long as the labels do not touch.
        let span = match span {
            Span::Up(length) if stride == 1 => Span::Up(length * PITCH / (SMALL_SIZE + 2.0)),
            Span::Across(length) if stride == 1 => Span::Across(length + count as f64 * GAP / 2.0),
            other => other,
        };
        if !ticks.is_empty() && span.holds(&ticks) {
            return ticks;
        }
    }
    tick(0).into_iter().collect()
}

/// `significand * 10^power`, correctly rounded, so that whole numbers are whole.
fn decimal(significand: i64, power: i32) -> f64 {
    format!("{significand}e{power}").parse().unwrap_or(f64::NAN)
}

/// Writes `significand * 10^power` from its digits, so that no rounding shows.
fn label(significand: i64, power: i32, scientific: bool) -> String {
    let sign = if significand < 0 { "\u{2212}" } else { "" };
    let digits = significand.unsigned_abs().to_string();
    if scientific && significand != 0 {
        let exponent = superscript(power + digits.len() as i32 - 1);
        return match digits.trim_end_matches('0').split_at(1) {
            ("1", "") => format!("{sign}10{exponent}"),
            (first, "") => format!("{sign}{first}×10{exponent}"),
            (first, rest) => format!("{sign}{first}.{rest}×10{exponent}"),
        };
    }
    let places = power.unsigned_abs() as usize;
    if significand == 0 && (scientific || power >= 0) {
        "0".into()
    } else if power >= 0 {
        format!("{sign}{}", grouped(digits + &"0".repeat(places)))
    } else {
        let padded = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        format!("{sign}{}.{fraction}", grouped(whole))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(least: f64, greatest: f64, logarithmic: bool, whole: bool) -> String {
        let ticks = Scale::new(least, greatest, logarithmic, whole).ticks(Span::Up(110.0));
        let labels = ticks.into_iter().map(|tick| tick.label).filter(|label| !label.is_empty());
        labels.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn whole_numbers_get_whole_ticks() {
        assert_eq!(labels(0.0, 2.0, false, true), "0 1 2");
        assert_eq!(labels(0.0, 2.0, false, false), "0.0 0.5 1.0 1.5 2.0");
        assert_eq!(labels(7.0, 7.0, false, true), "6 7 8");
        assert_eq!(labels(-0.3, 0.0, false, false), "−0.30 −0.25 −0.20 −0.15 −0.10 −0.05 0.00");
        assert_eq!(labels(0.0, 3e7, false, true), "0 5×10⁶ 10⁷ 1.5×10⁷ 2×10⁷ 2.5×10⁷ 3×10⁷");
    }

    #[test]
    fn a_log_axis_keeps_its_labels_however_narrow() {
        assert_eq!(labels(1.0, 1e4, true, true), "1 10 100 1000 10,000");
        assert_eq!(labels(2.0, 60.0, true, true), "2 5 10 20 50");
        assert_eq!(labels(110.0, 130.0, true, true), "110 115 120 125 130");
        assert_eq!(labels(1.0, 1e30, true, true), "10⁰ 10⁵ 10¹⁰ 10¹⁵ 10²⁰ 10²⁵ 10³⁰");
    }
}
