//! The journal of a sweep of sets, which has a record for each piece of the space.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use sprague_core::Progress;
use sprague_runs::{Entry, Folder, FolderError, Manifest, Shard};

use super::summation::Summation;
use super::{FinishedSweep, Saved, SavedSweep, Standing, unknown_record};
use crate::Settings;
use crate::saved::knowledge::DefaultLimit;
use crate::saved::released::{as_released, with_floor_division};
use crate::sweep::collect::{Collector, RowsOut};
use crate::sweep::error::invalid;
use crate::sweep::piece::{Piece, UndecidedStretch};
use crate::sweep::schedule::{self, Delivery, Halt, lock};
use crate::sweep::worker::{Output, Worker};
use crate::sweep::{Found, Plan, Summary, Sweep, SweepError};

impl Saved for Plan {
    fn manifest(&self, shard: Shard) -> Result<Manifest, FolderError> {
        let manifest = Manifest::new(&self.sweep, shard)?.with_labels(self.labels.clone());
        if !self.has_division() {
            return Ok(manifest);
        }
        // In a sweep's JSON only an expression can hold a slash.
        let released = as_released(manifest.question_json());
        manifest.with_exact_division(released)
    }

    fn chunk(&self) -> u64 {
        self.chunk()
    }

    fn standing(&self, folder: &Folder, settings: Settings) -> Result<Standing, SweepError> {
        let missing = self.places_left(folder);
        let all = folder.manifest().shard().share(self.space.length(), self.chunk());
        let mut standing = Standing { done: all - missing, missing, ..Standing::default() };
        for stretch in undecided_stretches(folder)?.iter().flat_map(|(_, stretches)| stretches) {
            standing.undecided += length(&stretch.sets);
            standing.due += if is_due(stretch, settings) { length(&stretch.sets) } else { 0 };
        }
        Ok(standing)
    }

    fn complete(
        &self,
        folder: &Folder,
        settings: Settings,
        rows: Option<RowsOut>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        self.retry(folder, settings, &|_| true, progress)?;
        // Copying the rows out of the journal takes a large share of the time, and may have to be done
        // by one thread. So it goes on while the other threads solve.
        let summation = Mutex::new(Summation::new(self, folder, Collector::new(self, rows, None)?));
        let follow = || summation.try_lock().map_or(Ok(()), |mut summation| summation.follow());
        self.solve_missing(folder, settings, &follow, progress)?;
        let summation = summation.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(self.found(summation.finish(progress)?))
    }

    fn absorb(
        &self,
        whole: &Folder,
        parts: &[&Path],
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        super::absorb::absorb(self, whole, parts, progress)
    }

    fn results(
        &self,
        folder: &Folder,
        rows: Option<RowsOut>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        Ok(self.found(self.sum_up(folder, Collector::new(self, rows, None)?, progress)?))
    }

    fn published(&self, folder: &Path) -> Result<Found, SweepError> {
        let summary = FinishedSweep::open(folder)?.summary;
        let sound = summary.places() == self.length().into()
            && summary.checks.len() == self.checks.len()
            && summary.contradictions().is_empty();
        if sound {
            Ok(self.found(summary))
        } else {
            invalid("the counts in summary.json do not add up")
        }
    }
}

impl Plan {
    pub(in crate::sweep) fn of_manifest(
        manifest: &Manifest,
        folder: &Path,
    ) -> Result<Self, SweepError> {
        let current = |text: &str| {
            if manifest.has_exact_division() { text.into() } else { with_floor_division(text) }
        };
        let sweep: Sweep = serde_json::from_str(&current(manifest.question_json()))
            .map_err(|_| FolderError::refused(folder, "holds no sweep"))?;
        let labels = manifest.labels().iter().map(|label| current(label)).collect();
        Ok(Self { labels, shard: manifest.shard(), ..sweep.plan()? })
    }

    /// The summary of all that the journal holds.
    pub(in crate::sweep) fn sum_up(
        &self,
        folder: &Folder,
        collector: Collector,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        Summation::new(self, folder, collector).finish(progress)
    }

    pub(in crate::sweep) fn places_left(&self, folder: &Folder) -> u64 {
        let done = folder.finished().entries().map(|entry| length(&entry.items())).sum();
        folder.manifest().shard().share(self.space.length(), self.chunk()).saturating_sub(done)
    }

    /// Solves the sets that the journal lacks. A thread calls `after_saving` for each of its pieces.
    pub(super) fn solve_missing(
        &self,
        folder: &Folder,
        settings: Settings,
        after_saving: &(dyn Fn() -> Result<(), SweepError> + Sync),
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        let finished = folder.finished();
        let ranges = self.shard.ranges(self.space.length(), self.chunk());
        let ranges = ranges.flat_map(|range| finished.missing(range)).collect();
        let take = &|piece| save(folder, &piece).and_then(|()| after_saving());
        let delivery = Delivery::AtOnce { take, in_order: self.sweep.rows };
        schedule::solve(ranges, || self.saving_worker(settings), delivery, progress)
    }

    /// Searches the `chosen` undecided sets again, where the limit of `settings` gets further.
    pub(super) fn retry(
        &self,
        folder: &Folder,
        settings: Settings,
        chosen: &(dyn Fn(&UndecidedStretch) -> bool + Sync),
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        let wanted = |stretch: &UndecidedStretch| is_due(stretch, settings) && chosen(stretch);
        let mut due = undecided_stretches(folder)?;
        due.retain_mut(|(_, stretches)| {
            stretches.retain(wanted);
            !stretches.is_empty()
        });
        let stretches = due.iter().flat_map(|(_, stretches)| stretches);
        let sets: u64 = stretches.map(|stretch| length(&stretch.sets)).sum();
        progress.start(Some(sets.into()), "undecided sets");
        let (entries, halt) = (Mutex::new(due.iter()), Halt::new(progress));
        let retry = |worker: &mut Worker, entry: &Entry| {
            let mut piece = load(folder, entry)?;
            while piece.undecided.iter().any(wanted) {
                piece = worker.retry(piece, &wanted, &halt.watch(entry.items().start))?;
                save(folder, &piece)?;
            }
            Ok(())
        };
        rayon::broadcast(|_| {
            let mut worker = self.saving_worker(settings);
            for (entry, _) in std::iter::from_fn(|| lock(&entries).next()) {
                if let Err(error) = retry(&mut worker, entry) {
                    return halt.fail(entry.items().start, error);
                }
            }
        });
        halt.finish()
    }

    fn saving_worker(&self, settings: Settings) -> Worker<'_> {
        Worker::new(self, settings, if self.sweep.rows { Output::Rows } else { Output::Nothing })
    }

    /// Writes the row of every undecided set of the finished sweep in `folder`.
    pub(super) fn list_undecided(
        &self,
        folder: &Path,
        summary: &Summary,
        out: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        let (named, undecided) = (&summary.undecided_sets, summary.totals.undecided);
        if named.len() as u64 == undecided {
            let mut collector = Collector::new(self, None, Some(out))?;
            let mut places = named.iter().map(|case| case.index);
            return places.try_for_each(|place| {
                if place >= self.space.length() {
                    return invalid("summary.json names a set outside the space");
                }
                collector.add_undecided(place..place + 1)
            });
        } else if Folder::has_journal(folder) {
            let collector = Collector::new(self, None, Some(out))?;
            return self.sum_up(&Folder::inspect(folder)?, collector, progress).map(drop);
        }
        let rows = File::open(folder.join(SavedSweep::ROWS)).into_iter();
        let mut copied = 0;
        for (number, line) in rows.flat_map(|rows| BufReader::new(rows).lines()).enumerate() {
            let line = line?;
            if number == 0 || line.contains(",,,undecided") {
                writeln!(out, "{line}")?;
                copied += u64::from(number > 0);
            }
        }
        if copied < undecided {
            let cause = "has no journal, and its other files do not name every undecided set";
            return Err(FolderError::refused(folder, cause).into());
        }
        Ok(())
    }
}

pub(super) fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}

fn is_due(stretch: &UndecidedStretch, settings: Settings) -> bool {
    stretch.effort.gains_from(settings.limit, DefaultLimit::HeapsOrSteps)
}

/// Each entry of the journal, in order, with the undecided sets of its piece.
pub(super) fn undecided_stretches(
    folder: &Folder,
) -> Result<Vec<(Entry, Vec<UndecidedStretch>)>, SweepError> {
    let entries: Vec<_> = folder.finished().entries().cloned().collect();
    let outline = |entry: Entry| {
        let undecided = Piece::decode_undecided(&folder.read(&entry)?);
        Ok((entry, undecided.map_err(|error| unknown_record(folder, &error))?))
    };
    entries.into_par_iter().map(outline).collect()
}

pub(super) fn save(folder: &Folder, piece: &Piece) -> Result<(), SweepError> {
    let head = piece.head().map_err(io::Error::from)?;
    Ok(folder.append(piece.sets.clone(), &[&head, &piece.rows])?)
}

pub(super) fn load(folder: &Folder, entry: &Entry) -> Result<Piece, SweepError> {
    Ok(Piece::decode(folder.read(entry)?).map_err(|error| unknown_record(folder, &error))?)
}
