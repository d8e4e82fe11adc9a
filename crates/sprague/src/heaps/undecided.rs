//! The answer when heaps lie beyond the search.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::Question;
use sprague_grundy::{Bound, SolveError, Solver};
use sprague_report::{Cell, TableWriter, counted, grouped};
use sprague_text::Advice;

use super::label::{Label, question_cells};
use crate::request::{Reply, Result};
use crate::{Format, Report, Status};

/// A bound above this would take years to meet, so it is not mentioned.
const NEVER_MET: u128 = 1 << 60;

/// What was not decided, and what ended the search. It prints as sentences without the last stop.
#[derive(Clone, Debug)]
pub struct Stop {
    cause: String,
    bound: Option<Bound>,
    /// How many heaps were computed, if that is known.
    searched: Option<u128>,
    /// What may help besides a higher limit.
    other_way: Option<Advice>,
}

impl Stop {
    /// `position` is a heap or a sum, as [`SolveError::BeyondLimit`] names it.
    pub(crate) fn beyond(position: &str, bound: Option<Bound>) -> Self {
        Self {
            cause: format!("{position} lies beyond the search"),
            bound,
            searched: None,
            other_way: None,
        }
    }

    /// As [`beyond`](Self::beyond), after `solver` has searched this one game.
    pub(crate) fn of_solver(position: &str, solver: &Solver, question: &Question) -> Self {
        let searched = Some(solver.heaps_held(question)).filter(|&heaps| heaps > 0);
        Self { searched, ..Self::beyond(position, solver.bound(question)) }
    }

    pub(crate) fn without_period(bound: Option<Bound>, searched: Option<u128>) -> Self {
        Self { cause: "no period is proved".into(), bound, searched, other_way: None }
    }

    /// Adds a sentence to the advice.
    pub(crate) fn also(self, other_way: Advice) -> Self {
        Self { other_way: Some(other_way), ..self }
    }

    pub(crate) fn advice(&self) -> Option<Advice> {
        let sentences = self.about_the_limit().into_iter().chain(self.other_way.clone());
        sentences.reduce(|first, second| first.words(" ").then(second))
    }

    /// Whether a higher limit helps, as a sentence.
    fn about_the_limit(&self) -> Option<Advice> {
        let Bound { unit, limit, most } = self.bound?;
        let higher = Advice::new("A higher ").argument("limit");
        match limit.or(self.searched) {
            Some(reached) if reached >= most => None,
            Some(_) if most > NEVER_MET => Some(higher.words(" searches further.")),
            Some(_) => Some(higher.words(format!(", up to {}, searches further.", grouped(most)))),
            None => Some(Advice::new("A ").argument("limit").words(format!(
                " in {}s, up to {}, sets how far it goes.",
                unit.name(),
                grouped(most)
            ))),
        }
    }

    /// All of it with the advice, for a front end that makes an error of it.
    pub fn message(&self) -> Advice {
        let cause = Advice::new(format!("undecided: {self}."));
        self.advice().into_iter().fold(cause, |cause, advice| cause.words(" ").then(advice))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        let Some(Bound { unit, limit, most }) = self.bound else { return Ok(()) };
        let so_many = |count: u128| counted(count, unit.name());
        f.write_str(". The search stopped ")?;
        match (limit, limit.or(self.searched)) {
            (_, Some(reached)) if reached >= most => {
                write!(f, "at {}, the most that it can take", so_many(most))
            }
            (Some(limit), _) => write!(f, "at the limit of {}", so_many(limit)),
            (None, Some(reached)) => write!(f, "after the usual work, at {}", so_many(reached)),
            (None, None) => f.write_str("after the usual work"),
        }
    }
}

/// The first heaps of those that were asked for, as far as a search reached them.
pub(crate) trait Reached: fmt::Debug + Send + Sync {
    fn first(&self) -> u128;

    /// The list of their values, for JSON.
    fn listed(&self) -> Box<dyn erased_serde::Serialize + '_>;

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_>;

    /// As their own report writes them.
    fn write_as(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
}

/// Says that the search ended at its limit, without a period that reaches the heaps asked for.
#[derive(Debug)]
pub struct Undecided {
    question: Question,
    /// `nim`, `outcome` or `genus`.
    kind: &'static str,
    /// What ended the search.
    pub stop: Stop,
    reached: Option<Box<dyn Reached>>,
}

impl Undecided {
    pub(crate) fn new(question: &Question, stop: Stop) -> Self {
        Self { question: question.clone(), kind: question.measure.name(), stop, reached: None }
    }

    /// Gives the heaps that were `reached` too.
    pub(crate) fn after(self, reached: Option<impl Reached + 'static>) -> Self {
        Self { reached: reached.map(|reached| Box::new(reached) as _), ..self }
    }

    /// For an answer about something else than the question's measure.
    pub(crate) fn of_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// The report that `solver` has `found` about this one game. A heap beyond its search is an
    /// answer too.
    pub(crate) fn unless(
        found: Result<impl Report + Send + Sync + 'static, SolveError>,
        solver: &Solver,
        question: &Question,
    ) -> Result<Reply> {
        match found {
            Err(SolveError::BeyondLimit { position }) => {
                Ok(Reply::new(Self::new(question, Stop::of_solver(&position, solver, question))))
            }
            found => Ok(Reply::new(found?)),
        }
    }
}

impl Serialize for Undecided {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, V> {
            #[serde(flatten)]
            label: Label<'a>,
            status: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            first: Option<u128>,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<V>,
        }
        let (label, reached) =
            (Label::new(&self.question).of_kind(self.kind), self.reached.as_ref());
        let (first, values) = reached.map(|heaps| (heaps.first(), heaps.listed())).unzip();
        Json { label, status: "undecided", first, values }.serialize(serializer)
    }
}

impl Report for Undecided {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.reached {
            Some(reached) => reached.write_as(Format::Text, out)?,
            None => writeln!(out, "{}", self.question)?,
        }
        writeln!(out, "Undecided: {}.", self.stop)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let columns = if self.reached.is_some() { 6 } else { 4 };
        table.header(&["set", "kind", "convention", "status", "heap", "value"][..columns])?;
        let mut question = question_cells(&self.question);
        question[1] = self.kind.into();
        let mut row = |rest: [Cell; 3]| table.row(&[&question[..], &rest].concat()[..columns]);
        row(["undecided".into(), Cell::Empty, Cell::Empty])?;
        let mut reached =
            self.reached.iter().flat_map(|heaps| (heaps.first()..).zip(heaps.cells()));
        reached.try_for_each(|(heap, value)| row(["computed".into(), heap.into(), value]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.reached.iter().try_for_each(|reached| reached.write_as(Format::Bfile, out))?;
        writeln!(out, "# Undecided: {}.", self.stop)
    }

    fn advice(&self) -> Option<Advice> {
        self.stop.advice()
    }

    fn status(&self) -> Status {
        Status::Undecided
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Rules;
    use sprague_grundy::Settings;

    use super::*;

    #[test]
    fn no_higher_limit_is_offered_at_a_hard_cap() {
        let solver = Solver::new(Settings::default().with_limit(10u128.pow(12)));
        for (rules, cap) in
            [("3,2000000000", "268,435,456 steps"), ("allbut:2,3", "268,435,456 heaps")]
        {
            let bound = solver.bound(&Question::new(rules.parse::<Rules>().unwrap()));
            let stop = Stop::without_period(bound, Some(0));
            assert!(stop.to_string().ends_with(&format!("at {cap}, the most that it can take")));
            assert_eq!(stop.advice(), None);
        }
    }
}
