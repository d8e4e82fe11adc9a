//! The theorem of a family, in words.

use std::collections::HashMap;
use std::io::{self, Write};

use num_integer::Integer;
use sprague_certificate::{Class, Exception, FamilyTheorem};
use sprague_report::{Cell, TableWriter, abridged, counted};

use super::notation::Notation;
use super::word::Members;
use crate::cases::{Cases, shortened};

/// Longer lists and words are printed only on request.
const MOST_EXCEPTIONS: usize = 20;
const MOST_CLASSES: usize = 24;
const LONGEST_WORD: usize = 1000;

/// The classes in the order of their residues.
fn classes(theorem: &FamilyTheorem) -> Vec<&Class> {
    let mut classes: Vec<_> = theorem.proof.iter().flat_map(|proof| &proof.classes).collect();
    classes.sort_by_key(|class| (class.step, class.first.rem_euclid(class.step.into())));
    classes
}

/// Each different sequence once: the first class that has it, and the members of all that do.
fn sequences<'a>(theorem: &'a FamilyTheorem, variable: &str) -> Vec<(&'a Class, Vec<String>)> {
    let (mut sequences, mut places) = (Vec::new(), HashMap::new());
    for class in classes(theorem) {
        let members = Members::new(class, variable);
        let words = [&class.spelling.preperiod, &class.spelling.cycle]
            .map(|parts| members.word(parts, Notation::Plain));
        let place = *places.entry(words).or_insert(sequences.len());
        if place == sequences.len() {
            sequences.push((class, Vec::new()));
        }
        sequences[place].1.push(members.range());
    }
    sequences
}

fn has_short_sequences(theorem: &FamilyTheorem) -> bool {
    let is_short = |class: &&Class| {
        let members = Members::new(class, &theorem.variable);
        [&class.spelling.preperiod, &class.spelling.cycle]
            .iter()
            .all(|parts| members.word(parts, Notation::Plain).len() <= LONGEST_WORD)
    };
    let classes = classes(theorem);
    classes.len() <= MOST_CLASSES && classes.iter().all(is_short)
}

/// Whether the text leaves something out, unless it is asked for in full.
pub(super) fn is_long(theorem: &FamilyTheorem) -> bool {
    !has_short_sequences(theorem)
        || theorem.exceptions.len().max(theorem.skipped.len()) > MOST_EXCEPTIONS
}

pub(super) fn write_text(
    theorem: &FamilyTheorem,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_claims(theorem, in_full, out)?;
    if in_full || has_short_sequences(theorem) {
        for (class, ranges) in sequences(theorem, &theorem.variable) {
            writeln!(out, "The sequence for {}:", ranges.join(", and for "))?;
            write_sequence(class, &theorem.variable, out)?;
        }
    }
    Ok(())
}

/// The theorem without its sequences.
pub(super) fn write_claims(
    theorem: &FamilyTheorem,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let FamilyTheorem { variable: n, from, step, modulus, exceptions, skipped, .. } = theorem;
    write!(out, "Theorem. Let {n} >= {from}")?;
    if *step > 1 {
        write!(out, " and {n} mod {step} = {}", from.rem_euclid((*step).into()))?;
    }
    let (values, moves) =
        (theorem.convention.describe(theorem.kind), theorem.family.replace(',', ", "));
    writeln!(out, ". The {values} of {{{moves}}} have the least")?;
    for (name, formulas) in [("preperiod", &theorem.preperiod), ("period", &theorem.period)] {
        let cases = shortened(formulas, "..");
        let width = cases.iter().map(|case| case.0.chars().count()).max().unwrap_or(0);
        for (formula, residues) in &cases {
            let when = match residues {
                _ if cases.len() == 1 => String::new(),
                Some(residues) => format!("  if {n} mod {modulus} = {}", residues.join(", ")),
                None => "  otherwise".into(),
            };
            writeln!(out, "  {name:9} = {formula:width$}{when}")?;
        }
    }
    if *from > theorem.start {
        writeln!(out, "The same holds from {n} = {} on, except:", theorem.start)?;
    }
    let most = if in_full { usize::MAX } else { MOST_EXCEPTIONS };
    for Exception { at, preperiod, period } in exceptions.iter().take(most) {
        writeln!(out, "  {n} = {at}: preperiod {preperiod}, period {period}")?;
    }
    if exceptions.len() > most {
        writeln!(out, "  ... ({} in all)", counted(exceptions.len(), "exception"))?;
    }
    if !skipped.is_empty() {
        let members = abridged(skipped, ", ", most);
        writeln!(out, "  {n} = {members}: no set, as two moves are equal or one is below 1")?;
    }
    Ok(())
}

fn write_sequence(class: &Class, variable: &str, out: &mut dyn Write) -> io::Result<()> {
    let members = Members::new(class, variable);
    if !class.spelling.preperiod.is_empty() {
        writeln!(out, "  first     {}", members.word(&class.spelling.preperiod, Notation::Plain))?;
    }
    writeln!(out, "  for ever  {}", members.word(&class.spelling.cycle, Notation::Plain))?;
    if let Some([before, within]) = members.losing() {
        if !before.is_empty() {
            writeln!(out, "  losing before the period: {}", before.join("; "))?;
        }
        writeln!(out, "  losing, plus any multiple of the period: {}", within.join("; "))?;
    }
    Ok(())
}

/// A row for each residue that members have, and then one for each exception. The modulus is a
/// multiple of the step, so that a row is true of every number that it describes.
pub(super) fn write_table(theorem: &FamilyTheorem, table: &mut TableWriter) -> io::Result<()> {
    let FamilyTheorem { family, kind, convention, start, step, from, .. } = theorem;
    table.header(&[
        "modulus",
        "residue",
        "from",
        "exception",
        "preperiod",
        "period",
        "family",
        "kind",
        "convention",
    ])?;
    let about = [Cell::text(family), kind.name().into(), Cell::text(convention)];
    let modulus = i64::from(*step).lcm(&theorem.modulus.into());
    for residue in (start.rem_euclid((*step).into())..modulus).step_by(*step as usize) {
        let own = (residue % i64::from(theorem.modulus)) as usize;
        let [preperiod, period] =
            [&theorem.preperiod, &theorem.period].map(|formulas| formulas[own].clone().into());
        let members = [modulus, residue, *from].map(Cell::number);
        table.row(&[&members[..], &[Cell::Empty, preperiod, period], &about].concat())?;
    }
    theorem.exceptions.iter().try_for_each(|&Exception { at, preperiod, period }| {
        let own = [
            Cell::Empty,
            Cell::Empty,
            Cell::Empty,
            Cell::number(at),
            preperiod.into(),
            period.into(),
        ];
        table.row(&[&own[..], &about].concat())
    })
}

pub(super) fn write_latex(
    theorem: &FamilyTheorem,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let FamilyTheorem { variable, from, step, exceptions, skipped, .. } = theorem;
    // Any other name would need more than plain LaTeX, or read as a product.
    let n = if variable.len() == 1 { variable } else { "n" };
    write!(out, r"Let ${n} \ge {from}$")?;
    if *step > 1 {
        write!(out, r" and ${n} \equiv {} \pmod{{{step}}}$", from.rem_euclid((*step).into()))?;
    }
    writeln!(
        out,
        r". The {} of $\{{{}\}}$ have the least preperiod and period",
        theorem.convention.describe(theorem.kind),
        theorem.family.replace(variable, n).replace(',', ", ")
    )?;
    for (name, formulas) in [("preperiod", &theorem.preperiod), ("period", &theorem.period)] {
        let renamed = |formula: &Option<String>| Some(formula.as_ref()?.replace(variable, n));
        let mut cases = Cases::default();
        cases.add_classes(&formulas.iter().map(renamed).collect::<Vec<_>>(), n);
        cases.write(name, out)?;
    }
    if *from > theorem.start {
        writeln!(out, "The same holds from ${n} = {}$ on, with these exceptions.", theorem.start)?;
    }
    for Exception { at, preperiod, period } in exceptions {
        writeln!(
            out,
            "For ${n} = {at}$ the preperiod is ${preperiod}$ and the period ${period}$."
        )?;
    }
    if !skipped.is_empty() {
        let members = abridged(skipped, ", ", skipped.len());
        writeln!(out, "For ${n} = {members}$ the moves are not distinct and positive.")?;
    }
    if !in_full && !has_short_sequences(theorem) {
        return Ok(());
    }
    for (class, ranges) in sequences(theorem, n) {
        let members = Members::new(class, n);
        let typeset = |range: &String| range.replace(">=", r"\ge").replace(", ", "$ with $");
        let ranges: Vec<_> = ranges.iter().map(typeset).collect();
        write!(out, "\nFor ${}$ the sequence ", ranges.join("$, and for $"))?;
        if !class.spelling.preperiod.is_empty() {
            let first = members.word(&class.spelling.preperiod, Notation::Latex);
            write!(out, "starts with ${first}$, and then ")?;
        }
        writeln!(out, "repeats ${}$.", members.word(&class.spelling.cycle, Notation::Latex))?;
    }
    Ok(())
}
