//! Lists of sets pasted from Python, Mathematica, R or LaTeX.

use sprague_text::{CLOSING_BRACKETS, OPENING_BRACKETS, brackets_opened};

/// The innermost bracketed groups of `text`, each with the number of line breaks before it.
/// `None` if there is none, or if a number stands outside them and would be lost.
pub(super) fn sets(text: &str) -> Option<Vec<(u64, String)>> {
    let mut rest = without_assignment(text);
    let mut breaks = text[..text.len() - rest.len()].matches('\n').count();
    let mut sets = Vec::new();
    while let Some(close) = rest.find(CLOSING_BRACKETS) {
        let open = rest[..close].rfind(OPENING_BRACKETS);
        let outside = &rest[..open.unwrap_or(close)];
        is_decoration(outside).then_some(())?;
        if let Some(open) = open {
            let moves = rest[open + 1..close].trim_end_matches('\\');
            let set = format!("{}{moves}{}", &rest[open..=open], &rest[close..=close]);
            sets.push(((breaks + outside.matches('\n').count()) as u64, set));
        }
        breaks += rest[..close].matches('\n').count();
        rest = &rest[close + 1..];
    }
    // In `{2,5,7} (22)` the second is no set.
    let is_alike = sets.windows(2).all(|pair: &[(u64, String)]| pair[0].1[..1] == pair[1].1[..1]);
    (is_decoration(rest) && is_alike && !sets.is_empty() && brackets_opened(text) == 0)
        .then_some(sets)
}

/// Drops `sets =`, `S_1 =`, `Out[3]=` or `sets <-`.
fn without_assignment(text: &str) -> &str {
    let is_name = |name: &str| {
        name.trim_start_matches(['$', '\\', ' ']).starts_with(char::is_alphabetic)
            && !name.contains([',', ';'])
            && brackets_opened(name) == 0
    };
    match text.split_once('=').or_else(|| text.split_once("<-")) {
        Some((name, value)) if is_name(name) => value,
        _ => text,
    }
}

/// Punctuation, and the words that wrap a set without changing it.
fn is_decoration(text: &str) -> bool {
    #[rustfmt::skip]
    const WRAPPERS: [&str; 12] =
        ["", "s", "c", "set", "frozenset", "list", "tuple", "np", "array", "left", "right", "quad"];
    let is_wrapper = |word: &str| WRAPPERS.iter().any(|known| known.eq_ignore_ascii_case(word));
    // An operator such as `-`, `:` or `\ ` would make something else of the sets.
    let is_plain =
        |c: char| c.is_alphanumeric() || c.is_whitespace() || ",;.\"'$&\\{}[]()".contains(c);
    text.chars().all(is_plain)
        && !["..", " \\ "].iter().any(|mark| text.contains(mark))
        && text.split(|c: char| !c.is_alphanumeric()).all(is_wrapper)
}
