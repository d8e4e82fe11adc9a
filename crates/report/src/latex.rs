//! Cells as LaTeX.

use crate::Cell;

const LONGEST_HEADING: usize = 9;

pub(crate) fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => escape(text),
        Cell::Formula(formula) => mathematics(formula),
        // Outside mathematics a minus sign would be set as a hyphen.
        number => match escape(&number.to_string()) {
            negative if negative.starts_with('-') => format!("${negative}$"),
            positive => positive,
        },
    }
}

/// The name of a column. A long one is stacked word by word, so that the table fits a page.
pub(crate) fn heading(name: &str, alignment: char) -> String {
    if name.chars().count() <= LONGEST_HEADING || !name.contains('_') {
        return escape(name);
    }
    let lines: Vec<_> = name.split('_').map(|word| format!("\\strut {}", escape(word))).collect();
    format!("\\shortstack[{alignment}]{{{}}}", lines.join("\\cr"))
}

/// Raises each whole exponent, however many digits it has.
fn mathematics(formula: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || " +-*/()^".contains(c);
    let mut parts = formula.split('^');
    let mut set = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() == part.len() {
            return escape(formula);
        }
        set = format!("{set}^{{{}}}{rest}", &part[..part.len() - rest.len()]);
    }
    if formula.chars().all(plain) && !formula.is_empty() && !set.contains("}^") {
        format!("${set}$")
    } else {
        escape(formula)
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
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
            _ => escaped.push(letter),
        }
    }
    escaped
}
