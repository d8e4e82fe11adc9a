//! Writing to one file from many threads, and getting it onto the disk without waiting.

use std::fs::File;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The disk is asked to catch up after this time, which bounds what a lost machine costs.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// It is asked after so many bytes too, so that little is left to wait for at the end.
const SYNC_BYTES: u64 = 16 << 20;

/// A file that threads read and write at places of their own. It goes to the disk in the background.
#[derive(Debug)]
pub struct SharedFile {
    file: Arc<File>,
    backlog: Mutex<Backlog>,
}

/// What was written since the latest sync began.
#[derive(Debug)]
struct Backlog {
    since: Instant,
    bytes: u64,
    sync: Option<JoinHandle<io::Result<()>>>,
}

impl Backlog {
    fn wait(&mut self) -> io::Result<()> {
        let ended = self.sync.take().map(JoinHandle::join);
        ended.unwrap_or(Ok(Ok(()))).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl SharedFile {
    /// Takes a file that was not opened for appending.
    pub fn new(file: File) -> Self {
        let backlog = Backlog { since: Instant::now(), bytes: 0, sync: None };
        Self { file: file.into(), backlog: backlog.into() }
    }

    /// The file itself.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Writes all of `bytes`, starting at byte `offset` of the file.
    pub fn write_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        write_all_at(&self.file, bytes, offset)?;
        let mut backlog = self.backlog.lock().unwrap_or_else(PoisonError::into_inner);
        backlog.bytes += bytes.len() as u64;
        let is_due = backlog.bytes >= SYNC_BYTES || backlog.since.elapsed() >= SYNC_INTERVAL;
        if !is_due || backlog.sync.as_ref().is_some_and(|sync| !sync.is_finished()) {
            return Ok(());
        }
        backlog.wait()?;
        (backlog.since, backlog.bytes) = (Instant::now(), 0);
        let file = self.file.clone();
        match thread::Builder::new().stack_size(1 << 16).spawn(move || sync(&file)) {
            Ok(thread) => backlog.sync = Some(thread),
            Err(_) => sync(&self.file)?,
        }
        Ok(())
    }

    /// Fills `bytes` from byte `offset` of the file on.
    pub fn read_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        read_exact_at(&self.file, bytes, offset)
    }

    /// Waits until all that was written is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner).wait()?;
        sync(&self.file)
    }
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // There the above is a full sync, which SMB shares refuse. Apple advises a plain one then.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced
}

#[cfg(unix)]
fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(windows)]
fn write_all_at(file: &File, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        match std::os::windows::fs::FileExt::seek_write(file, bytes, offset)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => (bytes, offset) = (&bytes[written..], offset + written as u64),
        }
    }
    Ok(())
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &File, mut bytes: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        match std::os::windows::fs::FileExt::seek_read(file, bytes, offset)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => (bytes, offset) = (&mut bytes[read..], offset + read as u64),
        }
    }
    Ok(())
}
