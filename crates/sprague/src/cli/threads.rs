//! How many threads the command works on, and starting them.

use std::env;
use std::sync::mpsc::{self, Sender};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};
use sprague_text::Advice;

use crate::request::{Error, Result};

pub(super) const MOST_THREADS: u16 = 4096;
/// A thread is started only while this much memory is still to be had.
const SPARE_BYTES: usize = 64 << 20;

/// The variables that say how many threads to use, of which the first that is set counts. A Slurm
/// job that asked for no number of processors a task has only the last.
const VARIABLES: [&str; 3] = ["RAYON_NUM_THREADS", "SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"];

/// Starts rayon's pool. Unless the user has `chosen` its size, it makes do with fewer threads where
/// the system allows no more, as the login node of a cluster may.
pub(super) fn start(chosen: Option<u16>) -> Result<()> {
    let wanted = chosen.map_or_else(granted, usize::from);
    let (mut waiting, mut refusal) = (Vec::new(), None);
    while wanted > 1 && waiting.len() < wanted && refusal.is_none() {
        match waiting_thread() {
            Ok(thread) => waiting.push(thread),
            Err(error) => refusal = Some(error),
        }
    }
    if let Some(cause) = refusal {
        if chosen.is_some() {
            let advice = Advice::new("ask for fewer with ").argument("threads");
            let cause = format!("only {} of {wanted} threads could start: {cause}", waiting.len());
            return Err(Error::new(cause).advising(advice));
        }
        // The work needs memory too, and a few threads of its own.
        waiting.truncate(waiting.len() / 2);
    }
    let pool = ThreadPoolBuilder::new().num_threads(waiting.len().max(1));
    let hand_over = |worker| {
        let thread = waiting.pop().map_or_else(waiting_thread, Ok)?;
        thread.send(worker).map_err(|_| std::io::Error::other("a thread has ended"))
    };
    let started = pool.spawn_handler(hand_over).build_global();
    started.map_err(|cause| Error::new(format!("no thread could start: {cause}")))
}

fn granted() -> usize {
    let count = |name| env::var(name).ok()?.parse::<u16>().ok();
    let mut counts = VARIABLES.into_iter().filter_map(count);
    match counts.find(|count| (1..=MOST_THREADS).contains(count)) {
        Some(count) => count.into(),
        None => thread::available_parallelism().map_or(1, usize::from),
    }
}

/// A thread that becomes the worker that it is sent, and ends if it is sent none.
fn waiting_thread() -> std::io::Result<Sender<ThreadBuilder>> {
    // Under a limit on memory, a thread that took the very last of it would abort the program.
    let mut spare = Vec::<u8>::new();
    spare.try_reserve_exact(SPARE_BYTES)?;
    drop(std::hint::black_box(spare));
    let (sender, receiver) = mpsc::channel::<ThreadBuilder>();
    thread::Builder::new().spawn(move || receiver.recv().map(ThreadBuilder::run))?;
    Ok(sender)
}
