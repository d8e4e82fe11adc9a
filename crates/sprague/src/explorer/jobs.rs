//! The work that the page has asked for, each piece on a thread of its own.
//!
//! The page keeps asking for a job until it is done. A job that nobody asks for any more belongs to
//! a tab that was closed, and is cancelled.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sprague_core::{Cancelled, Progress};

use super::answer::Answer;
use crate::request::{Error, Result};
use crate::{Format, Host};

const MOST_JOBS: usize = 8;
/// While the whole process holds more than this, each job that is asked for is stopped.
const MOST_MEMORY: usize = 2 << 30;
/// How long one request waits for its job, before it gets the progress instead.
const MOMENT: Duration = Duration::from_millis(100);
/// A job is cancelled when nobody has asked for it for so long.
const LEASE: Duration = Duration::from_secs(3);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// How far a job has come.
pub(super) enum State {
    Working { done: u64, total: Option<u128>, unit: String },
    Done(Result<Answer>),
}

#[derive(Default)]
pub(super) struct Jobs {
    all: Mutex<HashMap<u64, Arc<Job>>>,
    started: AtomicU64,
}

/// One job. It is also the host of its request, and has no files.
struct Job {
    born: Instant,
    /// When it was last asked for, in milliseconds since it was born.
    asked: AtomicU64,
    is_cancelled: AtomicBool,
    is_running: AtomicBool,
    done: AtomicU64,
    /// The total and the unit of the current stage.
    stage: Mutex<(Option<u128>, String)>,
    result: Mutex<Option<Result<Answer>>>,
    finished: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn age(&self) -> u64 {
        self.born.elapsed().as_millis() as u64
    }

    fn is_wanted(&self) -> bool {
        if self.age().saturating_sub(self.asked.load(Relaxed)) > LEASE.as_millis() as u64 {
            self.is_cancelled.store(true, Relaxed);
        }
        !self.is_cancelled.load(Relaxed)
    }
}

impl Progress for Job {
    fn start(&self, total: Option<u128>, unit: &str) {
        *lock(&self.stage) = (total, unit.into());
        self.done.store(0, Relaxed);
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(work, Relaxed);
        if self.is_wanted() { Ok(()) } else { Err(Cancelled) }
    }
}

impl Host for Job {
    fn progress(&self) -> &dyn Progress {
        self
    }

    /// The page shows the text of a report, so that must be whole.
    fn format(&self) -> Option<Format> {
        Some(Format::Text)
    }
}

impl Jobs {
    /// Starts `work`, unless too much is going on, and returns the number of its job.
    pub(super) fn start(
        &self,
        work: impl FnOnce(&dyn Host) -> Result<Answer> + Send + 'static,
    ) -> Result<u64> {
        let mut all = lock(&self.all);
        // A cancelled job counts until its thread has ended.
        all.retain(|_, job| job.is_running.load(Relaxed) || job.is_wanted());
        if all.len() >= MOST_JOBS {
            return Err(Error::new(format!("{MOST_JOBS} jobs are running; try again soon")));
        }
        let job = Arc::new(Job {
            born: Instant::now(),
            asked: 0.into(),
            is_cancelled: false.into(),
            is_running: true.into(),
            done: 0.into(),
            stage: Mutex::default(),
            result: Mutex::default(),
            finished: Condvar::new(),
        });
        let own = job.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let fault = |_| Err(Error::new("this is a fault in sprague, worth reporting"));
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&*own)));
            *lock(&own.result) = Some(result.unwrap_or_else(fault));
            own.is_running.store(false, Relaxed);
            own.finished.notify_all();
        })?;
        let number = self.started.fetch_add(1, Relaxed);
        all.insert(number, job);
        Ok(number)
    }

    /// Waits a moment for a job. Its result is handed out once. A cancelled job has no state.
    pub(super) fn wait(&self, number: u64) -> Option<State> {
        let job = lock(&self.all).get(&number).filter(|job| job.is_wanted())?.clone();
        job.asked.store(job.age(), Relaxed);
        let waited = job.finished.wait_timeout_while(lock(&job.result), MOMENT, |it| it.is_none());
        let result = waited.unwrap_or_else(PoisonError::into_inner).0.take();
        if let Some(result) = result {
            lock(&self.all).remove(&number);
            return Some(State::Done(result));
        }
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > MOST_MEMORY) {
            self.cancel(number);
            let cause =
                "this needs more than the 2 GB that the explorer may use; run the command instead";
            return Some(State::Done(Err(Error::new(cause))));
        }
        let (total, unit) = lock(&job.stage).clone();
        Some(State::Working { done: job.done.load(Relaxed), total, unit })
    }

    pub(super) fn cancel(&self, number: u64) {
        if let Some(job) = lock(&self.all).get(&number) {
            job.is_cancelled.store(true, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// Starts work that goes on until it is cancelled, and then says so.
    fn endless(jobs: &Jobs) -> Result<(u64, mpsc::Receiver<()>)> {
        let (ended, end) = mpsc::channel();
        let number = jobs.start(move |host| {
            while host.progress().advance(1).is_ok() {
                std::thread::sleep(Duration::from_millis(5));
            }
            ended.send(()).unwrap();
            Err(Cancelled.into())
        })?;
        Ok((number, end))
    }

    #[test]
    fn jobs_are_bounded_and_end_when_they_are_stopped_or_forgotten() {
        let jobs = Jobs::default();
        let running: Vec<_> = (0..MOST_JOBS).map(|_| endless(&jobs).unwrap()).collect();
        assert!(endless(&jobs).unwrap_err().to_string().contains("jobs are running"));
        assert!(matches!(jobs.wait(running[0].0), Some(State::Working { .. })));
        jobs.cancel(running[0].0);
        assert!(jobs.wait(running[0].0).is_none());
        for (_, end) in running {
            end.recv().unwrap();
        }
    }
}
