//! What reading a file has to tell the user, besides the file's content.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Further lines that are passed over are only counted.
const MOST_NOTES: usize = 10;

/// The lines of a [`Source`](crate::Source) that were passed over, and the files that it named.
/// Its clones share their entries, so one can be kept while a reader has the source.
#[derive(Clone, Debug, Default)]
pub struct ReadLog(Arc<Mutex<Entries>>);

#[derive(Debug, Default)]
struct Entries {
    notes: Vec<String>,
    further_notes: u64,
    files: BTreeSet<PathBuf>,
}

impl ReadLog {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_note(&self, note: impl FnOnce() -> String) {
        match &mut *self.entries() {
            Entries { notes, .. } if notes.len() < MOST_NOTES => notes.push(note()),
            entries => entries.further_notes += 1,
        }
    }

    pub(crate) fn add_file(&self, path: PathBuf) {
        self.entries().files.insert(path);
    }

    /// A note for each of the first lines that were passed over, and one that counts the rest.
    pub fn notes(&self) -> Vec<String> {
        let Entries { notes, further_notes, .. } = &*self.entries();
        let rest =
            (*further_notes > 0).then(|| format!("{further_notes} more lines are passed over"));
        notes.iter().cloned().chain(rest).collect()
    }

    /// The files that were opened because this one names them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.entries().files.iter().cloned().collect()
    }
}
