//! Gathering what the readers of one request have to say.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use sprague_core::Progress;
use sprague_report::figure::Width;
use sprague_text::{Advice, ReadError, ReadLog, Source};

use super::{Files, Host};
use crate::Format;
use crate::request::Result;

/// A host that passes everything on to another, and keeps the logs of inputs given by their content.
pub(crate) struct Logged<'a> {
    host: &'a dyn Host,
    logs: Mutex<Vec<ReadLog>>,
}

impl<'a> Logged<'a> {
    pub(crate) fn new(host: &'a dyn Host) -> Self {
        Self { host, logs: Mutex::default() }
    }

    /// The notes on every input, whether it was a file or not.
    pub(crate) fn into_notes(self) -> Vec<String> {
        let of_files = self.host.files().map(Files::notes).unwrap_or_default();
        let logs = self.logs.into_inner().unwrap_or_else(PoisonError::into_inner);
        of_files.into_iter().chain(logs.iter().flat_map(ReadLog::notes)).collect()
    }
}

impl Host for Logged<'_> {
    fn progress(&self) -> &dyn Progress {
        self.host.progress()
    }

    fn files(&self) -> Result<&Files> {
        self.host.files()
    }

    fn open(&self, path: &Path) -> Result<Source, ReadError> {
        self.host.open(path)
    }

    fn keep_log(&self, log: ReadLog) {
        self.logs.lock().unwrap_or_else(PoisonError::into_inner).push(log);
    }

    fn note(&self, note: Advice) {
        self.host.note(note);
    }

    fn format(&self) -> Option<Format> {
        self.host.format()
    }

    fn table_width(&self) -> Option<Width> {
        self.host.table_width()
    }

    fn stream(&self) -> Option<Box<dyn Write + Send + '_>> {
        self.host.stream()
    }
}
