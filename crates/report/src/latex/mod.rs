//! Text, formulas and tables as LaTeX.

mod symbols;
mod tabular;

pub(crate) use symbols::{LOWERED, RAISED, SYMBOLS};
pub(crate) use tabular::{ARTICLE_WIDTH, Tabular};

/// A formula such as `(n^12+n)/2` for LaTeX's mathematics, unless it holds anything else.
pub fn mathematics(formula: &str) -> Option<String> {
    let mut set = String::new();
    let mut letters = formula.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '^' => {
                let exponent: String =
                    std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
                if exponent.is_empty() || set.ends_with('}') {
                    return None;
                }
                set.extend(["^{", &exponent, "}"]);
            }
            '*' => set.push_str("\\cdot "),
            plain if plain.is_ascii_alphanumeric() || " +-/()".contains(plain) => set.push(plain),
            other => set.extend([symbols::command(other)?, " "]),
        }
    }
    Some(set).filter(|set| !set.trim().is_empty())
}

/// Text that stays text. Greek letters and signs of mathematics become commands, which pdfLaTeX
/// needs.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if let Some((mark, first)) = symbols::script(letter) {
            escaped.extend(["\\ensuremath{".into(), format!("{mark}{{{first}")]);
            let follows = |next: &char| symbols::script(*next).is_some_and(|next| next.0 == mark);
            while let Some((_, digit)) = letters.next_if(follows).and_then(symbols::script) {
                escaped.push(digit);
            }
            escaped.push_str("}}");
            continue;
        }
        match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped.push_str("\\textbackslash{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            '|' => escaped.push_str("\\textbar{}"),
            // At the start of a row these would be read as arguments of the `\\` before them.
            '[' | '*' if escaped.is_empty() => escaped.extend(['{', letter, '}']),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            control if control.is_control() => escaped.push(' '),
            _ => match symbols::command(letter) {
                Some(command) => escaped.extend(["\\ensuremath{", command, "}"]),
                None => escaped.push(letter),
            },
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greek_letters_and_exponents_become_commands() {
        assert_eq!(
            escape("λ₁ ≤ 10⁻¹²"),
            r"\ensuremath{\lambda}\ensuremath{_{1}} \ensuremath{\le} 10\ensuremath{^{-12}}"
        );
        assert_eq!(mathematics("α^12*b").unwrap(), r"\alpha ^{12}\cdot b");
        for text in ["", "n^", "2^3^4", r"\input", "a_b"] {
            assert_eq!(mathematics(text), None);
        }
    }
}
