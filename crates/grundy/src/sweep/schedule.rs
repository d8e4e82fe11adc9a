//! Sharing a sweep's work among the threads.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use sprague_core::{Cancelled, Progress};

use super::SweepError;
use super::piece::Piece;
use super::worker::Worker;

/// How much finished work may wait, for each thread, until the work before it is done.
const WAITING_BYTES: usize = 8 << 20;

/// Takes finished pieces, one at a time.
pub(super) type Sink<'a> = &'a mut (dyn FnMut(Piece) -> Result<(), SweepError> + Send);

/// The first error of a run, by its place in the space, so that it is the same every time.
pub(super) struct Halt<'a> {
    progress: &'a dyn Progress,
    /// Work that starts at or after this place is in vain.
    from: AtomicU64,
    error: Mutex<Option<(u64, SweepError)>>,
}

impl<'a> Halt<'a> {
    pub(super) fn new(progress: &'a dyn Progress) -> Self {
        Self { progress, from: u64::MAX.into(), error: Mutex::new(None) }
    }

    /// Records that the work which started at `place` failed.
    pub(super) fn fail(&self, place: u64, error: SweepError) {
        if error.is_cancelled() && self.stops(place) {
            return;
        }
        // Only a fault in a set leaves earlier work worth finishing.
        let place = if matches!(error, SweepError::AtSet { .. }) { place + 1 } else { 0 };
        let mut first = lock(&self.error);
        if first.as_ref().is_none_or(|first| place < first.0) {
            *first = Some((place, error));
            self.from.store(place, Ordering::Relaxed);
        }
    }

    fn stops(&self, place: u64) -> bool {
        place >= self.from.load(Ordering::Relaxed)
    }

    /// The progress hook for work that starts at `place`.
    pub(super) fn watch(&self, place: u64) -> impl Progress {
        Watch { halt: self, place }
    }

    pub(super) fn finish(self) -> Result<(), SweepError> {
        lock(&self.error).take().map_or(Ok(()), |(_, error)| Err(error))
    }
}

struct Watch<'h, 'a> {
    halt: &'h Halt<'a>,
    place: u64,
}

impl Progress for Watch<'_, '_> {
    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        self.halt.progress.advance(work)?;
        if self.halt.stops(self.place) { Err(Cancelled) } else { Ok(()) }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The places that no thread has taken yet.
struct Queue<I> {
    ranges: I,
    current: Range<u64>,
    remaining: u64,
}

impl<I: Iterator<Item = Range<u64>>> Queue<I> {
    /// Up to `wanted` places, and fewer towards the end so that the threads finish together.
    fn take(&mut self, wanted: u64, threads: u64) -> Option<Range<u64>> {
        while self.current.is_empty() {
            self.current = self.ranges.next()?;
        }
        let fair = (self.remaining / (2 * threads)).max(wanted / 64).max(1);
        let count = wanted.min(fair).min(self.current.end - self.current.start);
        self.remaining = self.remaining.saturating_sub(count);
        self.current.start += count;
        Some(self.current.start - count..self.current.start)
    }
}

/// Pieces on their way to the sink.
struct Delivery<'a> {
    sink: Sink<'a>,
    /// If order matters: the places that were taken and have not reached the sink.
    due: Option<VecDeque<Range<u64>>>,
    waiting: BTreeMap<u64, Piece>,
    waiting_bytes: usize,
}

impl Delivery<'_> {
    fn accept(&mut self, piece: Piece) -> Result<(), SweepError> {
        let Some(due) = &mut self.due else { return (self.sink)(piece) };
        self.waiting_bytes += piece.bytes();
        self.waiting.insert(piece.sets.start, piece);
        while let Some(next) = due.front_mut()
            && let Some(piece) = self.waiting.remove(&next.start)
        {
            next.start = piece.sets.end;
            due.pop_front_if(|next| next.is_empty());
            self.waiting_bytes -= piece.bytes();
            (self.sink)(piece)?;
        }
        Ok(())
    }
}

/// Solves `ranges`, which ascend and hold `total` places, on every thread of rayon's pool.
pub(super) fn solve<'a>(
    (ranges, total): (impl Iterator<Item = Range<u64>> + Send, u64),
    new_worker: impl Fn() -> Worker<'a> + Sync,
    (sink, in_order): (Sink, bool),
    progress: &dyn Progress,
) -> Result<(), SweepError> {
    progress.start(Some(total.into()), "sets");
    let threads = rayon::current_num_threads();
    let queue = Queue { ranges, current: 0..0, remaining: total };
    let due = in_order.then(VecDeque::new);
    let delivery = Delivery { sink, due, waiting: BTreeMap::new(), waiting_bytes: 0 };
    let (shared, room, halt) = (Mutex::new((queue, delivery)), Condvar::new(), Halt::new(progress));
    let take = |wanted| {
        let crowded = |(_, delivery): &mut (_, Delivery)| {
            delivery.waiting_bytes > threads * WAITING_BYTES && !halt.stops(u64::MAX - 1)
        };
        let mut guard =
            room.wait_while(lock(&shared), crowded).unwrap_or_else(PoisonError::into_inner);
        let places =
            guard.0.take(wanted, threads as u64).filter(|places| !halt.stops(places.start))?;
        guard.1.due.iter_mut().for_each(|due| due.push_back(places.clone()));
        Some(places)
    };
    let work = || {
        let mut worker = new_worker();
        while let Some(mut places) = take(worker.places_wanted()) {
            while !places.is_empty() && !halt.stops(places.start) {
                let mut piece = Piece::starting_at(places.start);
                let solved = worker.extend(&mut piece, places.end, &halt.watch(places.start));
                // What was done before an interruption is kept, but a fault may have left half.
                let whole = solved.as_ref().err().is_none_or(SweepError::is_cancelled);
                let start = std::mem::replace(&mut places.start, piece.sets.end);
                let mut guard = lock(&shared);
                let delivered =
                    if whole && !piece.sets.is_empty() { guard.1.accept(piece) } else { Ok(()) };
                if let Err(error) = delivered.and(solved) {
                    halt.fail(start, error);
                    places.start = places.end;
                }
                room.notify_all();
            }
        }
    };
    rayon::broadcast(|_| {
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(work)) {
            // The other threads may be waiting for this one's piece.
            halt.fail(0, Cancelled.into());
            drop(lock(&shared));
            room.notify_all();
            panic::resume_unwind(panic);
        }
    });
    halt.finish()
}
