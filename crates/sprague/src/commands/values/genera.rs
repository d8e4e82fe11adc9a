//! The misere genus of each heap of a range.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::Question;
use sprague_grundy::Genus;
use sprague_report::{Cell, TableWriter};

use crate::heaps::Reached;
use crate::heaps::label::Label;
use crate::{Format, Report};

const GENERA_A_LINE: usize = 10;

/// The misere genus of each heap of a range.
#[derive(Clone, Debug)]
pub(super) struct Genera {
    pub(super) question: Question,
    pub(super) first: u128,
    /// There is at least one.
    pub(super) values: Vec<Genus>,
}

impl Reached for Genera {
    fn first(&self) -> u128 {
        self.first
    }

    fn listed(&self) -> Box<dyn erased_serde::Serialize + '_> {
        Box::new(self.spelled())
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        Box::new(self.values.iter().map(Cell::text))
    }

    fn write_as(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write(format, out)
    }
}

impl Genera {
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
        let label = Label::new(&self.question).of_kind("genus");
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
