//! Comparing rows that are made afresh with those in a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

/// Takes whole lines as a file would, and compares them with those of the saved one. The ends of the
/// lines may differ, since git and editors on Windows change them.
pub(super) struct Comparison {
    saved: BufReader<Box<dyn Read + Send>>,
    line: Vec<u8>,
    equal_lines: u64,
    differs: bool,
}

impl Comparison {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self::with(File::open(path)?))
    }

    pub(super) fn with(saved: impl Read + Send + 'static) -> Self {
        let saved = BufReader::with_capacity(1 << 16, Box::new(saved) as Box<dyn Read + Send>);
        Self { saved, line: Vec::new(), equal_lines: 0, differs: false }
    }

    /// The first line that differs, or that only one side has.
    pub(super) fn first_difference(mut self) -> io::Result<Option<u64>> {
        let goes_on = !self.saved.fill_buf()?.is_empty();
        Ok((self.differs || goes_on).then_some(self.equal_lines + 1))
    }

    /// Passes over as many whole lines as are in the buffer, if all of them have the same bytes.
    fn skip_equal(&mut self, lines: &[u8]) -> io::Result<usize> {
        let saved = self.saved.fill_buf()?;
        let shared = &lines[..lines.len().min(saved.len())];
        let length = shared.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if !saved.starts_with(&lines[..length]) {
            return Ok(0);
        }
        self.equal_lines += memchr::memchr_iter(b'\n', &lines[..length]).count() as u64;
        self.saved.consume(length);
        Ok(length)
    }
}

impl Write for Comparison {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let mut rest = lines;
        while !self.differs {
            rest = &rest[self.skip_equal(rest)?..];
            let Some(line) = rest.split_inclusive(|&byte| byte == b'\n').next() else { break };
            self.line.clear();
            self.saved.read_until(b'\n', &mut self.line)?;
            self.differs = self.line.trim_ascii_end() != line.trim_ascii_end();
            self.equal_lines += u64::from(!self.differs);
            rest = &rest[line.len()..];
        }
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
