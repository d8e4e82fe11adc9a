//! A run folder that this process holds.

use std::fs::{self, File, TryLockError};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sprague_text::{SharedFile, is_draft, write_file};

use crate::error::naming;
use crate::journal::{self, Entry, Finished, Scan};
use crate::lease::{self, Lease};
use crate::manifest::{self, Found};
use crate::{FolderError, Manifest};

const JOURNAL: &str = "journal";

/// An open run folder. If it was opened for writing, no other process can do so meanwhile.
///
/// Threads may append at the same time: they take turns only to choose their places in the journal.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    identity: u32,
    journal: SharedFile,
    contents: Mutex<Scan>,
    access: Access,
}

#[derive(Debug)]
enum Access {
    /// With a shared lock, where there are locks. Elsewhere a writer may go on, which does a reader
    /// no harm, since records are only ever added.
    Reading {
        _lock: Option<File>,
    },
    Writing(Lease),
}

impl Folder {
    /// The files that every run folder has.
    pub const FILES: [&str; 3] = [manifest::FILE, JOURNAL, lease::FILE];

    /// Whether `path` holds a computation, even one that has lost its manifest or its journal.
    pub fn is_at(path: &Path) -> bool {
        Self::FILES.iter().filter(|name| path.join(name).is_file()).count() > 1
            || Manifest::read(path).is_ok()
    }

    /// Whether the computation in `path` has a journal. That of a finished computation may have been deleted.
    pub fn has_journal(path: &Path) -> bool {
        path.join(JOURNAL).metadata().is_ok_and(|journal| journal.len() > 0)
    }

    /// Starts or resumes the computation of `manifest` in `path`.
    ///
    /// A folder that is in use or holds anything else is refused untouched.
    pub fn open(path: &Path, manifest: &Manifest) -> Result<Self, FolderError> {
        Self::check(path, manifest)?;
        fs::create_dir_all(path).map_err(naming("create", path))?;
        let lease = Lease::take(path)?;
        // Another process may have taken the folder since the first look.
        let (manifest, is_written) = description(path, manifest)?;
        if !is_written {
            manifest.write(path)?;
        }
        for name in names(path)?.iter().filter(|name| is_draft(name)) {
            fs::remove_file(path.join(name)).map_err(naming("clean", path))?;
        }
        let journal = writable(&path.join(JOURNAL))?;
        let folder = Self::load(path, manifest, journal, Access::Writing(lease))?;
        let end = folder.contents().end;
        folder.writer()?.file().set_len(end).map_err(folder.failed("write"))?;
        Ok(folder)
    }

    /// Says whether [`open`](Self::open) would find the folder its own, and changes nothing.
    pub fn check(path: &Path, manifest: &Manifest) -> Result<(), FolderError> {
        description(path, manifest).map(drop)
    }

    /// Opens a computation for reading only.
    pub fn inspect(path: &Path) -> Result<Self, FolderError> {
        let manifest = Manifest::read(path)?;
        let lock = File::open(path.join(lease::FILE)).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock_shared) {
            return Err(FolderError::InUse(path.into()));
        }
        let journal = path.join(JOURNAL);
        let journal = File::open(&journal).map_err(naming("read", &journal))?;
        Self::load(path, manifest, journal, Access::Reading { _lock: lock })
    }

    fn load(
        path: &Path,
        manifest: Manifest,
        mut journal: File,
        access: Access,
    ) -> Result<Self, FolderError> {
        let identity = manifest.identity();
        let contents =
            journal::scan(&mut journal, identity).map_err(naming("read", &path.join(JOURNAL)))?;
        let (journal, contents) = (SharedFile::new(journal), contents.into());
        Ok(Self { path: path.into(), manifest, identity, journal, contents, access })
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the computation is about.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The work that is done so far.
    pub fn finished(&self) -> Finished {
        self.contents().finished.clone()
    }

    /// How many bytes of the journal were found torn or damaged. What they held counts as not done.
    pub fn damaged_bytes(&self) -> u64 {
        self.contents().damaged
    }

    /// The result that `entry` stands for.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, FolderError> {
        let result = entry.read_from(&self.journal).map_err(self.failed("read"))?;
        result
            .ok_or_else(|| FolderError::refused(&self.path, "was changed while it was being read"))
    }

    /// The entry whose first item is `item`, if there is one by now.
    pub fn entry_from(&self, item: u64) -> Option<Entry> {
        self.contents().finished.starting_at(item).cloned()
    }

    /// Records the result for `items`, which is given in parts to spare a copy. A killed process
    /// loses nothing that it has appended.
    pub fn append(&self, items: Range<u64>, result: &[&[u8]]) -> Result<(), FolderError> {
        let (journal, entry) = (self.writer()?, Entry::new(items, result));
        let mut contents = self.contents();
        let (mut position, entry) = (contents.end, entry.placed_at(contents.end));
        contents.end = entry.end();
        drop(contents);
        for part in [&entry.header(self.identity)[..]].iter().chain(result) {
            journal.write_at(part, position).map_err(self.failed("write"))?;
            position += part.len() as u64;
        }
        self.contents().finished.insert(entry);
        Ok(())
    }

    /// Appends a record of `other`, which is another part of the same computation.
    pub fn copy(&self, other: &Self, entry: &Entry) -> Result<(), FolderError> {
        self.append(entry.items(), &[&other.read(entry)?])
    }

    /// Makes this the journal's only record, for a state that replaces all earlier ones.
    pub fn replace(&mut self, items: Range<u64>, result: &[u8]) -> Result<(), FolderError> {
        self.writer()?;
        let (entry, path) = (Entry::new(items, &[result]), self.path.join(JOURNAL));
        // Windows cannot rename over a file that is open, so meanwhile the handles are another's.
        let other = File::open(self.path.join(manifest::FILE)).map_err(self.failed("write"))?;
        self.journal = SharedFile::new(other);
        let written = write_file(&path, &[&entry.header(self.identity), result].concat());
        self.journal = SharedFile::new(writable(&path)?);
        written?;
        let mut contents = self.contents();
        *contents = Scan { end: entry.end(), ..Scan::default() };
        contents.finished.insert(entry);
        Ok(())
    }

    /// Waits until the journal is on the disk. It fails if the folder is no longer this process's.
    pub fn sync(&self) -> Result<(), FolderError> {
        Ok(self.writer()?.sync().map_err(self.failed("write"))?)
    }

    fn writer(&self) -> Result<&SharedFile, FolderError> {
        match &self.access {
            Access::Writing(lease) => lease.check().map(|()| &self.journal),
            Access::Reading { .. } => {
                Err(FolderError::refused(&self.path, "is open only for reading"))
            }
        }
    }

    fn contents(&self) -> MutexGuard<'_, Scan> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn failed(&self, action: &str) -> impl Fn(io::Error) -> io::Error {
        move |error| naming(action, &self.path.join(JOURNAL))(error)
    }
}

/// The manifest that the folder of this computation has or needs, and whether it has it already. A folder
/// that holds anything else is an error.
fn description(path: &Path, manifest: &Manifest) -> Result<(Manifest, bool), FolderError> {
    let cause = match Manifest::find(path)? {
        Found::Whole(found) if !manifest.recognises(&found) => {
            let other = "holds the work on another question, which its manifest.json states";
            let has_floors = !found.has_exact_division() && found.question_json().contains('/');
            let upgrade = " (an earlier release saved it, so write its `/` as `//`)";
            format!(
                "{other}{}",
                if has_floors && manifest.has_exact_division() { upgrade } else { "" }
            )
        }
        Found::Whole(found) if found.shard() != manifest.shard() => {
            format!("holds shard {} of this question, not {}", found.shard(), manifest.shard())
        }
        Found::Whole(found) => return Ok((found, true)),
        lacking => match (lacking, manifest.spellings().find(|own| has_records_of(path, own))) {
            (_, Some(own)) => return Ok((own, false)),
            (Found::Damaged, _) => "has a damaged manifest, and no work on this question".into(),
            _ if names(path)?.iter().all(|name| name == lease::FILE || is_draft(name)) => {
                return Ok((manifest.clone(), false));
            }
            _ => "is neither empty nor a run folder".into(),
        },
    };
    Err(FolderError::refused(path, cause + "; choose another folder"))
}

fn has_records_of(path: &Path, manifest: &Manifest) -> bool {
    File::open(path.join(JOURNAL))
        .and_then(|mut file| journal::scan(&mut file, manifest.identity()))
        .is_ok_and(|scan| scan.end > 0)
}

fn names(path: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(naming("read", path))?,
    };
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

fn writable(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.map_err(naming("write", path))
}
