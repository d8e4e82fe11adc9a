//! A run folder that this process holds.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sprague_text::{sync_file, write_file};

use crate::error::naming;
use crate::journal::{self, Entry, Finished, Scan};
use crate::manifest::{self, Found};
use crate::{Manifest, RunError};

const JOURNAL: &str = "journal";
const LOCK: &str = "lock";
/// A killed process loses nothing that it has written. This bounds what a lost machine does.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// A locked run folder. The lock ends with this value or with the process, however that ends.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    identity: u32,
    journal: File,
    contents: Scan,
    synced: Instant,
    _lock: Option<File>,
}

impl Folder {
    /// The files that every run folder has.
    pub const FILES: [&str; 3] = [manifest::FILE, JOURNAL, LOCK];

    /// Whether `path` holds a run, even one that has lost its manifest or its journal.
    pub fn is_at(path: &Path) -> bool {
        Self::FILES.iter().filter(|name| path.join(name).is_file()).count() > 1
            || Manifest::read(path).is_ok()
    }

    /// Starts or resumes the run of `manifest` in `path`.
    ///
    /// A folder that is in use or holds anything else is refused untouched.
    pub fn open(path: &Path, manifest: &Manifest) -> Result<Self, RunError> {
        Self::check(path, manifest)?;
        fs::create_dir_all(path).map_err(naming("create", path))?;
        let lock = writable(&path.join(LOCK))?;
        hold(path, lock.try_lock())?;
        // Another process may have taken the folder since the first look.
        let (manifest, is_written) = description(path, manifest)?;
        if !is_written {
            manifest.write(path)?;
        }
        for name in names(path)?.iter().filter(|name| is_draft(name)) {
            fs::remove_file(path.join(name)).map_err(naming("clean", path))?;
        }
        let folder = Self::load(path, manifest, writable(&path.join(JOURNAL))?, Some(lock))?;
        folder.journal.set_len(folder.contents.end).map_err(folder.failed("write"))?;
        Ok(folder)
    }

    /// Says whether [`open`](Self::open) would find the folder its own, and changes nothing.
    pub fn check(path: &Path, manifest: &Manifest) -> Result<(), RunError> {
        description(path, manifest).map(drop)
    }

    /// Opens a run for reading only.
    pub fn inspect(path: &Path) -> Result<Self, RunError> {
        let manifest = Manifest::read(path)?;
        let lock = File::open(path.join(LOCK)).ok();
        lock.iter().try_for_each(|lock| hold(path, lock.try_lock_shared()))?;
        let journal = path.join(JOURNAL);
        let journal = File::open(&journal).map_err(naming("read", &journal))?;
        Self::load(path, manifest, journal, lock)
    }

    fn load(
        path: &Path,
        manifest: Manifest,
        mut journal: File,
        lock: Option<File>,
    ) -> Result<Self, RunError> {
        let identity = manifest.identity();
        let contents =
            journal::scan(&mut journal, identity).map_err(naming("read", &path.join(JOURNAL)))?;
        let (path, synced) = (path.into(), Instant::now());
        Ok(Self { path, manifest, identity, journal, contents, synced, _lock: lock })
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the run is about.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The work that is done.
    pub fn finished(&self) -> &Finished {
        &self.contents.finished
    }

    /// How many bytes of the journal were found torn or damaged. What they held counts as not done.
    pub fn damaged_bytes(&self) -> u64 {
        self.contents.damaged
    }

    /// The result that `entry` stands for.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, RunError> {
        let result = entry.read(&mut &self.journal).map_err(self.failed("read"))?;
        result.ok_or_else(|| RunError::refused(&self.path, "was changed while it was being read"))
    }

    /// Records the result for `items`, which is given in parts to spare a copy.
    pub fn append(&mut self, items: Range<u64>, result: &[&[u8]]) -> Result<(), RunError> {
        let entry = Entry::new(items, self.contents.end, result);
        let header = entry.header(self.identity);
        let mut journal = &self.journal;
        journal.seek(SeekFrom::Start(self.contents.end)).map_err(self.failed("write"))?;
        for part in [&header[..]].iter().chain(result) {
            journal.write_all(part).map_err(self.failed("write"))?;
        }
        self.contents.end = entry.end();
        self.contents.finished.insert(entry);
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Makes this the journal's only record, for a state that replaces all earlier ones.
    pub fn replace(&mut self, items: Range<u64>, result: &[u8]) -> Result<(), RunError> {
        let (entry, path) = (Entry::new(items, 0, &[result]), self.path.join(JOURNAL));
        // Windows cannot rename over a file that is open, so meanwhile the handle is another file's.
        self.journal = File::open(self.path.join(manifest::FILE)).map_err(self.failed("write"))?;
        let written = write_file(&path, &[&entry.header(self.identity), result].concat());
        self.journal = writable(&path)?;
        written?;
        self.contents = Scan { end: entry.end(), ..Scan::default() };
        self.contents.finished.insert(entry);
        Ok(())
    }

    /// Copies the finished work of `part`, a shard of the same run.
    pub fn absorb(&mut self, part: &Self) -> Result<(), RunError> {
        for entry in part.finished().entries() {
            if !self.finished().holds_copy_of(entry) {
                self.append(entry.items(), &[&part.read(entry)?])?;
            }
        }
        Ok(())
    }

    /// Waits until the journal is on the disk.
    pub fn sync(&mut self) -> Result<(), RunError> {
        self.synced = Instant::now();
        Ok(sync_file(&self.journal).map_err(self.failed("write"))?)
    }

    fn failed(&self, action: &str) -> impl Fn(io::Error) -> io::Error {
        move |error| naming(action, &self.path.join(JOURNAL))(error)
    }
}

/// The manifest that the folder of this run has or needs, and whether it has it already. A folder
/// that holds anything else is an error.
fn description(path: &Path, manifest: &Manifest) -> Result<(Manifest, bool), RunError> {
    let cause = match Manifest::find(path)? {
        Found::Whole(found) if !manifest.recognises(&found) => {
            let other = "holds a run of another question, which its manifest.json states";
            let has_floors = !found.has_exact_division() && found.question_json().contains('/');
            let upgrade = " (an earlier release saved it, so write its `/` as `//`)";
            format!(
                "{other}{}",
                if has_floors && manifest.has_exact_division() { upgrade } else { "" }
            )
        }
        Found::Whole(found) if found.shard() != manifest.shard() => {
            format!("holds shard {} of this run, not {}", found.shard(), manifest.shard())
        }
        Found::Whole(found) => return Ok((found, true)),
        lacking => match (lacking, manifest.spellings().find(|own| has_records_of(path, own))) {
            (_, Some(own)) => return Ok((own, false)),
            (Found::Damaged, _) => "has a damaged manifest, and no work of this run".into(),
            _ if names(path)?.iter().all(|name| name == LOCK || is_draft(name)) => {
                return Ok((manifest.clone(), false));
            }
            _ => "is neither empty nor a run folder".into(),
        },
    };
    Err(RunError::refused(path, cause + "; choose another folder"))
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

/// What a killed process leaves of a file that it was writing.
fn is_draft(name: &str) -> bool {
    name.strip_prefix(".sprague-").and_then(|rest| rest.strip_suffix(".part")).is_some()
}

fn writable(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.map_err(naming("write", path))
}

fn hold(path: &Path, attempt: Result<(), TryLockError>) -> Result<(), RunError> {
    match attempt.err() {
        Some(TryLockError::WouldBlock) => Err(RunError::InUse(path.into())),
        // A file system without locks says so in many ways: ENOLCK on NFS, ENOSYS on Lustre, 524 on
        // Cray DVS. One that is broken fails at the first write instead.
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_holder_keeps_a_folder_closed() {
        let attempt = |error| hold(Path::new("run"), Err(error));
        for code in [37, 38, 524] {
            assert!(attempt(TryLockError::Error(io::Error::from_raw_os_error(code))).is_ok());
        }
        assert!(matches!(attempt(TryLockError::WouldBlock), Err(RunError::InUse(_))));
    }
}
