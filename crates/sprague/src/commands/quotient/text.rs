//! A quotient in words.

use std::io::{self, Write};

use sprague_grundy::quotient::PartialQuotient;
use sprague_prover::recheck::QuotientTheorem;
use sprague_report::{TableFormat, TableWriter, grouped};

/// A list is broken into lines of about this length.
const WIDTH: usize = 100;
const HEAPS_A_LINE: usize = 10;
/// The text shows the classes of so many heaps. The other formats have them all.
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
