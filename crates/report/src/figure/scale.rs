//! From numbers to places along an axis, and the ticks that label it.

use std::ops::RangeInclusive;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::{RangedCoordi64, RangedCoordu128};

use super::canvas::SMALL_SIZE;
use super::font::{self, superscript};
use crate::grouped;

/// The least white space between neighbouring labels of a horizontal axis.
const GAP: f64 = 12.0;
/// The least distance between the labels of a vertical axis.
const PITCH: f64 = 17.0;
/// More ticks than this are never wanted.
const MOST_TICKS: usize = 12;
/// The width of the strip for 0 beside a logarithmic scale, as a share of that scale.
const STRIP: f64 = 0.1;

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
        self.separates(ticks, GAP, PITCH)
    }

    /// Whether the labels fit if they may nearly touch.
    fn allows_touching(self, ticks: &[Tick]) -> bool {
        self.separates(ticks, GAP / 3.0, SMALL_SIZE + 0.5)
    }

    fn separates(self, ticks: &[Tick], gap: f64, pitch: f64) -> bool {
        let labelled: Vec<_> = ticks.iter().filter(|tick| !tick.label.is_empty()).collect();
        labelled.windows(2).all(|pair| {
            let share = (pair[1].at - pair[0].at).abs();
            let half = |tick: &Tick| font::width(&tick.label, SMALL_SIZE) / 2.0;
            match self {
                Self::Across(length) => share * length >= half(pair[0]) + half(pair[1]) + gap,
                Self::Up(length) => share * length >= pitch,
            }
        })
    }
}

/// A range of numbers laid along an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The ends, or their logarithms.
    pub(super) ends: (f64, f64),
    logarithmic: bool,
    whole: bool,
    /// Where the strip for 0 ends and the logarithms start.
    pub(super) strip: Option<f64>,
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
        Self { ends: (low - slack, high + slack), logarithmic, whole, strip: None }
    }

    /// Widened by these shares of its length below and above.
    pub(super) fn padded(self, below: f64, above: f64) -> Self {
        let (low, high) = self.ends;
        Self { ends: (low - below * (high - low), high + above * (high - low)), ..self }
    }

    /// With a strip for 0 below the logarithms, if that is `wanted`.
    pub(super) fn with_strip(self, wanted: bool) -> Self {
        if wanted { Self { strip: Some(self.ends.0), ..self.padded(STRIP, 0.0) } } else { self }
    }

    /// The least scale that holds both, which are of one kind and have no strip.
    pub(super) fn joined(self, other: Self) -> Self {
        Self { ends: (self.ends.0.min(other.ends.0), self.ends.1.max(other.ends.1)), ..self }
    }

    /// Where `value` lies, in the unit of the ends.
    pub(super) fn coordinate(&self, value: f64) -> f64 {
        match self.strip {
            Some(strip) if value == 0.0 => self.ends.0.midpoint(strip),
            _ if self.logarithmic => value.log10(),
            _ => value,
        }
    }

    /// The share of the way along the axis at which `value` lies.
    pub(super) fn share(&self, value: f64) -> f64 {
        (self.coordinate(value) - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    /// As many round ticks as `span` has room to label.
    pub(super) fn ticks(&self, span: Span) -> Vec<Tick> {
        if !self.logarithmic {
            return self.even_ticks(self.ends, span);
        }
        let mut ticks = self.logarithmic_ticks(span);
        if self.strip.is_some() {
            let zero = Tick { at: self.share(0.0), label: "0".into() };
            for tick in &mut ticks {
                if !span.allows_touching(&[zero.clone(), tick.clone()]) {
                    tick.label.clear();
                }
            }
            ticks.insert(0, zero);
        }
        ticks
    }

    fn logarithmic_ticks(&self, span: Span) -> Vec<Tick> {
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
        let in_strip = self.strip.is_some_and(|strip| value.log10() < strip);
        let inside = (-1e-9..=1.0 + 1e-9).contains(&at) && !in_strip;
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

    /// The key points of plotters, in whole multiples of a power of ten so that no rounding shows.
    fn even_ticks(&self, (low, high): (f64, f64), span: Span) -> Vec<Tick> {
        let finest = (high - low).log10().floor() as i32 - 2;
        let finest = if self.whole { finest.max(0) } else { finest };
        let (unit, size) = (decimal(1, finest), low.abs().max(high.abs()));
        let range = RangedCoordi64::from((low / unit).floor() as i64..(high / unit).ceil() as i64);
        let mut crowded = Vec::new();
        for most in (2..=MOST_TICKS).rev() {
            let points = range.key_points(most);
            let step = if let [first, second, ..] = points[..] { second - first } else { 1 };
            let zeros = step.ilog10();
            let scientific = !(1e-3..1e6).contains(&size) && size / decimal(step, finest) < 1e3;
            let tick = |point: i64| {
                let (digits, power) = (point / 10i64.pow(zeros), finest + zeros as i32);
                self.tick(decimal(digits, power), label(digits, power, scientific))
            };
            let ticks: Vec<_> = points.into_iter().filter_map(tick).collect();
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

/// Ticks at the centres of `count` cells, of which cell i holds the `step` numbers from
/// `first + i * step` on. A few cells are each labelled, and otherwise those with a round number.
/// Every label is one of the numbers that are `shown`, which may start inside the first cell.
pub(super) fn cell_ticks(
    (first, step, count): (u128, u128, usize),
    shown: RangeInclusive<u128>,
    span: Span,
) -> Vec<Tick> {
    let (lowest, last) = shown.into_inner();
    let tick = |number: u128| Tick {
        at: (((number - first) / step) as f64 + 0.5) / count as f64,
        label: grouped(number),
    };
    let starts = (first..=last).step_by(step as usize).take(33);
    let each: Vec<_> = starts.map(|start| tick(start.max(lowest))).collect();
    if count <= 32 && span.allows_touching(&each) {
        return each;
    }
    // plotters counts in 64 bits and rounds upwards, so it gets the numbers above a round one.
    let base = lowest - lowest % 10u128.pow((last - lowest).max(1).ilog10() + 2);
    let range = RangedCoordu128::from(lowest - base..last - base);
    let round = |most| range.key_points(most).into_iter().map(|point| tick(base + point)).collect();
    let mut choices = (2..=MOST_TICKS).rev().map(round);
    let fitting = choices.find(|ticks: &Vec<Tick>| !ticks.is_empty() && span.holds(ticks));
    fitting.unwrap_or_else(|| vec![tick(lowest)])
}

/// Ticks for cells that stand for the ascending numbers `places`.
pub(super) fn listed_ticks(places: &[f64], span: Span) -> Vec<Tick> {
    let (count, first, last) = (places.len(), places[0], places[places.len() - 1]);
    let tick = |index: usize| Tick {
        at: (index as f64 + 0.5) / count as f64,
        label: match places[index] {
            far if far != 0.0 && !(1e-5..1e15).contains(&far.abs()) => format!("{far:.3e}"),
            place => ((place * 1e6).round() / 1e6).to_string(),
        }
        .replace('-', "\u{2212}"),
    };
    let every = |stride: usize| (0..count).step_by(stride).map(tick).collect::<Vec<_>>();
    let step = (last - first) / (count - 1).max(1) as f64;
    let is_even = places.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < step * 1e-6);
    if count == 1 || (count <= 32 && span.allows_touching(&every(1))) {
        every(1)
    } else if is_even {
        let whole = places.iter().all(|place| place.fract() == 0.0);
        Scale::new(first - step / 2.0, last + step / 2.0, false, whole).ticks(span)
    } else {
        (count.div_ceil(32)..=count).map(every).find(|ticks| span.holds(ticks)).unwrap_or_default()
    }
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
    fn many_rows_get_round_labels_on_the_rows_that_hold_them() {
        let ticks = cell_ticks((0, 327, 50), 0..=16_349, Span::Up(110.0));
        let labels: Vec<_> = ticks.iter().map(|tick| tick.label.as_str()).collect();
        assert_eq!(labels, ["0", "5000", "10,000", "15,000"]);
        assert_eq!((ticks[1].at * 50.0) as usize, 5000 / 327);
    }

    #[test]
    fn a_row_that_is_partly_empty_is_labelled_by_its_own_numbers() {
        for (rows, height) in [(1, 12.0), (4, 12.0), (4, 200.0), (60, 100.0)] {
            let shown = 627..=567 + 63 * rows as u128 - 2;
            let ticks = cell_ticks((567, 63, rows), shown.clone(), Span::Up(height));
            let mut numbers = ticks.iter().map(|tick| tick.label.parse().unwrap());
            assert!(!ticks.is_empty() && numbers.all(|number| shown.contains(&number)));
        }
    }

    #[test]
    fn a_log_axis_keeps_its_labels_however_narrow() {
        assert_eq!(labels(1.0, 1e4, true, true), "1 10 100 1000 10,000");
        assert_eq!(labels(2.0, 60.0, true, true), "2 5 10 20 50");
        assert_eq!(labels(110.0, 130.0, true, true), "110 115 120 125 130");
        assert_eq!(labels(1.0, 1e30, true, true), "10⁰ 10⁵ 10¹⁰ 10¹⁵ 10²⁰ 10²⁵ 10³⁰");
    }
}
