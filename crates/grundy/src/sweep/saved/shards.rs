//! The shards of a saved sweep: which have work left, and merging them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sprague_core::Progress;
use sprague_runs::{Entry, Folder, FolderError, Manifest, Shard, Submission};

use super::SavedSweep;
use crate::Settings;
use crate::sweep::error::invalid;
use crate::sweep::{AnySweep, Found, SweepError};

/// An error names this many missing shards, and counts the others.
const NAMED_SHARDS: usize = 20;

impl AnySweep {
    /// Which of `count` shards, kept inside `folder` as under Slurm, have work left with these
    /// settings. This changes nothing.
    pub fn unfinished_shards(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError> {
        let mut unfinished = Vec::new();
        for index in 0..count {
            let path = Submission::shard_folder(folder, index);
            Folder::check(&path, &self.saved().manifest(Shard::new(index, count)?)?)?;
            let has_work = match Folder::inspect(&path) {
                Ok(part) => self.saved().standing(&part, settings)?.has_work(),
                Err(error @ FolderError::InUse(_)) => return Err(error.into()),
                Err(_) => true,
            };
            unfinished.extend(has_work.then_some(index));
        }
        Ok(unfinished)
    }

    /// Gives each of `count` shards that has no journal its part of the work in `whole`. So shards
    /// that were deleted after a merge need not solve their games again.
    pub fn restore_shards(&self, whole: &Folder, count: u32) -> Result<(), SweepError> {
        let (finished, mut by_shard) = (whole.finished(), BTreeMap::<u32, Vec<&Entry>>::new());
        for entry in finished.entries() {
            if let Some(shard) = Shard::holding(&entry.items(), count, self.saved().chunk()) {
                by_shard.entry(shard.index()).or_default().push(entry);
            }
        }
        for (index, entries) in by_shard {
            let path = Submission::shard_folder(whole.path(), index);
            if !Folder::has_journal(&path) {
                let part = Folder::open(&path, &self.saved().manifest(Shard::new(index, count)?)?)?;
                entries.into_iter().try_for_each(|entry| part.copy(whole, entry))?;
                part.sync()?;
            }
        }
        Ok(())
    }

    /// Refuses `parts` unless they are all the shards of this sweep, finished. Returns how many of
    /// their games are undecided.
    fn check_parts(&self, parts: &[PathBuf]) -> Result<u64, SweepError> {
        let (question, first) = (self.manifest()?, parts[0].display());
        let count = Manifest::read(&parts[0])?.shard().count();
        let (mut found, mut undecided) = (BTreeMap::new(), 0);
        for path in parts {
            let manifest = Manifest::read(path)?;
            let shard = manifest.shard();
            let cause = if !question.recognises(&manifest) {
                format!("belongs to another sweep than {first}")
            } else if shard.count() != count {
                format!("is shard {shard}, but {first} is one of {count}")
            } else if let Some(twin) = found.insert(shard.index(), path) {
                format!("repeats shard {shard}, which {} holds", twin.display())
            } else if is_final(path) {
                let remedy = "delete its summary.json, and run its command again";
                format!("(shard {shard}) has no journal, which a merge needs; {remedy}")
            } else {
                let standing =
                    self.saved().standing(&Folder::inspect(path)?, Settings::default())?;
                undecided += standing.undecided;
                if standing.missing == 0 {
                    continue;
                }
                format!("(shard {shard}) is unfinished or damaged; run its command again")
            };
            return Err(FolderError::refused(path, cause).into());
        }
        let mut missing = (0..count).filter(|index| !found.contains_key(index));
        let named = missing.by_ref().take(NAMED_SHARDS).map(|index| format!("{index}/{count}"));
        match (named.collect::<Vec<_>>().join(", "), missing.count()) {
            (named, _) if named.is_empty() => Ok(undecided),
            (named, 0) => invalid(format!("missing shards: {named}")),
            (named, more) => invalid(format!("missing shards: {named} and {more} more")),
        }
    }
}

/// Joins the shards of `sweep` in `parts` in `out`, with the files that an unsplit sweep
/// has. Whatever `out` knows already, it still knows afterwards.
///
/// Parts that are missing, repeated, unfinished or of another sweep are refused by name.
pub fn merge(
    sweep: &AnySweep,
    parts: &[PathBuf],
    out: &Path,
    progress: &dyn Progress,
) -> Result<Found, SweepError> {
    if parts.is_empty() || sweep.shard() != Shard::WHOLE {
        return invalid("a merge needs a whole sweep, and at least one folder");
    }
    let is_out =
        |part: &Path| part.canonicalize().is_ok_and(|p| Some(p) == out.canonicalize().ok());
    let others: Vec<_> = parts.iter().map(PathBuf::as_path).filter(|part| !is_out(part)).collect();
    let undecided =
        if others.is_empty() && is_final(out) { u64::MAX } else { sweep.check_parts(parts)? };
    Folder::check(out, &sweep.manifest()?)?;
    if is_final(out) {
        let earlier = sweep.without_journal(out)?;
        if earlier.undecided() <= undecided {
            return Ok(earlier);
        }
    }
    let (whole, settings) = (sweep.hold(out)?, Settings::default());
    let merged = sweep.saved().absorb(&whole, &others, progress).and_then(|()| {
        if sweep.saved().standing(&whole, settings)?.missing > 0 {
            return invalid("a shard changed during the merge; merge again");
        }
        sweep.publish(&whole, None, progress)
    });
    merged.inspect_err(|_| drop(whole.sync()))
}

/// Whether `folder` holds a finished sweep whose journal was deleted.
fn is_final(folder: &Path) -> bool {
    !Folder::has_journal(folder) && folder.join(SavedSweep::SUMMARY).exists()
}
