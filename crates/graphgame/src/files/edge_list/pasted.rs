//! Edges as programs print them: `(0, 1)`, `a -- b`, `[(0, 1), (1, 2)]`, `{1 <-> 2, 2 <-> 3}`.

use sprague_text::{CLOSING_BRACKETS, OPENING_BRACKETS, brackets_opened, split_fields};

use super::{Fault, is_edge_data};

const LINKS: [&str; 5] = ["<->", "--", "\\[UndirectedEdge]", "->", "\\[DirectedEdge]"];

type Edge = [String; 2];

/// Whether a `text` that has [`edges`] has an arc among them.
pub(super) fn has_arc(text: &str) -> bool {
    text.replace("<->", "").contains("->") || text.contains("DirectedEdge")
}

/// Whether a `text` that has [`edges`] marks one of them as having no direction.
pub(super) fn has_edge(text: &str) -> bool {
    ["--", "<->", "UndirectedEdge"].iter().any(|link| text.contains(link))
}

/// The edges of a `text` in one of these forms.
pub(super) fn edges(text: &str) -> Result<Option<Vec<Edge>>, Fault> {
    let text = text.trim().trim_end_matches([',', ';']).trim_end();
    let Some(inner) = enclosed(text) else {
        if text.contains('"') || !text.contains(['-', '\\']) {
            return Ok(None);
        }
        let edge = hyphenated(text).map(|edge| vec![edge]);
        return Ok(edge.or_else(|| text.split([',', ';']).map(linked).collect()));
    };
    if !text.starts_with('(') {
        let item = |item: &String| pair(item).or_else(|| hyphenated(item)).or_else(|| linked(item));
        let items = split_fields(inner.trim_end().trim_end_matches(','), b',');
        let listed = items.iter().map(item).collect::<Option<Vec<_>>>();
        if listed.is_some() {
            return Ok(listed);
        }
    }
    // A list with one faulty edge must not pass for an edge between two tuples.
    let is_list = !text.starts_with('(') && inner.trim_start().starts_with(OPENING_BRACKETS);
    let edge = pair(text).filter(|_| !is_list);
    let edge = edge.ok_or("expected an edge or a list of edges in the brackets")?;
    Ok(Some(vec![edge]))
}

/// What stands in the brackets, if the first letter of `text` opens what its last closes.
fn enclosed(text: &str) -> Option<&str> {
    let inner = text.strip_prefix(OPENING_BRACKETS)?.strip_suffix(CLOSING_BRACKETS)?;
    let stays_open =
        |depth: isize, piece| Some(depth + brackets_opened(piece)).filter(|&depth| depth >= 0);
    inner.split_inclusive(CLOSING_BRACKETS).try_fold(0, stays_open).map(|_| inner)
}

fn label(text: &str) -> String {
    let text = text.trim();
    let unquoted = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    unquoted('\'').or_else(|| unquoted('"')).unwrap_or(text).into()
}

/// `(u, v)` in any brackets, perhaps with a weight.
fn pair(text: &str) -> Option<Edge> {
    let fields = split_fields(
        enclosed(text.trim_start_matches("UndirectedEdge").trim_start_matches("DirectedEdge"))?,
        b',',
    );
    let [u, v, data @ ..] = &fields[..] else {
        return None;
    };
    let is_label =
        |field: &String| !field.is_empty() && !LINKS.iter().any(|link| field.contains(link));
    let is_edge = is_label(u) && is_label(v) && data.len() <= 1;
    (is_edge && data.iter().all(|data| is_edge_data(data))).then(|| [label(u), label(v)])
}

/// `1-2`. Only numbers, since a name may hold a hyphen.
fn hyphenated(text: &str) -> Option<Edge> {
    let (u, v) = text.split_once(" - ").or_else(|| text.split_once('-'))?;
    [u, v].iter().all(|end| end.parse::<u64>().is_ok()).then(|| [u.into(), v.into()])
}

/// `u -- v`, `u <-> v` or `u -> v`.
fn linked(text: &str) -> Option<Edge> {
    // A space before anything but a word sets off a weight or an attribute.
    let is_label = |end: &String| {
        let mut later_words = end.split_whitespace().skip(1);
        !end.is_empty()
            && !LINKS.iter().any(|link| end.contains(link))
            && later_words.all(|word| word.starts_with(char::is_alphabetic))
    };
    let ends = LINKS.iter().find_map(|link| text.split_once(link));
    ends.map(|(u, v)| [label(u), label(v)]).filter(|ends| ends.iter().all(is_label))
}
