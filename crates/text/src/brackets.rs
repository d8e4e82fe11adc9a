//! Lists in brackets, which programs print over several lines.

use crate::source::{has_content, text_of};
use crate::{Line, ReadError, Source, without_comment};

/// The brackets that open a set, a list or a pair.
pub const OPENING_BRACKETS: [char; 3] = ['{', '[', '('];
/// The brackets that close one.
pub const CLOSING_BRACKETS: [char; 3] = ['}', ']', ')'];

/// Such a list is held whole, with a string for each item.
const MOST_BYTES: usize = 1 << 26;
/// A part is large enough that handing it to a thread costs nothing.
const PART_BYTES: usize = 1 << 16;
const PART_LINES: usize = 1 << 12;

/// How many more brackets `text` opens than it closes.
pub fn brackets_opened(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(is_opening(byte)) - isize::from(is_closing(byte))).sum()
}

fn is_opening(byte: u8) -> bool {
    OPENING_BRACKETS.iter().fold(false, |found, &bracket| found | (byte == bracket as u8))
}

fn is_closing(byte: u8) -> bool {
    CLOSING_BRACKETS.iter().fold(false, |found, &bracket| found | (byte == bracket as u8))
}

/// A line within brackets, without its comment. A `#` may stand in a quoted label.
fn continuation(line: &str) -> &str {
    let is_label = line.contains(['\'', '"']) && !line.contains("# ");
    if is_label { line } else { without_comment(line) }
}

/// How many brackets are open after `line`, if so many were `open` before it.
fn still_open(open: isize, line: &str) -> isize {
    if open > 0 {
        return (open + brackets_opened(continuation(line))).max(0);
    }
    let opened = brackets_opened(without_comment(line));
    if opened > 0 && has_content(line) { opened } else { 0 }
}

/// As [`still_open`], for each of these `lines`. One that is no text is refused by its reader.
fn still_open_after(open: isize, lines: &[u8]) -> isize {
    if open == 0 && plainly_leave_none_open(lines) {
        return 0;
    }
    let lines = lines.split_inclusive(|&byte| byte == b'\n');
    lines.fold(open, |open, line| still_open(open, text_of(line).unwrap_or("")))
}

/// A quick test for the usual long lists. Either the `lines` open no bracket, or they have no
/// comment, open brackets only at the start of a line, and all end with a closing one.
fn plainly_leave_none_open(lines: &[u8]) -> bool {
    let [curly, square, round] = OPENING_BRACKETS.map(|bracket| bracket as u8);
    // Without branches, the compiler tests many bytes at once.
    let is_stray = |before: u8, byte: u8| {
        let ends_line = ((byte == b'\n') | (byte == b'\r')) & (before != b'\r');
        (byte == b'#') | (is_opening(byte) & (before != b'\n')) | (ends_line & !is_closing(before))
    };
    let pairs = lines.iter().zip(lines.get(1..).unwrap_or_default());
    memchr::memchr3(curly, square, round, lines).is_none()
        || lines.ends_with(b"\n")
            && !pairs.fold(false, |found, (&before, &byte)| found | is_stray(before, byte))
}

impl Source {
    /// Appends the following lines to `line` until its brackets are closed. Their comments are
    /// left out.
    pub fn close_brackets(&mut self, line: &mut Line) -> Result<(), ReadError> {
        let mut open = brackets_opened(&line.text);
        while open > 0 {
            let more = self.next_line()?;
            let more = more.ok_or_else(|| self.error_at(line.number, "a bracket is not closed"))?;
            let more = continuation(&more.text);
            open += brackets_opened(more);
            line.text.extend(["\n", more]);
            if line.text.len() > MOST_BYTES {
                let cause = "a list in brackets may be at most 64 MiB long; write one item a line";
                return Err(self.error_at(line.number, cause));
            }
        }
        Ok(())
    }

    /// The next few thousand lines as a source of their own, which another thread can read. A part
    /// does not end within brackets, unless they are never [closed](Self::close_brackets).
    pub fn next_part(&mut self) -> Result<Option<Self>, ReadError> {
        let (mut part, mut open) = (self.without_lines(), 0);
        while let Some(line) = self.peeked.pop_front() {
            open = still_open(open, &line.text);
            part.peeked.push_back(line);
            if open == 0 && part.peeked.len() >= PART_LINES {
                return Ok(Some(part));
            }
        }
        let (mut bytes, mut wanted) = (Vec::with_capacity(PART_BYTES + 1024), PART_BYTES);
        // The endings and comments of the lines do not count towards the limit of a list, so a part
        // may be longer than that.
        while bytes.len() < 3 * MOST_BYTES {
            let start = bytes.len();
            let has_more = self.append_lines(std::mem::take(&mut wanted), &mut bytes)?;
            open = still_open_after(open, &bytes[start..]);
            if open == 0 || !has_more {
                break;
            }
        }
        let is_empty = part.peeked.is_empty() && bytes.is_empty();
        Ok((!is_empty).then(|| part.with_lines(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Appends each line with content to `items`, joined with those that close its brackets.
    fn read_items(source: &mut Source, items: &mut Vec<Line>) -> Result<(), ReadError> {
        while let Some(mut line) = source.next_content()? {
            line.text.truncate(without_comment(&line.text).len());
            source.close_brackets(&mut line)?;
            items.push(line);
        }
        Ok(())
    }

    #[test]
    fn the_quick_test_passes_only_lines_that_leave_no_bracket_open() {
        let mut passed = 0;
        for code in 0..6usize.pow(7) {
            let letter = |place| char::from(b"{}1#\r\n"[code / 6usize.pow(place) % 6]);
            let text: String = (0..7).map(letter).collect();
            if plainly_leave_none_open(text.as_bytes()) {
                assert_eq!(text.lines().fold(0, still_open), 0, "{text:?}");
                passed += usize::from(text.contains('{'));
            }
        }
        assert!(passed > 100);
    }

    #[test]
    fn the_parts_of_a_file_read_as_the_whole_does() {
        const ITEMS: [&str; 10] = [
            "2,5,7",
            "{2, 5, 7}\r",
            "1) 2,5",
            "# a comment that opens (",
            "```{",
            "{2, # not closed }\n5}",
            "[[1,\n\n2], # ]\n[3,\n4]]",
            "{'#1': 2,\n'#2': 3}",
            "\u{feff}(1,\r\n2))",
            "",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for (peeked, end) in [(0, ""), (200, "{"), (9000, "2,5"), (39_000, "\0"), (1, "{\n\0")] {
            let lines: Vec<_> = (0..40_000).map(|_| rng.choice(ITEMS).unwrap()).collect();
            let open = || {
                let mut source = Source::from_bytes("f", format!("{}\n{end}", lines.join("\n")));
                source.peek(peeked).unwrap();
                source
            };
            let (mut whole, mut in_parts, mut source) = (Vec::new(), Vec::new(), open());
            let mut parts: Vec<_> = std::iter::from_fn(|| source.next_part().unwrap()).collect();
            assert!(parts.len() > 5);
            let ended = parts.iter_mut().try_for_each(|part| read_items(part, &mut in_parts));
            assert_eq!(ended, read_items(&mut open(), &mut whole));
            assert!(in_parts == whole);
        }
    }
}
