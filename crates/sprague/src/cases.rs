//! A formula for each residue class, and its display in LaTeX.

use std::io::{self, Write};

use sprague_report::abridged;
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

/// A display with `cases`, for the package amsmath.
#[derive(Default)]
pub(crate) struct Cases {
    rows: Vec<String>,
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

    /// Adds the `formulas` in `variable`, one for each residue.
    pub(crate) fn add_classes(&mut self, formulas: &[Option<String>], variable: &str) {
        let (modulus, n) = (formulas.len(), typeset(variable));
        for (formula, residues) in by_formula(formulas) {
            if modulus == 1 {
                let which = if self.rows.is_empty() { "such" } else { "other" };
                self.add(&formula, &[format!(r"\text{{for all {which} }} {n}")]);
                continue;
            }
            let lists: Vec<_> = residues
                .chunks(RESIDUES_OF_A_ROW)
                .map(|list| abridged(list, ", ", list.len()))
                .collect();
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
