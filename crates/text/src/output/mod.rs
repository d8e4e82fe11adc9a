//! Writing a file so that a failure leaves the earlier one whole.

mod disk;
mod draft;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use disk::SharedFile;
use draft::Draft;
pub use draft::{discard_unfinished_files, is_draft};

/// Linux follows no more symbolic links than this.
const MOST_LINKS: usize = 40;

/// A buffered output file that appears under its name only when [finished](Self::finish).
///
/// `-` is standard output. A path that is not a regular file, such as a pipe, is written in place.
/// Errors name the path.
pub struct OutputFile {
    path: Arc<Path>,
    writer: BufWriter<Target>,
}

enum Target {
    InPlace(Box<dyn Write + Send + Sync>),
    Draft { draft: Draft, length: u64 },
}

/// Bytes whose place in an [`OutputFile`] is settled, and which any thread may now write there.
#[must_use = "the file has a gap until this is written"]
pub struct ReservedWrite {
    path: Arc<Path>,
    file: Arc<SharedFile>,
    offset: u64,
    bytes: Vec<u8>,
}

impl OutputFile {
    /// Starts writing to `path`, so that a path that cannot be written fails before any work.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let target = Target::open(path).map_err(|error| naming(path, &error))?;
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, target) })
    }

    /// Appends `bytes`, but leaves the copying to the caller where the target allows that. Threads
    /// then take turns only for this call. All must be written before the file is finished.
    pub fn reserve(&mut self, bytes: Vec<u8>) -> io::Result<Option<ReservedWrite>> {
        if bytes.len() >= self.writer.capacity() {
            self.flush()?;
            if let Target::Draft { draft, length } = self.writer.get_mut() {
                let (path, file, offset) = (self.path.clone(), draft.file.clone(), *length);
                *length += bytes.len() as u64;
                return Ok(Some(ReservedWrite { path, file, offset, bytes }));
            }
        }
        self.write_all(&bytes).map(|()| None)
    }

    /// Puts the file in place. Dropping it instead discards what was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let (Target::Draft { draft, .. }, _) = self.writer.into_parts() else { return Ok(()) };
        draft.finish().map_err(|error| naming(&self.path, &error))
    }
}

impl ReservedWrite {
    /// How many bytes there are to write.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Writes the bytes.
    pub fn write(self) -> io::Result<()> {
        self.file.write_at(&self.bytes, self.offset).map_err(|error| naming(&self.path, &error))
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
            return Ok(Self::InPlace(Box::new(io::stdout())));
        }
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a regular file, which the shell still holds open.
        let descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|p| path.starts_with(p));
        if descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self::InPlace(Box::new(File::options().append(true).open(path)?)));
        }
        if existing.is_some() {
            // A rename would replace even a read-only file, which the shell refuses to do.
            File::options().write(true).open(path)?;
        }
        let draft = Draft::start(without_links(path)?)?;
        if let Some(existing) = existing {
            draft.file.file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Draft { draft, length: 0 })
    }
}

/// The file that `path` leads to, which need not exist. A rename would replace a link itself.
fn without_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::InPlace(out) => out.write(bytes),
            Self::Draft { draft, length } => {
                draft.file.write_at(bytes, *length)?;
                *length += bytes.len() as u64;
                Ok(bytes.len())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::InPlace(out) => out.flush(),
            Self::Draft { .. } => Ok(()),
        }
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
    fn reserved_bytes_may_be_written_in_any_order() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        let mut file = OutputFile::create(&path).unwrap();
        let parts = [vec![b'a'; 3], vec![b'b'; 1 << 17], vec![b'c'; 5], vec![b'd'; 1 << 16]];
        let reserved: Vec<_> =
            parts.iter().filter_map(|part| file.reserve(part.clone()).unwrap()).collect();
        assert_eq!(reserved.len(), 2);
        reserved.into_iter().rev().try_for_each(ReservedWrite::write).unwrap();
        file.finish().unwrap();
        assert!(fs::read(&path).unwrap() == parts.concat());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_if_its_target_is_new() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("target", &link).unwrap();
        write_file(&link, b"rows").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("target")).unwrap(), b"rows");
    }

    /// Root may write any file, so the shell's own way of opening it says what is right.
    #[test]
    fn a_read_only_file_is_refused_as_the_shell_refuses_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("final.csv");
        write_file(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let may_write = File::options().write(true).open(&path).is_ok();
        assert_eq!(write_file(&path, b"new").is_ok(), may_write);
        assert_eq!(fs::read(&path).unwrap(), if may_write { b"new" } else { b"old" });
    }

    #[test]
    fn errors_name_the_path() {
        let error = write_file("no/such/folder.csv", b"").unwrap_err();
        assert!(error.to_string().starts_with("cannot write no/such/folder.csv: "));
    }
}
