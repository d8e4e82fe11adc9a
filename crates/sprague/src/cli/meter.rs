//! The progress bar, and stopping on a signal.

use std::fmt::Write;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use sprague::core::{Cancelled, Progress};

/// The exit status after a signal.
pub(crate) const INTERRUPTED: u8 = 130;

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program on the spot: when no work is listening, or the second time.
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub(crate) fn catch_signals() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), EXIT_AT_ONCE.clone())?;
        flag::register(signal, SIGNALLED.clone())?;
        flag::register(signal, EXIT_AT_ONCE.clone())?;
    }
    Ok(())
}

pub(crate) fn interrupted() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

/// A bar on standard error, if that is a terminal. It vanishes when dropped.
pub(crate) struct Meter {
    bar: ProgressBar,
}

impl Meter {
    pub(crate) fn new(visible: bool) -> Self {
        EXIT_AT_ONCE.store(false, Ordering::SeqCst);
        let target = if visible {
            ProgressDrawTarget::stderr_with_hz(8)
        } else {
            ProgressDrawTarget::hidden()
        };
        Self { bar: ProgressBar::with_draw_target(None, target).with_style(style("")) }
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
        self.bar.set_style(style(&match total {
            Some(_) => {
                format!("{{wide_bar}} {{percent}}% of {{human_len}} {unit}, {{rate}}, {{eta}} left")
            }
            None => format!("{{spinner}} {{human_pos}} {unit}, {{rate}}, {{elapsed}}"),
        }));
        self.bar.set_length(total.unwrap_or(u64::MAX));
        self.bar.reset();
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        if work > 0 {
            self.bar.inc(work);
        }
        if interrupted() { Err(Cancelled) } else { Ok(()) }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        EXIT_AT_ONCE.store(true, Ordering::SeqCst);
    }
}
