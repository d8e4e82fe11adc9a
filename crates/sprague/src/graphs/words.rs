//! Vertices and their labels in sentences and cells.

use std::borrow::Cow;

use sprague_report::counted;

/// How many labels a sentence lists. The other formats have them all.
pub(crate) const LISTED: usize = 100;

/// `1 vertex`, `80 vertices`.
pub(crate) fn vertices(count: impl std::fmt::Display) -> String {
    counted(count, "vertex").replace("vertexs", "vertices")
}

/// Labels between spaces. One that holds a space or a quotation mark is quoted as in CSV.
pub(crate) fn spaced<'a>(labels: impl Iterator<Item = Cow<'a, str>>) -> String {
    let mut list = String::new();
    for label in labels {
        if !list.is_empty() {
            list.push(' ');
        }
        if label.is_empty() || label.contains(|c: char| c.is_whitespace() || c == '"') {
            list.extend(["\"", &label.replace('"', "\"\""), "\""]);
        } else {
            list.push_str(&label);
        }
    }
    list
}

/// `a graph with 4 vertices and 3 edges`.
pub(crate) fn described(order: usize, size: usize) -> String {
    format!("a graph with {} and {}", vertices(order), counted(size, "edge"))
}
