//! How some claims fared, as a report.

use std::io::{self, Write};

use sprague_prover::recheck::{Problem, Verification};
use sprague_report::{Cell, TableWriter, counted, grouped};
use sprague_text::Advice;

use crate::{Report, Status};

/// A sentence for each claim that failed or was skipped, and for each finding of an audit.
fn sentences(verification: &Verification) -> Vec<String> {
    let Verification { problems, failed, skipped, audit, .. } = verification;
    let mut sentences: Vec<_> = problems.iter().map(sentence).collect();
    let unnamed = (failed + skipped).saturating_sub(problems.len() as u64);
    sentences.extend((unnamed > 0).then(|| format!("... and {} more.", grouped(unnamed))));
    if let Some(audit) = audit {
        for (verdict, findings) in [
            ("FAILED", &audit.discrepancies),
            ("Confirmed", &audit.confirmed),
            ("Not checked", &audit.not_checked),
        ] {
            sentences.extend(findings.iter().map(|finding| format!("{verdict}: {finding}.")));
        }
    }
    sentences
}

fn sentence(problem: &Problem) -> String {
    let Problem { line, rules, kind, convention, preperiod, period, verdict, cause, .. } = problem;
    let place = line.map_or("Witness".into(), |line| format!("Line {line}"));
    let figures = [("preperiod", preperiod), ("period", period)].map(|(name, figure)| {
        figure.map(|figure| format!(", {name} {figure}")).unwrap_or_default()
    });
    let (question, figures) = (convention.describe(*kind), figures.concat());
    format!("{place} {verdict}: {rules}, {question}{figures}: {cause}.")
}

impl Report for Verification {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        sentences(self).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
        let [failed, skipped] = [self.failed, self.skipped].map(grouped);
        let how = match self.certified {
            0 => " with the plain solver".into(),
            certified => format!(", {} of them by a certificate", grouped(certified)),
        };
        writeln!(
            out,
            "{} checked{how}: {failed} failed, {skipped} skipped.",
            counted(self.checked, "row")
        )
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let discrepancies = self.audit.as_ref().map(|audit| audit.discrepancies.len() as u64);
        let counts: Vec<_> = [self.checked, self.failed, self.skipped]
            .into_iter()
            .chain(discrepancies)
            .map(Cell::from)
            .collect();
        table.header(&["checked", "failed", "skipped", "discrepancies"][..counts.len()])?;
        table.row(&counts)
    }

    fn beside_table(&self) -> Vec<String> {
        sentences(self)
    }

    fn advice(&self) -> Option<Advice> {
        Self::advice(self)
    }

    fn status(&self) -> Status {
        match (self.failed, self.skipped) {
            _ if self.audit.as_ref().is_some_and(|audit| !audit.discrepancies.is_empty()) => {
                Status::Failed
            }
            (1.., _) => Status::Failed,
            (_, 1..) => Status::Undecided,
            _ => Status::Done,
        }
    }
}
