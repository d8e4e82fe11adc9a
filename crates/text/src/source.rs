//! Numbered lines from a file in UTF-8, UTF-16 or Windows-1252.

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::{ReadLog, quote};

/// A large graph is a single line of sparse6, so this is generous.
const LONGEST_LINE: usize = 1 << 30;
/// The encoding is detected from this many bytes at the start of a file.
const DETECTED_BYTES: u64 = 1 << 20;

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
        has_content(&self.text)
    }

    /// Whether the line starts with a word, and has more words than numbers.
    pub fn is_title(&self) -> bool {
        let pieces = self.text.split([' ', ',', ';', '\t', '"']).filter(|piece| !piece.is_empty());
        let mut words = pieces.map(|piece| piece.starts_with(char::is_alphabetic));
        words.next() == Some(true)
            && words.map(|is_word| if is_word { 1 } else { -1 }).sum::<i64>() >= 0
    }
}

pub(crate) fn has_content(line: &str) -> bool {
    let text = line.trim_start();
    // A line of graph6 may start with backticks too, but then it has 89 characters.
    let is_fence = text.strip_prefix("```").is_some_and(|language| language.len() < 20);
    let is_empty = text.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
    !(starts_comment(text) || is_fence || is_empty)
}

/// `text` up to its `#` comment. A spreadsheet's `#N/A` starts none, and so is not lost.
pub fn without_comment(text: &str) -> &str {
    let mut marks = text.match_indices('#').map(|(index, _)| text.split_at(index));
    marks.find(|(_, rest)| starts_comment(rest)).map_or(text, |(before, _)| before)
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// The text of one line, or the reason why it is none.
pub(crate) fn text_of(line: &[u8]) -> Result<&str, &'static str> {
    if line.contains(&0) {
        return Err("this is not a text file, or it is UTF-16 without a byte-order mark; \
                    save it as UTF-8 text or CSV");
    }
    let text =
        str::from_utf8(line).map_err(|_| "this line is not UTF-8; save the file as UTF-8")?;
    // Files joined with `cat` have byte-order marks in the middle.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']))
}

/// Opens the files that another file names, as a list of games does with `set:PATH`.
#[derive(Clone, Debug)]
pub struct NamedFiles {
    log: ReadLog,
    /// Text that came from no file, such as that of a web form, must not reach the file system.
    are_allowed: bool,
}

impl NamedFiles {
    /// Opens one. Files come from other people, so it must be a regular file, which cannot block
    /// or use up standard input, and it is [logged](ReadLog::files).
    pub fn open(&self, path: &str) -> Result<Source, ReadError> {
        if !self.are_allowed {
            return Err(ReadError::new(path, None, "only a file may name another file"));
        }
        let is_regular = path != "-"
            && fs::metadata(path).map_err(|cause| ReadError::new(path, None, cause))?.is_file()
            && Handle::from_path(path).ok() != Handle::stdin().ok();
        if !is_regular {
            return Err(ReadError::new(path, None, "a file may name only a regular file"));
        }
        self.log.add_file(path.into());
        Ok(Source { named: self.clone(), is_private: true, ..Source::open(path)? })
    }
}

/// A stream of lines that end in LF or CRLF. It reads UTF-8, Windows-1252, and UTF-16 with a
/// byte-order mark.
pub struct Source {
    name: String,
    reader: Box<dyn BufRead + Send>,
    lines_read: u64,
    pub(crate) peeked: VecDeque<Line>,
    named: NamedFiles,
    /// Whether another file named this one, so that the log must not quote it.
    is_private: bool,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let mut source = if path == Path::new("-") {
            Self::from_reader("standard input", io::stdin())?
        } else {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|cause| ReadError::new(&name, None, cause))?;
            Self::from_reader(name, file)?
        };
        source.named.are_allowed = true;
        Ok(source)
    }

    /// Reads from memory; errors call it `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::decoding(name.into(), bytes.into(), None::<io::Empty>)
    }

    /// Reads from any stream; errors call it `name`.
    pub fn from_reader(
        name: impl Into<String>,
        reader: impl Read + Send + 'static,
    ) -> Result<Self, ReadError> {
        let (name, mut start, mut reader) = (name.into(), Vec::new(), reader.take(DETECTED_BYTES));
        reader.read_to_end(&mut start).map_err(|cause| ReadError::new(&name, None, cause))?;
        Ok(Self::decoding(name, start, (reader.limit() == 0).then(|| reader.into_inner())))
    }

    fn decoding(name: String, start: Vec<u8>, rest: Option<impl Read + Send + 'static>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&start, rest.is_none());
        // A Western domain tells the detector to expect Windows-1252 where the text is not UTF-8.
        let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
        // No guess is right for a file that mixes UTF-8 with something else. Its other lines are refused.
        let has_utf8 = start.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
        let encoding = if has_utf8 { UTF_8 } else { guess };
        let bytes: Box<dyn Read + Send> = match rest {
            Some(rest) => Box::new(Cursor::new(start).chain(rest)),
            None => Box::new(Cursor::new(start)),
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding((encoding != UTF_8).then_some(encoding))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            name,
            // The buffer is small, so that a block of a table is read past it without a copy.
            reader: Box::new(BufReader::with_capacity(1 << 12, decoder)),
            lines_read: 0,
            peeked: VecDeque::new(),
            named: NamedFiles { log: ReadLog::default(), are_allowed: false },
            is_private: false,
        }
    }

    /// The same file for errors and notes, with nothing left to read.
    pub(crate) fn without_lines(&self) -> Self {
        Self {
            name: self.name.clone(),
            reader: Box::new(io::empty()),
            lines_read: self.lines_read,
            peeked: VecDeque::new(),
            named: self.named.clone(),
            is_private: self.is_private,
        }
    }

    /// Gives a source [without lines](Self::without_lines) those that followed in its file.
    pub(crate) fn with_lines(self, bytes: Vec<u8>) -> Self {
        Self { reader: Box::new(Cursor::new(bytes)), ..self }
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What readers of this file have passed over or opened. It stays up to date as they read on.
    pub fn log(&self) -> ReadLog {
        self.named.log.clone()
    }

    /// The way to open the files that this one names.
    pub fn named_files(&self) -> NamedFiles {
        self.named.clone()
    }

    /// Logs that `line` is not used, and is taken for `what`, such as `a title`.
    pub fn pass_over(&self, line: &Line, what: &str) {
        let text = if self.is_private { String::new() } else { format!(": {}", quote(&line.text)) };
        self.note_line(line.number, format_args!("is taken for {what}{text}"));
    }

    /// Logs how a line was read. The `remark` continues the words `line 7`.
    pub(crate) fn note_line(&self, line: u64, remark: impl Display) {
        self.named.log.add_line_note(|| format!("{}: line {line} {remark}", self.name));
    }

    /// Logs how the file as a whole was read.
    pub fn note(&self, remark: impl Display) {
        self.named.log.add_note(format!("{}: {remark}", self.name));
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
        let (number, mut bytes) = (self.lines_read + 1, Vec::new());
        if !self.append_lines(0, &mut bytes)? {
            return Ok(None);
        }
        let text = text_of(&bytes).map_err(|cause| self.error_at(number, cause))?;
        if text.contains('\r') {
            let cause =
                "the lines end in CR alone; save the file with LF or CRLF, as \"CSV UTF-8\"";
            return Err(self.error_at(number, cause));
        }
        Ok(Some(Line { number, text: text.into() }))
    }

    /// The number of the next line, and the bytes of whole lines from there on: at least `length`
    /// of them, unless the file ends.
    pub(crate) fn next_bytes(&mut self, length: usize) -> Result<(u64, Vec<u8>), ReadError> {
        let first = self.peeked.front().map_or(self.lines_read + 1, |line| line.number);
        let mut bytes = Vec::with_capacity(length + 1024);
        for line in self.peeked.drain(..) {
            bytes.extend(line.text.bytes().chain([b'\n']));
        }
        self.append_lines(length, &mut bytes)?;
        Ok((first, bytes))
    }

    /// Appends `length` bytes and then the rest of their last line. Says whether there were any.
    pub(crate) fn append_lines(
        &mut self,
        length: usize,
        bytes: &mut Vec<u8>,
    ) -> Result<bool, ReadError> {
        let start = bytes.len();
        let rest = (self.reader.by_ref().take(length as u64).read_to_end(bytes))
            .and_then(|_| self.reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', bytes));
        self.lines_read += memchr::memchr_iter(b'\n', &bytes[start..]).count() as u64;
        match rest.map_err(|cause| self.error(cause))? {
            LONGEST_LINE => {
                Err(self.error_at(self.lines_read + 1, "the line is longer than 1 GiB"))
            }
            _ => Ok(bytes.len() > start),
        }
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
        let variants: [Vec<u8>; 7] = [
            clean.trim_end().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r\r\n").into(),
            WINDOWS_1252.encode(clean).0.into(),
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
    fn what_cannot_be_read_says_how_to_save_it() {
        let late_accent = [&vec![b'\n'; DETECTED_BYTES as usize][..], b"\xe9\n"].concat();
        for (bytes, advice) in [
            (&b"a\0\n\0b\0"[..], "save it as UTF-8"),
            (b"a\rb\r", "save the file with LF or CRLF"),
            (&late_accent, "save the file as UTF-8"),
            (b"caf\xc3\xa9 a\ncaf\xe9 b\n", "save the file as UTF-8"),
            (b"caf\xe9 a\ncaf\xc3\xa9 b\n", "save the file as UTF-8"),
        ] {
            assert!(lines(bytes).unwrap_err().cause.contains(advice), "{advice}");
        }
    }

    #[test]
    fn text_from_memory_names_no_file() {
        let refused = Source::from_bytes("f", "").named_files().open("Cargo.toml").err().unwrap();
        assert_eq!(refused.cause, "only a file may name another file");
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
