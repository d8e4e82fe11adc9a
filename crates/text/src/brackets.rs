//! Lists in brackets, which programs print over several lines.

use crate::{Line, ReadError, Source, without_comment};

/// The brackets that open a set, a list or a pair.
pub const OPENING_BRACKETS: [char; 3] = ['{', '[', '('];
/// The brackets that close one.
pub const CLOSING_BRACKETS: [char; 3] = ['}', ']', ')'];

/// Such a list is held whole, with a string for each item.
const MOST_BYTES: usize = 1 << 26;

/// How many more brackets `text` opens than it closes.
pub fn brackets_opened(text: &str) -> isize {
    text.matches(OPENING_BRACKETS).count() as isize
        - text.matches(CLOSING_BRACKETS).count() as isize
}

impl Source {
    /// Appends the following lines to `line` until its brackets are closed. Their comments are
    /// left out, but a `#` may stand in a quoted label.
    pub fn close_brackets(&mut self, line: &mut Line) -> Result<(), ReadError> {
        let mut open = brackets_opened(&line.text);
        while open > 0 {
            let more = self.next_line()?;
            let more = more.ok_or_else(|| self.error_at(line.number, "a bracket is not closed"))?;
            let is_label = more.text.contains(['\'', '"']) && !more.text.contains("# ");
            let more = if is_label { &more.text } else { without_comment(&more.text) };
            open += brackets_opened(more);
            line.text.extend(["\n", more]);
            if line.text.len() > MOST_BYTES {
                let cause = "a list in brackets may be at most 64 MiB long; write one item a line";
                return Err(self.error_at(line.number, cause));
            }
        }
        Ok(())
    }
}
