//! A quotient in words, as plain text and as LaTeX.

use std::io::{self, Write};

use sprague_grundy::quotient::PartialQuotient;
use sprague_prover::recheck::QuotientTheorem;
use sprague_report::{TableFormat, TableWriter, grouped};

/// A list is broken into lines of about this length.
const WIDTH: usize = 100;
const HEAPS_A_LINE: usize = 10;
/// The text shows the classes of this many heaps. The other formats have them all.
const HEAPS_SHOWN: usize = 200;

pub(super) fn write_theorem(theorem: &QuotientTheorem, out: &mut dyn Write) -> io::Result<()> {
    let QuotientTheorem { order, losing, classes, .. } = theorem;
    let name = match theorem.heaps {
        Some(last) => format!("The partial quotient to heap {}", grouped(last)),
        None => "The quotient".into(),
    };
    writeln!(
        out,
        "{name} has order {}, and the mover loses in {} of its classes.",
        grouped(order),
        grouped(losing)
    )?;
    write_list("Generators", &theorem.generators, out)?;
    write_list("Relations", &theorem.relations, out)?;
    write_list("Losing classes", &theorem.losing_classes, out)?;
    match theorem.preperiod.zip(theorem.period) {
        Some((preperiod, period)) => writeln!(
            out,
            "The classes of the heaps have preperiod {} and period {}, proved:",
            grouped(preperiod),
            grouped(period)
        )?,
        None => writeln!(out, "The classes of the heaps:")?,
    }
    let shown = &classes[..classes.len().min(HEAPS_SHOWN)];
    let (margin, room) =
        (shown.len().to_string().len(), shown.iter().map(String::len).max().unwrap_or(0));
    for (first, line) in (0..).step_by(HEAPS_A_LINE).zip(shown.chunks(HEAPS_A_LINE)) {
        let words: Vec<_> = line.iter().map(|word| format!("{word:room$}")).collect();
        writeln!(out, " {first:margin$}: {}", words.join(" ").trim_end())?;
    }
    if shown.len() < classes.len() {
        writeln!(out, "CSV and JSON have the classes up to heap {}.", grouped(classes.len() - 1))?;
    }
    Ok(())
}

/// A paragraph with the presentation. Each item is a formula of its own, so that lines can break.
pub(super) fn write_latex(theorem: &QuotientTheorem, out: &mut dyn Write) -> io::Result<()> {
    let list = |items: &[String]| {
        let formulas: Vec<_> =
            items.iter().map(|item| format!("${}$", with_braces(item))).collect();
        if formulas.is_empty() { "none".into() } else { formulas.join(",\n") }
    };
    let name = theorem
        .heaps
        .map_or_else(|| "quotient".into(), |last| format!("partial quotient to heap ${last}$"));
    writeln!(out, "The mis\\`ere {name} has order ${}$.", theorem.order)?;
    writeln!(out, "Generators: {}.", list(&theorem.generators))?;
    writeln!(out, "Relations: {}.", list(&theorem.relations))?;
    writeln!(out, "Losing classes: {}.", list(&theorem.losing_classes))?;
    if let Some((preperiod, period)) = theorem.preperiod.zip(theorem.period) {
        writeln!(
            out,
            "The classes of the heaps have preperiod ${preperiod}$ and period ${period}$."
        )?;
    }
    writeln!(out)
}

/// `a1b^12` as `a_{1}b^{12}`.
fn with_braces(words: &str) -> String {
    let mut latex = String::new();
    for piece in words.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let piece = String::from_utf8_lossy(piece);
        let opening = match latex
            .chars()
            .last()
            .filter(|_| piece.starts_with(|c: char| c.is_ascii_digit()))
        {
            Some('^') => "{",
            Some('a'..='z') => "_{",
            _ => "",
        };
        latex.extend([opening, &piece, if opening.is_empty() { "" } else { "}" }]);
    }
    latex
}

fn write_list(name: &str, items: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut line = format!("{name}:{}", if items.is_empty() { " none" } else { "" });
    for (place, item) in items.iter().enumerate() {
        line.extend((place > 0).then_some(','));
        if line.len() + item.len() + 2 > WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line.extend([" ", item]);
    }
    writeln!(out, "{line}")
}

pub(super) fn write_partial_quotients(
    partial: &[PartialQuotient],
    out: &mut dyn Write,
) -> io::Result<()> {
    if partial.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nThe partial quotients grow at these heaps:")?;
    let mut table = TableWriter::new(TableFormat::Text, out);
    write_sizes(partial, &mut table)?;
    table.finish()
}

pub(super) fn write_sizes(partial: &[PartialQuotient], table: &mut TableWriter) -> io::Result<()> {
    table.header(&["heap", "order", "losing"])?;
    partial
        .iter()
        .try_for_each(|size| table.row(&[size.heap.into(), size.order.into(), size.losing.into()]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn indices_and_powers_get_braces() {
        assert_eq!(super::with_braces("a1^2b^12 = 1"), "a_{1}^{2}b^{12} = 1");
    }
}
