//! Keeping a second process out of a folder, also where the file system has no working locks.
//!
//! The holder takes the system's lock on the file `lock`, if it can. It also writes its name there,
//! with a count that goes up every second. A process that finds a name watches the count. If that
//! stands still for some seconds the holder is gone, and the folder is free. A holder that was only
//! suspended sees another name when it wakes, and writes no more.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::FolderError;
use crate::error::naming;

pub(crate) const FILE: &str = "lock";
/// How often the count goes up.
const BEAT: Duration = Duration::from_millis(if cfg!(test) { 100 } else { 1000 });
/// After so many beats without one, the holder is taken to be gone.
const SILENT_BEATS: u32 = 6;

/// The right to write to a folder. It ends when this is dropped, or with the process.
#[derive(Debug)]
pub(crate) struct Lease {
    claim: Arc<Mutex<Claim>>,
    heart: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Debug)]
struct Claim {
    folder: PathBuf,
    file: File,
    /// How the holder's line starts: `locked` or `unlocked`, the machine, and a random number.
    name: String,
    beats: u64,
    /// When the file was last seen to hold this name.
    confirmed: Instant,
}

impl Lease {
    pub(crate) fn take(folder: &Path) -> Result<Self, FolderError> {
        let path = folder.join(FILE);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(naming("write", &path))?;
        // On Windows a lock also keeps this process from reading the file.
        let before = fs::read_to_string(&path).unwrap_or_default();
        let locking = file.try_lock();
        Self::take_after(folder, file, &before, locking)
    }

    fn take_after(
        folder: &Path,
        file: File,
        before: &str,
        locking: Result<(), TryLockError>,
    ) -> Result<Self, FolderError> {
        let in_use = || Err(FolderError::InUse(folder.into()));
        let (is_locked, here) = (locking.is_ok(), format!("locked {} ", machine()));
        let is_free = match locking {
            Err(TryLockError::WouldBlock) => false,
            // This is how SMB reports a lock that another process holds.
            Err(TryLockError::Error(error))
                if error.kind() == io::ErrorKind::PermissionDenied
                    && before.starts_with("locked ") =>
            {
                false
            }
            // Some file systems have locks that hold only within one machine.
            Ok(()) if before.starts_with(&here) => true,
            // One without locks says so in many ways: ENOLCK on NFS, ENOSYS on Lustre, 524 on Cray.
            _ => falls_silent(folder),
        };
        if !is_free {
            return in_use();
        }
        let random = RandomState::new().hash_one(std::process::id());
        let name = format!("{}{here}{random:016x} ", if is_locked { "" } else { "un" });
        let mut claim =
            Claim { folder: folder.into(), file, name, beats: 0, confirmed: Instant::now() };
        claim.write().map_err(naming("write", &folder.join(FILE)))?;
        if !is_locked {
            // Of two processes that found the folder free at once, the one that wrote last has it.
            let _ = claim.file.sync_data();
            thread::sleep(BEAT / 4);
            claim.confirm()?;
        }
        let (claim, (stop, stopped)) = (Arc::new(Mutex::new(claim)), mpsc::channel());
        let beating = claim.clone();
        let heart = thread::Builder::new().stack_size(1 << 16).spawn(move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                let mut claim = lock(&beating);
                if claim.confirm().is_err() {
                    return;
                }
                // If the disk is full, the journal will say so.
                let written = claim.write().and_then(|()| claim.file.try_clone());
                drop(claim);
                let _ = written.and_then(|file| file.sync_data());
            }
        });
        Ok(Self { claim, heart: Some((stop, heart.map_err(naming("watch", folder))?)) })
    }

    /// Fails if another process has taken the folder. Call it before each write.
    pub(crate) fn check(&self) -> Result<(), FolderError> {
        let mut claim = lock(&self.claim);
        if claim.confirmed.elapsed() < 2 * BEAT { Ok(()) } else { claim.confirm() }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((stop, heart)) = self.heart.take() {
            drop(stop);
            let _ = heart.join();
        }
        let mut claim = lock(&self.claim);
        if claim.confirm().is_ok() {
            let _ = claim.file.set_len(0);
        }
    }
}

impl Claim {
    fn write(&mut self) -> io::Result<()> {
        self.beats += 1;
        let line = format!("{}{}\n", self.name, self.beats);
        self.file.rewind()?;
        self.file.write_all(line.as_bytes())?;
        self.file.set_len(line.len() as u64)
    }

    fn confirm(&mut self) -> Result<(), FolderError> {
        // NFS shows what others wrote only to a file that is opened afresh.
        match fs::read_to_string(self.folder.join(FILE)) {
            Ok(line) if !line.starts_with(&self.name) => Err(FolderError::refused(
                &self.folder,
                "was taken over by another sprague while this one stood still",
            )),
            _ => {
                self.confirmed = Instant::now();
                Ok(())
            }
        }
    }
}

/// Whether the file names no holder, or one that has stopped counting.
fn falls_silent(folder: &Path) -> bool {
    let read = || fs::read(folder.join(FILE)).unwrap_or_default();
    let (first, started) = (read(), Instant::now());
    while !first.is_empty() && started.elapsed() < SILENT_BEATS * BEAT {
        thread::sleep(BEAT / 10);
        let now = read();
        if now != first {
            return now.is_empty();
        }
    }
    true
}

/// Tells the machines of a cluster apart. Those run Linux.
fn machine() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().into()
}

fn lock(claim: &Mutex<Claim>) -> MutexGuard<'_, Claim> {
    claim.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes the lease where locking fails with this error.
    fn take_with(folder: &Path, error: impl Into<io::Error>) -> Result<Lease, FolderError> {
        let path = folder.join(FILE);
        let file = File::options().write(true).create(true).truncate(false).open(&path).unwrap();
        let before = fs::read_to_string(&path).unwrap_or_default();
        Lease::take_after(folder, file, &before, Err(TryLockError::Error(error.into())))
    }

    /// Stops the count, as if the process were suspended.
    fn suspend(lease: &mut Lease) {
        let (stop, heart) = lease.heart.take().unwrap();
        drop(stop);
        heart.join().unwrap();
    }

    #[test]
    fn without_locks_a_second_process_is_kept_out() {
        let folder = tempfile::tempdir().unwrap();
        for kind in [io::ErrorKind::Unsupported, io::ErrorKind::PermissionDenied] {
            let first = take_with(folder.path(), kind).unwrap();
            assert!(matches!(take_with(folder.path(), kind), Err(FolderError::InUse(_))));
            assert!(matches!(Lease::take(folder.path()), Err(FolderError::InUse(_))));
            first.check().unwrap();
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_held_lock_may_be_reported_as_a_lack_of_permission() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Lease::take(folder.path()).unwrap();
        suspend(&mut first);
        let second = take_with(folder.path(), io::ErrorKind::PermissionDenied);
        assert!(matches!(second, Err(FolderError::InUse(_))));
    }

    #[test]
    fn a_silent_holder_loses_the_folder_and_learns_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = take_with(folder.path(), io::ErrorKind::Unsupported).unwrap();
        suspend(&mut first);
        let second = take_with(folder.path(), io::ErrorKind::Unsupported).unwrap();
        assert!(first.check().unwrap_err().to_string().contains("taken over"));
        drop(first);
        assert!(!fs::read(folder.path().join(FILE)).unwrap().is_empty());
        drop(second);
        assert!(fs::read(folder.path().join(FILE)).unwrap().is_empty());
    }
}
