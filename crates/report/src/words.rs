//! Numbers and lists inside sentences.

use std::fmt::Display;

/// A whole number with commas between its thousands, from five digits on: `2,763,520`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = String::from(&text[..text.len() - digits.len()]);
    for (index, digit) in digits.chars().enumerate() {
        if digits.len() > 4 && index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A count with its noun, whose plural ends in `s`: `1 set`, `41,664 sets`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The first `most` items between separators, and `...` if there are more.
pub fn abridged(
    items: impl IntoIterator<Item = impl Display>,
    separator: &str,
    most: usize,
) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    if items.next().is_some() {
        shown.push("...".into());
    }
    shown.join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!(
            [grouped(4096), grouped(-123456), grouped(2763520)],
            ["4096", "-123,456", "2,763,520"]
        );
        assert_eq!([counted(1, "set"), counted(0, "set")], ["1 set", "0 sets"]);
        assert_eq!([abridged(1..=3, " ", 3), abridged(1.., ", ", 2)], ["1 2 3", "1, 2, ..."]);
    }
}
