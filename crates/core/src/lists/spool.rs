//! Sets packed into a few bytes each, in memory while they are few and then in a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

/// This many bytes stay in memory: about six million sets of three small moves.
pub(super) const BYTES_IN_MEMORY: usize = 1 << 25;
/// A page ends with the set that takes it past this size. To reach a set, its page is unpacked from
/// the start, and each page takes 16 bytes of memory.
const PAGE_BYTES: usize = 1 << 13;

/// Sets that one thread has packed, each with `N` numbers of the caller's, its tags.
///
/// A record is the tags, the number of moves, and then the step to each move from the one before. A
/// run of steps of 1 is written as 0 and its length, so an interval stays short.
#[derive(Debug, Default)]
pub(super) struct Packed<const N: usize> {
    bytes: Vec<u8>,
    /// For each page, how many sets and bytes come before it.
    pages: Vec<(u64, u64)>,
    length: u64,
}

impl<const N: usize> Packed<N> {
    pub(super) fn len(&self) -> u64 {
        self.length
    }

    /// Adds a set of ascending positive `moves`.
    pub(super) fn push(&mut self, tags: [u64; N], moves: &[u64]) {
        if self.pages.last().is_none_or(|page| self.bytes.len() - page.1 as usize >= PAGE_BYTES) {
            self.pages.push((self.length, self.bytes.len() as u64));
        }
        self.length += 1;
        for number in tags.into_iter().chain([moves.len() as u64]) {
            self.write(number);
        }
        let mut last = 0;
        for run in moves.chunk_by(|low, high| high - low == 1) {
            self.write(run[0] - last);
            if run.len() > 1 {
                self.write(0);
                self.write(run.len() as u64 - 1);
            }
            last = run[run.len() - 1];
        }
    }

    /// Seven bits a byte, the lowest first. The top bit says that more follow.
    fn write(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

fn read(bytes: &mut std::slice::Iter<u8>) -> u64 {
    let (mut number, mut shift) = (0, 0);
    for &byte in bytes {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}

/// The sets of a whole list, of which any thread can read any stretch.
#[derive(Debug)]
pub(super) struct Spool<const N: usize> {
    file: Mutex<SpooledTempFile>,
    /// As in [`Packed`].
    pages: Vec<(u64, u64)>,
    length: u64,
    bytes: u64,
}

impl<const N: usize> Spool<N> {
    pub(super) fn new(bytes_in_memory: usize) -> Self {
        let file = SpooledTempFile::new(bytes_in_memory).into();
        Self { file, pages: Vec::new(), length: 0, bytes: 0 }
    }

    /// A spool that stays in memory, and so cannot fail.
    pub(super) fn of(packed: &Packed<N>) -> Self {
        let mut spool = Self::new(usize::MAX);
        spool.append(packed).expect("writing to memory succeeds");
        spool
    }

    pub(super) fn len(&self) -> u64 {
        self.length
    }

    /// Adds sets at the end. This comes before any reading.
    pub(super) fn append(&mut self, packed: &Packed<N>) -> io::Result<()> {
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.write_all(&packed.bytes).map_err(|cause| {
            let folder = tempfile::env::temp_dir();
            io::Error::other(format!("the list cannot be kept in {}: {cause}", folder.display()))
        })?;
        let shifted = |&(sets, bytes): &(u64, u64)| (self.length + sets, self.bytes + bytes);
        self.pages.extend(packed.pages.iter().map(shifted));
        self.length += packed.length;
        self.bytes += packed.bytes.len() as u64;
        Ok(())
    }

    /// Shows `visit` the tags and the moves of each set at these `places`, which lie in the list.
    pub(super) fn for_each(
        &self,
        places: Range<u64>,
        mut visit: impl FnMut([u64; N], &[u64]),
    ) -> io::Result<()> {
        if places.is_empty() {
            return Ok(());
        }
        let (first, start) = self.pages[self.pages.partition_point(|it| it.0 <= places.start) - 1];
        let after = self.pages.get(self.pages.partition_point(|page| page.0 < places.end));
        let mut bytes = vec![0; (after.map_or(self.bytes, |page| page.1) - start) as usize];
        {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut bytes)?;
        }
        let (bytes, mut moves) = (&mut bytes.iter(), Vec::new());
        for place in first..places.end {
            let tags = std::array::from_fn(|_| read(bytes));
            let (size, mut last) = (read(bytes) as usize, 0);
            moves.clear();
            while moves.len() < size {
                match read(bytes) {
                    0 => moves.extend(last + 1..=last + read(bytes)),
                    step => moves.push(last + step),
                }
                last = moves[moves.len() - 1];
            }
            if place >= places.start {
                visit(tags, &moves);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_stretch_reads_back_from_memory_and_from_the_file() {
        let moves = |n: u64| match n % 4 {
            0 => vec![n + 1, n + 2, n + 3, u64::MAX - 1, u64::MAX],
            1 => (1..=n % 300).chain([1 << 40]).collect(),
            _ => vec![1, n * n],
        };
        for bytes_in_memory in [1000, usize::MAX] {
            let mut spool = Spool::new(bytes_in_memory);
            for block in [0..3000, 3000..3000, 3000..9000] {
                let mut packed = Packed::default();
                block.for_each(|n| packed.push([n], &moves(n)));
                spool.append(&packed).unwrap();
            }
            assert!(spool.pages.len() > 4);
            for places in [0..9000, 2999..3001, 8999..9000, 700..700, 4321..8765] {
                let mut found = Vec::new();
                spool.for_each(places.clone(), |[n], set| found.push((n, set.to_vec()))).unwrap();
                assert!(found.into_iter().eq(places.map(|n| (n, moves(n)))));
            }
        }
    }
}
