//! The periods that are known for a batch of sets, and the values of expressions for those sets.
//! Each set of the batch is one *row*.

mod row;

use std::collections::BTreeMap;
use std::ops::Range;

use sprague_core::{Answer, Convention, Measure, Periodicity, Progress};
use sprague_text::{Columns, Expression, Ratio, quote};

use super::conjectures::{flammenkamp, manabe, ward};
use super::members::Members;
use super::names::{Formula, Quantity};
use super::{Plan, SweepError};
use crate::finite::{Answers, FiniteSolver, Scratch};
use crate::{Settings, SolveError, Solver};
use row::{Fault, Row, is_symmetric};

/// Expressions are evaluated for this many rows at a time, so that the operands stay in the
/// first-level cache.
const BLOCK: usize = 512;

pub(super) struct Facts<'a> {
    plan: &'a Plan,
    pub(super) members: Members,
    /// The answers for nim-values and for outcomes, once they are solved.
    answers: [Answers; 2],
    solved: [bool; 2],
    batches: FiniteSolver,
    singles: Solver,
    columns: Columns,
    spare: Members,
    /// If present, this supplies the answers to the sweep's own question, one set after another,
    /// and the engines are not asked. An audit uses it to replay saved rows.
    pub(super) recorded: Option<Box<dyn FnMut() -> Result<Answer, SweepError> + Send + 'a>>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(plan: &'a Plan, settings: Settings) -> Self {
        Self {
            plan,
            members: Members::default(),
            answers: Default::default(),
            solved: [false; 2],
            batches: FiniteSolver::new(settings),
            singles: Solver::new(settings.with_engine(crate::Engine::Auto)),
            columns: Columns::default(),
            spare: Members::default(),
            recorded: None,
        }
    }

    pub(super) fn load(&mut self, indices: Range<u64>) -> Result<(), SweepError> {
        self.solved = [false; 2];
        self.plan.space.fill(indices, &mut self.members)
    }

    /// Takes one set, with an answer that is given.
    pub(super) fn assume(&mut self, moves: &[u64], parameters: &[i128], answer: Answer) {
        self.members.clear();
        self.members.batch.push(moves);
        self.members.indices.push(0);
        self.members.parameters.extend(parameters);
        let measure = self.plan.sweep.measure as usize;
        self.solved = [0, 1].map(|which| which == measure);
        self.answers[measure].reset(1);
        self.answers[measure].set(0, answer);
    }

    /// Drops all sets but the rows `chosen`.
    pub(super) fn select(&mut self, chosen: &[usize]) {
        self.spare.select(&self.members, chosen);
        std::mem::swap(&mut self.spare, &mut self.members);
        for (answers, _) in self.answers.iter_mut().zip(self.solved).filter(|(_, solved)| *solved) {
            answers.select(chosen);
        }
    }

    /// The answers to the sweep's own question, once they are solved.
    pub(super) fn answers(&self) -> &Answers {
        &self.answers[self.plan.sweep.measure as usize]
    }

    /// Counts a set as undecided, because an expression needs a figure of it that is undecided.
    pub(super) fn give_up(&mut self, row: usize) {
        self.answers[self.plan.sweep.measure as usize].set(row, Answer::Undecided { searched: 0 });
    }

    pub(super) fn solve(
        &mut self,
        measure: Measure,
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        if std::mem::replace(&mut self.solved[measure as usize], true) {
            return Ok(());
        }
        if let Some(next) = self.recorded.as_mut().filter(|_| measure == self.plan.sweep.measure) {
            let answers = &mut self.answers[measure as usize];
            answers.reset(self.members.len());
            return (0..self.members.len())
                .try_for_each(|row| next().map(|answer| answers.set(row, answer)));
        }
        let (batch, convention) = (&self.members.batch, &self.plan.sweep.convention);
        if let Convention::Seed(_) = convention {
            for row in 0..batch.len() {
                let fits = convention.check(measure, batch.largest(row));
                fits.map_err(|error| self.fault(row, error.to_string()))?;
            }
        }
        let answers = &mut self.answers[measure as usize];
        match self.batches.solve_batch(batch, (convention.into(), measure), answers, progress) {
            Err(SolveError::Unsupported(cause) | SolveError::TooLarge(cause)) => {
                let open = (0..batch.len()).find(|&row| answers.is_open(row));
                Err(self.fault(open.unwrap_or(0), cause))
            }
            result => Ok(result?),
        }
    }

    fn fault(&self, row: usize, cause: String) -> SweepError {
        let set = self.members.describe(row, self.plan.space.parameter_names());
        SweepError::AtSet { set, cause }
    }

    /// Gives `put` the value of `formula` in each row, or `None` where it is undecided. Rows that
    /// are not `wanted` raise no error, and may be left out.
    #[inline]
    pub(super) fn evaluate(
        &mut self,
        formula: &Formula,
        wanted: impl Fn(&Self, usize) -> bool,
        progress: &dyn Progress,
        mut put: impl FnMut(usize, Option<i128>),
    ) -> Result<(), SweepError> {
        self.solve_for(formula, progress)?;
        let mut columns = std::mem::take(&mut self.columns);
        for first in (0..self.members.len()).step_by(BLOCK) {
            let rows = first..self.members.len().min(first + BLOCK);
            if let Some(values) = self.block(formula, &rows, &mut columns) {
                rows.zip(values).for_each(|(row, &value)| put(row, Some(value.into())));
                continue;
            }
            for row in rows {
                if wanted(self, row) {
                    put(row, self.single(formula, row, progress, Expression::evaluate)?);
                }
            }
        }
        self.columns = columns;
        Ok(())
    }

    /// As [`evaluate`](Self::evaluate), for a formula whose values may be fractions.
    pub(super) fn evaluate_ratios(
        &mut self,
        formula: &Formula,
        wanted: impl Fn(&Self, usize) -> bool,
        progress: &dyn Progress,
        values: &mut Vec<Option<Ratio>>,
    ) -> Result<(), SweepError> {
        self.solve_for(formula, progress)?;
        values.clear();
        let mut columns = std::mem::take(&mut self.columns);
        for first in (0..self.members.len()).step_by(BLOCK) {
            let rows = first..self.members.len().min(first + BLOCK);
            let load = |variable: usize, column: &mut [i64]| {
                self.load_column(self.plan.names.quantities[variable], &rows, column)
            };
            if let Some(ratios) = columns.evaluate_ratios(&formula.expression, rows.len(), load) {
                values.extend(ratios.map(Some));
                continue;
            }
            for row in rows {
                values.push(if wanted(self, row) {
                    self.single(formula, row, progress, Expression::evaluate_ratio)?
                } else {
                    None
                });
            }
        }
        self.columns = columns;
        Ok(())
    }

    fn solve_for(&mut self, formula: &Formula, progress: &dyn Progress) -> Result<(), SweepError> {
        let measure = self.plan.sweep.measure;
        let mut needed = formula.uses.iter().filter_map(|used| used.needs(measure));
        needed.try_for_each(|measure| self.solve(measure, progress))
    }

    /// The values in all of `rows` at once, if they are all simple.
    fn block<'c>(
        &self,
        formula: &Formula,
        rows: &Range<usize>,
        columns: &'c mut Columns,
    ) -> Option<&'c [i64]> {
        columns.evaluate(&formula.expression, rows.len(), |variable, column| {
            self.load_column(self.plan.names.quantities[variable], rows, column)
        })
    }

    fn load_column(
        &self,
        quantity: Quantity,
        rows: &Range<usize>,
        column: &mut [i64],
    ) -> Option<()> {
        fn fill<T: TryInto<i64>>(
            column: &mut [i64],
            rows: &Range<usize>,
            mut value: impl FnMut(usize) -> Option<T>,
        ) -> Option<()> {
            column
                .iter_mut()
                .zip(rows.clone())
                .try_for_each(|(cell, row)| value(row)?.try_into().ok().map(|value| *cell = value))
        }
        let (members, batch) = (&self.members, &self.members.batch);
        let narrow = |measure: Measure, row| self.answers[measure as usize].narrow(row);
        let scratch = &mut Scratch::default();
        match (quantity, batch.triples()) {
            (Quantity::Move(place), Some(sets)) => {
                fill(column, rows, |row| sets[row].get(place).copied())
            }
            (Quantity::Move(place), _) => {
                fill(column, rows, |row| batch.moves(row, scratch).get(place).copied())
            }
            (Quantity::Parameter(place), _) => {
                fill(column, rows, |row| Some(members.parameters(row)[place]))
            }
            (Quantity::Size, _) => fill(column, rows, |row| Some(batch.size(row))),
            (Quantity::Largest, _) => fill(column, rows, |row| Some(batch.largest(row))),
            (Quantity::Symmetric, _) => {
                fill(column, rows, |row| Some(is_symmetric(batch.moves(row, scratch))))
            }
            (Quantity::Preperiod(measure), _) => {
                fill(column, rows, |row| Some(narrow(measure, row)?[0]))
            }
            (Quantity::Period(measure), _) => {
                fill(column, rows, |row| Some(narrow(measure, row)?[1]))
            }
            (Quantity::Ward, Some(sets)) => fill(column, rows, |row| {
                Some(ward(sets[row], narrow(Measure::Nim, row)?[1].into()))
            }),
            (Quantity::Flammenkamp, Some(sets)) => fill(column, rows, |row| {
                Some(flammenkamp(sets[row], self.proved(Measure::Outcome, row)?))
            }),
            (Quantity::Manabe, Some(sets)) => {
                fill(column, rows, |row| Some(manabe(sets[row], self.proved(Measure::Nim, row)?)))
            }
            (Quantity::Column(place), _) => {
                let formula = &self.plan.names.columns[place].1;
                self.block(formula, rows, &mut Columns::default())
                    .map(|values| column.copy_from_slice(values))
            }
            _ => None,
        }
    }

    fn proved(&self, measure: Measure, row: usize) -> Option<Periodicity> {
        self.answers[measure as usize].get(row).proved()
    }

    /// The value of each `all`'s variable at which `check` fails in this row.
    pub(super) fn failing_values(
        &mut self,
        check: &Formula,
        row: usize,
        progress: &dyn Progress,
    ) -> Result<BTreeMap<String, i128>, SweepError> {
        match check.expression.failing_values(&mut Row::new(self, row, progress)) {
            Err(Fault::Solve(error @ SolveError::Cancelled(_))) => Err(error.into()),
            // The check has been evaluated in this row, so it meets no other fault.
            found => Ok(found.into_iter().flatten().collect()),
        }
    }

    fn single<'r, T>(
        &'r mut self,
        formula: &Formula,
        row: usize,
        progress: &'r dyn Progress,
        evaluate: impl FnOnce(&Expression, &mut Row<'r, 'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, SweepError> {
        progress.advance(0)?;
        let mut scope = Row::new(self, row, progress);
        let cause = match evaluate(&formula.expression, &mut scope) {
            Ok(value) => return Ok(Some(value)),
            Err(Fault::Undecided | Fault::Solve(SolveError::BeyondLimit { .. })) => {
                return Ok(None);
            }
            Err(Fault::Solve(error @ SolveError::Cancelled(_))) => return Err(error.into()),
            Err(Fault::Solve(error)) => error.to_string(),
            Err(Fault::Undefined(cause)) => cause,
        };
        let cause = format!("{cause} in {}", quote(&formula.expression.to_string()));
        Err(scope.facts.fault(row, cause))
    }
}
