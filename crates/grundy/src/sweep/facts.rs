//! What is known about a batch of sets, and the values of expressions there.

use std::ops::Range;

use sprague_core::{Answer, Convention, Measure, Periodicity, Progress, Question, SubtractionSet};
use sprague_text::{ArithmeticError, Columns, Scope, quote};

use super::conjectures::{flammenkamp, ward};
use super::members::Members;
use super::names::{Formula, Quantity};
use super::{Plan, SweepError};
use crate::finite::{Answers, FiniteSolver, Scratch, Uncounted};
use crate::{Sequence, Settings, SolveError, Solver};

/// So many rows of each operand stay in the first-level cache.
const BLOCK: usize = 512;
/// Up to this heap `g` computes all earlier heaps too, since they are usually asked for next.
const WHOLE_SEQUENCE_HEAPS: u128 = 1 << 26;
const CACHED_SEQUENCES: usize = 8;

pub(super) struct Facts<'a> {
    plan: &'a Plan,
    pub(super) members: Members,
    /// For nim-values and for outcomes, once they are solved.
    answers: [Answers; 2],
    solved: [bool; 2],
    batches: FiniteSolver,
    singles: Solver,
    columns: Columns,
    spare: Members,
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
        }
    }

    pub(super) fn load(&mut self, indices: Range<u64>) -> Result<(), SweepError> {
        self.solved = [false; 2];
        self.plan.space.fill(indices, &mut self.members)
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

    /// Counts a set as undecided because something that an expression needs is.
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
        for used in formula.uses.iter().filter_map(|used| used.needs(self.plan.sweep.measure)) {
            self.solve(used, progress)?;
        }
        let mut columns = std::mem::take(&mut self.columns);
        for first in (0..self.members.len()).step_by(BLOCK) {
            let rows = first..self.members.len().min(first + BLOCK);
            if let Some(values) = self.block(formula, &rows, &mut columns) {
                rows.zip(values).for_each(|(row, &value)| put(row, Some(value.into())));
                continue;
            }
            for row in rows {
                if wanted(self, row) {
                    put(row, self.single(formula, row, progress)?);
                }
            }
        }
        self.columns = columns;
        Ok(())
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

    fn single(
        &mut self,
        formula: &Formula,
        row: usize,
        progress: &dyn Progress,
    ) -> Result<Option<i128>, SweepError> {
        progress.advance(0)?;
        let (set, progress) = (self.members.set(row), Uncounted(progress));
        let mut scope = Row {
            facts: self,
            index: row,
            set,
            progress,
            sequences: Vec::new(),
            columns: Vec::new(),
        };
        let cause = match formula.expression.evaluate(&mut scope) {
            Ok(value) => return Ok(Some(value)),
            Err(Fault::Undecided | Fault::Solve(SolveError::BeyondLimit { .. })) => {
                return Ok(None);
            }
            Err(Fault::Solve(error @ SolveError::Cancelled(_))) => return Err(error.into()),
            Err(Fault::Solve(error)) => error.to_string(),
            Err(Fault::Undefined(cause)) => cause,
        };
        Err(self.fault(row, format!("{cause} in {}", quote(&formula.expression.to_string()))))
    }
}

fn is_symmetric(moves: &[u64]) -> bool {
    let (others, largest) = (&moves[..moves.len() - 1], moves[moves.len() - 1]);
    others.iter().zip(others.iter().rev()).all(|(low, high)| *low == largest - high)
}

enum Fault {
    Undecided,
    Undefined(String),
    Solve(SolveError),
}

impl From<ArithmeticError> for Fault {
    fn from(error: ArithmeticError) -> Self {
        Self::Undefined(error.to_string())
    }
}

impl From<SolveError> for Fault {
    fn from(error: SolveError) -> Self {
        Self::Solve(error)
    }
}

/// One set, whose costly quantities are computed only if the expression comes to them.
struct Row<'r, 'a> {
    facts: &'r mut Facts<'a>,
    index: usize,
    set: SubtractionSet,
    progress: Uncounted<'r>,
    /// By the moves after the semicolon of `g`, as they were given.
    sequences: Vec<(Vec<i128>, Sequence)>,
    columns: Vec<(usize, i128)>,
}

impl Row<'_, '_> {
    fn question(&self, set: SubtractionSet, measure: Measure) -> Question {
        let seed = self.facts.members.seed(self.index).map(Convention::Seed);
        let convention = seed.unwrap_or_else(|| self.facts.plan.sweep.convention.clone());
        Question::new(set).with_measure(measure).with_convention(convention)
    }

    fn proved(&self, measure: Measure) -> Result<Periodicity, Fault> {
        self.facts.proved(measure, self.index).ok_or(Fault::Undecided)
    }

    /// The values up to the end of the first period.
    fn whole(&mut self, measure: Measure) -> Result<(Sequence, Periodicity), Fault> {
        let (cycle, question) = (self.proved(measure)?, self.question(self.set.clone(), measure));
        let (heaps, solver) = (0..=cycle.preperiod + cycle.period - 1, &mut self.facts.singles);
        Ok((solver.sequence_trusting(&question, heaps, Some(cycle).into(), &self.progress)?, cycle))
    }

    fn triple(&self) -> Result<[u64; 3], Fault> {
        self.set.moves().try_into().map_err(|_| Fault::Undefined("three moves are needed".into()))
    }

    fn column(&mut self, place: usize) -> Result<i128, Fault> {
        if let Some(&(_, value)) = self.columns.iter().find(|known| known.0 == place) {
            return Ok(value);
        }
        let value = self.facts.plan.names.columns[place].1.expression.evaluate(self)?;
        self.columns.push((place, value));
        Ok(value)
    }

    fn sequence_at(&mut self, heap: u128, moves: &[i128]) -> Result<Sequence, Fault> {
        let (measure, facts) = (self.facts.plan.sweep.measure, &*self.facts);
        let (set, known) = if moves.is_empty() {
            let solved = facts.solved[measure as usize];
            (self.set.clone(), solved.then(|| facts.proved(measure, self.index)).flatten())
        } else {
            let narrowed = moves.iter().map(|&s| u64::try_from(s).ok()).collect::<Option<Vec<_>>>();
            let set = narrowed.and_then(|moves| SubtractionSet::new(moves).ok());
            (set.ok_or_else(|| Fault::Undefined(format!("{moves:?} are not moves")))?, None)
        };
        let question = self.question(set, measure);
        let wide = match heap {
            ..WHOLE_SEQUENCE_HEAPS => 0..=2 * heap + 256,
            _ => heap..=heap + 4096,
        };
        let mut solve = |heaps| {
            self.facts.singles.sequence_trusting(&question, heaps, known.into(), &self.progress)
        };
        Ok(match solve(wide) {
            Err(SolveError::BeyondLimit { .. }) => solve(heap..=heap),
            sequence => sequence,
        }?)
    }
}

impl Scope for Row<'_, '_> {
    type Error = Fault;

    fn variable(&mut self, index: usize) -> Result<i128, Fault> {
        let (plan, moves) = (self.facts.plan, self.set.moves());
        let value: u128 = match plan.names.quantities[index] {
            Quantity::Parameter(place) => {
                return Ok(self.facts.members.parameters(self.index)[place]);
            }
            Quantity::Column(place) => return self.column(place),
            Quantity::Move(place) => match moves.get(place) {
                Some(&s) => s.into(),
                None => return Err(Fault::Undefined(format!("there is no move s{}", place + 1))),
            },
            Quantity::Size => moves.len() as u128,
            Quantity::Largest => self.set.largest().into(),
            Quantity::Symmetric => is_symmetric(moves).into(),
            Quantity::Period(measure) => self.proved(measure)?.period,
            Quantity::Preperiod(measure) => self.proved(measure)?.preperiod,
            Quantity::Ward => ward(self.triple()?, self.proved(Measure::Nim)?.period).into(),
            Quantity::Flammenkamp => {
                flammenkamp(self.triple()?, self.proved(Measure::Outcome)?).into()
            }
            Quantity::MaxValue => {
                let (sequence, cycle) = self.whole(Measure::Nim)?;
                sequence.largest_value(0..=cycle.preperiod + cycle.period - 1).into()
            }
            Quantity::LosingPerPeriod => {
                let (sequence, cycle) = self.whole(plan.sweep.measure)?;
                sequence.count_losing(cycle.preperiod..=cycle.preperiod + cycle.period - 1)
            }
            Quantity::Bipartite => (self.proved(Measure::Nim)?.period == 2).into(),
            Quantity::Expandable => {
                let expansion = self.facts.singles.expansion(&self.set, &self.progress)?;
                expansion.ok_or(Fault::Undecided)?.is_expandable().into()
            }
        };
        Ok(value.try_into().map_err(|_| ArithmeticError::Overflow)?)
    }

    /// `g(heap)` or `g(heap; moves)`.
    fn call(&mut self, _function: usize, heap: i128, moves: &[i128]) -> Result<i128, Fault> {
        let heap = u128::try_from(heap)
            .map_err(|_| Fault::Undefined(format!("there is no heap {heap}")))?;
        let cached =
            self.sequences.iter().find(|(key, values)| key == moves && values.covers(heap));
        if let Some((_, sequence)) = cached {
            return Ok(sequence.value(heap).into());
        }
        let sequence = self.sequence_at(heap, moves)?;
        let value = sequence.value(heap);
        self.sequences.truncate(CACHED_SEQUENCES - 1);
        self.sequences.insert(0, (moves.into(), sequence));
        Ok(value.into())
    }
}
