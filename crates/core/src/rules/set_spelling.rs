//! The ways in which people and programs write a finite set.

use std::ops::RangeInclusive;
use std::str::FromStr;

use sprague_text::{
    CLOSING_BRACKETS, NumberError, OPENING_BRACKETS, parse_range, without_thousands,
};

use super::{IntervalSet, Rules, SetError, SubtractionSet};

/// Stands for every mark that typesetters put between thousands.
const THIN: &str = "\u{2009}";
const DOTS: &str = "…";
#[rustfmt::skip]
const MARKUP: [(&str, &str); 15] = [
    ("$", ""), ("\\left", ""), ("\\right", ""), ("\\{", "{"), ("\\}", "}"), ("\\;", " "), ("\\ ", " "),
    ("\\,", THIN), ("{,}", THIN), ("\u{a0}", THIN), ("\u{202f}", THIN),
    ("...", DOTS), ("\\ldots", DOTS), ("\\dots", DOTS), ("\\cdots", DOTS),
];

/// Moves in equal steps: their range, and the step.
type Progression = (RangeInclusive<u64>, usize);

impl FromStr for SubtractionSet {
    type Err = SetError;

    fn from_str(text: &str) -> Result<Self, SetError> {
        Self::new(progressions(text)?.into_iter().flat_map(|(range, step)| range.step_by(step)))
    }
}

/// A finite set of any size.
pub(super) fn parse_finite(text: &str) -> Result<Rules, SetError> {
    let (mut ranges, mut stepped_moves) = (Vec::new(), 0);
    for (range, step) in progressions(text)? {
        if step == 1 {
            ranges.push(range);
            continue;
        }
        stepped_moves += (range.end() - range.start()) / step as u64 + 1;
        if stepped_moves > SubtractionSet::MOST_MOVES as u64 {
            return Err(SetError::TooMany);
        }
        ranges.extend(range.step_by(step).map(|taken| taken..=taken));
    }
    IntervalSet::new(ranges).map(Rules::from)
}

/// The set of a text such as `2 5 7`, `2,5,7` or `{2, 5, 7}`, which is how long lists spell theirs.
/// This only saves time: it is `None` for anything that needs a closer look.
pub(super) fn parse_plain_list(text: &str) -> Option<SubtractionSet> {
    let list = match text.as_bytes() {
        [b'{', list @ .., b'}'] | [b'[', list @ .., b']'] | [b'(', list @ .., b')'] => list,
        bare => bare,
    };
    let (separator, has_spaces) = match list.iter().position(|&byte| byte == b',') {
        Some(comma) => (b',', list.get(comma + 1) == Some(&b' ')),
        None => (b' ', false),
    };
    let mut moves = Vec::with_capacity(4);
    for word in list.split(|&byte| byte == separator) {
        let word = if has_spaces && !moves.is_empty() { word.strip_prefix(b" ")? } else { word };
        let [b'1'..=b'9', ..] = word else { return None };
        moves.push(word.iter().try_fold(0u64, |number, &byte| {
            number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        })?);
    }
    moves.try_into().ok()
}

fn progressions(text: &str) -> Result<Vec<Progression>, SetError> {
    let mut plain = text.to_owned();
    if !text.is_ascii() || text.contains(['$', '\\', '.']) || text.contains("{,}") {
        plain = MARKUP.iter().fold(plain, |text, (markup, plain)| text.replace(markup, plain));
    }
    let inner = without_brackets(&plain).ok_or_else(|| SetError::Brackets(text.into()))?;
    // Spaces separate moves, except around the `..` of a range.
    let inner = inner.split("..").map(str::trim).collect::<Vec<_>>().join("..");
    let words = words(&inner).map_err(|fault| fault(text.into()))?;
    let progression = |(place, word): (usize, &String)| {
        let word = word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
        if word.contains('"') {
            return Err(SetError::Quotes(text.into()));
        } else if word == DOTS {
            return continued(&words[..place], words.get(place + 1))
                .ok_or_else(|| SetError::Dots(text.into()));
        }
        parse_range::<u64>(word).map(|range| (range, 1)).map_err(|error| match error {
            NumberError::TooLarge(number) => SetError::TooLarge(number),
            NumberError::Backwards(_) | NumberError::OpenEnded(_) => SetError::Range(error),
            _ => SetError::Move(error),
        })
    };
    words.iter().enumerate().map(progression).collect()
}

/// The words between the separators, which must be of one kind and stand between no thousands.
fn words(mut text: &str) -> Result<Vec<String>, fn(String) -> SetError> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    // Where commas separate the moves, a thin space within one has a single reading.
    let joins_thousands = text.contains([',', ';']) && text.contains(THIN);
    let (mut words, mut separators) = (Vec::<String>::new(), Vec::new());
    while let Some(start) = text.find(|c| !is_separator(c)) {
        let (separator, rest) = text.split_at(start);
        let up_to_comma = || rest.split([',', ';']).next().unwrap_or(rest).trim_end();
        let joined = joins_thousands.then(|| without_thousands(up_to_comma(), THIN)).flatten();
        let word = if joined.is_some() {
            up_to_comma()
        } else {
            rest.split(is_separator).next().unwrap_or(rest)
        };
        if let Some(before) = words.last().filter(|_| !separator.contains('\n')) {
            let before = before.rsplit("..").next().unwrap_or(before);
            let is_three = word.len() == 3 && [",", " ", THIN].contains(&separator);
            let is_group = is_three && without_thousands(&[before, word].join(","), ",").is_some();
            separators.push((separator, is_group, is_three && word.starts_with('0')));
        }
        words.push(joined.unwrap_or_else(|| word.into()));
        text = &rest[word.len()..];
    }
    let is_uniform = separators.windows(2).all(|pair| pair[0].0 == pair[1].0);
    let is_doubtful = |&(separator, is_group, is_padded): &(&str, bool, bool)| {
        is_padded || (is_group && (separator == THIN || (separator == "," && !is_uniform)))
    };
    let kind =
        |separator: &str| [';', ',', '\t'].into_iter().find(|&mark| separator.contains(mark));
    if separators.iter().any(is_doubtful) {
        Err(SetError::Thousands)
    } else if separators.windows(2).any(|pair| kind(pair[0].0) != kind(pair[1].0)) {
        Err(SetError::Separators)
    } else {
        Ok(words)
    }
}

/// What the dots stand for in `1, 3, ..., 9` or `1, ..., 6`.
fn continued(before: &[String], after: Option<&String>) -> Option<Progression> {
    let before =
        before.iter().rev().take(3).map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>()?;
    let (first, last) = (*before.first()?, after?.parse::<u64>().ok()?);
    let mut steps = before.windows(2).map(|pair| pair[0].saturating_sub(pair[1]));
    let step = steps.next().unwrap_or(1);
    let is_even =
        step > 0 && steps.all(|other| other == step) && last.checked_sub(first)? % step == 0;
    is_even.then_some((first..=last, step as usize))
}

/// Peels off wrappers such as `S = {...}` and `frozenset({...})`.
fn without_brackets(text: &str) -> Option<&str> {
    const NAMES: [&str; 8] = ["", "S", "s", "c", "set", "frozenset", "List", "array"];
    let text = text.trim().trim_end_matches([',', ';']);
    // Quotes within belong to single moves, and then so do those at the ends.
    let unquoted = text.trim_matches(['"', '\'']);
    let mut text = if unquoted.contains('"') { text } else { unquoted };
    if let Some(("S" | "s", set)) = text.split_once('=').map(|(name, set)| (name.trim(), set)) {
        text = set;
    }
    while let Some(open) = text.find(OPENING_BRACKETS) {
        let kind =
            OPENING_BRACKETS.iter().position(|&bracket| text[open..].starts_with(bracket))?;
        NAMES.contains(&text[..open].trim()).then_some(())?;
        text = text[open + 1..].trim_end().strip_suffix(CLOSING_BRACKETS[kind])?;
    }
    (!text.contains(CLOSING_BRACKETS)).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_set() {
        for text in [
            "2,5,7",
            "2 5 7",
            "{2, 5, 7}",
            "S(2,5,7)",
            "[7;5;2]",
            "7,2,5,2",
            r#""2","5","7""#,
            "(2.0, 5.0, 7.0),",
            "frozenset({2, 5, 7})",
            "$S = \\left\\{2,\\,5,\\,7\\right\\}$",
        ] {
            assert_eq!(text.parse::<SubtractionSet>().unwrap().moves(), [2, 5, 7], "{text}");
        }
    }

    #[test]
    fn the_quick_reading_is_the_usual_one_or_none() {
        for text in ["7 2 5", "2,5,7,5", "1,200,300", "1 200", "9", "18446744073709551615"] {
            assert_eq!(parse_plain_list(text), Some(text.parse().unwrap()), "{text}");
        }
        for text in ["", "0", "1 024", "1,2 3", "1,,2", "+1", "1..3", "18446744073709551616"] {
            assert_eq!(parse_plain_list(text), None, "{text}");
        }
    }

    #[test]
    fn both_readings_agree_on_every_short_text() {
        // A text has up to seven of these.
        const PIECES: [&str; 7] = ["1", "200", ",", " ", "{", "}", ")"];
        let mut read_quickly = 0;
        for code in 0..8usize.pow(7) {
            let pieces = (0..7).map_while(|place| PIECES.get(code >> (3 * place) & 7));
            let text: String = pieces.copied().collect();
            if let Some(set) = parse_plain_list(&text) {
                assert_eq!(text.parse(), Ok(set), "{text}");
                read_quickly += usize::from(text.starts_with('{') && text.contains(", "));
            }
        }
        assert!(read_quickly > 0);
    }

    #[test]
    fn sets_print_as_they_parse() {
        for (text, printed) in [("1 .. 4,9", "{1, 2, 3, 4, 9}"), ("1e3,1..5", "{1..5, 1000}")] {
            let set: SubtractionSet = text.parse().unwrap();
            assert_eq!(set.to_string(), printed);
            assert_eq!(printed.parse(), Ok(set));
        }
    }

    #[test]
    fn dots_and_typeset_thousands_have_one_reading() {
        for (text, moves) in [
            ("1,2,...,6", "1..6"),
            ("$\\{1,\\dots,4\\}$", "1..4"),
            ("{1, 3, 5, …, 11, 20}", "1,3,5,7,9,11,20"),
            ("$\\{2,5,1\\,200\\}$", "2,5,1200"),
            ("2, 1{,}200{,}000", "2,1200000"),
            ("2; 1\u{202f}200", "2,1200"),
            ("2\\,5\\,7", "2,5,7"),
            ("{1,200,\n 300}", "1 200 300"),
            ("1, 8,20", "1,8,20"),
        ] {
            assert_eq!(text.parse::<SubtractionSet>(), Ok(moves.parse().unwrap()), "{text}");
        }
    }

    #[test]
    fn two_readings_are_refused() {
        let error = |text: &str| text.parse::<SubtractionSet>().unwrap_err();
        for text in ["{1, 8, 1,200}", "2;5;1,200", "1\\,200", "2 5 1\u{a0}200", "1 024", "1..1,000"]
        {
            assert_eq!(error(text), SetError::Thousands(text.into()));
        }
        for text in ["1,2 1,3,4", "2,5,7\t22", "2 5 7\t22", "2 5 7;22", "2, 5, 1 200", "1. 2,5,7"] {
            assert_eq!(error(text), SetError::Separators(text.into()));
        }
        for text in ["1,2,4,...,64", "1,3,...,8", "1,2,...", "...,6", "6,5,...,1", "1,…,…,6"] {
            assert_eq!(error(text), SetError::Dots(text.into()));
        }
    }

    #[test]
    fn errors_name_their_cause() {
        for (text, message) in [
            ("0,2", "0 is not a move; a move takes at least one counter"),
            ("{}", "the set is empty; a game needs at least one move"),
            ("2,-3", "the move `-3` is negative"),
            ("2,x", "the move `x` is not a whole number"),
            ("2,2^64", "the move `2^64` is too large; the largest is 18446744073709551615"),
            ("1..1e18", "the set has more than 4194304 moves"),
            ("7,1,024", "`7,1,024` seems to have a thousands separator; write 1024 or 1_024"),
            (
                r#"3,"1,500""#,
                r#"the quotes in `3,"1,500"` do not enclose single moves; write "1,500" as 1500"#,
            ),
            ("4..1", "the range `4..1` ends before it starts"),
            ("{1,2},{3}", "the brackets in `{1,2},{3}` do not enclose one set"),
        ] {
            assert_eq!(text.parse::<SubtractionSet>().unwrap_err().to_string(), message);
        }
    }
}
