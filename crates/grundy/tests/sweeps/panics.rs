//! A thread that panics must end the sweep.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Space, Sweep};

/// Panics once, early on, and counts the sets.
struct Faulty(AtomicU64);

impl Progress for Faulty {
    fn advance(&self, sets: u64) -> Result<(), Cancelled> {
        let before = self.0.fetch_add(sets, Ordering::Relaxed);
        assert!(!(before..before + sets).contains(&100), "a fault in one worker");
        Ok(())
    }
}

/// The other thread's rows would wait for ever for those of the one that panicked.
#[test]
fn a_panic_ends_a_sweep_with_rows() {
    let (plan, progress) = (Sweep::new(Space::sets(3, 1..=400)).plan().unwrap(), Faulty(0.into()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let run =
        || pool.install(|| plan.run(Settings::default(), Some(&mut std::io::sink()), &progress));
    assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
    assert!(progress.0.into_inner() < plan.length() / 2);
}
