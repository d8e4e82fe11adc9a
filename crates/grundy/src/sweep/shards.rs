//! The shards of a saved sweep, of sets or of codes: which have work left, and joining them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sprague_core::Progress;
use sprague_runs::{Folder, Manifest, RunError, Shard, Submission};

use super::SweepError;
use super::error::invalid;
use crate::Settings;

/// A sweep whose shards each keep a folder.
pub(super) trait Sharded {
    fn manifest(&self, shard: Shard) -> Result<Manifest, RunError>;

    /// Whether `folder` has an answer, if only `undecided`, for every game of its shard.
    fn is_finished(&self, folder: &Folder) -> Result<bool, SweepError>;

    /// Whether these settings would search an undecided game further.
    fn has_retries(&self, folder: &Folder, settings: Settings) -> Result<bool, SweepError>;
}

/// Which of `count` shards inside `folder` have work left.
pub(super) fn unfinished(
    sweep: &impl Sharded,
    folder: &Path,
    count: u32,
    settings: Settings,
) -> Result<Vec<u32>, SweepError> {
    Folder::check(folder, &sweep.manifest(Shard::WHOLE)?)?;
    let mut unfinished = Vec::new();
    for index in 0..count {
        let path = Submission::shards_folder(folder).join(index.to_string());
        let manifest = sweep.manifest(Shard::new(index, count)?)?;
        Folder::check(&path, &manifest)?;
        let finished = match Folder::inspect(&path) {
            Ok(part) => sweep.is_finished(&part)? && !sweep.has_retries(&part, settings)?,
            Err(error @ RunError::InUse(_)) => return Err(error.into()),
            Err(_) => false,
        };
        unfinished.extend((!finished).then_some(index));
    }
    Ok(unfinished)
}

/// The part that the others are compared with.
pub(super) fn first(parts: &[PathBuf]) -> Result<&PathBuf, SweepError> {
    parts.first().map_or_else(|| invalid("there is nothing to merge"), Ok)
}

/// Copies the work of `parts` to `out`, if they are all the shards of `sweep`, finished.
pub(super) fn join(
    sweep: &impl Sharded,
    parts: &[PathBuf],
    out: &Path,
    progress: &dyn Progress,
) -> Result<Folder, SweepError> {
    let first = first(parts)?;
    let model = Manifest::read(first)?;
    let (count, question) = (model.shard().count(), sweep.manifest(Shard::WHOLE)?);
    let mut found = BTreeMap::new();
    for path in parts {
        let part = Folder::inspect(path)?;
        let (shard, first) = (part.manifest().shard(), first.display());
        let cause = if !question.recognises(part.manifest()) {
            format!("belongs to another sweep than {first}")
        } else if shard.count() != count {
            format!("is shard {shard}, but {first} is one of {count}")
        } else if let Some(twin) = found.insert(shard.index(), path) {
            format!("repeats shard {shard}, which {} holds", twin.display())
        } else if !sweep.is_finished(&part)? {
            format!("(shard {shard}) is unfinished or damaged; run its command again")
        } else {
            continue;
        };
        return Err(RunError::refused(path, cause).into());
    }
    let mut missing = (0..count).filter(|index| !found.contains_key(index));
    let named =
        missing.by_ref().take(20).map(|index| format!("{index}/{count}")).collect::<Vec<_>>();
    match (named.join(", "), missing.count()) {
        (named, _) if named.is_empty() => {}
        (named, 0) => return invalid(format!("missing shards: {named}")),
        (named, more) => return invalid(format!("missing shards: {named} and {more} more")),
    }
    let mut whole = Folder::open(out, &sweep.manifest(Shard::WHOLE)?)?;
    progress.start(Some(count.into()), "shards");
    for path in parts {
        if path.canonicalize()? != out.canonicalize()? {
            whole.absorb(&Folder::inspect(path)?)?;
        }
        progress.advance(1)?;
    }
    if !sweep.is_finished(&whole)? {
        return invalid("a shard changed during the merge; merge again");
    }
    whole.sync()?;
    Ok(whole)
}
