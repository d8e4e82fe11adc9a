//! The work of one thread. It lists the sets at some places, filters and solves them, tests the
//! checks, and adds their totals and rows to a piece.

use std::ops::Range;
use std::time::{Duration, Instant};

use sprague_core::{Answer, Progress};
use sprague_text::Ratio;

use super::facts::Facts;
use super::names::Formula;
use super::piece::{Piece, UndecidedStretch};
use super::rows::RowWriter;
use super::tally::witness;
use super::{Plan, SweepError, Witness};
use crate::Settings;
use crate::finite::Scratch;
use crate::saved::knowledge::Effort;
use crate::schedule::tuning::batch_length;

/// Batches grow or shrink to take about this long. No result depends on where they end.
const BATCH_TIME: Duration = Duration::from_millis(200);
/// A piece is handed on after this long, which bounds the work that a crash loses.
const PIECE_TIME: Duration = Duration::from_secs(2);
const PIECE_BYTES: usize = 1 << 21;

/// What a sweep wants of each set, besides the summary.
#[derive(Clone, Copy)]
pub(super) enum Output<'a> {
    Nothing,
    Rows,
    /// Rows as numbers.
    Typed,
    Calls(&'a (dyn Fn(&[u64], Answer) + Sync)),
}

impl Output<'_> {
    /// Whether the pieces carry something for each set, and so must arrive in order.
    pub(super) fn is_ordered(self) -> bool {
        matches!(self, Self::Rows | Self::Typed)
    }
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    limit: Option<u128>,
    /// What has been tried on a set that this worker leaves undecided.
    effort: Effort,
    output: Output<'a>,
    pub(super) facts: Facts<'a>,
    writer: RowWriter<'a>,
    /// How many places the next batch takes.
    batch: u64,
    /// How long the last batch took for each place, in seconds.
    pace: f64,
    /// Rows for which some expression is undecided.
    doubtful: Vec<usize>,
    passes: Vec<bool>,
    chosen: Vec<usize>,
    /// For each check, the rows in which it is false.
    failures: Vec<Vec<usize>>,
    /// For each check with a hypothesis, whether each row meets it.
    meets: Vec<Vec<bool>>,
    ranks: Vec<Option<Ratio>>,
    axes: Vec<Vec<Option<Ratio>>>,
    /// The values of each histogram's expression, then of each column's.
    values: Vec<Vec<Option<i128>>>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(plan: &'a Plan, settings: Settings, output: Output<'a>) -> Self {
        let columns = if output.is_ordered() { plan.sweep.columns.len() } else { 0 };
        Self {
            plan,
            limit: settings.limit,
            effort: Effort::of(settings.limit),
            output,
            facts: Facts::new(plan, settings),
            writer: RowWriter::new(plan),
            batch: 1,
            pace: f64::INFINITY,
            doubtful: Vec::new(),
            passes: Vec::new(),
            chosen: Vec::new(),
            failures: vec![Vec::new(); plan.checks.len()],
            meets: vec![Vec::new(); plan.checks.len()],
            ranks: Vec::new(),
            axes: vec![Vec::new(); plan.sweep.axes.len()],
            values: vec![Vec::new(); plan.histograms.len() + columns],
        }
    }

    /// How many places this thread should take next: as many as it solves in about a second.
    pub(super) fn places_wanted(&self) -> u64 {
        let batches = (1.0 / (self.pace * self.batch as f64)) as u64;
        // Rows must wait in memory until all earlier rows are written, so take few places if every
        // set has a row.
        let most = if self.output.is_ordered() && self.plan.keep.is_empty() { 1 } else { 64 };
        self.batch * batches.clamp(1, most)
    }

    /// Starts again with a small batch, since the next sets may take far longer than the last.
    pub(super) fn forget_pace(&mut self) {
        (self.batch, self.pace) = (1, f64::INFINITY);
    }

    /// Extends `piece` towards `end`, until it is time to hand it on. After an error the piece
    /// holds the batches before the one that failed.
    pub(super) fn extend(
        &mut self,
        piece: &mut Piece,
        end: u64,
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        let started = Instant::now();
        while piece.sets.end < end && started.elapsed() < PIECE_TIME && piece.bytes() < PIECE_BYTES
        {
            piece.sets.end = self.solve_some(piece.sets.end..end, piece, progress)?;
        }
        Ok(())
    }

    /// Searches the `wanted` undecided sets of `old` again, until it is time to hand the piece on.
    pub(super) fn retry(
        &mut self,
        old: Piece,
        wanted: &dyn Fn(&UndecidedStretch) -> bool,
        progress: &dyn Progress,
    ) -> Result<Piece, SweepError> {
        let started = Instant::now();
        let mut piece = Piece { sets: old.sets, tally: old.tally, ..Piece::default() };
        let mut copied = 0;
        for stretch in old.undecided {
            let is_wanted = wanted(&stretch);
            let UndecidedStretch { mut sets, rows, effort } = stretch;
            self.effort = effort.joined(Effort::of(self.limit));
            piece.rows.extend(&old.rows[copied..rows.start]);
            copied = rows.end;
            let first = sets.start;
            while is_wanted && !sets.is_empty() && started.elapsed() < PIECE_TIME {
                sets.start = self.solve_some(sets.clone(), &mut piece, progress)?;
            }
            if !sets.is_empty() {
                let lines = old.rows[rows].split_inclusive(|&byte| byte == b'\n');
                let start = piece.rows.len();
                piece.rows.extend(lines.skip((sets.start - first) as usize).flatten());
                let rows = start..piece.rows.len();
                piece.undecided.push(UndecidedStretch { sets, rows, effort });
            }
        }
        piece.rows.extend(&old.rows[copied..]);
        self.effort = Effort::of(self.limit);
        Ok(piece)
    }

    /// Adds one batch from the start of `places` to `piece`, and returns where it ends.
    fn solve_some(
        &mut self,
        places: Range<u64>,
        piece: &mut Piece,
        progress: &dyn Progress,
    ) -> Result<u64, SweepError> {
        let (started, count) = (Instant::now(), self.batch.min(places.end - places.start));
        let places = places.start..places.start + count;
        let full_batch = match self.examine(places.clone(), piece, progress) {
            // Which error a batch meets first depends on where the batch ends. So look for the
            // first set that fails, which does not.
            Err(error @ SweepError::AtSet { .. }) => {
                let mut single =
                    |place| self.examine(place..place + 1, &mut Piece::default(), progress);
                return Err(places
                    .into_iter()
                    .find_map(|place| single(place).err())
                    .unwrap_or(error));
            }
            result => result?,
        };
        self.pace = started.elapsed().as_secs_f64() / count as f64;
        let affordable = (BATCH_TIME.as_secs_f64() / self.pace) as u64;
        self.batch = affordable.min(4 * self.batch).clamp(1, full_batch);
        // The batch is already in the piece. So ignore a cancellation here, and let the next batch
        // notice it.
        let _ = progress.advance(count);
        Ok(places.end)
    }

    /// Returns how many such sets make a full batch.
    fn examine(
        &mut self,
        places: Range<u64>,
        piece: &mut Piece,
        progress: &dyn Progress,
    ) -> Result<u64, SweepError> {
        let plan = self.plan;
        progress.advance(0)?;
        self.facts.load(places)?;
        let members = &self.facts.members;
        let (skipped, generated) = (members.skipped, members.len());
        let like = |row| batch_length(members.batch.size(row), members.batch.largest(row));
        let full_batch = generated.checked_sub(1).map_or(1 << 10, like);
        self.doubtful.clear();
        for (place, filter) in plan.filters.iter().enumerate() {
            if place == plan.early_filters {
                self.facts.solve(plan.sweep.measure, progress)?;
            }
            self.filter(filter, progress)?;
        }
        self.facts.solve(plan.sweep.measure, progress)?;
        self.give_up_doubtful();
        self.evaluate(progress)?;
        self.give_up_doubtful();
        let counterexamples = self.counterexamples(progress)?;
        piece.tally.skipped += skipped;
        piece.tally.filtered += (generated - self.facts.members.len()) as u64;
        self.count(counterexamples, piece)?;
        self.write(piece);
        Ok(full_batch)
    }

    fn give_up_doubtful(&mut self) {
        self.doubtful.drain(..).for_each(|row| self.facts.give_up(row));
    }

    /// Clears `passes` where the condition is false. A set for which it is undecided passes.
    fn apply(&mut self, condition: &Formula, progress: &dyn Progress) -> Result<(), SweepError> {
        let passes = std::cell::Cell::from_mut(&mut self.passes[..]).as_slice_of_cells();
        self.facts.evaluate(
            condition,
            |_, row| passes[row].get(),
            progress,
            |row, value| match value {
                Some(value) => passes[row].set(passes[row].get() & (value != 0)),
                None => self.doubtful.push(row),
            },
        )
    }

    fn pass_all(&mut self) {
        self.passes.clear();
        self.passes.resize(self.facts.members.len(), true);
    }

    fn filter(&mut self, filter: &Formula, progress: &dyn Progress) -> Result<(), SweepError> {
        self.pass_all();
        self.apply(filter, progress)?;
        self.chosen.resize(self.passes.len(), 0);
        let mut kept = 0;
        for (row, &passes) in self.passes.iter().enumerate() {
            self.chosen[kept] = row;
            kept += usize::from(passes);
        }
        let chosen = &self.chosen[..kept];
        if kept < self.passes.len() {
            self.facts.select(chosen);
            self.doubtful =
                self.doubtful.iter().filter_map(|row| chosen.binary_search(row).ok()).collect();
        }
        Ok(())
    }

    fn evaluate(&mut self, progress: &dyn Progress) -> Result<(), SweepError> {
        let plan = self.plan;
        let decided = |facts: &Facts, row| facts.answers().get(row).proved().is_some();
        for (check, failures) in plan.checks.iter().zip(&mut self.failures) {
            failures.clear();
            self.facts.evaluate(check, decided, progress, |row, value| match value {
                Some(0) => failures.push(row),
                Some(_) => {}
                None => self.doubtful.push(row),
            })?;
        }
        for (hypothesis, meets) in plan.hypotheses.iter().zip(&mut self.meets) {
            let Some(hypothesis) = hypothesis else { continue };
            meets.resize(self.facts.members.len(), false);
            self.facts.evaluate(hypothesis, decided, progress, |row, value| {
                meets[row] = value == Some(1);
            })?;
        }
        if let Some(rank) = &plan.rank {
            self.facts.evaluate_ratios(rank, decided, progress, &mut self.ranks)?;
            self.doubtful.extend((0..self.ranks.len()).filter(|&row| self.ranks[row].is_none()));
        }
        if !matches!(self.output, Output::Nothing) {
            self.pass_all();
            plan.keep.iter().try_for_each(|condition| self.apply(condition, progress))?;
        }
        let [columns, axes] = plan.columns_and_axes();
        if matches!(self.output, Output::Typed) {
            for ((_, axis), values) in axes.iter().zip(&mut self.axes) {
                self.facts.evaluate_ratios(axis, |_, row| self.passes[row], progress, values)?;
                let is_doubtful = |&row: &usize| self.passes[row] && values[row].is_none();
                self.doubtful.extend((0..values.len()).filter(is_doubtful));
            }
        }
        let formulas = plan.histograms.iter().chain(columns.iter().map(|column| &column.1));
        for (place, (formula, values)) in formulas.zip(&mut self.values).enumerate() {
            values.resize(self.facts.members.len(), None);
            let is_histogram = place < plan.histograms.len();
            let wanted = |facts: &Facts, row| {
                if is_histogram { decided(facts, row) } else { self.passes[row] }
            };
            self.facts.evaluate(formula, wanted, progress, |row, value| {
                values[row] = value;
                self.doubtful.extend(value.is_none().then_some(row));
            })?;
        }
        Ok(())
    }

    /// For each check, the first decided set of the batch that fails it.
    fn counterexamples(
        &mut self,
        progress: &dyn Progress,
    ) -> Result<Vec<Option<Witness>>, SweepError> {
        let facts = &mut self.facts;
        let first = |(check, failures): (&Formula, &Vec<usize>)| {
            let decided =
                |&row: &usize| Some((row, witness(&facts.members, facts.answers(), row)?));
            let Some((row, first)) = failures.iter().find_map(decided) else { return Ok(None) };
            Ok(Some(Witness { at: facts.failing_values(check, row, progress)?, ..first }))
        };
        self.plan.checks.iter().zip(&self.failures).map(first).collect()
    }

    fn count(
        &self,
        counterexamples: Vec<Option<Witness>>,
        piece: &mut Piece,
    ) -> Result<(), SweepError> {
        let (members, answers, tally) =
            (&self.facts.members, self.facts.answers(), &mut piece.tally);
        let decided = |row: &usize| answers.get(*row).proved().is_some();
        tally.add(
            members,
            answers,
            (self.plan.sweep.top, self.plan.rank.as_ref().map(|_| &self.ranks[..])),
        )?;
        for (check, first) in counterexamples.into_iter().enumerate() {
            let failed = self.failures[check].iter().copied().filter(decided);
            tally.add_failures(check, failed.count() as u64, first);
            if self.plan.hypotheses[check].is_some() {
                let rows = (0..members.len()).filter(decided);
                let met = rows.clone().filter(|&row| self.meets[check][row]).count();
                tally.add_hypothesis(check, [rows.count() as u64, met as u64]);
            }
        }
        for (histogram, values) in self.values[..self.plan.histograms.len()].iter().enumerate() {
            let mut values = (0..members.len()).filter(decided).filter_map(|row| values[row]);
            values.try_for_each(|value| tally.add_value(histogram, value, 1))?;
        }
        Ok(())
    }

    fn write(&mut self, piece: &mut Piece) {
        let (members, answers) = (&self.facts.members, self.facts.answers());
        if matches!(self.output, Output::Nothing) && answers.are_all_narrow() {
            return;
        }
        let (columns, scratch) =
            (&self.values[self.plan.histograms.len()..], &mut Scratch::default());
        for (row, &index) in members.indices.iter().enumerate() {
            let (answer, start) = (answers.get(row), piece.rows.len());
            match self.output {
                Output::Rows if self.passes[row] => {
                    let values = columns.iter().map(|values| values[row]);
                    self.writer.write((members, row), answer, values, &mut piece.rows);
                }
                Output::Typed if self.passes[row] => {
                    let values = columns.iter().map(|values| values[row]);
                    piece.typed.push((members, row), answer, values, scratch);
                    piece.typed.axes.extend(self.axes.iter().map(|values| values[row]));
                }
                Output::Calls(call) if self.passes[row] => {
                    call(members.batch.moves(row, scratch), answer);
                }
                _ => {}
            }
            if answer.proved().is_none() {
                piece.add_undecided(index, start, self.effort);
            }
        }
    }
}
