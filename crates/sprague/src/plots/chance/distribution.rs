//! The distribution of a whole number, as bars.

use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series};
use sprague_report::grouped;

use super::{float, rounded};
use crate::plots::Plot;
use crate::request::{Error, Result, given};
use sprague_text::Advice;

/// By default a distribution goes on until less than this is left of it.
const NEGLIGIBLE: f64 = 1e-3;
/// Floats lose their digits below here, and a log axis its labels.
const LEAST_CHANCE: f64 = 1e-250;

/// How much of the distribution of a length to draw, and on which axis.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct DistributionView {
    /// Draw a distribution up to this many rounds or turns [default: until a chance of 1/1000 is
    /// left, or 100 if the tail is heavy]
    #[cfg_attr(feature = "cli", arg(long, visible_alias = "turns", value_name = "K", value_parser = sprague_text::parse_number::<usize>))]
    pub rounds: Option<usize>,
    /// Put the chances of a distribution on a logarithmic axis
    #[cfg_attr(feature = "cli", arg(long))]
    pub log_y: bool,
}

impl DistributionView {
    /// Refuses these arguments for a range of games, whose figure is no distribution.
    pub(super) fn refuse_for_range(&self) -> Result<()> {
        let refusal = |name| {
            Advice::default()
                .argument(name)
                .words(" is about the distribution of one game, not a range")
        };
        given!(self: rounds, log_y)
            .next()
            .map_or(Ok(()), |name| Err(Error::from(refusal(name)).about(name)))
    }

    /// How many terms to compute of a distribution with this mean and variance.
    pub(super) fn terms(&self, mean: f64, variance: f64) -> usize {
        let far = mean + 10.0 * variance.max(0.0).sqrt() + 2.0;
        self.rounds.unwrap_or(if far.is_finite() { far.min(1e6) as usize } else { 100 })
    }

    /// Drops the negligible end of `chances`, which would add up to `total` if they went on.
    pub(super) fn trim(&self, chances: &mut Vec<f64>, total: f64) {
        let mut left = total;
        let negligible = |chance: &f64| {
            left -= chance;
            left < NEGLIGIBLE * total
        };
        if let (None, Some(last)) = (self.rounds, chances.iter().position(negligible)) {
            chances.truncate(last + 1);
        }
    }
}

/// The chances that a quantity is `first`, `first + 1`, ...
pub(super) struct Distribution {
    /// The name of the axis, and the heading of its column.
    pub(super) names: [&'static str; 2],
    pub(super) first: u64,
    pub(super) chances: Vec<f64>,
    pub(super) mean: f64,
}

impl Distribution {
    fn last(&self) -> u64 {
        (self.first + self.chances.len() as u64).saturating_sub(1)
    }

    /// The bars, a line at the mean, and a note on the chance that they leave out.
    pub(super) fn figure(&self, title: String, log_y: bool) -> Figure {
        let drawn = |chance: f64| if chance < LEAST_CHANCE { 0.0 } else { chance };
        let bar = |(at, &chance): (u64, &f64)| (at as f64 - 0.5, at as f64 + 0.5, drawn(chance));
        let mut chart =
            Chart::new(Axis::whole(self.names[0]), Axis::real("chance").logarithmic(log_y))
                .with(Series::bars((self.first..).zip(&self.chances).map(bar)));
        let mut notes = Vec::new();
        if self.mean <= self.last() as f64 + 0.5 {
            let mean = Series::new(Mark::Rule, vec![(self.mean, 0.0)]).in_ink(Ink::Black);
            chart = chart.with(mean.labelled(format!("mean {}", rounded(self.mean))));
        } else if self.mean.is_finite() {
            notes.push(format!("The mean is {}.", rounded(self.mean)));
        } else {
            notes.push("The mean is infinite.".into());
        }
        let beyond = 1.0 - self.chances.iter().sum::<f64>();
        if beyond > 1e-9 {
            notes.push(format!(
                "Not drawn: more than {}, with chance {}.",
                grouped(self.last()),
                rounded(beyond)
            ));
        }
        if log_y && self.chances.iter().any(|&chance| chance > 0.0 && chance < LEAST_CHANCE) {
            notes.push("Chances below 10⁻²⁵⁰ are left out.".into());
        }
        let mut figure = Figure::new(title).with(chart);
        for note in notes {
            figure.note(note);
        }
        figure
    }

    pub(super) fn plot(self, title: String, log_y: bool) -> Plot {
        Plot::new(self.figure(title, log_y), move |table| {
            table.header(&[self.names[1], "chance"])?;
            let mut rows = (self.first..).zip(&self.chances);
            rows.try_for_each(|(at, &chance)| table.row(&[at.into(), float(chance)]))
        })
    }
}
