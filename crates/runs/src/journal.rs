//! The file of finished work: checksummed records, appended one after another.
//!
//! A record is the mark, three little-endian 64-bit numbers (first item, end of the items, length
//! of the result), the result's CRC-32, the CRC-32 of all that, and the result.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use sprague_text::SharedFile;

/// Not UTF-8, so that it is not met inside a result that is text.
const MARK: &[u8; 4] = b"\xffSPR";
const HEADER: usize = 36;
const BLOCK: usize = 1 << 16;

/// Where the result for some items stands in a journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    items: Range<u64>,
    offset: u64,
    length: u64,
    checksum: u32,
}

impl Entry {
    /// The entry of a record at the start of the journal.
    pub(crate) fn new(items: Range<u64>, result: &[&[u8]]) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        for part in result {
            hasher.update(part);
        }
        let length = result.iter().map(|part| part.len() as u64).sum();
        Self { items, offset: HEADER as u64, length, checksum: hasher.finalize() }
    }

    /// The same record, starting at `position`.
    pub(crate) fn placed_at(self, position: u64) -> Self {
        Self { offset: position + HEADER as u64, ..self }
    }

    /// The items that the result is about.
    pub fn items(&self) -> Range<u64> {
        self.items.clone()
    }

    pub(crate) fn end(&self) -> u64 {
        self.offset.saturating_add(self.length)
    }

    pub(crate) fn header(&self, identity: u32) -> Vec<u8> {
        let numbers = [self.items.start, self.items.end, self.length].map(u64::to_le_bytes);
        let mut header = [MARK, numbers.as_flattened(), &self.checksum.to_le_bytes()].concat();
        let mut hasher = crc32fast::Hasher::new_with_initial(identity);
        hasher.update(&header);
        header.extend(hasher.finalize().to_le_bytes());
        header
    }

    fn parse(header: &[u8; HEADER], position: u64, identity: u32) -> Option<Self> {
        let [start, end, length] = [0, 1, 2].map(|n| header[4..].as_chunks().0[n]);
        let entry = Self {
            items: u64::from_le_bytes(start)..u64::from_le_bytes(end),
            offset: position + HEADER as u64,
            length: u64::from_le_bytes(length),
            checksum: u32::from_le_bytes(header[28..].as_chunks().0[0]),
        };
        (entry.header(identity) == header).then_some(entry)
    }

    /// The result, unless it has been damaged since the journal was scanned.
    pub(crate) fn read_from(&self, journal: &SharedFile) -> io::Result<Option<Vec<u8>>> {
        let mut result = vec![0; self.length as usize];
        journal.read_at(&mut result, self.offset)?;
        Ok((crc32fast::hash(&result) == self.checksum).then_some(result))
    }

    /// Whether the next bytes of `journal` are the result. They are read into `buffer`.
    fn is_next_in(&self, journal: &mut impl Read, buffer: &mut Vec<u8>) -> io::Result<bool> {
        buffer.resize(self.length as usize, 0);
        journal.read_exact(buffer)?;
        Ok(crc32fast::hash(buffer) == self.checksum)
    }
}

/// The entries that count: a record replaces each earlier one with which it shares an item.
#[derive(Clone, Debug, Default)]
pub struct Finished {
    by_start: BTreeMap<u64, Entry>,
}

impl Finished {
    /// The entries in the order of their items.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.by_start.values()
    }

    pub(crate) fn starting_at(&self, item: u64) -> Option<&Entry> {
        self.by_start.get(&item)
    }

    /// The stretches of `items` that no entry covers.
    pub fn missing(&self, items: Range<u64>) -> Vec<Range<u64>> {
        let (mut gaps, mut end) = (Vec::new(), items.end);
        for entry in self.overlapping(&items) {
            gaps.push(entry.items.end..end);
            end = entry.items.start;
        }
        gaps.push(items.start..end);
        gaps.into_iter().rev().filter(|gap| !gap.is_empty()).collect()
    }

    /// From the last to the first.
    fn overlapping(&self, items: &Range<u64>) -> impl Iterator<Item = &Entry> {
        let before_end = self.by_start.range(..items.end).rev().map(|(_, entry)| entry);
        before_end.take_while(|entry| entry.items.end > items.start)
    }

    pub(crate) fn insert(&mut self, entry: Entry) {
        let replaced: Vec<_> = self.overlapping(&entry.items).map(|old| old.items.start).collect();
        for start in replaced {
            self.by_start.remove(&start);
        }
        self.by_start.insert(entry.items.start, entry);
    }
}

/// What a journal holds.
#[derive(Debug, Default)]
pub(crate) struct Scan {
    pub(crate) finished: Finished,
    /// Where the last whole record ends.
    pub(crate) end: u64,
    /// How many bytes belong to no whole record.
    pub(crate) damaged: u64,
}

/// Reads every record, and looks for the next mark after one that is damaged.
pub(crate) fn scan(file: &mut (impl Read + Seek), identity: u32) -> io::Result<Scan> {
    let length = file.seek(SeekFrom::End(0))?;
    let mut scan = Scan { damaged: length, ..Scan::default() };
    let (mut position, mut header, mut block) = (0, [0; HEADER], Vec::new());
    while position + HEADER as u64 <= length {
        file.seek(SeekFrom::Start(position))?;
        file.read_exact(&mut header)?;
        if let Some(entry) = Entry::parse(&header, position, identity)
            && entry.end() <= length
            && entry.is_next_in(file, &mut block)?
        {
            scan.damaged -= entry.end() - position;
            (position, scan.end) = (entry.end(), entry.end());
            scan.finished.insert(entry);
            continue;
        }
        block.clear();
        file.seek(SeekFrom::Start(position + 1))?;
        file.take(BLOCK as u64).read_to_end(&mut block)?;
        position += 1 + memchr::memmem::find(&block, MARK).unwrap_or(BLOCK - MARK.len()) as u64;
    }
    Ok(scan)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn journal(ranges: &[Range<u64>]) -> Vec<u8> {
        let record = |items: &Range<u64>| {
            [Entry::new(items.clone(), &[b"result"]).header(7), b"result".to_vec()].concat()
        };
        ranges.iter().flat_map(record).collect()
    }

    fn missing(bytes: &[u8], identity: u32) -> Vec<Range<u64>> {
        scan(&mut io::Cursor::new(bytes), identity).unwrap().finished.missing(0..40)
    }

    #[test]
    fn damage_anywhere_costs_one_record() {
        let ranges = [0..10, 10..20, 20..30, 30..40];
        let whole = journal(&ranges);
        let record = whole.len() / 4;
        assert_eq!(missing(&whole, 7), []);
        for place in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[place] ^= 4;
            assert_eq!(missing(&damaged, 7), ranges[place / record..][..1]);
            assert_eq!(missing(&whole[..place], 7)[0], ranges[place / record].start..40);
        }
    }

    #[test]
    fn records_of_another_run_do_not_count() {
        assert_eq!(missing(&journal(&[0..20, 20..40]), 8)[0], 0..40);
    }

    #[test]
    fn a_later_record_replaces_those_it_meets() {
        assert_eq!(missing(&journal(&[0..10, 10..20, 20..30, 5..12]), 7), [0..5, 12..20, 30..40]);
    }
}
