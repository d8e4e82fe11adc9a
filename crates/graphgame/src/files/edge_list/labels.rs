//! What the labels of an edge list show: one vertex in two spellings, or a vertex that is missing.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexSet;
use sprague_core::Refusal;
use sprague_text::quote;
use unicode_normalization::UnicodeNormalization;

use crate::labelled::Builder;

/// A file with more labels than this was written by a program, so it is not checked for typing
/// errors.
const MOST_TYPED: usize = 100_000;

/// The digits of a label that is a whole number, also if written `7.0` or `7.000e+00`.
pub(super) fn whole(label: &str) -> Option<Cow<'_, str>> {
    if label.parse::<i64>().is_ok() {
        return Some(label.into());
    }
    let number = label.parse::<f64>().ok().filter(|_| label.contains(['.', '+']))?;
    (number.fract() == 0.0 && number.abs() < 1e15).then(|| (number as i64).to_string().into())
}

/// Where all labels are whole numbers, `7.0` is the vertex 7: pandas and numpy write them so.
pub(super) fn merge_equal_numbers(builder: Builder) -> Result<Builder, Refusal> {
    let names = &builder.names;
    if names.iter().all(|name| !matches!(whole(name), Some(Cow::Owned(_)))) {
        return Ok(builder);
    }
    let Some(digits) = names.iter().map(|name| whole(name)).collect::<Option<Vec<_>>>() else {
        return Ok(builder);
    };
    let mut merged = Builder::default();
    let renamed = digits.iter().map(|name| merged.vertex(name)).collect::<Result<Vec<_>, _>>()?;
    merged.edges =
        builder.edges.iter().map(|&(u, v)| (renamed[u as usize], renamed[v as usize])).collect();
    Ok(merged)
}

/// If all labels are numbers and some number is skipped, a sentence that names the least. The user
/// may have meant an isolated vertex, which a list of edges does not show.
pub(super) fn gap(names: &IndexSet<String>) -> Option<String> {
    let mut numbers: Vec<u64> =
        names.iter().map(|name| name.parse().ok()).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let skipped = numbers.windows(2).find(|pair| pair[1] - pair[0] > 1)?[0] + 1;
    Some(format!("A number that is on no line, such as {skipped}, is not a vertex."))
}

/// A note on a label that looks mistyped: a word among numbers, or one that is nearly the same as
/// another label.
pub(super) fn likely_slip(names: &IndexSet<String>) -> Option<String> {
    let mut words = names.iter().filter(|name| name.parse::<f64>().is_err());
    let word = words.next()?;
    if 3 * (words.count() + 1) < names.len() {
        return Some(format!("most labels are numbers, but {} is a vertex too", quote(word)));
    }
    let mut seen = HashMap::new();
    names.iter().take(MOST_TYPED).find_map(|name| {
        let twin = seen.insert(
            name.trim_end_matches(['.', ',', ';']).to_lowercase().nfkc().collect::<String>(),
            name,
        )?;
        Some(format!("{} and {} are different vertices", quote(twin), quote(name)))
    })
}
