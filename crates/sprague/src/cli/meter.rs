//! The progress bar on standard error, if that is a terminal.
//!
//! Work that counts nothing gets a spinner, so that no long command is silent.

use std::fmt::Write;
use std::io::{self, IsTerminal, Stdout};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::core::{Cancelled, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::cli::signals;

const SPINNER_AFTER: Duration = Duration::from_secs(1);

static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
/// Since when the program has been working, unless it is printing or waiting for the user.
static WORKING: Mutex<Option<Instant>> = Mutex::new(None);

fn working() -> MutexGuard<'static, Option<Instant>> {
    WORKING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn show() {
    BAR.set_draw_target(ProgressDrawTarget::stderr_with_hz(8));
    begin();
}

fn begin() {
    BAR.set_style(style(""));
    BAR.reset();
    *working() = Some(Instant::now());
}

/// Redraws the bar, which becomes a spinner if the work has not said what it counts.
pub(crate) fn tick() {
    let working = working();
    if working.is_some_and(|since| since.elapsed() > SPINNER_AFTER) {
        if BAR.length().is_none() {
            BAR.set_style(style("{spinner} working, {elapsed}"));
        }
        BAR.tick();
    }
}

/// Takes the bar away until the next [`Meter`].
pub(crate) fn clear() {
    *working() = None;
    BAR.finish_and_clear();
    BAR.unset_length();
}

/// Runs `write` with the bar out of the way.
pub(crate) fn beside<T>(write: impl FnOnce() -> T) -> T {
    // A write that waits for a full pipe must not hold the bar, which Ctrl-C has to take away.
    if BAR.is_hidden() { write() } else { BAR.suspend(write) }
}

/// Shows no bar from now on, since the user types on the terminal.
pub(crate) fn hide() {
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}

/// Long work's way to the bar, and to Ctrl-C. The bar vanishes when this is dropped.
pub(crate) struct Meter(());

impl Meter {
    pub(crate) fn new() -> Self {
        begin();
        Self(())
    }
}

fn style(template: &str) -> ProgressStyle {
    let rate = |state: &ProgressState, out: &mut dyn Write| {
        let _ = write!(out, "{}/s", HumanCount(state.per_sec() as u64));
    };
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", rate)
}

impl Progress for Meter {
    fn start(&self, total: Option<u128>, unit: &str) {
        let total = total.and_then(|total| u64::try_from(total).ok());
        let _ticks_wait = working();
        BAR.set_style(style(&match total {
            Some(_) => {
                format!("{{wide_bar}} {{percent}}% of {{human_len}} {unit}, {{rate}}, {{eta}} left")
            }
            None => format!("{{spinner}} {{human_pos}} {unit}, {{rate}}, {{elapsed}}"),
        }));
        BAR.set_length(total.unwrap_or(u64::MAX));
        BAR.reset();
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        if work > 0 {
            BAR.inc(work);
        }
        if signals::interrupted() { Err(Cancelled) } else { Ok(()) }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        clear();
    }
}

/// Standard output, for answers that come while the bar is shown.
pub(crate) struct BesideTheBar(pub(crate) Stdout);

impl io::Write for BesideTheBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if signals::interrupted() {
            signals::finish_printing();
        }
        if self.0.is_terminal() { beside(|| self.0.write(bytes)) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
