//! Writing a file so that a failure leaves the earlier one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The drafts that this process has started. Those that are finished or dropped no longer exist.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the draft of every unfinished [`OutputFile`], for a program that is about to end without
/// dropping them. No further one can be started.
pub fn discard_unfinished_files() {
    let drafts = drafts();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::mem::forget(drafts);
}

/// Waits until `file` is on the disk.
pub fn sync_file(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // There the above is a full sync, which SMB shares refuse. Apple advises a plain one then.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced
}

/// A buffered output file that appears under its name only when [finished](Self::finish).
///
/// `-` is standard output. A path that is not a regular file, such as a pipe, is written in place.
/// Errors name the path.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Target>,
}

enum Target {
    Standard(Stdout),
    InPlace(File),
    Draft { draft: NamedTempFile, destination: PathBuf },
}

impl OutputFile {
    /// Starts writing to `path`, so that a path that cannot be written fails before any work.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let target = Target::open(path).map_err(|error| naming(path, &error))?;
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, target) })
    }

    /// Puts the file in place. Dropping it instead discards what was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let (Target::Draft { draft, destination }, _) = self.writer.into_parts() else {
            return Ok(());
        };
        sync_file(draft.as_file())
            .and_then(|()| draft.persist(destination).map(drop).map_err(|failed| failed.error))
            .map_err(|error| naming(&self.path, &error))
    }
}

/// Writes all of `bytes` through an [`OutputFile`].
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| naming(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| naming(&self.path, &error))
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Standard(io::stdout()));
        }
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a regular file, which the shell still holds open.
        let descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|p| path.starts_with(p));
        if descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return File::options().append(true).open(path).map(Self::InPlace);
        }
        // Renaming over a symbolic link would replace the link instead of its target.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut drafts = drafts();
        drafts.retain(|draft| draft.exists());
        let draft = tempfile::Builder::new()
            .prefix(".sprague-")
            .suffix(".part")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        drafts.push(draft.path().into());
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Draft { draft, destination })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(out) => out,
            Self::InPlace(file) => file,
            Self::Draft { draft, .. } => draft.as_file_mut(),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_write_leaves_the_earlier_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        write_file(&path, b"old").unwrap();
        let mut file = OutputFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        file.flush().unwrap();
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn errors_name_the_path() {
        let error = write_file("no/such/folder.csv", b"").unwrap_err();
        assert!(error.to_string().starts_with("cannot write no/such/folder.csv: "));
    }
}
