//! Users' words inside error messages.

const LONGEST_QUOTE: usize = 48;

/// Puts `text` between backticks, shortened and with control characters escaped, so that a
/// message stays on one line whatever was typed.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from("`");
    for (count, letter) in text.chars().enumerate() {
        if count == LONGEST_QUOTE {
            quoted.push_str("...");
            break;
        }
        if letter.is_control() {
            quoted.extend(letter.escape_default());
        } else {
            quoted.push(letter);
        }
    }
    quoted + "`"
}

/// The end of a message about the unknown `word`: `; did you mean ...?` if one of `known` is
/// close to it, and otherwise nothing.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if word.len() > LONGEST_QUOTE {
        return String::new();
    }
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, name), name))
        .filter(|&(distance, name)| distance <= name.len() / 3)
        .min()
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_stay_short_and_on_one_line() {
        assert_eq!(quote("a\nb"), "`a\\nb`");
        assert_eq!(quote(&"é".repeat(500)).chars().count(), LONGEST_QUOTE + 5);
    }

    #[test]
    fn only_close_words_are_suggested() {
        let known = ["squares", "primes"];
        assert_eq!(suggestion("Sqaures", known), "; did you mean `squares`?");
        assert_eq!(suggestion("x", known), "");
    }
}
