//! Rows in JSON: an array of objects, one object a line, or an object with the array `rows`.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::value::RawValue;

use super::fields::HeldRow;
use crate::{Line, ReadError, Source};

/// An object whose values are still text, so that `0.10` and large integers keep their digits.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// The text of a line, or nothing for a comment or a Markdown fence.
fn content(line: &Line) -> &str {
    if line.text.trim_start().starts_with(['#', '`']) { "" } else { &line.text }
}

/// Whether the text starts with an object, perhaps inside an array: with `{"name":` or `[{"name":`.
pub(super) fn starts_json<'a>(lines: impl Iterator<Item = &'a Line>) -> bool {
    let mut letters =
        lines.flat_map(|line| content(line).chars()).filter(|c| !c.is_whitespace()).peekable();
    letters.next_if_eq(&'[');
    letters.by_ref().take(2).eq(['{', '"'])
        && letters.any(|letter| letter == '"')
        && letters.next() == Some(':')
}

/// The names of all fields in the order in which they first come, and a row for each object.
pub(super) fn table(
    lines: &[Line],
    source: &Source,
) -> Result<(Vec<String>, Vec<HeldRow>), ReadError> {
    let text = lines.iter().map(content).collect::<Vec<_>>().join("\n");
    let ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |value: &RawValue| {
        let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
        lines[ends.partition_point(|&end| end < offset)].number
    };
    let (mut names, mut rows) = (IndexSet::new(), Vec::new());
    for value in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        let value = value.map_err(|cause| source.error(format!("this is not JSON: {cause}")))?;
        for item in items(value, &mut names) {
            let object: Object = serde_json::from_str(item.get())
                .map_err(|_| source.error_at(line_of(item), "each row must be a JSON object"))?;
            let (mut fields, mut cells) = (Vec::from_iter(object), Vec::new());
            // The values lie in the text in the order in which they were written.
            fields.sort_by_key(|(_, value)| value.get().as_ptr());
            for (name, value) in fields {
                let column = names.insert_full(name).0;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell(value);
            }
            rows.push(HeldRow::new(line_of(item), cells));
        }
    }
    Ok((names.into_iter().collect(), rows))
}

/// The rows in one value. `table` writes its `columns` beside its `rows`, and they go into `names`.
fn items<'a>(value: &'a RawValue, names: &mut IndexSet<String>) -> Vec<&'a RawValue> {
    let array = |value: &'a RawValue| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok();
    let within = || {
        let object: Object = serde_json::from_str(value.get()).ok()?;
        let rows = array(object.get("rows")?)?;
        rows.iter().all(|row| row.get().starts_with('{')).then_some(())?;
        let columns = object.get("columns").map(|list| serde_json::from_str::<Vec<_>>(list.get()));
        names.extend(columns.and_then(Result::ok).into_iter().flatten());
        Some(rows)
    };
    array(value).or_else(within).unwrap_or_else(|| vec![value])
}

/// A value as CSV would have it: nothing for `null`, and a list of moves with spaces between them.
fn cell(value: &RawValue) -> String {
    let text = value.get();
    match text.as_bytes()[0] {
        b'n' => Some(String::new()),
        b'"' => serde_json::from_str(text).ok(),
        b'[' => serde_json::from_str::<Vec<u64>>(text)
            .ok()
            .map(|moves| moves.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")),
        _ => None,
    }
    .unwrap_or_else(|| text.into())
}
