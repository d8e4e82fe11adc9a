//! Edges as programs print them: `(0, 1)`, `a -- b`, `[(0, 1), (1, 2)]`, `{1 <-> 2, 2 <-> 3}`.

use sprague_core::Refusal;
use sprague_text::{ReadError, Source, split_fields};

use super::{ARC, Fault, is_edge_data};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const LINKS: [&str; 3] = ["<->", "--", "\\[UndirectedEdge]"];
/// A pasted list is held whole, with a string for each label.
const MOST_BYTES: usize = 1 << 26;

type Edge = [String; 2];

fn nesting(letter: char) -> i64 {
    i64::from(OPENING.contains(&letter)) - i64::from(CLOSING.contains(&letter))
}

/// Appends the following lines to a `text` that starts with a bracket, until that is closed.
pub(super) fn complete(text: &mut String, line: u64, source: &mut Source) -> Result<(), ReadError> {
    if !text.trim_start().starts_with(OPENING) {
        return Ok(());
    }
    let mut depth: i64 = text.chars().map(nesting).sum();
    while depth > 0 && text.len() <= MOST_BYTES {
        let more = source.next_line()?;
        let more = more.ok_or_else(|| source.error_at(line, "a bracket is not closed"))?.text;
        depth += more.chars().map(nesting).sum::<i64>();
        text.extend([" ", &more]);
    }
    if text.len() > MOST_BYTES {
        return Err(
            source.error_at(line, "a list in brackets may have 64 MiB; write one edge a line")
        );
    }
    Refusal::unless_memory_for(40 * text.len() as u64).map_err(|cause| source.error_at(line, cause))
}

/// The edges of a `text` in one of these forms.
pub(super) fn edges(text: &str) -> Result<Option<Vec<Edge>>, Fault> {
    let text = text.trim().trim_end_matches([',', ';']).trim_end();
    let Some(inner) = enclosed(text) else {
        if text.contains('"') || !text.contains(['-', '\\']) {
            return Ok(None);
        }
        return match hyphenated(text) {
            Some(edge) => Ok(Some(vec![edge])),
            None => text.split([',', ';']).map(linked).collect(),
        };
    };
    if !text.starts_with('(') {
        let item = |item: &String| Ok(pair(item).or(hyphenated(item)).or(linked(item)?));
        let items = split_fields(inner.trim_end().trim_end_matches(','), b',');
        let listed = items.iter().map(item).collect::<Result<Option<Vec<_>>, Fault>>()?;
        if listed.is_some() {
            return Ok(listed);
        }
    }
    // A list with one faulty edge must not pass for an edge between two tuples.
    let is_list = !text.starts_with('(') && inner.trim_start().starts_with(OPENING);
    let edge = pair(text).filter(|_| !is_list);
    let edge = edge.ok_or("expected an edge or a list of edges in the brackets")?;
    Ok(Some(vec![edge]))
}

/// What stands in the brackets, if the first letter of `text` opens what its last closes.
fn enclosed(text: &str) -> Option<&str> {
    let inner = text.strip_prefix(OPENING)?.strip_suffix(CLOSING)?;
    let stays_open = |depth: i64, letter| Some(depth + nesting(letter)).filter(|&depth| depth >= 0);
    inner.chars().try_fold(0, stays_open).map(|_| inner)
}

fn label(text: &str) -> String {
    let text = text.trim();
    let unquoted = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    unquoted('\'').or_else(|| unquoted('"')).unwrap_or(text).into()
}

/// `(u, v)` in any brackets, perhaps with a weight.
fn pair(text: &str) -> Option<Edge> {
    let fields = split_fields(enclosed(text.trim_start_matches("UndirectedEdge"))?, b',');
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

/// `u -- v` or `u <-> v`.
fn linked(text: &str) -> Result<Option<Edge>, Fault> {
    if text.replace("<->", "").contains("->") || text.contains("\\[DirectedEdge]") {
        return Err(ARC.into());
    }
    // A space before anything but a word sets off a weight or an attribute.
    let is_label = |end: &String| {
        let mut later_words = end.split_whitespace().skip(1);
        !end.is_empty()
            && !LINKS.iter().any(|link| end.contains(link))
            && later_words.all(|word| word.starts_with(char::is_alphabetic))
    };
    let ends = LINKS.iter().find_map(|link| text.split_once(link));
    Ok(ends.map(|(u, v)| [label(u), label(v)]).filter(|ends| ends.iter().all(is_label)))
}
