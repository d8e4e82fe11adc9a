//! Threads for work whose results the calling thread takes as they come.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A pool as large as the caller's. The caller's own would lack the thread that waits, and rayon's
/// global one has no threads left after a `fork`.
pub(crate) fn like_current() -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()
}
