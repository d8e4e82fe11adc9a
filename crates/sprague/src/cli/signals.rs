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

use crate::cli::meter;

/// The exit status after a signal.
const INTERRUPTED: i32 = 130;
const GRACE: Duration = Duration::from_millis(350);
const GLANCE: Duration = Duration::from_millis(25);

/// The latest signal that the watcher has not seen, and the first that it has.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static RECEIVED: AtomicUsize = AtomicUsize::new(0);
static IS_PRINTING: AtomicBool = AtomicBool::new(false);

/// Starts the thread that watches for signals, and keeps the progress bar moving.
pub(crate) fn watch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, PENDING.clone(), signal as usize)?;
    }
    // Past a limit on the size of files a write must fail, as on a full disk, and not kill.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let watcher = || {
        let mut deadline = None;
        loop {
            std::thread::sleep(GLANCE);
            meter::tick();
            let signal = PENDING.load(SeqCst);
            if signal != 0 && deadline.is_none() {
                RECEIVED.store(signal, SeqCst);
                PENDING.store(0, SeqCst);
                deadline = Some(Instant::now() + GRACE);
            } else if signal != 0
                || (deadline.is_some_and(|end| Instant::now() > end) && !IS_PRINTING.load(SeqCst))
            {
                end();
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 18).spawn(watcher).map(drop)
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

/// Ends the program. After Ctrl-C it dies of that signal, or a shell's loop would go on.
pub(crate) fn end() -> ! {
    meter::clear();
    crate::text::discard_unfinished_files();
    if cfg!(unix) && signal() == SIGINT as usize {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    low_level::exit(INTERRUPTED)
}
