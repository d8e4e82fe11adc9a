//! A formula for each residue class, and its display in LaTeX.

use std::io::{self, Write};

use sprague_report::latex::{escape, mathematics};

/// Longer formulas, lists and displays go on in another row or display, to fit the page.
const LETTERS_OF_A_ROW: usize = 24;
const RESIDUES_OF_A_ROW: usize = 6;
const ROWS_OF_A_DISPLAY: usize = 30;

/// Each different formula with the residues that it is for.
pub(crate) fn by_formula(formulas: &[Option<String>]) -> Vec<(String, Vec<usize>)> {
    let mut cases: Vec<(String, Vec<usize>)> = Vec::new();
    for (residue, formula) in formulas.iter().enumerate() {
        let Some(formula) = formula else { continue };
        match cases.iter_mut().find(|case| case.0 == *formula) {
            Some(case) => case.1.push(residue),
            None => cases.push((formula.clone(), vec![residue])),
        }
    }
    cases
}

/// As [`by_formula`], for a reader. Four or more consecutive residues are shortened with these
/// `dots`. If the longest list is still long and every residue has a formula, that list comes last
/// and is `None`, for "otherwise".
pub(crate) fn shortened(
    formulas: &[Option<String>],
    dots: &str,
) -> Vec<(String, Option<Vec<String>>)> {
    let items = |run: &[usize]| match run {
        [first, _, _, .., last] => vec![format!("{first}{dots}{last}")],
        _ => run.iter().map(usize::to_string).collect(),
    };
    let list = |residues: &[usize]| residues.chunk_by(|a, b| a + 1 == *b).flat_map(items).collect();
    let mut cases: Vec<(_, Option<Vec<_>>)> =
        by_formula(formulas).into_iter().map(|case| (case.0, Some(list(&case.1)))).collect();
    let length = |&place: &usize| cases[place].1.as_ref().map_or(0, Vec::len);
    let longest = (0..cases.len()).max_by_key(length).filter(|it| length(it) > RESIDUES_OF_A_ROW);
    if let Some(place) = longest.filter(|_| formulas.iter().all(Option::is_some)) {
        let (formula, _) = cases.remove(place);
        cases.push((formula, None));
    }
    cases
}

/// A formula or a name, for use in mathematics.
pub(crate) fn typeset(formula: &str) -> String {
    let is_word = formula.chars().count() > 2 && formula.chars().all(char::is_alphabetic);
    mathematics(&sprague_text::with_floor_signs(formula))
        .filter(|_| !is_word)
        .unwrap_or_else(|| format!(r"\text{{{}}}", escape(formula)))
}

/// Expressions as they were typed, for a sentence in LaTeX.
pub(crate) fn inline(expressions: &str) -> String {
    let expressions = &sprague_text::with_floor_signs(expressions);
    if !expressions.chars().all(|c| c.is_ascii_alphanumeric() || " _,+-*/()<>=!⌊⌋⌈⌉".contains(c))
    {
        return escape(expressions);
    }
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_';
    let runs = expressions.as_bytes().chunk_by(|a, b| is_letter(a) == is_letter(b));
    let set = runs.map(|run| match String::from_utf8_lossy(run).as_ref() {
        "mod" => r"\bmod ".into(),
        word @ ("and" | "or" | "not" | "implies" | "iff" | "divides") => format!("$ {word} ${{}}"),
        name if name.len() > 2 && is_letter(&run[0]) => format!(r"\text{{{}}}", escape(name)),
        signs => signs
            .replace(">=", r"\ge ")
            .replace("<=", r"\le ")
            .replace("!=", r"\ne ")
            .replace('*', r"\cdot ")
            .replace('⌊', r"\lfloor ")
            .replace('⌋', r"\rfloor ")
            .replace('⌈', r"\lceil ")
            .replace('⌉', r"\rceil ")
            .replace('_', r"\_"),
    });
    format!("${{}}{}$", set.collect::<String>())
}

/// A display for the package amsmath, with `cases` if there are several.
#[derive(Default)]
pub(crate) struct Cases {
    rows: Vec<String>,
    /// The formula, while there is only one and it fits a row.
    only: Option<String>,
}

impl Cases {
    /// Adds a formula, with its condition in one or more `rows` of LaTeX.
    pub(crate) fn add(&mut self, formula: &str, rows: &[String]) {
        let mut pieces = vec![String::new()];
        for (place, term) in split_before_signs(formula).enumerate() {
            match pieces.last_mut() {
                Some(piece) if place == 0 || piece.len() + term.len() <= LETTERS_OF_A_ROW => {
                    piece.push_str(term);
                }
                _ => pieces.push(term.into()),
            }
        }
        let is_only =
            self.rows.is_empty() && rows.is_empty() && formula.len() <= 2 * LETTERS_OF_A_ROW;
        self.only = is_only.then(|| typeset(formula));
        for row in 0..pieces.len().max(rows.len()) {
            let indent = if row == 0 { "" } else { r"\quad{}" };
            let piece = pieces.get(row).map(|piece| format!("{indent}{}", typeset(piece)));
            self.rows.push(format!(
                "  {} & {}",
                piece.unwrap_or_default(),
                rows.get(row).map_or("", String::as_str)
            ));
        }
    }

    /// Adds the formula for all values of the `variables` that no case has yet.
    pub(crate) fn add_rest(&mut self, formula: &str, variables: &str) {
        let others =
            (!self.rows.is_empty()).then(|| format!(r"\text{{for all other }} {variables}"));
        self.add(formula, others.as_slice());
    }

    /// Adds the `formulas` in `variable`, one for each residue.
    pub(crate) fn add_classes(&mut self, formulas: &[Option<String>], variable: &str) {
        let (modulus, n) = (formulas.len(), typeset(variable));
        // With dots in place of the dash, 1, 3, 5, ..., 8 would read as a list of odd numbers.
        for (formula, residues) in shortened(formulas, r"\text{--}") {
            if modulus == 1 {
                self.add_rest(&formula, &n);
                continue;
            }
            let Some(residues) = residues else {
                self.add(&formula, &[r"\text{otherwise}".into()]);
                continue;
            };
            // A range takes the room of two residues.
            let has_ranges = residues.iter().any(|item| item.contains("--"));
            let in_a_row = if has_ranges { RESIDUES_OF_A_ROW / 2 } else { RESIDUES_OF_A_ROW };
            let lists: Vec<_> = residues.chunks(in_a_row).map(|list| list.join(", ")).collect();
            let row = |(index, list): (usize, &String)| {
                let start =
                    if index == 0 { format!(r"\text{{if }} {n} \equiv") } else { r"\qquad".into() };
                let end = if index + 1 == lists.len() {
                    format!(r" \pmod{{{modulus}}}")
                } else {
                    ",".into()
                };
                format!("{start} {list}{end}")
            };
            self.add(&formula, &lists.iter().enumerate().map(row).collect::<Vec<_>>());
        }
    }

    pub(crate) fn write(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        if let Some(formula) = &self.only {
            return writeln!(out, "\\[ {} = {formula} \\]", typeset(name));
        }
        // One long formula takes several rows, but no brace.
        if self.rows.iter().all(|row| row.ends_with("& ")) && self.rows.len() <= ROWS_OF_A_DISPLAY {
            let rows: Vec<_> = self
                .rows
                .iter()
                .map(|row| format!("  &{}", row.trim_end_matches([' ', '&'])))
                .collect();
            let (name, rows) = (typeset(name), rows.join(" \\\\\n"));
            return writeln!(
                out,
                "\\[ \\begin{{aligned}}\n  {name} = {{}}{rows}\n\\end{{aligned}} \\]"
            );
        }
        self.rows.chunks(ROWS_OF_A_DISPLAY).try_for_each(|rows| {
            let (name, rows) = (typeset(name), rows.join(" \\\\\n"));
            writeln!(out, "\\[ {name} = \\begin{{cases}}\n{rows}\n\\end{{cases}} \\]")
        })
    }
}

fn split_before_signs(formula: &str) -> impl Iterator<Item = &str> {
    let starts = formula.match_indices(['+', '-']).map(|sign| sign.0).filter(|&at| at > 0);
    let ends = starts.clone().chain([formula.len()]);
    [0].into_iter().chain(starts).zip(ends).map(|(start, end)| &formula[start..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn latex(formula: impl Fn(usize) -> Option<&'static str>, modulus: usize) -> String {
        let (mut cases, mut out) = (Cases::default(), Vec::new());
        cases.add_classes(
            &(0..modulus).map(|r| formula(r).map(String::from)).collect::<Vec<_>>(),
            "n",
        );
        cases.write("p", &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn one_case_gets_no_brace() {
        assert_eq!(latex(|_| Some("n^2"), 1), "\\[ p = n^{2} \\]\n");
        let long = latex(|_| Some("1000n^7+1000n^6+1000n^5+1000n^4+1000n^3+1000n^2+1000n"), 1);
        assert!(long.contains("aligned") && !long.contains("cases"), "{long}");
    }

    #[test]
    fn otherwise_never_covers_a_residue_without_a_formula() {
        let ranges = latex(|r| Some(if r < 5 { "n" } else { "7" }), 8);
        assert!(ranges.contains(r"n \equiv 0\text{--}4 \pmod{8}") && ranges.contains("5, 6, 7"));
        let formula = |r: usize| Some(if r.is_multiple_of(3) { "n" } else { "7" });
        assert!(latex(formula, 12).ends_with("  7 & \\text{otherwise}\n\\end{cases} \\]\n"));
        assert!(!latex(|r| formula(r).filter(|_| r != 1), 12).contains("otherwise"));
    }
}
