//! Long work. It runs on other threads, while the caller's shows its progress and listens for Ctrl-C,
//! which Python tells only its main thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sprague::core::{Cancelled, Progress};
use sprague::host::Files;
use sprague::text::Advice;

const GLANCE: Duration = Duration::from_millis(50);
const BAR_AFTER: Duration = Duration::from_secs(1);
/// How long interrupted work may take to save what it has. Work that does not listen is then left
/// to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The pool of the last call. It is locked only under the GIL, and so never during a `fork`.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

struct Pool {
    threads: ThreadPool,
    /// How many threads were asked for.
    asked: Option<usize>,
    process: u32,
}

impl Pool {
    /// A pool that no other call is using.
    fn take(asked: Option<usize>) -> PyResult<Self> {
        let process = std::process::id();
        match lock(&IDLE).take() {
            // Its threads stayed in the parent, and dropping it could wait for one of their locks.
            Some(pool) if pool.process != process => std::mem::forget(pool),
            Some(pool) if pool.asked == asked => return Ok(pool),
            _ => {}
        }
        let builder =
            ThreadPoolBuilder::new().num_threads(asked.unwrap_or(0)).stack_size(STACK_BYTES);
        let threads = builder.build().map_err(|cause| PyOSError::new_err(cause.to_string()))?;
        Ok(Self { threads, asked, process })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the work and the waiting thread tell each other.
#[derive(Default)]
pub(crate) struct Watch {
    is_cancelled: AtomicBool,
    done: AtomicU64,
    /// The number of the stage, its total and its unit.
    stage: Mutex<(u64, Option<u128>, String)>,
    notes: Mutex<Vec<String>>,
    pub(crate) files: Arc<Files>,
}

impl sprague::Host for Watch {
    fn progress(&self) -> &dyn Progress {
        self
    }

    fn files(&self) -> sprague::request::Result<&Files> {
        Ok(&self.files)
    }

    fn note(&self, note: Advice) {
        lock(&self.notes).push(crate::errors::worded(&note));
    }
}

impl Progress for Watch {
    fn start(&self, total: Option<u128>, unit: &str) {
        let mut stage = lock(&self.stage);
        *stage = (stage.0 + 1, total, unit.into());
        self.done.store(0, Relaxed);
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        if work > 0 {
            self.done.fetch_add(work, Relaxed);
        }
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

/// The result of `work`, and its notes.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&Watch) -> T + Send + 'static,
) -> PyResult<(T, Vec<String>)> {
    let (pool, watch) = (Pool::take(threads)?, Arc::new(Watch::default()));
    let (sender, mut receiver) = mpsc::channel();
    pool.threads.spawn({
        let watch = watch.clone();
        move || drop(sender.send(guarded(|| work(&watch))))
    });
    let mut bar = None;
    let result = wait(py, &mut receiver, &watch, &mut bar);
    if result.is_ok() {
        *lock(&IDLE) = Some(pool);
    } else {
        watch.is_cancelled.store(true, Relaxed);
        py.detach(move || drop(receiver.recv_timeout(GRACE)));
    }
    bar.map(|bar| bar.call_method0("close")).transpose()?;
    Ok((result??, std::mem::take(&mut lock(&watch.notes))))
}

fn wait<'py, T: Send>(
    py: Python<'py>,
    receiver: &mut Receiver<T>,
    watch: &Watch,
    bar: &mut Option<Bound<'py, PyAny>>,
) -> PyResult<T> {
    let started = Instant::now();
    loop {
        let receiver = &mut *receiver;
        if let Ok(result) = py.detach(move || receiver.recv_timeout(GLANCE)) {
            return Ok(result);
        }
        py.check_signals()?;
        if bar.is_none() && started.elapsed() > BAR_AFTER {
            *bar = Some(py.import("sprague._progress")?.call_method0("Bar")?);
        }
        if let Some(bar) = bar {
            let (stage, total, unit) = lock(&watch.stage).clone();
            bar.call_method1("show", (stage, watch.done.load(Relaxed), total, unit))?;
        }
    }
}

/// Turns a panic into an exception that `except Exception` catches, as it does not `PyO3`'s own.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        PyRuntimeError::new_err(format!("this is a fault in sprague, worth reporting: {cause}"))
    })
}
