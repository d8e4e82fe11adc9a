//! The answer when heaps lie beyond the search.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::Question;
use sprague_report::TableWriter;

use super::label::{Label, question_cells};
use crate::{Report, Status};

/// Says that the search ended at its limit, without a period that reaches the heaps asked for, as
/// [`SolveError::BeyondLimit`](sprague_grundy::SolveError::BeyondLimit) reports.
#[derive(Clone, Debug)]
pub struct Undecided {
    question: Question,
    cause: String,
}

impl Undecided {
    /// The answer to `question` about `heap`.
    pub fn heap(question: &Question, heap: &str) -> Self {
        let cause =
            format!("heap {heap} lies beyond the search. A higher --limit searches further");
        Self { question: question.clone(), cause }
    }

    /// The answer to a question that needs the game's period.
    pub fn period(question: &Question) -> Self {
        Self { question: question.clone(), cause: "no period is proved".into() }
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
        writeln!(out, "Undecided: {}.", self.cause)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["set", "kind", "convention", "status"])?;
        table.row(&[question_cells(&self.question), vec!["undecided".into()]].concat())
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "# Undecided: {}.", self.cause)
    }

    fn status(&self) -> Status {
        Status::Undecided
    }
}
