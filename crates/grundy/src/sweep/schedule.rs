//! Sharing a sweep's work among the threads.
//!
//! The threads solve pieces of the space, and pass them to a *sink*, which adds up their totals and
//! decides where their rows belong in the file. Any thread may then write those rows.
//!
//! One lock guards the bookkeeping, and nothing is solved, merged or written while it is held. A
//! thread that has finished a piece leaves it in the shared ledger. If no other thread is passing
//! pieces to the sink, it does so itself. Otherwise it goes straight on to new work.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use sprague_core::{Cancelled, Progress};
use sprague_text::ReservedWrite;

use super::SweepError;
use super::piece::Piece;
use super::worker::Worker;

/// How many bytes of finished pieces may wait for earlier pieces, for each thread.
const WAITING_BYTES: usize = 8 << 20;

type Sink<'a> = &'a mut (dyn FnMut(Piece) -> Result<Option<ReservedWrite>, SweepError> + Send);

/// How finished pieces are handed on.
pub(super) enum Delivery<'a> {
    /// By the thread that made them, whatever the others are doing. They may still be started in
    /// the order of the space.
    AtOnce { take: &'a (dyn Fn(Piece) -> Result<(), SweepError> + Sync), in_order: bool },
    /// One at a time, and perhaps in the order of the space.
    InTurn { sink: Sink<'a>, in_order: bool },
}

/// Keeps the error that comes first in the order of the space. So the error that is reported does
/// not depend on the timing of the threads.
pub(super) struct Halt<'a> {
    progress: &'a dyn Progress,
    /// Work that starts at or after this place can no longer matter, and is stopped.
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
        // After an error at one set, earlier sets are still solved, since one of them may fail too.
        // Any other error stops all work.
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

    fn has_error(&self) -> bool {
        self.stops(u64::MAX - 1)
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
struct Queue {
    ranges: VecDeque<Range<u64>>,
    remaining: u64,
    /// Once no more places than this remain, they are taken from the end.
    turning_point: u64,
}

impl Queue {
    /// Up to `wanted` places, and fewer as they run out, so that the threads finish together.
    fn take(&mut self, wanted: u64, threads: u64, from_end: bool) -> Option<Range<u64>> {
        let range = if from_end { self.ranges.back_mut() } else { self.ranges.front_mut() }?;
        let fair = (self.remaining / (2 * threads)).max(wanted / 64).max(1);
        let count = wanted.min(fair).min(range.end - range.start);
        self.remaining -= count;
        let taken = if from_end {
            range.end -= count;
            range.end..range.end + count
        } else {
            range.start += count;
            range.start - count..range.start
        };
        self.ranges.pop_front_if(|range| range.is_empty());
        self.ranges.pop_back_if(|range| range.is_empty());
        Some(taken)
    }
}

/// What the threads share.
struct Ledger<'a> {
    queue: Queue,
    /// If order matters: the places that were taken and have not reached the sink.
    due: Option<VecDeque<Range<u64>>>,
    /// Finished pieces, by their first place.
    waiting: BTreeMap<u64, Piece>,
    writes: VecDeque<ReservedWrite>,
    /// How many threads are writing now.
    writers: usize,
    /// The memory of the pieces and writes that wait.
    waiting_bytes: usize,
    /// The sink, or `None` while some thread has taken it to pass pieces to it.
    sink: Option<Sink<'a>>,
}

impl Ledger<'_> {
    /// The next piece for the sink, if that is finished.
    fn next_piece(&mut self) -> Option<Piece> {
        let piece = match &mut self.due {
            None => self.waiting.pop_first()?.1,
            Some(due) => {
                let next = due.front_mut()?;
                let piece = self.waiting.remove(&next.start)?;
                next.start = piece.sets.end;
                due.pop_front_if(|next| next.is_empty());
                piece
            }
        };
        self.waiting_bytes -= piece.bytes();
        Some(piece)
    }
}

enum Task {
    Write(ReservedWrite),
    Solve(Range<u64>),
}

struct Crew<'a> {
    ledger: Mutex<Ledger<'a>>,
    changed: Condvar,
    at_once: Option<&'a (dyn Fn(Piece) -> Result<(), SweepError> + Sync)>,
    halt: Halt<'a>,
    threads: usize,
}

impl Crew<'_> {
    fn work(&self, mut worker: Worker) {
        let mut has_turned = false;
        while let Some(task) = self.next_task(&mut worker, &mut has_turned) {
            match task {
                Task::Write(write) => {
                    write.write().unwrap_or_else(|error| self.fail(0, error.into()));
                    lock(&self.ledger).writers -= 1;
                }
                Task::Solve(places) => self.solve(&mut worker, places),
            }
        }
    }

    /// Writing comes first, since it frees memory. Solving waits while too much is in use.
    ///
    /// Many file systems let only one thread write to a file at a time. So a second one starts only
    /// if it has nothing else to do.
    fn next_task(&self, worker: &mut Worker, has_turned: &mut bool) -> Option<Task> {
        let is_full = |ledger: &Ledger| ledger.waiting_bytes > self.threads * WAITING_BYTES;
        let is_ending = |ledger: &Ledger| ledger.queue.ranges.is_empty() || self.halt.has_error();
        let must_wait =
            |ledger: &mut Ledger| ledger.writes.is_empty() && is_full(ledger) && !is_ending(ledger);
        let ledger = self.changed.wait_while(lock(&self.ledger), must_wait);
        let mut ledger = ledger.unwrap_or_else(PoisonError::into_inner);
        let may_write = ledger.writers == 0 || is_full(&ledger) || is_ending(&ledger);
        if let Some(write) = ledger.writes.pop_front_if(|_| may_write) {
            ledger.writers += 1;
            ledger.waiting_bytes -= write.size();
            self.changed.notify_all();
            return Some(Task::Write(write));
        }
        // After an error, all that remains is to find the first error, which lies towards the
        // start.
        let from_end =
            ledger.queue.remaining <= ledger.queue.turning_point && !self.halt.has_error();
        if from_end && !std::mem::replace(has_turned, true) {
            worker.forget_pace();
        }
        let places = ledger.queue.take(worker.places_wanted(), self.threads as u64, from_end);
        let places = places.filter(|places| from_end || !self.halt.stops(places.start))?;
        ledger.due.iter_mut().for_each(|due| due.push_back(places.clone()));
        Some(Task::Solve(places))
    }

    fn solve(&self, worker: &mut Worker, mut places: Range<u64>) {
        while !places.is_empty() && !self.halt.stops(places.start) {
            let (start, mut piece) = (places.start, Piece::starting_at(places.start));
            let solved = worker.extend(&mut piece, places.end, &self.halt.watch(start));
            places.start = piece.sets.end;
            // A piece that was interrupted is kept. After any other error it may be inconsistent.
            let is_whole = solved.as_ref().err().is_none_or(SweepError::is_cancelled);
            let delivered =
                if is_whole && !piece.sets.is_empty() { self.deliver(piece) } else { Ok(()) };
            if let Err(error) = delivered.and(solved) {
                return self.fail(start, error);
            }
        }
    }

    fn deliver(&self, piece: Piece) -> Result<(), SweepError> {
        if let Some(take) = self.at_once {
            return take(piece);
        }
        let mut ledger = lock(&self.ledger);
        ledger.waiting_bytes += piece.bytes();
        ledger.waiting.insert(piece.sets.start, piece);
        let Some(sink) = ledger.sink.take() else { return Ok(()) };
        while let Some(piece) = ledger.next_piece() {
            drop(ledger);
            // After an error the sink is not put back, so it gets nothing more.
            let write = sink(piece)?;
            ledger = lock(&self.ledger);
            ledger.waiting_bytes += write.as_ref().map_or(0, ReservedWrite::size);
            ledger.writes.extend(write);
            self.changed.notify_all();
        }
        ledger.sink = Some(sink);
        Ok(())
    }

    fn fail(&self, place: u64, error: SweepError) {
        self.halt.fail(place, error);
        // Take the lock once. A thread that is about to wait holds it, and would otherwise miss the
        // notification.
        drop(lock(&self.ledger));
        self.changed.notify_all();
    }
}

/// Solves the places in `ranges`, which ascend and are not empty, on every thread of rayon's pool.
///
/// The sets with the largest moves come last, and a few of them may hold most of the work. So unless
/// the order matters, the second half is solved from its end. The first half is solved from its
/// start, so that a fault in an expression shows as early as it can.
pub(super) fn solve<'a, 'w>(
    ranges: VecDeque<Range<u64>>,
    new_worker: impl Fn() -> Worker<'w> + Sync,
    delivery: Delivery<'a>,
    progress: &'a dyn Progress,
) -> Result<(), SweepError> {
    let remaining: u64 = ranges.iter().map(|range| range.end - range.start).sum();
    progress.start(Some(remaining.into()), "sets");
    let (at_once, sink, in_order) = match delivery {
        Delivery::AtOnce { take, in_order } => (Some(take), None, in_order),
        Delivery::InTurn { sink, in_order } => (None, Some(sink), in_order),
    };
    let ledger = Ledger {
        queue: Queue { ranges, remaining, turning_point: if in_order { 0 } else { remaining / 2 } },
        due: (in_order && sink.is_some()).then(VecDeque::new),
        waiting: BTreeMap::new(),
        writes: VecDeque::new(),
        writers: 0,
        waiting_bytes: 0,
        sink,
    };
    let (halt, threads) = (Halt::new(progress), rayon::current_num_threads());
    let crew = Crew { ledger: ledger.into(), changed: Condvar::new(), at_once, halt, threads };
    rayon::broadcast(|_| {
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| crew.work(new_worker()))) {
            // The other threads may be waiting for this one's piece.
            crew.fail(0, Cancelled.into());
            panic::resume_unwind(panic);
        }
    });
    crew.halt.finish()
}
