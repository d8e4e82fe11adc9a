//! A figure with the numbers in it.

use std::fmt;
use std::io::{self, Write};

use sprague_core::Refusal;
use sprague_report::figure::{Figure, Mosaic};
use sprague_report::{TableFormat, TableWriter, counted, grouped};
use sprague_text::Advice;

use crate::Status;
use crate::dataset::{Dataset, Tally};
use crate::request::{Error, Result};

/// What a figure says about its table, noted before the table is read.
pub(super) struct Subject {
    family: Option<String>,
    condition: Option<String>,
}

impl Subject {
    pub(super) fn of(table: &Dataset) -> Self {
        Self { family: table.family(), condition: table.condition().map(String::from) }
    }
}

type Rows = dyn Fn(&mut TableWriter) -> io::Result<()> + Send + Sync;

/// A figure, and the table of the numbers that it shows.
pub struct Plot {
    figure: Figure,
    rows: Box<Rows>,
    status: Status,
}

impl Plot {
    pub(super) fn new(
        figure: Figure,
        rows: impl Fn(&mut TableWriter) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { figure, rows: Box::new(rows), status: Status::Done }
    }

    pub(super) fn undecided_if(self, undecided: bool) -> Self {
        Self { status: if undecided { Status::Undecided } else { self.status }, ..self }
    }

    /// Says on the figure which rows it shows.
    pub(super) fn of_rows(mut self, tally: &Tally, Subject { family, condition }: Subject) -> Self {
        let subject = tally.sweep.as_ref().map(|(sets, values)| {
            format!(
                "{}, {values}",
                family.map_or_else(|| counted(*sets, "set"), |family| shortened(&family))
            )
        });
        self.figure.set_title(subject.unwrap_or_default());
        let only = condition.map(|condition| format!("Only where {condition}."));
        only.into_iter().chain(tally.notes()).for_each(|note| self.figure.note(note));
        self.undecided_if(tally.undecided > 0)
    }

    /// The figure, ready to be rendered.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The figure, for another title or a further note.
    pub fn figure_mut(&mut self) -> &mut Figure {
        &mut self.figure
    }

    /// Writes the numbers that the figure shows, before any binning to pixels.
    pub fn write_data(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        let mut table = TableWriter::new(format, out);
        self.write_table(&mut table)?;
        table.finish()
    }

    /// Writes the header and the rows of those numbers.
    pub fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        (self.rows)(table)
    }

    /// Whether something in the figure is undecided. A note on it says what.
    pub fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plot").field("status", &self.status).finish_non_exhaustive()
    }
}

/// The number of cells of a mosaic, unless they are too many. `remedy` says how to ask for fewer.
pub(super) fn admit_cells(cells: u128, remedy: Advice) -> Result<usize> {
    if cells > Mosaic::MOST_CELLS as u128 {
        let asked = format!("the picture would have {} cells", grouped(cells));
        let works = format!("the limit is {}", grouped(Mosaic::MOST_CELLS));
        return Err(Error::from(Refusal::too_large(asked, works)).advising(remedy));
    }
    Refusal::unless_memory_for(cells as u64 * size_of::<f32>() as u64)?;
    Ok(cells as usize)
}

/// A game's name, cut short if it would fill the page.
pub(super) fn shortened(title: &impl fmt::Display) -> String {
    const KEPT: usize = 70;
    let letters: Vec<char> = title.to_string().chars().collect();
    if letters.len() <= 2 * KEPT + 20 {
        return letters.into_iter().collect();
    }
    // Cutting at spaces keeps half a number from passing for a whole one.
    let head: String = letters[..KEPT].iter().collect();
    let tail: String = letters[letters.len() - KEPT..].iter().collect();
    let head = head.rsplit_once([' ', ',']).map_or("", |parts| parts.0);
    let tail = tail.split_once([' ', ',']).map_or("", |parts| parts.1);
    format!("{head} … {tail}")
}
