//! A figure with the numbers in it.

use std::fmt;
use std::io;

use sprague_core::Refusal;
use sprague_report::figure::{Figure, Mosaic};
use sprague_report::{TableWriter, counted, grouped};
use sprague_text::Advice;

use crate::Status;
use crate::dataset::{Dataset, Tally};
use crate::request::{Error, Result};

/// What a figure says about its table, noted before the table is read.
pub(super) struct Subject {
    family: Option<String>,
    size: Option<String>,
    condition: Option<String>,
}

impl Subject {
    pub(super) fn of(table: &Dataset) -> Self {
        Self {
            family: table.family(),
            size: table.size_of_sets(),
            condition: table.condition().map(String::from),
        }
    }
}

type Rows = dyn Fn(&mut TableWriter) -> io::Result<()> + Send + Sync;

/// A figure, and the table of the numbers that it shows.
pub(crate) struct Plot {
    pub(super) figure: Figure,
    pub(super) rows: Box<Rows>,
    pub(super) status: Status,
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

    /// Adds sentences to the foot of the figure.
    pub(super) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        notes.into_iter().for_each(|note| self.figure.note(note));
        self
    }

    /// Says on the figure which rows it shows.
    pub(super) fn of_rows(
        mut self,
        tally: &Tally,
        Subject { family, size, condition }: Subject,
    ) -> Self {
        let subject = tally.sweep.as_ref().map(|(sets, values)| match (family, size) {
            (Some(family), _) => format!("{}, {values}", shortened(&family)),
            (None, Some(size)) => format!("{} of {size}, {values}", counted(*sets, "set")),
            (None, None) => format!("{}, {values}", counted(*sets, "set")),
        });
        self.figure.set_title(subject.unwrap_or_default());
        let only = condition.map(|condition| format!("Only where {condition}."));
        self.noting(only).noting(tally.notes()).undecided_if(tally.undecided > 0)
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
