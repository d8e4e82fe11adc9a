//! The one grammar of rules, for arguments and files.

use std::str::FromStr;

use sprague_text::{ReadError, Source, quote, suggestion};

use super::infinite::FAMILIES;
use super::move_file::read_moves;
use super::set_spelling::{parse_finite, parse_plain_list};
use super::{AllBut, Code, InfiniteSet, Octal, Prefix, Rules, RulesError};

const NAMES: [&str; 5] = ["kayles", "dawson", "grundy", "nim", "lasker"];

fn prefixes() -> impl Iterator<Item = &'static Prefix> {
    Rules::PREFIXES.iter().copied().flatten()
}

fn known_words() -> Vec<String> {
    let prefixes = prefixes().map(|prefix| prefix.0).chain(["file", "set"]);
    let names = FAMILIES.iter().map(|family| family.0).chain(NAMES).map(String::from);
    names.chain(prefixes.map(|prefix| format!("{prefix}:"))).collect()
}

impl Rules {
    /// Whether `word` starts a ruleset, or is close to a word that does.
    pub fn resembles(word: &str) -> bool {
        let word = word.split_inclusive(':').next().unwrap_or(word).to_lowercase();
        let mut same_kind = known_words();
        same_kind.retain(|known| known.ends_with(':') == word.ends_with(':'));
        !suggestion(&word, same_kind.iter().map(String::as_str)).is_empty()
    }

    /// Parses any spelling. For `file:PATH` and `set:PATH` it asks the caller to `open` the path.
    pub fn parse_with(
        text: &str,
        open: impl FnOnce(&str) -> Result<Source, ReadError>,
    ) -> Result<Self, RulesError> {
        let text = text.trim();
        if let Some(set) = parse_plain_list(text) {
            return Ok(set.into());
        }
        if let Some((prefix, rest)) = text.split_once(':').filter(|parts| is_word(parts.0.trim())) {
            return with_prefix(
                &prefix.trim().to_lowercase().replace(['-', '_'], ""),
                rest.trim(),
                open,
            );
        }
        if Code::is_meant_by(text) {
            return Code::parse(text);
        }
        Code::refuse_if_doubtful(text)?;
        let word = text.to_lowercase();
        if let Some(family) = FAMILIES.into_iter().find(|family| family.0 == word) {
            return Ok(Self::Infinite(InfiniteSet::named(family)));
        }
        match word.as_str() {
            "kayles" => "0.77".parse(),
            "dawson" => "0.137".parse(),
            "lasker" => "4.[3]".parse(),
            "grundy" => Ok(Self::Octal(Octal::grundy())),
            "nim" => Ok(Self::AllBut(AllBut::new(None))),
            _ => parse_finite(text).map_err(|cause| {
                let first = text.split([' ', ',']).next().unwrap_or(text);
                let is_rule = first.starts_with(char::is_alphabetic)
                    && (first.len() > 1 || !text.contains(','));
                if is_rule || text.contains(['<', '>', '=', '|']) && !text.starts_with('S') {
                    unknown(text, first)
                } else {
                    cause.into()
                }
            }),
        }
    }
}

/// As [`Rules::parse_with`], but `file:PATH` and `set:PATH` are refused, since this opens no file.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Self::parse_with(text, |path| Err(ReadError::new(path, None, "no file is opened here")))
    }
}

fn with_prefix(
    prefix: &str,
    rest: &str,
    open: impl FnOnce(&str) -> Result<Source, ReadError>,
) -> Result<Rules, RulesError> {
    if let Some((_, parse)) = prefixes().find(|known| known.0 == prefix) {
        return parse(rest);
    }
    match prefix {
        "set" => Ok(read_moves(open(rest)?, false)?.into()),
        "file" => {
            let first = read_moves(open(rest)?, true)?;
            Ok(Rules::Infinite(InfiniteSet::starting_with(rest, &first)))
        }
        _ => Err(unknown(&format!("{prefix}:"), &format!("{prefix}:"))),
    }
}

fn is_word(text: &str) -> bool {
    text.len() > 1
        && text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphabetic() || "-_'".contains(c))
}

fn unknown(text: &str, word: &str) -> RulesError {
    let known = known_words();
    let mut hint = suggestion(word, known.iter().map(String::as_str));
    if hint.is_empty() || known.iter().any(|known| known == text) {
        hint =
            "; examples are 2,5,7, squares, moves:k^2+1, allbut:2,3, subdiv:1/2 and 0.77.".into();
    }
    RulesError::Unknown(format!(
        "{} is not a ruleset{hint} State your own rule as in 'take:2s <= n', which takes s from n",
        quote(text)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_print_as_they_parse() {
        for (text, printed) in [
            ("Squares", "squares"),
            ("moves: k^2 + 1", "moves:k^2 + 1"),
            ("all-but:{3, 2}", "allbut:2,3"),
            ("subdiv:2,1/3,2 wall", "subdiv:1,2/2,3"),
            ("subdiv:3/2 clamp", "subdiv:3/2:clamp"),
            ("imark:1..9/2", "imark:1..9/2"),
            ("kayles", "0.77"),
            (".1370", "0.137"),
            ("·07", "0.07"),
            ("$4\\cdot 3$", "4.3"),
            ("4.0", "octal:4.0"),
            ("3..10^9, 1, 7..12", "{1, 3..1000000000}"),
            ("1..3e6,2..3e6", "{1..3000000}"),
            ("7.0", "{7}"),
            ("4.0,5.0", "{4, 5}"),
            ("grundy", "grundy"),
            ("nim", "nim"),
            ("0.3f", "0.3F"),
            ("Lasker", "4.[3]"),
            ("4!.0", "grundy"),
            ("0.{0,1,2}7[0]", "0.77"),
            ("{2+}=.3!{3,4}?", "{2+}=.3{3,4}?"),
            ("8·0", "code:8.0"),
            ("4.", "octal:4.0"),
            ("4.00", "octal:4.0"),
            ("code:0.3e2", "code:0.3E2"),
            ("1.5e3", "{1500}"),
            ("take: 2s<=n", "take:2*s <= n"),
            ("split:x+y=n", "split:x + y = n"),
            ("turn:x>=0", "turn:x >= 0"),
            ("take:s != last : last = 3", "take:s != last:last=3"),
            ("take:s != last:last=0", "take:s != last"),
            ("mark:/5,2", "mark:/2,5"),
            ("subdiv: {} / 2", "subdiv:/2"),
            ("pass:{4,1,3}", "pass:1,3,4"),
            ("pass:2,12,14: Always", "pass:2,12,14:always"),
            ("partizan:{2,1} / 3", "partizan:1,2/3"),
        ] {
            let rules: Rules = text.parse().unwrap();
            assert_eq!(rules.to_string(), printed);
            assert_eq!(printed.parse(), Ok(rules));
        }
    }

    #[test]
    fn long_intervals_stay_intervals_however_they_are_typed() {
        let listed = (1..=40).map(|s| s.to_string()).collect::<Vec<_>>().join(" ");
        for text in ["1..40", "1..30,11..40", "1,2,...,40", "1,3,...,9,2..40", &listed] {
            let rules: Rules = text.parse().unwrap();
            assert!(matches!(&rules, Rules::Intervals(set) if set.intervals() == [1..=40]));
            assert!(rules.as_set().unwrap().moves().iter().copied().eq(1..=40));
        }
        for text in ["1..4000000", "1..4200000", "1,3,...,9,20..4000000", "5..10^18"] {
            assert!(matches!(text.parse(), Ok(Rules::Intervals(_))), "{text}");
        }
        assert_eq!("1..4200000".parse::<Rules>().unwrap().as_set(), None);
    }

    #[test]
    fn the_caller_opens_files() {
        let open = |path: &str| Ok(Source::from_bytes(path, "2\n5\n7\n"));
        assert_eq!(Rules::parse_with("set:no/such/file", open), "2,5,7".parse());
    }

    #[test]
    fn errors_name_their_cause() {
        for (text, cause) in [
            ("sqaures", "did you mean `squares`?"),
            ("albut:2", "did you mean `allbut:`?"),
            ("subdiv 1/2", "did you mean `subdiv:`?"),
            ("chess", "`chess` is not a ruleset; examples"),
            ("x,2", "the move `x` is not a whole number"),
            ("code:0.7G", "digits run from 0 to 9 and from A to F"),
            ("2.5", "starts with `0.`, `4.`"),
            ("0.3E2", "write code:0.3E2 or {30}"),
            ("0.3e2", "write code:0.3e2 or {30}"),
            ("4.3E2", "write code:4.3E2 or {430}"),
            ("8.0", "write code:8.0 or {8}"),
            ("8.", "write code:8. or {8}"),
            ("0.5e1", "write code:0.5e1 or {5}"),
            ("0.*", "{0+}"),
            ("0.{2!,3}", "after the braces"),
            ("code:20.017", "starts with `0.`"),
            ("set:Cargo.toml", "no file is opened"),
            ("file:Cargo.toml", "no file is opened"),
            ("0.[3]7", "repeating digits must come last"),
            ("0.7?", "unclear"),
            ("0.{40}", "up to 32"),
            ("2s <= n", "take:"),
            ("s divides n", "take:"),
            ("is_prime(s)", "take:"),
            ("take:s", "expected a condition"),
            ("turn:x > last", "cannot use `last`"),
            ("take:s < 3:last=2", "do not depend on the last move"),
            ("pass:1,3:never", "pass:1,3,4:always"),
            ("mark:/", "is not SUBTRACTIONS/DIVISORS"),
            ("partizan:1,2", "LEFT/RIGHT"),
            ("0.0", "allows no move"),
            ("moves:k^2-1", "at k = 1: it gives 0"),
            ("moves:5", "at k = 2: it gives 5 after 5"),
            ("moves:k(9000-k)", "must increase"),
            ("subdiv:1/1", "a divisor is at least 2"),
            ("subdiv:1", "is not SUBTRACTIONS/DIVISORS"),
            ("subdiv:1/2:clam", "is not SUBTRACTIONS/DIVISORS"),
        ] {
            let error = text.parse::<Rules>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
