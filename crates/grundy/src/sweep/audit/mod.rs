//! Whether the files of a finished sweep agree with each other and with its question.
//!
//! No period is searched for here. The crate `prover` rechecks the periods with the plain solver.

mod figures;
mod saved_rows;

use std::path::Path;
use std::{fs, io};

use serde::Serialize;
use sprague_core::{Answer, Periodicity, Progress};
use sprague_runs::{Folder, FolderError, Shard};

use super::collect::{Collector, RowsOut};
use super::comparison::Comparison;
use super::facts::Facts;
use super::piece::Piece;
use super::saved::Saved;
use super::worker::{Output, Worker};
use super::{AnySweep, CodeSweep, FinishedSweep, Plan, SavedSweep, Summary, SweepError, Witness};
use crate::Settings;
use saved_rows::{PlainLines, SavedRow};

/// What came of comparing the files of a sweep, in sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Audit {
    /// What was found to hold.
    pub confirmed: Vec<String>,
    /// What contradicts the summary, or is missing.
    pub discrepancies: Vec<String>,
    /// What is taken on trust.
    pub not_checked: Vec<String>,
}

impl Audit {
    /// Audits the finished sweep of `codes` in `folder`.
    pub fn of_codes(
        folder: &Path,
        codes: &CodeSweep,
        progress: &dyn Progress,
    ) -> Result<Self, SweepError> {
        let mut audit = Self::default();
        audit.not_checked.extend(other_shards(Some(codes.shard).filter(|shard| shard.count() > 1)));
        let summary = fs::read(folder.join(SavedSweep::SUMMARY)).map_err(|_| {
            FolderError::refused(folder, "has no summary.json, so the sweep is unfinished")
        })?;
        let summary: serde_json::Value = serde_json::from_slice(&summary).unwrap_or_default();
        let top = summary["top_periods"].as_array().map_or(0, Vec::len);
        let codes = codes.clone().with_top(top);
        let rows = match codes.published(folder) {
            Err(SweepError::Invalid(cause)) => {
                audit.discrepancies.push(cause);
                return Ok(audit);
            }
            rows => rows?,
        };
        audit.confirmed.push("there is a row for every code of the pattern".into());
        let recomputed = serde_json::to_value(&rows).map_err(io::Error::from)?;
        // The first release did not name the shard.
        let fields = recomputed.as_object().into_iter().flatten();
        let differing = fields.filter(|(name, value)| *name != "shard" && summary[name] != **value);
        match differing.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => {
                audit.confirmed.push("the summary follows from the rows".into());
            }
            names => audit
                .discrepancies
                .push(format!("the summary differs from that of the rows in {names}")),
        }
        if Folder::has_journal(folder) {
            let mut rows = Comparison::open(&folder.join(SavedSweep::ROWS))?;
            codes.results(&Folder::inspect(folder)?, Some(RowsOut::Stream(&mut rows)), progress)?;
            match rows.first_difference()? {
                Some(line) => audit
                    .discrepancies
                    .push(format!("line {line} of rows.csv is not what follows from the journal")),
                None => audit.confirmed.push("the rows follow from the journal".into()),
            }
        }
        Ok(audit)
    }

    /// Audits a summary on its own, which can only be checked against itself.
    pub fn of_summary(summary: &Summary) -> Self {
        let trusted = "the counts, the conjectures and whether the space is covered: there is no \
                       run folder with a manifest";
        let not_checked = [trusted.into()].into_iter().chain(other_shards(summary.shard)).collect();
        Self { discrepancies: summary.contradictions(), not_checked, confirmed: Vec::new() }
    }

    /// Audits `run`, which was opened from the folder `path`.
    pub fn of(
        path: &Path,
        run: &FinishedSweep,
        progress: &dyn Progress,
    ) -> Result<Self, SweepError> {
        let mut audit = Self { discrepancies: run.summary.contradictions(), ..Self::default() };
        if !path.join(Folder::FILES[0]).is_file() {
            return Ok(Self::of_summary(&run.summary));
        }
        let AnySweep::Sets(plan) = AnySweep::of_folder(path)? else {
            return super::error::invalid("the summary is of sets, but the manifest is of codes");
        };
        let counted = run.summary.places();
        if counted != plan.length().into() {
            audit.discrepancies.push(format!(
                "the summary counts {counted} sets, but the space has {}",
                plan.length()
            ));
        }
        audit.not_checked.extend(other_shards(run.summary.shard));
        let journal = Folder::has_journal(path).then(|| Folder::inspect(path)).transpose()?;
        let missing = journal.as_ref().map(|journal| plan.places_left(journal));
        let has_every_row = plan.keep.is_empty() && plan.early_filters == plan.filters.len();
        let every_row = run.rows.as_deref().filter(|_| has_every_row);
        if let Some(journal) = journal.filter(|_| missing == Some(0)) {
            audit.compare("the journal", &plan, run, |collector| {
                plan.sum_up(&journal, collector, progress)
            })?;
        } else if every_row.is_none() {
            match missing {
                Some(sets) => audit.discrepancies.push(format!("the journal lacks {sets} sets of the space")),
                None => audit.not_checked.push("the counts, and whether the space is covered: there is no journal, nor a row for every set".into()),
            }
        }
        if let Some(rows) = every_row {
            audit.compare("the rows", &plan, run, |collector| {
                replay(&plan, rows, collector, progress)
            })?;
        } else {
            audit.retest(&plan, run, progress)?;
        }
        Ok(audit)
    }

    /// Compares the files of `run` with the summary and the rows that `source` gives.
    fn compare(
        &mut self,
        source: &str,
        plan: &Plan,
        run: &FinishedSweep,
        sum_up: impl FnOnce(Collector) -> Result<Summary, SweepError>,
    ) -> Result<(), SweepError> {
        let mut rows = match run.rows.as_deref().map(PlainLines::open).transpose() {
            Ok(rows) => rows.map(Comparison::with),
            Err(cause) => {
                self.discrepancies.push(cause.to_string());
                return Ok(());
            }
        };
        let summary = match sum_up(Collector::new(
            plan,
            rows.as_mut().map(|rows| RowsOut::Stream(rows)),
            None,
        )?) {
            Err(SweepError::Invalid(cause)) => {
                self.discrepancies.push(cause);
                return Ok(());
            }
            summary => summary?,
        };
        let before = self.discrepancies.len();
        let fields = figures::differences(&run.summary, summary);
        if !fields.is_empty() {
            self.discrepancies.push(format!(
                "the summary differs from that of {source} in {}",
                fields.join(", ")
            ));
        }
        if let Some(line) = rows.map(Comparison::first_difference).transpose()?.flatten() {
            self.discrepancies.push(format!(
                "line {line} of rows.csv is not what follows from the question and {source}"
            ));
        }
        if self.discrepancies.len() == before {
            self.confirmed.push(format!(
                "the whole summary follows from {source}, with every set of the space"
            ));
        }
        Ok(())
    }

    /// Tests the conjectures again on the witnesses, and on the rows that the sweep kept.
    fn retest(
        &mut self,
        plan: &Plan,
        run: &FinishedSweep,
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        if plan.checks.is_empty() {
            return Ok(());
        } else if plan.has_all_seeds() {
            self.not_checked
                .push("the conjectures, which over all seeds need a row for every set".into());
            return Ok(());
        }
        let (mut facts, before) = (Facts::new(plan, Settings::default()), self.discrepancies.len());
        let mut fails = |row: &SavedRow, check: usize| {
            let mut value = None;
            facts.assume(row.set.moves(), &row.parameters, row.answer);
            facts.evaluate(&plan.checks[check], |_, _| true, progress, |_, found| value = found)?;
            Ok::<_, SweepError>(value == Some(0))
        };
        let as_row = |witness: &Witness| SavedRow {
            set: witness.set.clone(),
            parameters: witness.parameters.clone(),
            answer: Answer::Proved(Periodicity {
                preperiod: witness.preperiod,
                period: witness.period,
            }),
        };
        let is_sound = |row: &SavedRow| row.parameters.len() == plan.space.parameter_names().len();
        for (check, result) in run.summary.checks.iter().enumerate().take(plan.checks.len()) {
            let name = &result.name;
            if let Some(claimed) = result.counterexample.as_ref().map(as_row).filter(is_sound)
                && !fails(&claimed, check)?
            {
                self.discrepancies.push(format!("{} is no counterexample to {name}", claimed.set));
            }
            let witnesses =
                run.summary.witnesses().into_iter().map(as_row).filter(is_sound).map(Ok);
            let rows = run.rows.as_deref().map(|rows| saved_rows::read(plan, rows)).transpose()?;
            for source in [
                Box::new(witnesses) as Box<dyn Iterator<Item = _>>,
                Box::new(rows.into_iter().flatten()),
            ] {
                let mut failed = 0;
                for row in source {
                    let row: SavedRow = row?;
                    failed += u64::from(row.answer.proved().is_some() && fails(&row, check)?);
                }
                if failed > result.failed {
                    self.discrepancies.push(format!("{name} fails for {failed} sets that the sweep names, but its summary counts {}", result.failed));
                }
            }
        }
        if run.summary.checks.len() != plan.checks.len() {
            self.discrepancies.push("the summary has other checks than the question".into());
        } else if self.discrepancies.len() == before {
            self.confirmed
                .push("the conjectures, tested again on the witnesses and any rows".into());
        }
        Ok(())
    }
}

fn other_shards(shard: Option<Shard>) -> Option<String> {
    shard.map(|shard| format!("the other shards: this is only {shard}"))
}

/// Goes through the sweep again, with the answers in `rows` in place of the engines.
fn replay(
    plan: &Plan,
    rows: &Path,
    mut collector: Collector,
    progress: &dyn Progress,
) -> Result<Summary, SweepError> {
    let mut rows = saved_rows::read(plan, rows)?;
    let mut worker = Worker::new(plan, Settings::default(), Output::Rows);
    let ends_early = || SweepError::Invalid("rows.csv ends before the space does".into());
    worker.facts.recorded = Some(Box::new(move || Ok(rows.next().ok_or_else(ends_early)??.answer)));
    progress.start(Some(plan.length().into()), "rows");
    for mut places in plan.shard.ranges(plan.space.length(), plan.chunk()) {
        while !places.is_empty() {
            let mut piece = Piece::starting_at(places.start);
            worker.extend(&mut piece, places.end, progress)?;
            places.start = piece.sets.end;
            collector.add(piece)?.map_or(Ok(()), sprague_text::ReservedWrite::write)?;
        }
    }
    collector.finish()
}
