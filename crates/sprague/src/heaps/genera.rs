//! The misere genus of each heap of a range.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::{Convention, Progress, Question};
use sprague_grundy::{Genus, SolveError, Solver};
use sprague_report::{Cell, TableWriter};

use super::label::Label;
use crate::Report;

const GENERA_A_LINE: usize = 10;

/// The misere genus of each heap of a range.
#[derive(Clone, Debug)]
pub struct Genera {
    question: Question,
    first: u128,
    values: Vec<Genus>,
}

impl Genera {
    /// Searches the genus of those of `heaps` that the game has.
    pub fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let heaps = question.heaps(heaps)?;
        let (first, values) = (
            *heaps.start(),
            solver.genera(question, heaps, progress).map_err(|stopped| stopped.0)?,
        );
        Ok(Self { question: question.clone().with_convention(Convention::Misere), first, values })
    }

    /// The genera, from the first heap on.
    pub fn genera(&self) -> &[Genus] {
        &self.values
    }

    fn spelled(&self) -> Vec<String> {
        self.values.iter().map(Genus::to_string).collect()
    }
}

impl Serialize for Genera {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            first: u128,
            values: Vec<String>,
        }
        let mut label = Label::new(&self.question);
        label.kind = "genus";
        Json { label, first: self.first, values: self.spelled() }.serialize(serializer)
    }
}

impl Report for Genera {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}, the genus of each heap", self.question.rules.title())?;
        let spelled = self.spelled();
        let width = spelled.iter().map(String::len).max().unwrap_or(0);
        let heap_width = (self.first + spelled.len() as u128 - 1).to_string().len();
        for (heap, line) in (self.first..).step_by(GENERA_A_LINE).zip(spelled.chunks(GENERA_A_LINE))
        {
            let cells: Vec<_> = line.iter().map(|genus| format!("{genus:width$}")).collect();
            writeln!(out, "{heap:>heap_width$}: {}", cells.join(" ").trim_end())?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["heap", "genus"])?;
        let mut rows = (self.first..).zip(&self.values);
        rows.try_for_each(|(heap, genus)| table.row(&[heap.into(), Cell::text(genus)]))
    }
}
