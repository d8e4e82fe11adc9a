//! What a request needs from the program that runs it.

mod files;
mod input;
mod logged;

pub use files::Files;
#[cfg(feature = "cli")]
pub(crate) use files::SLURM_JOBS;
pub(crate) use files::resolved;
pub use input::Input;
pub(crate) use logged::Logged;

use std::io::Write;
use std::path::Path;

use sprague_core::{Progress, Silent};
use sprague_report::figure::Width;
use sprague_text::{Advice, ReadError, ReadLog, Source};

use crate::Format;
use crate::request::{Error, Result};

/// The command line, Python, the explorer, or any other program that runs requests.
///
/// A request reaches the file system only through [`files`](Self::files), so a host that has none
/// is safe from requests that name a path.
pub trait Host: Sync {
    /// Where long work shows its progress, and learns that it should stop.
    fn progress(&self) -> &dyn Progress {
        &Silent
    }

    /// The way to the file system, or an error if this host has none.
    fn files(&self) -> Result<&Files> {
        Err(Error::new("no file can be read or written here"))
    }

    /// Opens an input file.
    fn open(&self, path: &Path) -> Result<Source, ReadError> {
        let refused = |cause| ReadError::new(path.display().to_string(), None, cause);
        self.files().map_err(refused)?.open(path)
    }

    /// Keeps the log of an input that [`open`](Self::open) did not open, so that its notes reach the
    /// answer.
    fn keep_log(&self, _log: ReadLog) {}

    /// Tells the user something that does not change the answer. The host may drop it.
    fn note(&self, _note: Advice) {}

    /// The only format in which the report will be written, if that is known. A request may then
    /// skip work that this format does not show.
    fn format(&self) -> Option<Format> {
        None
    }

    /// The width that a LaTeX table in the [`stream`](Self::stream) must fit, if the user gave one.
    fn table_width(&self) -> Option<Width> {
        None
    }

    /// A place for answers as they are found, in the host's [`format`](Self::format). A request that
    /// writes there returns [`Printed`](crate::request::Printed).
    fn stream(&self) -> Option<Box<dyn Write + Send + '_>> {
        None
    }
}

/// A host that has no files and shows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

impl Host for NoFiles {}

/// A host that has files and shows nothing.
impl Host for Files {
    fn files(&self) -> Result<&Files> {
        Ok(self)
    }
}
