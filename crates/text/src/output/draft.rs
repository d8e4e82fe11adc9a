//! A file that is still being written, and takes the place of its destination when it is whole.
//!
//! On Linux a draft has no name until then, so nothing is left of it however the program ends.
//! Where the file system cannot do that, it is a hidden file beside its destination. If even
//! `kill -9` leaves that behind, the next draft for the same destination removes it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use super::SharedFile;

const PREFIX: &str = ".sprague-";
const SUFFIX: &str = ".part";

/// The named drafts that this process has started. Those that are finished or dropped are gone.
fn named_drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the draft of every unfinished [`OutputFile`](super::OutputFile), for a program that is
/// about to end without dropping them. No further one can be started or finished.
pub fn discard_unfinished_files() {
    let drafts = named_drafts();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::mem::forget(drafts);
}

/// Whether a file of this name is the draft of an output.
pub fn is_draft(name: &str) -> bool {
    name.starts_with(PREFIX) && name.ends_with(SUFFIX)
}

pub(super) struct Draft {
    pub(super) file: Arc<SharedFile>,
    name: Option<TempPath>,
    destination: PathBuf,
}

impl Draft {
    pub(super) fn start(destination: PathBuf) -> io::Result<Self> {
        match nameless::create(folder(&destination)) {
            Some(file) => Ok(Self { file: SharedFile::new(file).into(), name: None, destination }),
            None => Self::start_named(destination),
        }
    }

    fn start_named(destination: PathBuf) -> io::Result<Self> {
        let prefix = prefix(&destination);
        for entry in fs::read_dir(folder(&destination)).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(|n| n.starts_with(&prefix) && is_draft(n)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let (file, name) = named(&destination, |path| File::create_new(path))?.into_parts();
        Ok(Self { file: SharedFile::new(file).into(), name: Some(name), destination })
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.file.sync()?;
        // A link cannot replace a file, so even a nameless draft has a name for a moment.
        let link = |path: &Path| nameless::link(self.file.file(), path);
        let name = match self.name {
            Some(name) => name,
            None => named(&self.destination, link)?.into_temp_path(),
        };
        Ok(name.persist(self.destination)?)
    }
}

/// Has `create` make a file under a fresh hidden name beside `destination`.
fn named<F>(
    destination: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    let (mut drafts, prefix) = (named_drafts(), prefix(destination));
    drafts.retain(|draft| draft.exists());
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(SUFFIX)
        .make_in(folder(destination), create)?;
    drafts.push(draft.path().into());
    Ok(draft)
}

fn folder(destination: &Path) -> &Path {
    destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// How the names of all drafts for this destination start.
fn prefix(destination: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    destination.file_name().hash(&mut hasher);
    format!("{PREFIX}{:016x}-", hasher.finish())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        // Only through `/proc` can it be given a name later.
        in_proc(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_draft_that_was_left_goes_with_the_next_for_its_destination() {
        let folder = tempfile::tempdir().unwrap();
        let start = |name| Draft::start_named(folder.path().join(name)).unwrap();
        let count = || fs::read_dir(folder.path()).unwrap().count();
        let other = start("other.csv");
        start("rows.csv").name.unwrap().keep().unwrap();
        assert_eq!(count(), 2);
        start("rows.csv").finish().unwrap();
        other.finish().unwrap();
        assert!(count() == 2 && folder.path().join("rows.csv").exists());
    }
}
