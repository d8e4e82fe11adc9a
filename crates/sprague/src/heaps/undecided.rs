//! The answer when heaps lie beyond the search.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::Question;
use sprague_grundy::{Bound, Solver};
use sprague_report::{Cell, TableWriter, counted, grouped};

use super::Values;
use super::label::{Label, question_cells};
use crate::games::streamed::Streamed;
use crate::{Report, Status};

/// Says that the search ended at its limit, without a period that reaches the heaps asked for, as
/// [`SolveError::BeyondLimit`](sprague_grundy::SolveError::BeyondLimit) reports.
#[derive(Clone, Debug)]
pub struct Undecided {
    question: Question,
    cause: String,
    reached: Option<Values>,
}

/// What ended a search, and whether a higher limit helps. It may have `searched` so many heaps.
pub(super) fn what_stopped(bound: Option<Bound>, searched: Option<u128>) -> String {
    let Some(Bound { unit, limit, most, .. }) = bound else {
        return "The search has reached a limit".into();
    };
    let unit = unit.name();
    // Nobody will meet a bound of years.
    let further = if most < 1 << 60 {
        format!("a higher --limit, up to {}, searches further", grouped(most))
    } else {
        "a higher --limit searches further".into()
    };
    match limit.or(searched) {
        Some(reached) if reached >= most => {
            format!("The search stopped at {}, the most that it can take", counted(most, unit))
        }
        Some(reached) if limit.is_some() => {
            format!("The search stopped at the limit of {}; {further}", counted(reached, unit))
        }
        Some(reached) => format!(
            "The search stopped after the usual work, at {}; {further}",
            counted(reached, unit)
        ),
        None => format!(
            "The search stopped after the usual work; --limit sets it in {unit}s, up to {}",
            grouped(most)
        ),
    }
}

impl Undecided {
    /// The answer to `question` about `position`.
    pub fn heap(question: &Question, position: &str) -> Self {
        let cause = format!("{position} lies beyond the search");
        Self { question: question.clone(), cause, reached: None }
    }

    /// Says too what stopped the search of `solver`.
    #[must_use]
    pub fn stopped_by(self, solver: &Solver) -> Self {
        let searched = Some(solver.heaps_held(&self.question)).filter(|&heaps| heaps > 0);
        let cause =
            format!("{}. {}", self.cause, what_stopped(solver.bound(&self.question), searched));
        Self { cause, ..self }
    }

    /// Gives the values of the heaps that were `reached` too.
    #[must_use]
    pub fn after(self, reached: Option<Values>) -> Self {
        // The values of a partizan game are letters, for which this report has no place.
        Self { reached: reached.filter(|_| !self.question.rules.is_partizan()), ..self }
    }

    /// The answer to a question that needs the game's period.
    pub fn period(question: &Question) -> Self {
        Self { question: question.clone(), cause: "no period is proved".into(), reached: None }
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
        let reached = self.reached.as_ref();
        let (first, values) = (
            reached.map(|reached| *reached.heaps().start()),
            reached.map(|reached| Streamed(reached.values())),
        );
        Json { label: Label::new(&self.question), status: "undecided", first, values }
            .serialize(serializer)
    }
}

impl Report for Undecided {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.reached {
            Some(reached) => reached.write_text(out)?,
            None => writeln!(out, "{}", self.question)?,
        }
        writeln!(out, "Undecided: {}.", self.cause)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let columns = if self.reached.is_some() { 6 } else { 4 };
        table.header(&["set", "kind", "convention", "status", "heap", "value"][..columns])?;
        let question = question_cells(&self.question);
        let mut row = |rest: [Cell; 3]| table.row(&[&question[..], &rest].concat()[..columns]);
        row(["undecided".into(), Cell::Empty, Cell::Empty])?;
        let mut reached =
            self.reached.iter().flat_map(|reached| reached.heaps().zip(reached.values()));
        reached.try_for_each(|(heap, value)| row(["computed".into(), heap.into(), value.into()]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.reached.iter().try_for_each(|reached| reached.write_bfile(out))?;
        writeln!(out, "# Undecided: {}.", self.cause)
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
            assert_eq!(
                what_stopped(bound, Some(0)),
                format!("The search stopped at {cap}, the most that it can take")
            );
        }
    }
}
