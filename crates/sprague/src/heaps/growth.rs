//! How the number of losing heaps, or the largest nim-value, grows with the heap.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_algebra::fit::PowerLaw;
use sprague_core::{Measure, Progress, Question};
use sprague_grundy::{SolveError, Solver};
use sprague_report::{Cell, TableFormat, TableWriter};

use super::label::{Label, kind_and_convention};
use crate::Report;

/// A figure below each power of two, with a power law fitted to it. The figure is the number of
/// losing heaps if the question is about outcomes, and otherwise the largest value.
#[derive(Clone, Debug)]
pub struct Growth {
    question: Question,
    first: u128,
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Row {
    below: u128,
    figure: u128,
}

impl Growth {
    /// Measures the heaps below each power of two within `heaps`, and then all of them.
    pub(crate) fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        question.check_impartial()?;
        let (first, last) = question.heaps(heaps)?.into_inner();
        let sequence = solver.sequence(question, first..=last, progress)?;
        // A range that ends at a power of two gets no row for that one heap.
        let end = (!last.is_power_of_two() || first == last).then_some(last + 1);
        let powers =
            (1..127).map(|exponent| 1 << exponent).filter(|&power| first < power && power <= last);
        let (mut start, mut figure, mut rows) = (first, 0, Vec::new());
        for below in powers.chain(end) {
            figure = match question.measure {
                Measure::Outcome => figure + sequence.count_losing(start..=below - 1),
                Measure::Nim => figure.max(sequence.largest_value(start..=below - 1).into()),
            };
            rows.push(Row { below, figure });
            start = below;
        }
        Ok(Self { question: question.clone(), first, rows })
    }

    /// The least-squares slope of the upper half of the rows on logarithmic axes, to three places.
    fn exponent(&self) -> Option<f64> {
        let rows = &self.rows[self.rows.len() / 2..];
        let points: Vec<_> = rows.iter().map(|row| (row.below as f64, row.figure as f64)).collect();
        let fit = PowerLaw::fit(&points).filter(|fit| fit.points > 2)?;
        // The figures never fall, so a sign could only be that of a rounded 0.
        Some((1000.0 * fit.exponent).round().abs() / 1000.0)
    }

    fn figure_name(&self) -> &'static str {
        if self.question.measure == Measure::Nim { "largest_value" } else { "losing" }
    }
}

impl Serialize for Growth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            first: u128,
            figure: &'static str,
            rows: &'a [Row],
            conjectured_exponent: Option<f64>,
        }
        let (label, figure) = (Label::new(&self.question), self.figure_name());
        Json {
            label,
            first: self.first,
            figure,
            rows: &self.rows,
            conjectured_exponent: self.exponent(),
        }
        .serialize(serializer)
    }
}

impl Report for Growth {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}, from heap {}", self.question, self.first)?;
        let mut table = TableWriter::new(TableFormat::Text, out);
        table.header(&["below", self.figure_name()])?;
        self.rows.iter().try_for_each(|row| table.row(&[row.below.into(), row.figure.into()]))?;
        table.finish()?;
        self.exponent().map_or(Ok(()), |exponent| {
            writeln!(
                out,
                "Conjecture, fitted to the later half of the rows: growth like n^{exponent:.3}."
            )
        })
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["below", self.figure_name(), "kind", "convention"])?;
        self.rows.iter().try_for_each(|row| {
            let figures: [Cell; 2] = [row.below.into(), row.figure.into()];
            table.row(&[figures, kind_and_convention(&self.question)].concat())
        })
    }
}
