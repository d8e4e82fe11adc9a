//! Fitted curves over points.

use std::collections::BTreeMap;

use dashu::integer::IBig;
use sprague_algebra::fit::{PowerLaw, Search};
use sprague_report::figure::{Ink, Mark, Series, superscript};
use sprague_report::{abridged, counted};

use super::PlotError;
use crate::fit::Fit;

const INKS: [Ink; 5] = [Ink::Vermilion, Ink::Green, Ink::Purple, Ink::Orange, Ink::Black];
/// The points of a curve.
const STEPS: u32 = 200;

/// A curve to fit to the points of a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Trend {
    /// An exact polynomial, or one for each residue class, as `fit` finds it
    Formula,
    /// A power law, by least squares on the logarithms
    Power,
}

/// Curves for a chart, and what there is to say about them.
#[derive(Default)]
pub(super) struct Curves {
    pub(super) series: Vec<Series>,
    pub(super) note: Option<String>,
}

impl Curves {
    fn none(note: impl Into<String>) -> Self {
        Self { series: Vec::new(), note: Some(note.into()) }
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

pub(super) fn power_law(points: &[(f64, f64)]) -> Curves {
    let Some(law) = PowerLaw::fit(points) else {
        return Curves::none("No power law: it takes two different points above 0.");
    };
    let used = || points.iter().filter(|p| p.0 > 0.0 && p.1 > 0.0).map(|p| p.0);
    let places = abscissae(used().fold(f64::MAX, f64::min), used().fold(0.0, f64::max));
    let exponent = format!("{:.3}", law.exponent).replace("-0.000", "0.000").replace('-', "−");
    let curve = Series::new(Mark::Dashes, places.into_iter().map(|x| (x, law.value(x))).collect())
        .labelled(format!("fitted power law, exponent {exponent}"))
        .in_ink(Ink::Black);
    let unused = points.len() - law.points;
    let note = format!("The fit leaves out {} at or below 0.", counted(unused, "point"));
    Curves { series: vec![curve], note: (unused > 0).then_some(note) }
}

pub(super) fn formula(terms: BTreeMap<i128, IBig>, y: &str, x: &str) -> Result<Curves, PlotError> {
    let last = terms.keys().next_back().copied().unwrap_or(0);
    let fit = Fit::of_terms(terms, y, x, &Search::default())?;
    let Some(found) = fit.conjecture() else {
        return Ok(Curves::none("No formula fits these points."));
    };
    let (n, modulus, cases) = (fit.variable(), found.modulus(), fit.cases());
    let listed = cases.len() <= INKS.len();
    let curve = |(index, (formula, residues)): (usize, &(String, Vec<usize>))| {
        let polynomial = found.formulas()[residues[0]].as_ref()?;
        let mut places: Vec<_> = abscissae(found.from() as f64, last as f64)
            .into_iter()
            .map(|x| x.round() as i128)
            .collect();
        places.dedup();
        let points = places.iter().map(|&x| (x as f64, polynomial.value(x).to_f64().value()));
        let label = match modulus {
            1 => format!("conjecture: {}", typeset(formula)),
            _ if listed => {
                format!(
                    "{} if {n} mod {modulus} = {}",
                    typeset(formula),
                    abridged(residues, ", ", 12)
                )
            }
            _ if index == 0 => format!("conjecture: {} formulas by {n} mod {modulus}", cases.len()),
            _ => String::new(),
        };
        let ink = INKS[if listed { index } else { 0 }];
        Some(Series::new(Mark::Dashes, points.collect()).labelled(label).in_ink(ink))
    };
    let note = format!(
        "A conjecture for {}{x} ≥ {}, confirmed by {} kept back.",
        if n == x { "" } else { "n = " },
        found.from(),
        counted(found.confirmed(), "term")
    );
    Ok(Curves { series: cases.iter().enumerate().filter_map(curve).collect(), note: Some(note) })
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
