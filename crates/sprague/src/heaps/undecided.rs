//! The answer when heaps lie beyond the search.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::Question;
use sprague_report::TableWriter;

use super::label::{Label, question_cells};
use crate::{Report, Status};

/// Says that a heap lies beyond the search's limit and that no proved period reaches it, as
/// [`SolveError::BeyondLimit`](sprague_grundy::SolveError::BeyondLimit) reports.
#[derive(Clone, Debug)]
pub struct Undecided {
    question: Question,
    heap: String,
}

impl Undecided {
    /// The answer to `question` about `heap`.
    pub fn new(question: &Question, heap: String) -> Self {
        Self { question: question.clone(), heap }
    }
}

impl Serialize for Undecided {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            status: &'static str,
        }
        Json { label: Label::new(&self.question), status: "undecided" }.serialize(serializer)
    }
}

impl Report for Undecided {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        writeln!(out, "Undecided: heap {} lies beyond the search, which proved", self.heap)?;
        writeln!(out, "no period. A higher --limit searches further.")
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["set", "kind", "convention", "status"])?;
        table.row(&[question_cells(&self.question), vec!["undecided".into()]].concat())
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "# undecided: heap {} lies beyond the search", self.heap)
    }

    fn status(&self) -> Status {
        Status::Undecided
    }
}
