//! Numbered lines from a file in any common encoding.

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::table::Markup;
use crate::{ReadLog, quote};

/// A large graph is a single line of sparse6, so this is generous.
const LONGEST_LINE: usize = 1 << 30;

/// A row that starts with one of these is a faulty row, not a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// A fault in a file, with the place where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", .line.map_or_else(String::new, |line| format!(", line {line}")))]
pub struct ReadError {
    /// The file's name as the user gave it.
    pub file: String,
    /// The line, counted from 1, unless the fault is in the file as a whole.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl ReadError {
    /// A fault in `file`, at `line` if it has one.
    pub fn new(file: impl Into<String>, line: Option<u64>, cause: impl Display) -> Self {
        Self { file: file.into(), line, cause: cause.to_string() }
    }
}

/// One line of a [`Source`], without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    /// The decoded text.
    pub text: String,
}

impl Line {
    /// Whether the line is neither a `#` comment, nor a Markdown fence, nor empty. A spreadsheet
    /// saves an empty row as its delimiters alone.
    pub fn has_content(&self) -> bool {
        let text = self.text.trim_start();
        // A line of graph6 may start with backticks too, but then it has 89 characters.
        let is_fence = text.strip_prefix("```").is_some_and(|language| language.len() < 20);
        let is_empty = text.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
        !(starts_comment(text) || is_fence || is_empty)
    }

    /// Whether the line starts with a word, and has more words than numbers.
    pub fn is_title(&self) -> bool {
        let pieces = self.text.split([' ', ',', ';', '\t', '"']).filter(|piece| !piece.is_empty());
        let mut words = pieces.map(|piece| piece.starts_with(char::is_alphabetic));
        words.next() == Some(true)
            && words.map(|is_word| if is_word { 1 } else { -1 }).sum::<i64>() >= 0
    }
}

/// `text` up to its `#` comment. A spreadsheet's `#N/A` starts none, and so is not lost.
pub fn without_comment(text: &str) -> &str {
    let mut marks = text.match_indices('#').map(|(index, _)| text.split_at(index));
    marks.find(|(_, rest)| starts_comment(rest)).map_or(text, |(before, _)| before)
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// A stream of lines. It reads UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark,
/// and lines that end in LF, CRLF or CR.
pub struct Source {
    name: String,
    reader: Box<dyn BufRead + Send>,
    lines_read: u64,
    after_carriage_return: bool,
    /// Known from the first line that is not ASCII.
    encoding: Option<&'static Encoding>,
    pub(crate) peeked: VecDeque<Line>,
    /// The dialect from which the lines have been translated.
    pub(crate) markup: Option<Markup>,
    log: ReadLog,
    /// Whether another file named this one, so that the log must not quote it.
    is_private: bool,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Self::from_reader("standard input", io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| ReadError::new(&name, None, cause))?;
        Self::from_reader(name, file)
    }

    /// Opens a file that this one names. Files come from other people, so it must be a regular
    /// file, which cannot block or use up standard input, and it is [logged](ReadLog::files).
    pub fn open_named(&self, path: &str) -> Result<Self, ReadError> {
        let is_regular = path != "-"
            && fs::metadata(path).map_err(|cause| ReadError::new(path, None, cause))?.is_file()
            && Handle::from_path(path).ok() != Handle::stdin().ok();
        if !is_regular {
            return Err(ReadError::new(path, None, "a file may name only a regular file"));
        }
        self.log.add_file(path.into());
        Ok(Self { log: self.log(), is_private: true, ..Self::open(path)? })
    }

    /// Reads from memory; errors call it `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::decoding(name.into(), bytes.into(), io::empty())
    }

    /// Reads from any stream; errors call it `name`.
    pub fn from_reader(
        name: impl Into<String>,
        mut reader: impl Read + Send + 'static,
    ) -> Result<Self, ReadError> {
        let name = name.into();
        let mut head = Vec::new();
        if let Err(cause) = reader.by_ref().take(2).read_to_end(&mut head) {
            return Err(ReadError::new(name, None, cause));
        }
        Ok(Self::decoding(name, head, reader))
    }

    fn decoding(name: String, head: Vec<u8>, rest: impl Read + Send + 'static) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&head))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(rest));
        Self {
            name,
            reader: Box::new(BufReader::with_capacity(1 << 16, decoder)),
            lines_read: 0,
            after_carriage_return: false,
            encoding: None,
            peeked: VecDeque::new(),
            markup: None,
            log: ReadLog::default(),
            is_private: false,
        }
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What readers of this file have passed over or opened. It stays up to date as they read on.
    pub fn log(&self) -> ReadLog {
        self.log.clone()
    }

    /// Logs that `line` is not used, and is taken for `what`, such as `a title`.
    pub fn pass_over(&self, line: &Line, what: &str) {
        self.log.add_note(|| {
            let text =
                if self.is_private { String::new() } else { format!(": {}", quote(&line.text)) };
            format!("{}: line {} is taken for {what}{text}", self.name, line.number)
        });
    }

    /// An error at one line of this file.
    pub fn error_at(&self, line: u64, cause: impl Display) -> ReadError {
        ReadError::new(&self.name, Some(line), cause)
    }

    /// An error about this file as a whole.
    pub fn error(&self, cause: impl Display) -> ReadError {
        ReadError::new(&self.name, None, cause)
    }

    /// The next line, whatever it holds.
    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        match self.peeked.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.read_line(),
        }
    }

    /// The next line that [has content](Line::has_content).
    pub fn next_content(&mut self) -> Result<Option<Line>, ReadError> {
        while let Some(line) = self.next_line()? {
            if line.has_content() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The line after the next `ahead` ones, which all stay to be read.
    pub fn peek(&mut self, ahead: usize) -> Result<Option<&Line>, ReadError> {
        while self.peeked.len() <= ahead {
            match self.read_line()? {
                Some(line) => self.peeked.push_back(line),
                None => break,
            }
        }
        Ok(self.peeked.get(ahead))
    }

    fn read_line(&mut self) -> Result<Option<Line>, ReadError> {
        let number = self.lines_read + 1;
        let Some(bytes) = self.read_bytes().map_err(|cause| self.error_at(number, cause))? else {
            return Ok(None);
        };
        self.lines_read = number;
        let text = if bytes.is_ascii() {
            String::from_utf8_lossy(&bytes)
        } else {
            let encoding = *self.encoding.get_or_insert_with(|| detect(&bytes));
            let name = encoding.name();
            encoding.decode_without_bom_handling_and_without_replacement(&bytes).ok_or_else(
                || {
                    self.error_at(
                        number,
                        format!("the file mixes {name} with another encoding; save it as UTF-8"),
                    )
                },
            )?
        };
        // Files joined with `cat` have marks in the middle, and DOS tools end with Ctrl-Z.
        Ok(Some(Line { number, text: text.trim_matches(['\u{feff}', '\u{1a}']).into() }))
    }

    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() {
                return Ok((!bytes.is_empty()).then_some(bytes));
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let taken = end.unwrap_or(buffer.len());
            bytes.try_reserve(taken)?;
            bytes.extend_from_slice(&buffer[..taken]);
            if let Some(end) = end {
                if buffer[end] == 0 {
                    return Err(io::Error::other(
                        "this is not a text file; save it as text or CSV",
                    ));
                }
                self.after_carriage_return = buffer[end] == b'\r';
                self.reader.consume(end + 1);
                return Ok(Some(bytes));
            }
            if bytes.len() > LONGEST_LINE {
                return Err(io::Error::other("the line is longer than 1 GiB"));
            }
            self.reader.consume(taken);
        }
    }
}

/// A Western domain tells the detector to expect Windows-1252 where the text is not UTF-8.
fn detect(line: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// Neither crate detects UTF-16 without a byte-order mark. It shows in the zero half of its first
/// ASCII character.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<(u64, String)>, ReadError> {
        let mut source = Source::from_reader("f", Cursor::new(bytes.into()))?;
        std::iter::from_fn(|| source.next_content().transpose())
            .map(|line| line.map(|line| (line.number, line.text)))
            .collect()
    }

    #[test]
    fn encodings_and_endings_give_the_same_lines() {
        let clean = "a é\n\n# note\n,,\nb\n";
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = format!("\u{feff}{clean}");
        let variants: [Vec<u8>; 9] = [
            clean.trim_end().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            WINDOWS_1252.encode(clean).0.into(),
            little(clean),
            big(clean),
            little(&marked),
            big(&marked),
            marked.into(),
        ];
        for bytes in variants {
            assert_eq!(lines(bytes).unwrap(), [(1, "a é".into()), (5, "b".into())]);
        }
    }

    #[test]
    fn a_few_letters_of_windows_1252_are_enough() {
        for text in ["é", "µ,ß", "Œuf,œil", "1\u{a0}234", "·07", "misère", "Þórshöfn", "1,…,6"]
        {
            assert_eq!(lines(WINDOWS_1252.encode(text).0).unwrap(), [(1, text.into())]);
        }
    }

    #[test]
    fn mixed_encodings_are_refused() {
        let error = lines(*b"\xc3\xa9\n\xe9\n").unwrap_err().to_string();
        assert!(error.starts_with("f, line 2: the file mixes UTF-8"), "{error}");
    }

    #[test]
    fn a_failed_formula_is_no_comment() {
        assert_eq!(lines("```csv\n#N/A,5\n#,5\n```").unwrap(), [(2, "#N/A,5".into())]);
        assert_eq!(without_comment("2,5,#N/A # and #REF!"), "2,5,#N/A ");
    }

    #[test]
    fn binary_files_are_refused() {
        let error = lines(*b"PK\x03\x04\n\0\0").unwrap_err();
        assert!(error.to_string().starts_with("f, line 2: this is not a text file"));
    }

    #[test]
    fn peeking_consumes_nothing() {
        let mut source = Source::from_bytes("f", "a\nb");
        assert_eq!(source.peek(1).unwrap().unwrap().text, "b");
        assert_eq!(source.peek(2).unwrap(), None);
        assert_eq!(source.next_line().unwrap().unwrap().text, "a");
    }
}
