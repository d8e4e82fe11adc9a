//! The least preperiod and period of one game.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Answer, Periodicity, Progress, Question, Rules};
use sprague_grundy::{Appearance, SolveError, Solver};
use sprague_report::{TableWriter, counted};

use super::block::Block;
use super::label::{Label, question_cells};
use crate::{Report, Status};

/// The least preperiod and period of a game, or how far the search for them went.
#[derive(Clone, Debug)]
pub struct Period {
    question: Question,
    answer: Answer,
    /// Of an all-but game with a proved period.
    saltus: Option<u64>,
    bipartite: Option<bool>,
    detail: Option<Box<Detail>>,
}

#[derive(Clone, Debug)]
enum Detail {
    Block(Box<Block>),
    Appearance(Appearance),
}

impl Period {
    /// Searches for the period. Where none can be proved, it looks for an apparent one.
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
        let mut report = Self::brief(solver, question, answer, progress)?;
        if let Some(cycle) = answer.proved() {
            let block = Block::find(solver, question, cycle, progress)?;
            report.detail = block.map(|block| Detail::Block(block.into()).into());
        } else if Solver::obstacle(question).is_some() {
            let appearance = solver.appearance(question, progress)?;
            report.answer = Answer::Undecided { searched: appearance.heaps };
            report.detail = Some(Detail::Appearance(appearance).into());
        }
        Ok(report)
    }

    /// As [`from_answer`](Self::from_answer), without the repeating block or an apparent period.
    pub fn brief(
        solver: &mut Solver,
        question: &Question,
        answer: Answer,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let mut saltus = None;
        let mut bipartite = answer.proved().map(|cycle| cycle.period == 2);
        // With a finite set, the period 2 leaves room for no other values than 0 and 1.
        if let Some(cycle) = answer.proved().filter(|_| question.rules.largest_move().is_none()) {
            let heaps = cycle.preperiod..=cycle.preperiod + 1;
            let sequence = solver.sequence(question, heaps.clone(), progress)?;
            saltus = matches!(question.rules, Rules::AllBut(_)).then(|| sequence.saltus());
            bipartite = Some(
                cycle.period == 2 && sequence.saltus() == 0 && sequence.largest_value(heaps) == 1,
            );
        }
        Ok(Self { question: question.clone(), answer, saltus, bipartite, detail: None })
    }

    /// What the search found.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// What each period adds to the values of an all-but game.
    pub fn saltus(&self) -> Option<u64> {
        self.saltus
    }

    /// Writes a row for each game. The column `saltus` is there if one is an all-but game.
    pub(super) fn write_rows(rows: &[Self], table: &mut TableWriter) -> io::Result<()> {
        let columns = ["set", "kind", "convention", "preperiod", "period", "status", "saltus"];
        let with_saltus = rows.iter().any(|row| matches!(row.question.rules, Rules::AllBut(_)));
        let width = columns.len() - usize::from(!with_saltus);
        table.header(&columns[..width])?;
        rows.iter().try_for_each(|row| {
            let cycle = row.answer.proved();
            let mut cells = question_cells(&row.question);
            cells.extend([
                cycle.map(|cycle| cycle.preperiod).into(),
                cycle.map(|cycle| cycle.period).into(),
                row.answer.status().into(),
                row.saltus.into(),
            ]);
            table.row(&cells[..width])
        })
    }

    fn apparent(&self) -> Option<Periodicity> {
        match self.detail.as_deref() {
            Some(Detail::Appearance(appearance)) => appearance.periodicity,
            _ => None,
        }
    }

    fn write_undecided(&self, searched: u128, out: &mut dyn Write) -> io::Result<()> {
        let heaps = counted(searched, "heap");
        let Some(obstacle) = Solver::obstacle(&self.question) else {
            return writeln!(
                out,
                "Undecided: no period is proved within {heaps}. A higher --limit searches further."
            );
        };
        writeln!(out, "Undecided: {obstacle}.")?;
        match self.apparent() {
            Some(Periodicity { preperiod, period }) => {
                writeln!(
                    out,
                    "Unproved: the first {heaps} seem to repeat every {period} from heap {preperiod} on."
                )
            }
            None if searched > 0 => writeln!(out, "No repeat shows in the first {heaps}."),
            None => Ok(()),
        }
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
            #[serde(skip_serializing_if = "Option::is_none")]
            saltus: Option<u64>,
            status: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            bipartite: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            searched: Option<u128>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            apparent_unproved: Option<Periodicity>,
        }
        let cycle = self.answer.proved();
        Json {
            label: Label::new(&self.question),
            preperiod: cycle.map(|cycle| cycle.preperiod),
            period: cycle.map(|cycle| cycle.period),
            saltus: self.saltus,
            status: self.answer.status(),
            bipartite: self.bipartite,
            searched: match self.answer {
                Answer::Undecided { searched } => Some(searched),
                Answer::Proved(_) => None,
            },
            reason: Solver::obstacle(&self.question),
            apparent_unproved: self.apparent(),
        }
        .serialize(serializer)
    }
}

impl Report for Period {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        let Periodicity { preperiod, period } = match self.answer {
            Answer::Proved(cycle) => cycle,
            Answer::Undecided { searched } => return self.write_undecided(searched, out),
        };
        let saltus = self.saltus.map(|saltus| format!(", saltus {saltus}")).unwrap_or_default();
        writeln!(out, "Preperiod {preperiod}, period {period}{saltus} (proved).")?;
        if let Some(Detail::Block(block)) = self.detail.as_deref() {
            block.write_text(out)?;
        }
        if self.bipartite == Some(true) {
            writeln!(out, "The game is ultimately bipartite.")?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        Self::write_rows(std::slice::from_ref(self), table)
    }

    fn status(&self) -> Status {
        if self.answer.proved().is_some() { Status::Done } else { Status::Undecided }
    }
}
