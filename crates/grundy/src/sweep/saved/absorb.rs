//! Merging the shards of a sweep of sets into a journal that may have work of its own.
//!
//! A piece holds only the totals of its decided sets, so it cannot be cut, and two journals may cut
//! the space in different places. Pieces that overlap, directly or through others, form a *group*.
//! Where the shards know all that the journal knows about a group, their pieces replace its own.
//! Elsewhere the journal keeps its pieces, and solves again the sets that only the shards have
//! decided. No step loses anything, so the merge may be stopped at any point.

use std::ops::Range;
use std::path::Path;

use sprague_core::Progress;
use sprague_runs::{Entry, Folder};

use super::sets::{load, save, undecided_stretches};
use crate::Settings;
use crate::saved::knowledge::{Effort, rising_limits};
use crate::sweep::error::invalid;
use crate::sweep::piece::UndecidedStretch;
use crate::sweep::{Plan, SweepError};

/// A piece without its totals and rows.
struct Outline {
    entry: Entry,
    undecided: Vec<UndecidedStretch>,
    /// The place of its shard among the parts.
    part: usize,
}

/// The undecided sets of a journal, in order. All others that it covers are decided.
struct Undecided(Vec<UndecidedStretch>);

impl Undecided {
    fn of(outlines: &[Outline]) -> Self {
        Self(outlines.iter().flat_map(|outline| outline.undecided.iter().cloned()).collect())
    }

    /// The stretches that have a set in common with `sets`.
    fn meeting(&self, sets: &Range<u64>) -> &[UndecidedStretch] {
        let first = self.0.partition_point(|stretch| stretch.sets.end <= sets.start);
        let end = self.0.partition_point(|stretch| stretch.sets.start < sets.end);
        &self.0[first..end.max(first)]
    }

    /// The search that has been made on every one of `sets`, or `None` if one of them is decided.
    fn effort(&self, sets: &Range<u64>) -> Option<Effort> {
        let meeting = self.meeting(sets);
        let shared = meeting.iter().map(|stretch| common(&stretch.sets, sets));
        let count: u64 = shared.map(|shared| shared.end - shared.start).sum();
        let efforts = meeting.iter().map(|stretch| stretch.effort);
        efforts.reduce(Effort::shared).filter(|_| count == sets.end - sets.start)
    }

    /// Whether this journal, which covers `piece`, knows all that the piece does.
    fn knows_all_of(&self, piece: &Outline, its_journal: &Self) -> bool {
        let sets = piece.entry.items();
        self.meeting(&sets).iter().all(|stretch| {
            let shared = common(&stretch.sets, &sets);
            let mut efforts = its_journal.meeting(&shared).iter().map(|other| other.effort);
            its_journal.effort(&shared).is_some()
                && efforts.all(|effort| stretch.effort.includes(effort))
        })
    }
}

fn common(first: &Range<u64>, second: &Range<u64>) -> Range<u64> {
    first.start.max(second.start)..first.end.min(second.end)
}

fn outlines(
    folder: &Folder,
    part: usize,
) -> Result<impl Iterator<Item = Outline> + use<>, SweepError> {
    let pieces = undecided_stretches(folder)?.into_iter();
    Ok(pieces.map(move |(entry, undecided)| Outline { entry, undecided, part }))
}

pub(super) fn absorb(
    plan: &Plan,
    whole: &Folder,
    parts: &[&Path],
    progress: &dyn Progress,
) -> Result<(), SweepError> {
    let own: Vec<_> = outlines(whole, 0)?.collect();
    if own.is_empty() {
        return copy(
            whole,
            parts,
            |_, part| part.finished().entries().cloned().collect(),
            progress,
        );
    }
    let mut offered = Vec::new();
    // One at a time, since a sweep may have more shards than a process can have open files.
    for (part, path) in parts.iter().enumerate() {
        offered.extend(outlines(&Folder::inspect(path)?, part)?);
        progress.advance(0)?;
    }
    if offered.is_empty() {
        return Ok(());
    }
    offered.sort_by_key(|outline| outline.entry.items().start);
    let covered: u64 = offered.iter().map(|o| o.entry.items().end - o.entry.items().start).sum();
    if covered != plan.length() {
        return invalid("a shard changed during the merge; merge again");
    }
    let (theirs, mut chosen) = (Undecided::of(&offered), vec![Vec::new(); parts.len()]);
    for outline in worth_copying(&own, &offered, &theirs) {
        chosen[outline.part].push(outline.entry.clone());
    }
    copy(whole, parts, |part, _| chosen[part].clone(), progress)?;
    catch_up(plan, whole, &theirs, progress)
}

/// Chooses the `offered` pieces that know more than the journal, and can replace its pieces without
/// loss. The offered pieces together cover the space.
fn worth_copying<'a>(
    mut own: &[Outline],
    mut offered: &'a [Outline],
    theirs: &Undecided,
) -> Vec<&'a Outline> {
    let (ours, mut chosen) = (Undecided::of(own), Vec::new());
    let size = |pieces: &[Outline]| -> u64 {
        pieces.iter().map(|piece| piece.entry.items().end - piece.entry.items().start).sum()
    };
    while !offered.is_empty() {
        // A group ends where an offered piece does, unless one of our own goes on past that place.
        let before = |end: u64| own.partition_point(|piece| piece.entry.items().start < end);
        let ends_group = |piece: &Outline| {
            let end = piece.entry.items().end;
            own[..before(end)].last().is_none_or(|last| last.entry.items().end <= end)
        };
        let length = offered.iter().position(ends_group).map_or(offered.len(), |last| last + 1);
        let (their_group, our_group);
        (their_group, offered) = offered.split_at(length);
        (our_group, own) = own.split_at(before(their_group[length - 1].entry.items().end));

        if size(our_group) == size(their_group)
            && their_group.iter().all(|piece| ours.knows_all_of(piece, theirs))
        {
            continue;
        }
        let replaces = our_group.iter().all(|piece| theirs.knows_all_of(piece, &ours));
        let is_new = |piece: &Outline| {
            let sets = piece.entry.items();
            let next = our_group.partition_point(|own| own.entry.items().end <= sets.start);
            our_group.get(next).is_none_or(|own| own.entry.items().start >= sets.end)
        };
        chosen.extend(their_group.iter().filter(|piece| replaces || is_new(piece)));
    }
    chosen
}

fn copy(
    whole: &Folder,
    parts: &[&Path],
    chosen: impl Fn(usize, &Folder) -> Vec<Entry>,
    progress: &dyn Progress,
) -> Result<(), SweepError> {
    progress.start(Some(parts.len() as u128), "shards");
    for (place, path) in parts.iter().enumerate() {
        let part = Folder::inspect(path)?;
        chosen(place, &part).iter().try_for_each(|entry| whole.copy(&part, entry))?;
        progress.advance(1)?;
    }
    Ok(())
}

/// Decides the sets that the shards have decided, and notes how far they searched the others.
fn catch_up(
    plan: &Plan,
    whole: &Folder,
    theirs: &Undecided,
    progress: &dyn Progress,
) -> Result<(), SweepError> {
    let has_decided_set = |stretch: &UndecidedStretch| theirs.effort(&stretch.sets).is_none();
    for limit in rising_limits() {
        let settings = Settings::default().with_limit(limit);
        plan.solve_missing(whole, settings, &|| Ok(()), progress)?;
        let pieces = undecided_stretches(whole)?;
        if pieces.iter().flat_map(|(_, stretches)| stretches).any(has_decided_set) {
            plan.retry(whole, settings, &has_decided_set, progress)?;
            continue;
        }
        let effort = |stretch: &UndecidedStretch| {
            stretch.effort.joined(theirs.effort(&stretch.sets).unwrap_or_default())
        };
        for (entry, stretches) in pieces {
            if stretches.iter().any(|stretch| effort(stretch) != stretch.effort) {
                let mut piece = load(whole, &entry)?;
                piece.undecided.iter_mut().for_each(|stretch| stretch.effort = effort(stretch));
                save(whole, &piece)?;
            }
        }
        return Ok(());
    }
    invalid("a shard has decided a set that cannot be decided again; merge into a new folder")
}
