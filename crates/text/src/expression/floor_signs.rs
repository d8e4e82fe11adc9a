//! Floors and ceilings in the notation of a paper.

use super::{Vocabulary, parser};

/// Writes `c//7` and `floor(c/7)` as `⌊c/7⌋`, and `ceil(c/7)` as `⌈c/7⌉`. The rest stays as it was
/// typed, and so does a text that is neither an expression nor a list of expressions.
///
/// ```
/// assert_eq!(sprague_text::with_floor_signs("b, k=1+2c//(b+1)"), "b, k=1+⌊2c/(b+1)⌋");
/// ```
pub fn with_floor_signs(text: &str) -> String {
    let mut vocabulary = Vocabulary::default();
    vocabulary.function("g");
    let mut edits = parser::rounding_edits(text, &vocabulary).unwrap_or_default();
    // A sign that is inserted at a byte comes before any edit that replaces that byte.
    edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut written, mut copied) = (String::new(), 0);
    for (bytes, sign) in edits {
        written.extend([&text[copied..bytes.start], sign]);
        copied = bytes.end;
    }
    written + &text[copied..]
}
