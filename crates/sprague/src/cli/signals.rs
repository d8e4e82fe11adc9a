//! Stopping on a signal.
//!
//! Work that listens gets a moment to save what it has. Then the program ends in any case, which no
//! journal or output file minds.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const GRACE: Duration = Duration::from_millis(350);
const GLANCE: Duration = Duration::from_millis(25);

/// The latest signal that the watcher has not seen, and the first that it has.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static RECEIVED: AtomicUsize = AtomicUsize::new(0);
static IS_PRINTING: AtomicBool = AtomicBool::new(false);

/// Starts the thread that watches for signals. It also calls `at_each_glance` many times a second,
/// and `before_the_end` if it has to end the program.
pub(crate) fn watch(at_each_glance: fn(), before_the_end: fn()) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        flag::register_usize(signal, PENDING.clone(), signal as usize)?;
    }
    // Past a limit on the size of files a write must fail, as on a full disk, and not kill.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let watcher = move || {
        let mut deadline = None;
        loop {
            std::thread::sleep(GLANCE);
            at_each_glance();
            let signal = PENDING.load(SeqCst);
            if signal != 0 && deadline.is_none() {
                RECEIVED.store(signal, SeqCst);
                PENDING.store(0, SeqCst);
                deadline = Some(Instant::now() + GRACE);
            } else if signal != 0
                || (deadline.is_some_and(|end| Instant::now() > end) && !IS_PRINTING.load(SeqCst))
            {
                before_the_end();
                end();
            }
        }
    };
    let started = std::thread::Builder::new().stack_size(1 << 18).spawn(watcher);
    started.map(drop).map_err(|cause| io::Error::other(format!("no thread could start: {cause}")))
}

/// SIGHUP, unless `nohup` has told the program to ignore it. Only Linux says whether it has.
#[cfg(target_os = "linux")]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<i32> {
    None
}

fn signal() -> usize {
    PENDING.load(SeqCst).max(RECEIVED.load(SeqCst))
}

pub(crate) fn interrupted() -> bool {
    signal() != 0
}

/// Lets the results that were reached be printed whole. A second signal still ends that.
pub(crate) fn finish_printing() {
    IS_PRINTING.store(true, SeqCst);
}

/// Ends the program with 128 plus the number of the signal. After Ctrl-C it dies of that signal, or
/// a shell's loop would go on.
pub(crate) fn end() -> ! {
    crate::text::discard_unfinished_files();
    if cfg!(unix) && signal() == SIGINT as usize {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    low_level::exit(128 + signal() as i32)
}
