//! Splitting an expression into tokens.

use crate::quote;

/// No variable can have one of these names. Users have all others, so the list never grows: a new
/// function is a name followed by `(`.
pub(super) const KEYWORDS: [&str; 14] = [
    "and", "or", "not", "implies", "iff", "mod", "divides", "gcd", "lcm", "min", "max", "abs",
    "all", "any",
];

/// Other spellings and what they stand for. A spelling comes before its own prefixes.
const ALIASES: [(&str, &str); 18] = [
    ("<=>", "iff"),
    ("=>", "implies"),
    ("==", "="),
    ("<>", "!="),
    ("!=", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("**", "^"),
    ("!", "not"),
    ("|", "divides"),
    ("%", "mod"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("·", "*"),
    ("×", "*"),
    ("…", ".."),
];
#[rustfmt::skip]
const SYMBOLS: [&str; 23] = [
    "<=", ">=", "..", "//", "<", ">", "=", "+", "-", "*", "/", "^", "(", ")", "{", "}", ",", ";",
    ":", "⌊", "⌋", "⌈", "⌉",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(i128),
    Name(String),
    /// Punctuation or a keyword, in its main spelling.
    Symbol(&'static str),
    End,
}

/// The byte at which the text is wrong, and why.
pub(super) type Mistake = (usize, String);

/// The tokens of `text` with their byte offsets, ending with [`Token::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<(usize, Token)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let span = |part: fn(char) -> bool| rest.find(|c| !part(c)).unwrap_or(rest.len());
        let (length, token) = if first.is_ascii_digit() {
            let length = span(|c| c.is_ascii_digit() || c == '_');
            let number = rest[..length].replace('_', "").parse();
            (length, Token::Number(number.map_err(|_| (at, "the number is too large".into()))?))
        } else if first.is_alphabetic() {
            let word = &rest[..span(|c| c.is_alphanumeric() || c == '_')];
            let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == word);
            (word.len(), keyword.map_or_else(|| Token::Name(word.into()), Token::Symbol))
        } else {
            let mut spellings = ALIASES.into_iter().chain(SYMBOLS.map(|symbol| (symbol, symbol)));
            match spellings.find(|(spelling, _)| rest.starts_with(spelling)) {
                Some((spelling, symbol)) => (spelling.len(), Token::Symbol(symbol)),
                None if first == '.' => {
                    return Err((at, "there are no decimals; write a fraction, as in 3/2".into()));
                }
                None => return Err((at, format!("unexpected {}", quote(&first.to_string())))),
            }
        };
        tokens.push((at, token));
        rest = rest[length..].trim_start();
    }
    tokens.push((text.len(), Token::End));
    Ok(tokens)
}
