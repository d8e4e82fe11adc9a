//! A theorem of any kind as text, as a table, as LaTeX and as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_certificate::{Certificate, Findings, SetTheorem, Status};
use sprague_core::SubtractionSet;
use sprague_report::{Cell, TableWriter, grouped};
use sprague_text::Advice;

use super::cone::{self, Surroundings};
use super::{atlas, family, law, python};
use crate::heaps::label::rules_cell;

/// A theorem that has passed the checker.
pub(super) struct Statement<'a> {
    pub(super) certificate: &'a Certificate,
    pub(super) findings: Findings,
    pub(super) surroundings: Option<&'a Surroundings>,
    /// Whether sequences and exceptions are printed however long they are.
    pub(super) in_full: bool,
}

/// All moves in braces, with long stretches as ranges.
fn braced(moves: &[u64]) -> String {
    SubtractionSet::new(moves.iter().copied()).map(|set| set.to_string()).unwrap_or_default()
}

impl Statement<'_> {
    /// Whether the period of each cone is the least one strictly inside it.
    fn is_least(&self) -> Option<bool> {
        match self.certificate {
            Certificate::Cone(_) => Some(self.findings.least_cones == 1),
            Certificate::Atlas(atlas) => Some(self.findings.least_cones == atlas.cones),
            _ => None,
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_least = self.is_least() == Some(true);
        match self.certificate {
            Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => {
                writeln!(
                    out,
                    "Theorem. The {} of {} have the least preperiod {} and the least period {}.",
                    convention.describe(*kind),
                    braced(set),
                    grouped(preperiod),
                    grouped(period)
                )
            }
            Certificate::Family(theorem) => family::write_text(theorem, self.in_full, out),
            Certificate::Law(law) => law::write_text(law, out),
            Certificate::Cone(theorem) => {
                cone::write_text(theorem, is_least, out)?;
                self.surroundings.map_or(Ok(()), |more| more.write_text(self.in_full, out))
            }
            Certificate::Atlas(theorem) => atlas::write_text(theorem, is_least, out),
        }
    }

    /// The whole statement, without the sequences that prove it.
    pub(super) fn write_claims(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.certificate {
            Certificate::Family(theorem) => family::write_claims(theorem, true, out),
            _ => self.write_text(out),
        }
    }

    /// How to get what the text leaves out.
    pub(super) fn advice(&self) -> Option<Advice> {
        let is_abridged = match self.certificate {
            Certificate::Family(theorem) => family::is_long(theorem),
            Certificate::Law(law) if law.status == Status::Partial => {
                let advice =
                    Advice::new("A higher ").argument("limit").words(" may prove more cases.");
                return Some(advice.words(" Some families have no finite list of them."));
            }
            _ => self.surroundings.is_some_and(Surroundings::is_long),
        };
        let advice = || {
            Advice::new("What is too long to print here is in the certificate, and ")
                .argument("full")
                .words(" prints it.")
        };
        (is_abridged && !self.in_full).then(advice)
    }

    pub(super) fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let certificate = &python::wording(self.certificate.statement(), table.is_human_readable());
        match certificate {
            Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => {
                table.header(&["set", "kind", "convention", "preperiod", "period", "status"])?;
                table.row(&[
                    SubtractionSet::new(set.iter().copied())
                        .map_or(Cell::Empty, |set| rules_cell(&set.into())),
                    kind.name().into(),
                    Cell::text(convention),
                    (*preperiod).into(),
                    (*period).into(),
                    "proved".into(),
                ])
            }
            Certificate::Family(theorem) => family::write_table(theorem, table),
            Certificate::Law(law) => law::write_table(law, table),
            Certificate::Cone(_) | Certificate::Atlas(_) => {
                atlas::write_table(self.certificate, table)
            }
        }
    }

    pub(super) fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_least = self.is_least() == Some(true);
        writeln!(out, r"% Needs \usepackage{{amsmath}} and \newtheorem{{theorem}}{{Theorem}}.")?;
        // Long words and lists leave too few places to break a justified line.
        writeln!(out, r"\begin{{theorem}}\raggedright")?;
        match self.certificate {
            Certificate::Set(SetTheorem { set, kind, convention, preperiod, period, .. }) => {
                writeln!(
                    out,
                    r"The {} of $\{{{}\}}$ have the least preperiod ${preperiod}$ and the least period ${period}$.",
                    convention.describe(*kind),
                    braced(set).trim_matches(['{', '}']).replace("..", r", \dots, ")
                )
            }
            Certificate::Family(theorem) => family::write_latex(theorem, self.in_full, out),
            Certificate::Law(law) => law::write_latex(law, out),
            Certificate::Cone(theorem) => cone::write_latex(theorem, is_least, out),
            Certificate::Atlas(theorem) => atlas::write_latex(theorem, is_least, out),
        }?;
        writeln!(out, r"\end{{theorem}}")
    }
}

impl Serialize for Statement<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            theorem: Certificate,
            #[serde(skip_serializing_if = "Option::is_none")]
            least: Option<bool>,
            #[serde(flatten)]
            surroundings: Option<&'a Surroundings>,
        }
        let theorem = python::wording(self.certificate.statement(), serializer.is_human_readable());
        Fields { theorem, least: self.is_least(), surroundings: self.surroundings }
            .serialize(serializer)
    }
}
