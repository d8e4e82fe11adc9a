//! The theorem of an atlas, in words.

use std::io::{self, Write};

use sprague_certificate::{AtlasTheorem, Certificate, Cone, ConeTheorem};
use sprague_report::{Cell, TableWriter, counted};

use super::python::in_python;

/// A fraction as a percentage, rounded down to four decimals.
pub(crate) fn percent(fraction: &str) -> String {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    let parts = above.parse::<u64>().ok().zip(below.parse().ok());
    let millionths = parts.and_then(|(above, below)| (above * 1_000_000).checked_div(below));
    millionths.map_or(fraction.into(), |share| format!("{}.{:04}", share / 10_000, share % 10_000))
}

/// `is_least` says whether the period of each cone is the least one strictly inside it.
pub(super) fn write_text(
    theorem: &AtlasTheorem,
    is_least: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        "Theorem. For at least {}% of all triples a < b < c, by density, the least period of the\n\
         {} is the sum of two moves. The proof has {}.",
        percent(&theorem.density),
        theorem.convention.describe(theorem.kind),
        counted(theorem.cones, "cone")
    )?;
    for (period, share) in &theorem.by_period {
        writeln!(out, "  period {period}  {:>7}%", percent(share))?;
    }
    if is_least {
        writeln!(out, "That holds for every triple strictly inside one of the cones.")?;
    }
    Ok(())
}

pub(super) fn write_latex(
    theorem: &AtlasTheorem,
    is_least: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        r"The triples $a < b < c$ for which the least period of the {} is the sum of two moves have a lower density of at least ${}\%$. By that sum, it is at least",
        theorem.convention.describe(theorem.kind),
        percent(&theorem.density)
    )?;
    let case = |(period, share): (_, &String)| {
        format!(r"  {}\% & \text{{for the period }} {period}", percent(share))
    };
    let cases: Vec<_> = theorem.by_period.iter().map(case).collect();
    writeln!(out, "\\[ \\begin{{cases}}\n{}.\n\\end{{cases}} \\]", cases.join(", \\\\\n"))?;
    if is_least {
        let cones = counted(theorem.cones, "cone");
        writeln!(out, "These triples include all that lie strictly inside one of {cones}.")?;
    }
    Ok(())
}

/// A row for each cone of an atlas, or for the one cone of a theorem.
pub(super) fn write_table(certificate: &Certificate, table: &mut TableWriter) -> io::Result<()> {
    let (cones, kind, convention) = match certificate {
        Certificate::Cone(theorem @ ConeTheorem { kind, convention, .. }) => {
            (&vec![theorem.cone()], kind, convention)
        }
        Certificate::Atlas(AtlasTheorem { proof: Some(proof), kind, convention, .. }) => {
            (&proof.cones, kind, convention)
        }
        _ => return Ok(()),
    };
    let is_for_a_person = table.is_human_readable();
    let formula =
        |text: &str| Cell::text(if is_for_a_person { text.into() } else { in_python(text) });
    table.header(&["inequalities", "preperiod", "period", "runs", "kind", "convention"])?;
    cones.iter().try_for_each(|Cone { inequalities, preperiod, period, runs }| {
        let sides = inequalities.join(" and ").into();
        table.row(&[
            sides,
            formula(preperiod),
            formula(period),
            (*runs).into(),
            kind.name().into(),
            Cell::text(convention),
        ])
    })
}
