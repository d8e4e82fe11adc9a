//! How some claims fared, as a report.

use std::io::{self, Write};

use sprague_prover::recheck::{Problem, Verification};
use sprague_report::{Cell, TableWriter, counted, grouped};

use crate::{Report, Status};

impl Report for Verification {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for Problem { line, rules, kind, convention, preperiod, period, verdict, cause, .. } in
            &self.problems
        {
            let place = line.map_or("Witness".into(), |line| format!("Line {line}"));
            write!(out, "{place} {verdict}: {rules}, {}", convention.describe(*kind))?;
            preperiod.iter().try_for_each(|preperiod| write!(out, ", preperiod {preperiod}"))?;
            period.iter().try_for_each(|period| write!(out, ", period {period}"))?;
            writeln!(out, ": {cause}.")?;
        }
        let unnamed = (self.failed + self.skipped).saturating_sub(self.problems.len() as u64);
        if unnamed > 0 {
            writeln!(out, "... and {} more.", grouped(unnamed))?;
        }
        if let Some(audit) = &self.audit {
            for (verdict, sentences) in [
                ("FAILED", &audit.discrepancies),
                ("Confirmed", &audit.confirmed),
                ("Not checked", &audit.not_checked),
            ] {
                sentences
                    .iter()
                    .try_for_each(|sentence| writeln!(out, "{verdict}: {sentence}."))?;
            }
        }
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
