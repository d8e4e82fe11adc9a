//! What reading a file has to tell the user, besides the file's content.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Further notes on single lines are only counted.
const MOST_LINE_NOTES: usize = 10;

/// How a [`Source`](crate::Source) was read, such as which lines were passed over, and the files
/// that it named. Each note could change an answer, so it belongs beside the answer.
///
/// Its clones share their entries, so one can be kept while a reader has the source.
#[derive(Clone, Debug, Default)]
pub struct ReadLog(Arc<Mutex<Entries>>);

#[derive(Debug, Default)]
struct Entries {
    notes: Vec<String>,
    line_notes: Vec<String>,
    further_lines: u64,
    files: BTreeSet<PathBuf>,
}

impl ReadLog {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_note(&self, note: String) {
        self.entries().notes.push(note);
    }

    pub(crate) fn add_line_note(&self, note: impl FnOnce() -> String) {
        match &mut *self.entries() {
            Entries { line_notes, .. } if line_notes.len() < MOST_LINE_NOTES => {
                line_notes.push(note());
            }
            entries => entries.further_lines += 1,
        }
    }

    pub(crate) fn add_file(&self, path: PathBuf) {
        self.entries().files.insert(path);
    }

    /// The notes on the whole file, those on the first few lines, and one that counts the rest.
    pub fn notes(&self) -> Vec<String> {
        let Entries { notes, line_notes, further_lines, .. } = &*self.entries();
        let rest = (*further_lines > 0)
            .then(|| format!("{further_lines} more lines are passed over or are short"));
        notes.iter().chain(line_notes).cloned().chain(rest).collect()
    }

    /// The files that were opened because this one names them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.entries().files.iter().cloned().collect()
    }
}
