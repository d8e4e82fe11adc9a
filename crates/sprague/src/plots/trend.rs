//! Fitted curves over points.

use std::collections::BTreeMap;

use dashu_int::IBig;
use sprague_algebra::fit::{Line, PowerLaw, Search};
use sprague_core::Progress;
use sprague_report::figure::{Ink, Mark, Series, superscript};
use sprague_report::{abridged, counted};

use crate::commands::fit::SingleFit;
use crate::request::Result;

/// The colours of series and of classes, which are dark enough for a small mark.
pub(super) const INKS: [Ink; 7] =
    [Ink::Blue, Ink::Vermilion, Ink::Green, Ink::Purple, Ink::Orange, Ink::Sky, Ink::Grey];
/// The points of a curve.
const STEPS: u32 = 200;

/// A curve to fit to the points of a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Trend {
    /// An exact polynomial, or one for each residue class, as `fit` finds it
    Formula,
    /// A power law, by least squares on the logarithms of the later half
    Power,
    /// A straight line, by least squares on all points
    Linear,
    /// An exponential, by least squares on the logarithms of y in the later half
    Exponential,
}

/// Curves for a chart, and what there is to say about them.
#[derive(Default)]
pub(super) struct Curves {
    /// Each curve with its label.
    pub(super) series: Vec<(Series, String)>,
    /// The points again, in the colours of their residue classes, if they have several.
    pub(super) classes: Vec<Series>,
    pub(super) note: Option<String>,
}

impl Curves {
    fn none(note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..Self::default() }
    }

    pub(super) fn labelled(self) -> impl Iterator<Item = Series> {
        self.series.into_iter().map(|(curve, label)| curve.labelled(label))
    }
}

/// Places from `first` to `last`, close enough for a curve to look smooth on any axis.
fn abscissae(first: f64, last: f64) -> Vec<f64> {
    let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
    let mut all: Vec<_> = shares.clone().map(|share| first + share * (last - first)).collect();
    let low = if first > 0.0 { first } else { 1.0 };
    if last > low {
        all.extend(shares.map(|share| low * (last / low).powf(share)));
    }
    all.sort_by(f64::total_cmp);
    all
}

/// The dashed graph of `fit` over the `used` points, with a note if these are fewer than `all`.
fn fitted(used: &[(f64, f64)], all: usize, fit: impl Fn(f64) -> f64, label: String) -> Curves {
    let across = || used.iter().map(|point| point.0);
    let places = abscissae(across().fold(f64::MAX, f64::min), across().fold(f64::MIN, f64::max));
    let curve = Series::new(Mark::Dashes, places.into_iter().map(|x| (x, fit(x))).collect());
    let unused = all - used.len();
    let note = format!("The fit leaves out {} at or below 0.", counted(unused, "point"));
    let series = vec![(curve.in_ink(Ink::Black), label)];
    Curves { series, note: (unused > 0).then_some(note), ..Curves::default() }
}

/// A fitted number with three decimals, or with four digits if it is tiny or huge.
fn rounded(number: f64) -> String {
    let is_plain = number.abs() < 1e-9 || (0.01..1e9).contains(&number.abs());
    let digits = if is_plain { format!("{number:.3}") } else { format!("{number:.3e}") };
    if digits == "-0.000" { "0.000".into() } else { digits.replace('-', "−") }
}

pub(super) fn power_law(points: &[(f64, f64)]) -> Curves {
    let used: Vec<_> = points.iter().copied().filter(|&(x, y)| x > 0.0 && y > 0.0).collect();
    let Some(fit) = PowerLaw::fit(&used) else {
        return Curves::none("No power law: it needs two different points above 0.");
    };
    let label = format!("fitted power law, exponent {}", rounded(fit.exponent));
    fitted(&used, points.len(), |x| fit.value(x), label)
}

pub(super) fn line(points: &[(f64, f64)]) -> Curves {
    let Some(line) = Line::fit(&points.iter().copied()) else {
        return Curves::none("No line: it needs two points with different x.");
    };
    let (slope, intercept) = (rounded(line.slope), rounded(line.intercept));
    let label = format!("fitted line, slope {slope}, intercept {intercept}");
    fitted(points, points.len(), |x| line.value(x), label)
}

pub(super) fn exponential(points: &[(f64, f64)]) -> Curves {
    let used: Vec<_> = points.iter().copied().filter(|point| point.1 > 0.0).collect();
    let Some(line) = Line::fit(&used.iter().map(|&(x, y)| (x, y.ln()))) else {
        return Curves::none("No exponential: it needs two different points above 0.");
    };
    let label = format!("fitted exponential, base {}", rounded(line.slope.exp()));
    fitted(&used, points.len(), |x| line.value(x).exp(), label)
}

/// Applies `fit` to the later half of the points, since small cases would bend it.
pub(super) fn of_later_half(
    points: &[(f64, f64)],
    name: &str,
    fit: impl Fn(&[(f64, f64)]) -> Curves,
) -> Curves {
    let mut places: Vec<_> = points.iter().map(|point| point.0).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let from = places.get(places.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
    let later: Vec<_> = points.iter().copied().filter(|point| point.0 >= from).collect();
    let mut curves = fit(&later);
    if !curves.series.is_empty() {
        let range = format!("The {name} is fitted to the later half, from {from} on.");
        curves.note = Some([range].into_iter().chain(curves.note).collect::<Vec<_>>().join(" "));
    }
    curves
}

/// The curves of the conjecture that fits `terms`. Few enough classes may each get a colour.
pub(super) fn formula(
    terms: &BTreeMap<i128, IBig>,
    (y, x): (&str, &str),
    may_colour: bool,
    progress: &dyn Progress,
) -> Result<Curves> {
    let last = terms.keys().next_back().copied().unwrap_or(0);
    let fit = SingleFit::of_terms(terms.clone(), (y, x), &Search::default(), progress)?;
    let Some(found) = fit.conjecture() else {
        return Ok(Curves::none("No formula fits these points."));
    };
    let (n, modulus, cases) = (fit.variable(), found.modulus(), fit.cases());
    let is_coloured = may_colour && modulus > 1 && cases.len() <= INKS.len();
    let markers = |chosen: &dyn Fn(&i128) -> bool| {
        let terms = terms.iter().filter(|term| chosen(term.0));
        Series::new(
            Mark::Points,
            terms.map(|(&n, term)| (n as f64, term.to_f64().value())).collect(),
        )
    };
    let is_exception = |n: &i128| found.exceptions().binary_search(n).is_ok();
    let mut curves = Curves::default();
    for (index, (formula, residues)) in cases.iter().enumerate() {
        let Some(polynomial) = &found.formulas()[residues[0]] else { continue };
        let places = abscissae(found.from() as f64, last as f64).into_iter();
        let mut places: Vec<_> = places.map(|x| x.round() as i128).collect();
        places.dedup();
        let points = places.iter().map(|&x| (x as f64, polynomial.value(x).to_f64().value()));
        let ink = INKS[if is_coloured { index } else { 1 }];
        let label = match modulus {
            1 => format!("conjecture: {}", typeset(formula)),
            _ if index > 0 || is_coloured => String::new(),
            _ => format!("conjecture: {} formulas by {n} mod {modulus}", cases.len()),
        };
        curves.series.push((Series::new(Mark::Dashes, points.collect()).in_ink(ink), label));
        if is_coloured {
            let is_member = |n: &i128| residues.contains(&(n.rem_euclid(modulus as i128) as usize));
            let label = format!(
                "{} if {n} mod {modulus} = {}",
                typeset(formula),
                abridged(residues, ", ", 12)
            );
            curves
                .classes
                .push(markers(&|n| is_member(n) && !is_exception(n)).labelled(label).in_ink(ink));
        }
    }
    if is_coloured && !found.exceptions().is_empty() {
        curves.classes.push(markers(&is_exception).labelled("exception").in_ink(Ink::Black));
    }
    curves.note = Some(format!(
        "A conjecture for {}{x} ≥ {}, confirmed by {} kept back.",
        if n == x { "" } else { "n = " },
        found.from(),
        counted(found.confirmed(), "term")
    ));
    Ok(curves)
}

/// `56n^3-1` as `56n³ − 1`.
fn typeset(formula: &str) -> String {
    let mut parts = formula.split('^');
    let mut raised = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        raised += &superscript(&part[..part.len() - rest.len()]);
        raised += rest;
    }
    let spaced = raised.replace('+', " + ").replace('-', " − ").replace("( − ", "(−");
    spaced.strip_prefix(" − ").map_or_else(|| spaced.clone(), |rest| format!("−{rest}"))
}
