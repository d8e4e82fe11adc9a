//! Sweeps, of sets or of codes, that keep their work in a run folder.
//!
//! The journal holds the work. `summary.json` and `rows.csv` are *published* from it, and are never
//! replaced by files that know less. Once the journal has been deleted they are the whole sweep.

mod absorb;
mod codes;
mod finished;
mod sets;
mod shards;
mod summation;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use sprague_core::Progress;
use sprague_runs::{Folder, FolderError, Manifest, Shard};
use sprague_text::{OutputFile, write_file};

use super::collect::RowsOut;
use super::comparison::Comparison;
use super::{AnySweep, Found, SweepError};
use crate::Settings;
use crate::saved::knowledge::rising_limits;
pub(super) use codes::{Attempt, load_attempts};
pub use finished::FinishedSweep;
pub use shards::merge;

/// What a kind of sweep must do so that it can be saved, resumed, split and merged.
pub(super) trait Saved {
    fn manifest(&self, shard: Shard) -> Result<Manifest, FolderError>;

    /// How many consecutive games a shard takes at a time.
    fn chunk(&self) -> u64;

    /// What `folder`, which may hold any shard, has done and has left under these settings.
    fn standing(&self, folder: &Folder, settings: Settings) -> Result<Standing, SweepError>;

    /// Solves the games that the journal lacks, and those undecided ones that may now be decided.
    /// Returns the [results](Self::results).
    fn complete(
        &self,
        folder: &Folder,
        settings: Settings,
        rows: Option<RowsOut>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError>;

    /// Adds to `whole` what the finished shards in `parts` know and it does not.
    fn absorb(
        &self,
        whole: &Folder,
        parts: &[&Path],
        progress: &dyn Progress,
    ) -> Result<(), SweepError>;

    /// The results in a journal that lacks no game.
    fn results(
        &self,
        folder: &Folder,
        rows: Option<RowsOut>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError>;

    /// The results in the published files, or why they are not those of this sweep.
    fn published(&self, folder: &Path) -> Result<Found, SweepError>;
}

/// How far a sweep has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// How many games have an answer, even if that answer is `undecided`.
    pub done: u64,
    /// How many have none.
    pub missing: u64,
    /// How many are undecided.
    pub undecided: u64,
    /// How many of the undecided games would be searched further under these settings.
    pub due: u64,
}

impl Standing {
    fn has_work(self) -> bool {
        self.missing > 0 || self.due > 0
    }
}

/// A sweep with its folder.
#[derive(Debug)]
pub struct SavedSweep<'a> {
    sweep: &'a AnySweep,
    path: PathBuf,
    settings: Settings,
    state: State,
}

#[derive(Debug)]
enum State {
    /// The sweep is finished. Nothing is solved or written, so the folder may even be read-only.
    Finished(Found),
    Open(Box<Folder>),
}

impl AnySweep {
    /// Starts or resumes this sweep in `folder`. A folder of another sweep is refused untouched.
    pub fn open(
        &self,
        folder: &Path,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<SavedSweep<'_>, SweepError> {
        let state = match self.finished_in(folder, settings, progress)? {
            Some(found) => State::Finished(found),
            None => State::Open(self.hold(folder)?.into()),
        };
        Ok(SavedSweep { sweep: self, path: folder.into(), settings, state })
    }

    /// Starts the folder if it is new, and keeps other processes out for as long as the result lives.
    pub fn hold(&self, folder: &Path) -> Result<Folder, SweepError> {
        Ok(Folder::open(folder, &self.manifest()?)?)
    }

    /// The question and the shard, as a folder holds them.
    pub fn manifest(&self) -> Result<Manifest, FolderError> {
        self.saved().manifest(self.shard())
    }

    /// The results in `folder`, if these settings leave nothing to solve there, and nothing to write.
    pub fn finished_in(
        &self,
        folder: &Path,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Option<Found>, SweepError> {
        Folder::check(folder, &self.manifest()?)?;
        let Ok(summary) = fs::read(folder.join(SavedSweep::SUMMARY)) else { return Ok(None) };
        if !Folder::has_journal(folder) {
            return self.without_journal(folder).map(Some);
        }
        let journal = match Folder::inspect(folder) {
            Err(FolderError::Refused { .. }) => return Ok(None),
            journal => journal?,
        };
        if self.saved().standing(&journal, settings)?.has_work() {
            return Ok(None);
        }
        let rows = self.has_rows().then(|| Comparison::open(&folder.join(SavedSweep::ROWS)));
        let Ok(mut rows) = rows.transpose() else { return Ok(None) };
        let out = rows.as_mut().map(|rows| RowsOut::Stream(rows));
        let found = self.saved().results(&journal, out, progress)?;
        let difference = rows.map(Comparison::first_difference).transpose()?.flatten();
        Ok((difference.is_none() && found.to_json()? == summary).then_some(found))
    }

    fn without_journal(&self, folder: &Path) -> Result<Found, SweepError> {
        self.saved().published(folder).map_err(|cause| {
            let remedy = "to solve everything again, delete its summary.json";
            let cause = format!("has no journal, and its results are damaged ({cause}); {remedy}");
            FolderError::refused(folder, cause).into()
        })
    }

    /// Writes the summary and the rows from the journal, so that they never depend on how it came
    /// about. With `due` settings, the work that they leave is done first.
    ///
    /// If the journal has lost a record, the earlier summary may count games as decided that the
    /// journal now has as undecided. Those are searched further until they are decided again.
    fn publish(
        &self,
        folder: &Folder,
        mut due: Option<Settings>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        let (saved, path, mut limits) = (self.saved(), folder.path(), rising_limits());
        let earlier = saved.published(path).ok();
        loop {
            let rows = self.has_rows().then(|| OutputFile::create(path.join(SavedSweep::ROWS)));
            let mut rows = rows.transpose()?;
            let out = rows.as_mut().map(RowsOut::File);
            let found = match due {
                Some(settings) => saved.complete(folder, settings, out, progress)?,
                None => saved.results(folder, out, progress)?,
            };
            if earlier.as_ref().is_none_or(|earlier| !found.knows_less_than(earlier)) {
                folder.sync()?;
                rows.map_or(Ok(()), OutputFile::finish)?;
                write_file(path.join(SavedSweep::SUMMARY), &found.to_json()?)?;
                return Ok(found);
            }
            let limit = limits.next().ok_or_else(|| {
                FolderError::refused(path, "has a summary that claims more than can be found again")
            })?;
            due = Some(due.unwrap_or_default().with_limit(limit));
        }
    }

    /// Writes the row of every game that `found`, the results in `folder`, leave undecided.
    pub fn list_undecided(
        &self,
        folder: &Path,
        found: &Found,
        out: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        match (self, found) {
            (Self::Sets(plan), Found::Sets(_, summary)) => {
                plan.list_undecided(folder, summary, out, progress)
            }
            (_, Found::Codes(codes)) => Ok(codes.write_undecided(out)?),
            (Self::Codes(_), Found::Sets(..)) => super::error::invalid("these are not its results"),
        }
    }
}

impl SavedSweep<'_> {
    /// The file of a finished sweep that holds its summary.
    pub const SUMMARY: &'static str = "summary.json";
    /// The file of a finished sweep that holds its rows, if the sweep keeps any.
    pub const ROWS: &'static str = "rows.csv";

    /// How far the sweep has come, unless it is finished.
    pub fn standing(&self) -> Result<Option<Standing>, SweepError> {
        let State::Open(folder) = &self.state else { return Ok(None) };
        self.sweep.saved().standing(folder, self.settings).map(Some)
    }

    /// Whether part of the journal was torn or damaged. Its work will be done again.
    pub fn found_damage(&self) -> bool {
        matches!(&self.state, State::Open(folder) if folder.damaged_bytes() > 0)
    }

    /// Whether the sweep is finished and its journal was deleted. A higher limit then changes
    /// nothing.
    pub fn is_final(&self) -> bool {
        matches!(self.state, State::Finished(_)) && !Folder::has_journal(&self.path)
    }

    /// Does the work that is missing, tries undecided games again if the limit is now higher, and
    /// writes the summary and the rows. Whatever stops it, finished work stays in the folder.
    pub fn complete(self, progress: &dyn Progress) -> Result<Found, SweepError> {
        let folder = match self.state {
            State::Finished(found) => return Ok(found),
            State::Open(folder) => folder,
        };
        let found = self.sweep.publish(&folder, Some(self.settings), progress);
        found.inspect_err(|_| drop(folder.sync()))
    }
}

fn unknown_record(folder: &Folder, error: &serde_json::Error) -> FolderError {
    FolderError::refused(folder.path(), format!("has a record of an unknown form: {error}"))
}
