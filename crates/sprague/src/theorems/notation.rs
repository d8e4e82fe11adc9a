//! Formulas and words with exponents, as plain text or as LaTeX.

/// How mathematics is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Plain,
    Latex,
}

impl Notation {
    pub(super) fn word(self, digits: &str) -> String {
        match self {
            Self::Plain => digits.into(),
            Self::Latex => format!(r"\mathtt{{{digits}}}"),
        }
    }

    pub(super) fn power(self, digits: &str, exponent: &str) -> String {
        let word = self.word(digits);
        let base = if digits.len() == 1 { word } else { format!("({word})") };
        let is_one_symbol =
            exponent.chars().count() == 1 || exponent.chars().all(|x| x.is_ascii_digit());
        match self {
            Self::Plain if is_one_symbol => format!("{base}^{exponent}"),
            Self::Plain => format!("{base}^({exponent})"),
            Self::Latex => format!("{base}^{{{exponent}}}"),
        }
    }

    /// The `body` for each `round` from 0 to `last`.
    pub(super) fn rounds(self, round: &str, last: &str, body: &str) -> String {
        match self {
            Self::Plain => format!("[for {round} = 0..{last}: {body}]"),
            Self::Latex => format!(r"\prod_{{{round}=0}}^{{{last}}} \bigl[{body}\bigr]"),
        }
    }

    /// What stands between two factors of a word. A long word must be able to break there.
    pub(super) fn space(self) -> &'static str {
        match self {
            Self::Plain => " ",
            Self::Latex => r"\,\allowbreak ",
        }
    }
}

/// A sum such as `2n-j+1`. The name of 1 is empty.
pub(super) fn sum<'a>(terms: impl IntoIterator<Item = (i128, &'a str)>) -> String {
    let term = |(factor, name): (i128, &str)| match factor {
        0 => String::new(),
        1 if !name.is_empty() => format!("+{name}"),
        -1 if !name.is_empty() => format!("-{name}"),
        _ => format!("{factor:+}{name}"),
    };
    let text: String = terms.into_iter().map(term).collect();
    if text.is_empty() { "0".into() } else { text.trim_start_matches('+').into() }
}

/// A piece of a formula or a condition that the checker has read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(&'a str),
    Name(&'a str),
    /// Any other character, `>=`, `<=`, or one of the words `and`, `or` and `mod`.
    Sign(&'a str),
}

pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let span = |is_part: fn(char) -> bool| text.find(|x| !is_part(x)).unwrap_or(text.len());
        let (word, rest) = text.split_at(match first {
            '0'..='9' => span(|x| x.is_ascii_digit()),
            '<' | '>' if text[1..].starts_with('=') => 2,
            _ if first.is_alphabetic() => span(|x| x.is_alphanumeric() || x == '_'),
            _ => first.len_utf8(),
        });
        text = rest;
        Some(match word {
            _ if first.is_ascii_digit() => Token::Number(word),
            "and" | "or" | "mod" => Token::Sign(word),
            _ if first.is_alphabetic() => Token::Name(word),
            _ => Token::Sign(word),
        })
    })
}
