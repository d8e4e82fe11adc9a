//! The text of a figure: which letters are mathematics, and where its lines break.

use std::fmt::{self, Write};

use super::font;
use crate::latex::{self, LOWERED, RAISED, SYMBOLS};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Letter(char),
    Variable(char),
    /// What a user typed between dollars, and its likeness for a figure that LaTeX does not set.
    Mathematics(String, Words),
}

/// A text without control characters, which XML cannot hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Words(Vec<Piece>);

impl Words {
    /// Text that stays as it is.
    pub(super) fn plain(text: &str) -> Self {
        let printable = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        Self(text.chars().map(|c| Piece::Letter(if printable(c) { c } else { ' ' })).collect())
    }

    /// Text in which a small letter on its own is a variable.
    pub(super) fn with_variables(text: &str) -> Self {
        let mut words = Self::plain(text);
        for (piece, (at, letter)) in words.0.iter_mut().zip(text.char_indices()) {
            if letter.is_ascii_lowercase() && is_variable(&text[..at], letter, &text[at + 1..]) {
                *piece = Piece::Variable(letter);
            }
        }
        words
    }

    /// Text with mathematics between dollars. A dollar without a partner is text, as is `\$`.
    pub(super) fn typed(text: &str) -> Self {
        let (mut pieces, mut before) = (Vec::new(), ' ');
        let is_dollar = |letter| std::mem::replace(&mut before, letter) != '\\' && letter == '$';
        let parts: Vec<_> = text.split(is_dollar).collect();
        for (index, part) in parts.iter().enumerate() {
            if index % 2 == 1 && index + 1 < parts.len() {
                let source = Self::plain(part).to_string();
                pieces.push(Piece::Mathematics(source.clone(), likeness(&source)));
            } else {
                pieces.extend((index % 2 == 1).then_some(Piece::Letter('$')));
                pieces.extend(Self::plain(&part.replace("\\$", "$")).0);
            }
        }
        Self(pieces)
    }

    /// Each letter, and whether it is italic.
    pub(super) fn letters(&self) -> Vec<(char, bool)> {
        let letters = |piece: &Piece| match piece {
            Piece::Letter(letter) => vec![(*letter, false)],
            Piece::Variable(letter) => vec![(*letter, true)],
            Piece::Mathematics(_, likeness) => likeness.letters(),
        };
        self.0.iter().flat_map(letters).collect()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.0.iter().all(|piece| *piece == Piece::Letter(' '))
    }

    pub(super) fn width(&self, size: f64) -> f64 {
        font::width(&self.to_string(), size)
    }

    /// Whether a line as wide as `room` would have to break inside a word.
    pub(super) fn has_word_wider(&self, size: f64, room: f64) -> bool {
        self.words().any(|word| word.width(size) > room)
    }

    fn words(&self) -> impl Iterator<Item = Self> {
        let words = self.0.split(|piece| *piece == Piece::Letter(' '));
        words.filter(|word| !word.is_empty()).map(|word| Self(word.to_vec()))
    }

    /// Lines no wider than `room`, broken between words where that is possible.
    pub(super) fn wrap(&self, size: f64, room: f64) -> Vec<Self> {
        let (mut lines, mut filled) = (Vec::<Self>::new(), 0.0);
        for word in self.words() {
            let longer = filled + font::width(" ", size) + word.width(size);
            if let Some(line) = lines.last_mut().filter(|_| longer <= room) {
                line.0.push(Piece::Letter(' '));
                line.0.extend(word.0);
                filled = longer;
                continue;
            }
            let breakable = |piece| match piece {
                Piece::Mathematics(_, likeness) if likeness.width(size) > room => likeness.0,
                piece => vec![piece],
            };
            filled = f64::INFINITY;
            for piece in word.0.into_iter().flat_map(breakable) {
                let piece = Self(vec![piece]);
                filled += piece.width(size);
                if let Some(line) = lines.last_mut().filter(|_| filled <= room) {
                    line.0.extend(piece.0);
                } else {
                    filled = piece.width(size);
                    lines.push(piece);
                }
            }
        }
        lines
    }

    pub(super) fn latex(&self) -> String {
        let are_text =
            |a: &Piece, b: &Piece| matches!((a, b), (Piece::Letter(_), Piece::Letter(_)));
        let set = |run: &[Piece]| match run {
            [Piece::Variable(letter)] => format!("\\({letter}\\)"),
            [Piece::Mathematics(source, _)] => format!("\\({source}\\)"),
            text => latex::escape(&Self(text.to_vec()).to_string()),
        };
        self.0.chunk_by(are_text).map(set).collect()
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().into_iter().try_for_each(|(letter, _)| f.write_char(letter))
    }
}

fn is_variable(before: &str, letter: char, after: &str) -> bool {
    let joins = |c: char| c.is_alphabetic() || "_'’".contains(c);
    let next_word = after.strip_prefix(' ').and_then(|rest| rest.split(' ').next());
    let is_noun = |word: &str| {
        word.chars().take_while(|c| c.is_alphabetic()).count() > 1
            && !["mod", "and", "or", "if", "is", "divides"].contains(&word)
    };
    let is_article =
        letter == 'a' && !before.ends_with(|c| c != ' ') && next_word.is_some_and(is_noun);
    let is_exponent = letter == 'e' && before.ends_with(|c: char| c.is_ascii_digit());
    !before.ends_with(joins) && !after.starts_with(joins) && !is_article && !is_exponent
}

/// Simple LaTeX mathematics in Unicode. A command that is not known stays in sight.
fn likeness(source: &str) -> Words {
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let text = match letter {
            '{' | '}' => continue,
            '\\' => command(&mut rest),
            '^' | '_' => {
                let small = if letter == '^' { RAISED } else { LOWERED };
                let script = argument(&mut rest);
                let digits = script.chars().map(|c| Some(small[c.to_digit(10)? as usize]));
                digits.collect::<Option<_>>().unwrap_or_else(|| match script.chars().count() {
                    1 => format!("{letter}{script}"),
                    _ => format!("{letter}({script})"),
                })
            }
            '-' => "−".into(),
            '~' => " ".into(),
            variable if variable.is_alphabetic() => {
                pieces.push(Piece::Variable(variable));
                continue;
            }
            other => other.into(),
        };
        pieces.extend(Words::plain(&text).0);
    }
    Words(pieces)
}

/// Takes a command from `rest`, which follows its backslash.
fn command(rest: &mut &str) -> String {
    let letters = rest.chars().take_while(char::is_ascii_alphabetic).count();
    let name;
    (name, *rest) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    match name {
        "text" | "mathrm" | "operatorname" => argument(rest).into(),
        "mathcal" | "mathbf" | "mathit" | "left" | "right" | "!" => String::new(),
        "frac" => format!("({})/({})", argument(rest), argument(rest)),
        "," | ";" | " " | "quad" => " ".into(),
        "bmod" => "mod".into(),
        "leq" => "≤".into(),
        "geq" => "≥".into(),
        "neq" => "≠".into(),
        "dots" => "…".into(),
        "log" | "ln" | "min" | "max" | "gcd" | "mod" | "{" | "}" | "%" | "#" | "$" | "_" => {
            name.into()
        }
        _ => (SYMBOLS.iter().find(|symbol| symbol.1.strip_prefix('\\') == Some(name)))
            .map_or_else(|| format!("\\{name}"), |symbol| symbol.0.into()),
    }
}

/// Takes a group in braces from `rest`, or else one letter.
fn argument<'a>(rest: &mut &'a str) -> &'a str {
    let group = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
    let taken;
    (taken, *rest) = group.unwrap_or_else(|| rest.split_at(rest.ceil_char_boundary(1)));
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lone_letters_are_variables_and_articles_are_not() {
        let latex = |text| Words::with_variables(text).latex();
        assert_eq!(latex("Bob's points in a bin, 1e-5"), "Bob's points in a bin, 1e-5");
        assert_eq!(latex("a mod 5n"), r"\(a\) mod 5\(n\)");
        assert_eq!(latex(r"$\input{x}$"), r"\$\textbackslash{}input\{\(x\)\}\$");
    }

    #[test]
    fn typed_mathematics_is_kept_for_latex_and_imitated_elsewhere() {
        let words = Words::typed(r"50% of $\{s_1, n^{12}\} \le \lambda$ for 3$");
        assert_eq!(words.latex(), r"50\% of \(\{s_1, n^{12}\} \le \lambda\) for 3\$");
        assert_eq!(words.to_string(), "50% of {s₁, n¹²} ≤ λ for 3$");
    }
}
