//! The least preperiod and period of one game.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::{Answer, Periodicity, Progress, Question, Rules, Silent};
use sprague_grundy::{Appearance, Bound, Rise, Sequence, Settings, SolveError, Solver};
use sprague_report::{TableWriter, counted};
use sprague_text::Advice;

use super::block::Block;
use super::label::{Label, question_cells};
use super::undecided::Stop;
use crate::{Report, Status};

/// A block that ends before this heap takes only a moment to find.
const NEAR_HEAPS: u128 = 1 << 20;

/// The least preperiod and period of a game, or how far the search for them went.
#[derive(Clone, Debug)]
pub struct Period {
    question: Question,
    answer: Answer,
    /// Of a game whose values may rise, with a proved period.
    saltus: Option<u64>,
    bipartite: Option<bool>,
    /// Of a partizan game with a proved period.
    class: Option<&'static str>,
    detail: Option<Box<Detail>>,
    /// Of a search that found nothing.
    bound: Option<Box<Bound>>,
}

#[derive(Clone, Debug)]
enum Detail {
    Block(Box<Block>),
    /// The block is found with these settings if the text is written.
    BlockOnDemand(Settings),
    Appearance(Appearance),
}

impl Period {
    /// The report of an `answer`, with the repeating block. Where no period can be proved, it looks for
    /// an apparent one.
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
        } else if question.rules.nature().may_rise && !matches!(question.rules, Rules::AllBut(_)) {
            report.detail = Some(Detail::Appearance(solver.appearance(question, progress)?).into());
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
        let mut class = None;
        if let Some(cycle) = answer.proved().filter(|_| question.rules.is_partizan()) {
            let block = cycle.preperiod..=cycle.preperiod + cycle.period - 1;
            class = Some(dominance(&solver.sequence(question, block.clone(), progress)?, block));
            bipartite = None;
        } else if let Some(cycle) =
            answer.proved().filter(|_| question.rules.largest_move().is_none())
        {
            // With a finite set, the period 2 leaves room for no other values than 0 and 1.
            let heaps = cycle.preperiod..=cycle.preperiod + 1;
            let sequence = solver.sequence(question, heaps.clone(), progress)?;
            saltus = has_saltus(question).then(|| sequence.saltus());
            bipartite = Some(
                cycle.period == 2 && sequence.saltus() == 0 && sequence.largest_value(heaps) == 1,
            );
        }
        let bound =
            answer.proved().is_none().then(|| solver.bound(question).map(Box::new)).flatten();
        Ok(Self {
            question: question.clone(),
            answer,
            saltus,
            bipartite,
            class,
            detail: None,
            bound,
        })
    }

    /// What the search found.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// Lets the text of a [brief](Self::brief) report show the block after all, if that is near.
    pub(crate) fn with_block_on_demand(self, settings: Settings) -> Self {
        let is_near = |cycle: Periodicity| cycle.preperiod.max(cycle.period) < NEAR_HEAPS;
        let detail =
            self.answer.proved().is_some_and(is_near).then_some(Detail::BlockOnDemand(settings));
        Self { detail: detail.map(Box::new), ..self }
    }

    /// What ended a search that could have proved a period, and did not.
    fn stop(&self) -> Option<Stop> {
        let Answer::Undecided { searched } = self.answer else { return None };
        let stop = Stop::without_period(self.bound.as_deref().copied(), Some(searched));
        Solver::obstacle(&self.question).is_none().then_some(stop)
    }

    /// Writes a row for each game.
    pub(super) fn write_rows(rows: &[Self], table: &mut TableWriter) -> io::Result<()> {
        let columns = Columns::of(rows.iter().map(|row| &row.question));
        columns.write_header(table)?;
        rows.iter().try_for_each(|row| columns.write_row(row, table))
    }

    fn appearance(&self) -> Option<Appearance> {
        match self.detail.as_deref() {
            Some(Detail::Appearance(appearance)) => Some(*appearance),
            _ => None,
        }
    }

    fn write_undecided(&self, out: &mut dyn Write) -> io::Result<()> {
        self.stop().iter().try_for_each(|stop| writeln!(out, "Undecided: {stop}."))?;
        let obstacle = Solver::obstacle(&self.question);
        obstacle.iter().try_for_each(|obstacle| writeln!(out, "Undecided: {obstacle}."))?;
        let Some(seen) = self.appearance().filter(|seen| seen.heaps > 0) else { return Ok(()) };
        let heaps = counted(seen.heaps, "heap");
        match (seen.periodicity, seen.rise) {
            (Some(Periodicity { preperiod, period }), _) => writeln!(
                out,
                "Unproved: the first {heaps} seem to repeat every {period} from heap {preperiod} on."
            ),
            (_, Some(Rise { preperiod, period, saltus, .. })) => writeln!(
                out,
                "Conjecture, from the first {heaps}: preperiod {preperiod}, period {period}, saltus {saltus}."
            ),
            _ => writeln!(out, "No repeat shows in the first {heaps}."),
        }
    }
}

/// The columns of a table of periods: `saltus` if one game may have one, and `class` if one is
/// partizan.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    saltus: bool,
    class: bool,
}

impl Columns {
    pub(super) fn of<'a>(mut questions: impl Iterator<Item = &'a Question> + Clone) -> Self {
        Self {
            saltus: questions.clone().any(has_saltus),
            class: questions.any(|question| question.rules.is_partizan()),
        }
    }

    pub(super) fn write_header(self, table: &mut TableWriter) -> io::Result<()> {
        let mut names = vec!["set", "kind", "convention", "preperiod", "period", "status"];
        names.extend(self.saltus.then_some("saltus"));
        names.extend(self.class.then_some("class"));
        table.header(&names)
    }

    pub(super) fn write_row(self, row: &Period, table: &mut TableWriter) -> io::Result<()> {
        let cycle = row.answer.proved();
        let mut cells = question_cells(&row.question);
        cells.extend([
            cycle.map(|cycle| cycle.preperiod).into(),
            cycle.map(|cycle| cycle.period).into(),
            row.answer.status().into(),
        ]);
        cells.extend(self.saltus.then(|| row.saltus.into()));
        cells.extend(self.class.then(|| row.class.into()));
        table.row(&cells)
    }
}

/// Whether a proved period of this game comes with a saltus.
fn has_saltus(question: &Question) -> bool {
    question.rules.nature().has_saltus()
}

/// The class of a partizan game, as Duchene, Heinrich, Nowakowski and Parreau sort them.
fn dominance(sequence: &Sequence, block: RangeInclusive<u128>) -> &'static str {
    let mut occurs = [false; 4];
    sequence.values(block).for_each(|value| occurs[value as usize] = true);
    let [previous, left, right, next] = occurs;
    match (left, right, previous || next) {
        (true, false, false) => "strongly dominated by Left",
        (true, false, true) => "weakly dominated by Left",
        (false, true, false) => "strongly dominated by Right",
        (false, true, true) => "weakly dominated by Right",
        (true, true, _) => "fair",
        (false, false, _) => "ultimately impartial",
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
            #[serde(skip_serializing_if = "Option::is_none")]
            apparent_saltus_unproved: Option<Rise>,
            #[serde(skip_serializing_if = "Option::is_none")]
            class: Option<&'static str>,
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
            apparent_unproved: self.appearance().and_then(|seen| seen.periodicity),
            apparent_saltus_unproved: self.appearance().and_then(|seen| seen.rise),
            class: self.class,
        }
        .serialize(serializer)
    }
}

impl Report for Period {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        let Some(cycle @ Periodicity { preperiod, period }) = self.answer.proved() else {
            return self.write_undecided(out);
        };
        let saltus = self.saltus.filter(|&saltus| saltus > 0);
        let saltus = saltus.map(|saltus| format!(", saltus {saltus}")).unwrap_or_default();
        writeln!(out, "Preperiod {preperiod}, period {period}{saltus} (proved).")?;
        match self.detail.as_deref() {
            Some(Detail::Block(block)) => block.write_text(out)?,
            Some(&Detail::BlockOnDemand(settings)) => {
                let block = Block::find(&mut Solver::new(settings), &self.question, cycle, &Silent);
                block
                    .map_err(io::Error::other)?
                    .iter()
                    .try_for_each(|block| block.write_text(out))?;
            }
            _ => {}
        }
        if self.bipartite == Some(true) {
            writeln!(out, "The game is ultimately bipartite.")?;
        }
        self.class.iter().try_for_each(|class| writeln!(out, "The game is {class}."))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        Self::write_rows(std::slice::from_ref(self), table)
    }

    fn advice(&self) -> Option<Advice> {
        self.stop()?.advice()
    }

    fn status(&self) -> Status {
        if self.answer.proved().is_some() { Status::Done } else { Status::Undecided }
    }
}
