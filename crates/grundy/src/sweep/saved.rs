//! Sweeps that keep their work in a folder: resuming, trying again, and merging shards.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use sprague_core::Progress;
use sprague_runs::{Entry, Folder, Manifest, RunError, Shard};
use sprague_text::{OutputFile, write_file};

use super::piece::{Piece, UndecidedStretch};
use super::released::{as_released, with_floor_division};
use super::run::Collector;
use super::schedule::{self, Halt, lock};
use super::shards::{self, Sharded};
use super::worker::{Output, Worker};
use super::{Plan, Summary, Sweep, SweepError};
use crate::Settings;
use crate::finite::reaches_further;

/// A sweep and the folder that it holds locked.
#[derive(Debug)]
pub struct SavedRun<'a> {
    plan: &'a Plan,
    folder: Folder,
}

impl Plan {
    /// Starts or resumes this sweep in `folder`. A folder of another sweep is refused untouched.
    pub fn open(&self, folder: &Path) -> Result<SavedRun<'_>, SweepError> {
        Ok(SavedRun { plan: self, folder: Folder::open(folder, &self.manifest(self.shard)?)? })
    }

    /// The question, as the folder of the whole sweep holds it.
    pub fn whole_manifest(&self) -> Result<Manifest, RunError> {
        self.manifest(Shard::WHOLE)
    }

    /// The sweep that `folder` holds, with its shard.
    pub fn of_folder(folder: &Path) -> Result<Self, SweepError> {
        let manifest = Manifest::read(folder)?;
        let current = |text: &str| {
            if manifest.has_exact_division() { text.into() } else { with_floor_division(text) }
        };
        let sweep: Sweep = serde_json::from_str(&current(manifest.question_json()))
            .map_err(|_| RunError::refused(folder, "holds no sweep"))?;
        let labels = manifest.labels().iter().map(|label| current(label)).collect();
        Ok(Self { labels, shard: manifest.shard(), ..sweep.plan()? })
    }

    /// Which of `count` shards, kept inside `folder` as a Slurm run keeps them, have work left
    /// under these settings. This changes nothing.
    pub fn unfinished_shards(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError> {
        shards::unfinished(self, folder, count, settings)
    }

    /// Writes the row of every set that the run in `folder` has left undecided.
    pub fn list_undecided(
        &self,
        folder: &Path,
        out: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        Folder::check(folder, &self.manifest(self.shard)?)?;
        self.sum_up(&Folder::inspect(folder)?, Collector::new(self, None)?.listing(out)?, progress)
            .map(drop)
    }

    /// The summary of all that the journal holds.
    pub(super) fn sum_up(
        &self,
        folder: &Folder,
        mut collector: Collector,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        progress.start(Some(self.length().into()), "saved sets");
        for entry in folder.finished().entries() {
            collector.add(load(folder, entry)?)?;
            progress.advance(length(&entry.items()))?;
        }
        collector.finish()
    }

    pub(super) fn places_left(&self, folder: &Folder) -> u64 {
        let done = folder.finished().entries().map(|entry| length(&entry.items())).sum();
        folder.manifest().shard().share(self.space.length(), self.chunk()).saturating_sub(done)
    }
}

impl Sharded for Plan {
    fn manifest(&self, shard: Shard) -> Result<Manifest, RunError> {
        let manifest = Manifest::new(&self.sweep, shard)?.with_labels(self.labels.clone());
        if !self.has_division() {
            return Ok(manifest);
        }
        // In a sweep's JSON only an expression can hold a slash.
        let released = as_released(manifest.question_json());
        manifest.with_exact_division(released)
    }

    fn is_finished(&self, folder: &Folder) -> Result<bool, SweepError> {
        Ok(self.places_left(folder) == 0)
    }

    fn has_retries(&self, folder: &Folder, settings: Settings) -> Result<bool, SweepError> {
        Ok(!retries(folder, settings)?.0.is_empty())
    }
}

impl SavedRun<'_> {
    /// The file of a finished run that holds its [`Summary`].
    pub const SUMMARY: &'static str = "summary.json";
    /// The file of a finished run that holds its rows, if the sweep keeps any.
    pub const ROWS: &'static str = "rows.csv";

    /// How many places of the space are done already.
    pub fn places_done(&self) -> u64 {
        self.plan.length() - self.plan.places_left(&self.folder)
    }

    /// Whether part of the journal was torn or damaged. Its work will be done again.
    pub fn found_damage(&self) -> bool {
        self.folder.damaged_bytes() > 0
    }

    /// Does the work that is missing, tries undecided sets again if the limit is now higher, and
    /// writes the summary and the rows. Whatever stops it, finished work stays in the folder.
    pub fn complete(
        mut self,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let solved = self.retry(settings, progress).and_then(|()| self.solve(settings, progress));
        let synced = self.folder.sync();
        solved?;
        synced?;
        self.publish(progress)
    }

    fn worker(plan: &Plan, settings: Settings) -> Worker<'_> {
        Worker::new(plan, settings, if plan.sweep.rows { Output::Rows } else { Output::Nothing })
    }

    fn solve(&mut self, settings: Settings, progress: &dyn Progress) -> Result<(), SweepError> {
        let (plan, finished) = (self.plan, self.folder.finished().clone());
        let ranges = plan.shard.ranges(plan.space.length(), plan.chunk());
        let work =
            (ranges.flat_map(|range| finished.missing(range)), plan.places_left(&self.folder));
        let sink = &mut |piece| save(&mut self.folder, &piece);
        schedule::solve(work, || Self::worker(plan, settings), (sink, false), progress)
    }

    fn retry(&mut self, settings: Settings, progress: &dyn Progress) -> Result<(), SweepError> {
        let (entries, sets) = retries(&self.folder, settings)?;
        progress.start(Some(sets.into()), "undecided sets");
        let (entries, folder) = (Mutex::new(entries.iter()), Mutex::new(&mut self.folder));
        let (plan, halt) = (self.plan, Halt::new(progress));
        let retry = |worker: &mut Worker, entry: &Entry| {
            let mut piece = load(&lock(&folder), entry)?;
            while piece.holes.iter().any(|hole| is_due(hole, settings)) {
                piece = worker.retry(piece, &halt.watch(entry.items().start))?;
                save(&mut lock(&folder), &piece)?;
            }
            Ok(())
        };
        rayon::broadcast(|_| {
            let mut worker = Self::worker(plan, settings);
            for entry in std::iter::from_fn(|| lock(&entries).next()) {
                if let Err(error) = retry(&mut worker, entry) {
                    return halt.fail(entry.items().start, error);
                }
            }
        });
        halt.finish()
    }

    /// Writes the files for people from the journal, so that they never depend on how it came about.
    fn publish(&self, progress: &dyn Progress) -> Result<Summary, SweepError> {
        let path = self.folder.path();
        let mut rows =
            self.plan.sweep.rows.then(|| OutputFile::create(path.join(Self::ROWS))).transpose()?;
        let out = rows.as_mut().map(|file| file as &mut (dyn Write + Send));
        let summary = self.plan.sum_up(&self.folder, Collector::new(self.plan, out)?, progress)?;
        rows.map_or(Ok(()), OutputFile::finish)?;
        let json = serde_json::to_string(&summary).map_err(io::Error::from)? + "\n";
        write_file(path.join(Self::SUMMARY), json.as_bytes())?;
        Ok(summary)
    }
}

/// Joins the shards in `parts` into one run in `out`, with the files that an unsplit run has.
///
/// Parts that are missing, repeated, unfinished or of another sweep are refused by name.
pub fn merge(
    parts: &[PathBuf],
    out: &Path,
    progress: &dyn Progress,
) -> Result<(Plan, Summary), SweepError> {
    let plan = Plan::of_folder(shards::first(parts)?)?.with_shard(Shard::WHOLE);
    let run = SavedRun { plan: &plan, folder: shards::join(&plan, parts, out, progress)? };
    let summary = run.publish(progress)?;
    drop(run);
    Ok((plan, summary))
}

fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}

fn is_due(hole: &UndecidedStretch, settings: Settings) -> bool {
    reaches_further(settings.limit, hole.limit)
}

/// The entries with sets that are worth another try, and how many such sets there are.
fn retries(folder: &Folder, settings: Settings) -> Result<(Vec<Entry>, u64), SweepError> {
    let (mut entries, mut sets) = (Vec::new(), 0);
    for entry in folder.finished().entries() {
        let holes = load(folder, entry)?.holes.into_iter().filter(|hole| is_due(hole, settings));
        let due: u64 = holes.map(|hole| length(&hole.sets)).sum();
        entries.extend((due > 0).then(|| entry.clone()));
        sets += due;
    }
    Ok((entries, sets))
}

fn save(folder: &mut Folder, piece: &Piece) -> Result<(), SweepError> {
    let head = piece.head().map_err(io::Error::from)?;
    Ok(folder.append(piece.sets.clone(), &[&head, &piece.rows])?)
}

fn load(folder: &Folder, entry: &Entry) -> Result<Piece, SweepError> {
    let unknown = |error| {
        RunError::refused(folder.path(), format!("has a record of an unknown form: {error}"))
    };
    Ok(Piece::decode(folder.read(entry)?).map_err(unknown)?)
}
