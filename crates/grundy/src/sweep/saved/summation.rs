//! Summing up the journal of a sweep of sets, record by record in the order of the space.

use rayon::prelude::*;
use sprague_core::Progress;
use sprague_runs::{Entry, Folder};
use sprague_text::ReservedWrite;

use super::sets::{length, load};
use crate::sweep::collect::Collector;
use crate::sweep::{Plan, Summary, SweepError};

/// A thread reads so many records at a time.
const RECORDS_A_THREAD: usize = 4;

pub(super) struct Summation<'a, 'w> {
    plan: &'a Plan,
    folder: &'a Folder,
    collector: Collector<'a, 'w>,
    /// All records before this place are summed up, and no others.
    end: u64,
}

impl<'a, 'w> Summation<'a, 'w> {
    pub(super) fn new(plan: &'a Plan, folder: &'a Folder, collector: Collector<'a, 'w>) -> Self {
        Self { plan, folder, collector, end: 0 }
    }

    /// Adds the next few records, as far as the journal has them without a gap. It may still be
    /// growing, but its records must be final.
    pub(super) fn follow(&mut self) -> Result<(), SweepError> {
        for _ in 0..RECORDS_A_THREAD {
            let next = self.plan.shard.first_from(self.end, self.plan.chunk());
            let Some(entry) = self.folder.entry_from(next) else { break };
            let write = self.collector.add(load(self.folder, &entry)?)?;
            write.map_or(Ok(()), ReservedWrite::write)?;
            self.end = entry.items().end;
        }
        Ok(())
    }

    /// Adds all other records, on every thread.
    pub(super) fn finish(mut self, progress: &dyn Progress) -> Result<Summary, SweepError> {
        let finished = self.folder.finished();
        let entries: Vec<_> =
            finished.entries().filter(|entry| entry.items().start >= self.end).collect();
        let sets =
            |entries: &[&Entry]| entries.iter().map(|entry| length(&entry.items())).sum::<u64>();
        progress.start(Some(sets(&entries).into()), "saved sets");
        for entries in entries.chunks(RECORDS_A_THREAD * rayon::current_num_threads()) {
            let pieces: Vec<_> = entries.par_iter().map(|entry| load(self.folder, entry)).collect();
            let writes = pieces.into_iter().map(|piece| self.collector.add(piece?));
            let writes = writes.collect::<Result<Vec<_>, _>>()?;
            writes.into_par_iter().flatten().try_for_each(ReservedWrite::write)?;
            progress.advance(sets(entries))?;
        }
        self.collector.finish()
    }
}
