//! The least preperiod and period of one game.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Answer, Progress, Question};
use sprague_grundy::{SolveError, Solver};
use sprague_report::{Cell, TableWriter, counted};

use super::block::Block;
use super::label::{Label, question_cells};
use crate::{Report, Status};

pub(super) const COLUMNS: [&str; 6] =
    ["set", "kind", "convention", "preperiod", "period", "status"];

/// The least preperiod and period of a game, or how far the search for them went.
#[derive(Clone, Debug)]
pub struct Period {
    question: Question,
    answer: Answer,
    block: Option<Box<Block>>,
}

impl Period {
    /// Searches for the period.
    pub fn find(
        solver: &mut Solver,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let answer = solver.period(question, progress)?;
        Self::from_answer(solver, question, answer, progress)
    }

    /// The report of an answer that is known already, as from a resumed search.
    pub fn from_answer(
        solver: &mut Solver,
        question: &Question,
        answer: Answer,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let block = match answer.proved() {
            Some(cycle) => Block::find(solver, question, cycle, progress)?.map(Box::new),
            None => None,
        };
        Ok(Self { question: question.clone(), answer, block })
    }

    /// As [`find`](Self::find), without the block that only text shows.
    pub(super) fn find_row(
        solver: &mut Solver,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let answer = solver.period(question, progress)?;
        Ok(Self { question: question.clone(), answer, block: None })
    }

    /// What the search found.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        let cycle = self.answer.proved();
        let mut cells = question_cells(&self.question);
        cells.extend([
            cycle.map(|cycle| cycle.preperiod).into(),
            cycle.map(|cycle| cycle.period).into(),
            self.answer.status().into(),
        ]);
        cells
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            preperiod: Option<u128>,
            period: Option<u128>,
            status: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            searched: Option<u128>,
        }
        let cycle = self.answer.proved();
        Json {
            label: Label::new(&self.question),
            preperiod: cycle.map(|cycle| cycle.preperiod),
            period: cycle.map(|cycle| cycle.period),
            status: self.answer.status(),
            searched: match self.answer {
                Answer::Undecided { searched } => Some(searched),
                Answer::Proved(_) => None,
            },
        }
        .serialize(serializer)
    }
}

impl Report for Period {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        match self.answer {
            Answer::Proved(cycle) => {
                writeln!(out, "Preperiod {}, period {} (proved).", cycle.preperiod, cycle.period)?;
                self.block.as_ref().map_or(Ok(()), |block| block.write_text(out))
            }
            Answer::Undecided { searched } => {
                let searched = counted(searched, "heap");
                writeln!(
                    out,
                    "Undecided: {searched} prove no period. A higher --limit searches further."
                )
            }
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&COLUMNS)?;
        table.row(&self.cells())
    }

    fn status(&self) -> Status {
        if self.answer.proved().is_some() { Status::Done } else { Status::Undecided }
    }
}
