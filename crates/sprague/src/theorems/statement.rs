//! A theorem of any kind as text, as a table, and as LaTeX.

use std::io::{self, Write};

use sprague_certificate::{Certificate, SetTheorem};
use sprague_report::{Cell, TableWriter, abridged, grouped};

use super::{family, region};

const MOVES_IN_TEXT: usize = 40;

fn unknown() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this kind of theorem cannot be written")
}

pub(super) fn write_text(certificate: &Certificate, out: &mut dyn Write) -> io::Result<()> {
    match certificate {
        Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => writeln!(
            out,
            "Theorem. The {} of {{{}}} have the least preperiod {} and the least period {}.",
            convention.describe(*kind),
            abridged(set, ", ", MOVES_IN_TEXT),
            grouped(preperiod),
            grouped(period)
        ),
        Certificate::Family(theorem) => family::write_text(theorem, out),
        Certificate::Cone(theorem) => region::write_cone_text(theorem, out),
        Certificate::Atlas(theorem) => region::write_atlas_text(theorem, out),
        _ => Err(unknown()),
    }
}

pub(super) fn write_table(certificate: &Certificate, table: &mut TableWriter) -> io::Result<()> {
    match certificate {
        Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => {
            table.header(&["set", "kind", "convention", "preperiod", "period", "status"])?;
            table.row(&[
                Cell::Set(abridged(set, " ", set.len())),
                kind.name().into(),
                Cell::text(convention),
                (*preperiod).into(),
                (*period).into(),
                "proved".into(),
            ])
        }
        Certificate::Family(theorem) => family::write_table(theorem, table),
        Certificate::Cone(theorem) => region::write_cones(&[theorem.cone()], table),
        Certificate::Atlas(theorem) => {
            region::write_cones(theorem.proof.as_ref().map_or(&[], |proof| &proof.cones), table)
        }
        _ => Err(unknown()),
    }
}

pub(super) fn write_latex(certificate: &Certificate, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r"% Needs \usepackage{{amsmath}} and \newtheorem{{theorem}}{{Theorem}}.")?;
    // Long words and lists leave too few places to break a justified line.
    writeln!(out, r"\begin{{theorem}}\raggedright")?;
    match certificate {
        Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => writeln!(
            out,
            r"The {} of $\{{{}\}}$ have the least preperiod ${preperiod}$ and the least period ${period}$.",
            convention.describe(*kind),
            abridged(set, ", ", set.len())
        ),
        Certificate::Family(theorem) => family::write_latex(theorem, out),
        Certificate::Cone(theorem) => region::write_cone_latex(theorem, out),
        Certificate::Atlas(theorem) => region::write_atlas_latex(theorem, out),
        _ => Err(unknown()),
    }?;
    writeln!(out, r"\end{{theorem}}")
}
