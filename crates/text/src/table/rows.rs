//! The rows below a header, streamed a block at a time.

use super::block::{Block, Remarks, Row};
use super::fields::{HeldRow, NUL, row_length};
use super::header::{Header, filled};
use crate::{ReadError, Source, map_in_order};

/// A block is large enough that handing it to a thread costs nothing, and fits a core's cache.
const BLOCK_BYTES: usize = 1 << 17;
const BLOCK_ROWS: usize = 1 << 12;

/// A table that is yet to be read. Each line that is neither a row nor a plain comment is
/// [logged](Source::log).
pub struct Table {
    header: Header,
    body: Body,
}

struct Body {
    source: Source,
    /// The rows, unless they are still in the source.
    held: Option<std::vec::IntoIter<HeldRow>>,
}

impl Table {
    pub(super) fn streamed(source: Source, header: Header) -> Self {
        Self { header, body: Body { source, held: None } }
    }

    pub(super) fn held(source: Source, header: Header, rows: Vec<HeldRow>) -> Self {
        let mut table = Self::streamed(source, header);
        table.replace_rows(rows);
        table
    }

    /// The table with these `names` and `rows`. Errors and notes go to `source`, which is not read.
    pub fn of_rows(source: Source, names: Vec<String>, rows: Vec<HeldRow>) -> Self {
        let header = Header::of_held(&source, names, &rows);
        Self::held(source, header, rows)
    }

    /// Puts other `rows` under the header, such as the table's own in another order.
    pub(crate) fn replace_rows(&mut self, rows: Vec<HeldRow>) {
        (self.header.delimiter, self.header.has_row_names) = (NUL as u8, false);
        self.body.held = Some(rows.into_iter());
    }

    /// A [folded](Header::fold_width) table with its parts one below the other.
    pub(super) fn unfolded(mut self) -> Result<Self, ReadError> {
        let Some(width) = self.header.fold_width() else { return Ok(self) };
        let names = self.header.names()[..filled(&self.header.names()[..width])].to_vec();
        let mut parts = vec![Vec::new(); self.header.names().len().div_ceil(width)];
        self.for_each_row(|row| {
            for (part, cells) in parts.iter_mut().zip(row.cells().collect::<Vec<_>>().chunks(width))
            {
                if cells.iter().any(|cell| !cell.is_empty()) {
                    part.push(HeldRow::new(row.line, cells));
                }
            }
            Ok(())
        })?;
        let (source, rows) = (self.body.source, parts.concat());
        source.note(format!("the table is read as {} parts that stand side by side", parts.len()));
        let mut table = Self::of_rows(source, names, rows);
        table.header.has_decimal_commas = self.header.has_decimal_commas;
        Ok(table)
    }

    /// The names of the columns.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The file that is being read, for errors and notes.
    pub fn source(&self) -> &Source {
        &self.body.source
    }

    /// Shows `visit` each row. Its error is reported at that row's line.
    pub fn for_each_row(
        &mut self,
        mut visit: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<(), ReadError> {
        while self.next_rows(&mut visit)? {}
        Ok(())
    }

    /// As [`for_each_row`](Self::for_each_row) for the next few thousand rows. Gives `false` once
    /// the table has ended.
    pub fn next_rows(
        &mut self,
        visit: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<bool, ReadError> {
        let Some(block) = self.body.next_block(&self.header)? else { return Ok(false) };
        let mut remarks = Remarks::new();
        let read = block.for_each_row(&self.header, &mut remarks, visit);
        note(&self.body.source, remarks);
        read.map(|()| true)
    }

    /// Reads the table on every core, in bounded memory. For each block of rows, a thread calls
    /// `start` and then `add` with each row. The calling thread hands the results to `take` in order.
    ///
    /// If a row has a fault, `take` first gets the rows before it. Blocks do not depend on the number
    /// of threads.
    pub fn fold_blocks<T: Send, E: From<ReadError>>(
        &mut self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Row) -> Result<(), String> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { header, body } = self;
        let file = body.source.without_lines();
        let blocks = std::iter::from_fn(|| body.next_block(header).transpose());
        let fold = |block: Result<Block, ReadError>| {
            let (mut result, mut remarks) = (start(), Remarks::new());
            let add = |row: &Row| add(&mut result, row);
            let read = block.and_then(|block| block.for_each_row(header, &mut remarks, add));
            (result, remarks, read)
        };
        map_in_order(blocks, fold, |(result, remarks, read)| {
            note(&file, remarks);
            take(result)?;
            Ok(read?)
        })
    }
}

impl Body {
    fn next_block(&mut self, header: &Header) -> Result<Option<Block>, ReadError> {
        if let Some(held) = &mut self.held {
            let rows: Vec<_> = held.take(BLOCK_ROWS).collect();
            return Ok((!rows.is_empty()).then_some(Block::Held(rows)));
        }
        let (first, mut bytes) = self.source.next_bytes(BLOCK_BYTES)?;
        // A quoted cell may hold line breaks, and the block must not end inside it.
        let mut start = if memchr::memchr(b'"', &bytes).is_some() { 0 } else { bytes.len() };
        while start < bytes.len() {
            match row_length(&bytes[start..], header.delimiter) {
                Some(length) => start += length,
                None if self.source.append_lines(1 << 12, &mut bytes)? => {}
                None => break,
            }
        }
        Ok((!bytes.is_empty()).then_some(Block::Lines(first, bytes)))
    }
}

fn note(source: &Source, remarks: Remarks) {
    for (line, remark) in remarks {
        source.note_line(line, remark);
    }
}
