//! The checker's verdict on the certificate of a quotient.

use std::io::{self, Write};

use serde::Serialize;
use sprague_certificate::Fault;
use sprague_core::{Cancelled, Progress};
use sprague_prover::recheck::QuotientTheorem;
use sprague_report::TableWriter;

use super::text::write_theorem;
use crate::{Report, Status};

/// Whether a certificate proves its quotient.
#[derive(Clone, Debug, Serialize)]
pub struct QuotientChecked {
    status: &'static str,
    of: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Only a quotient that has passed is repeated.
    #[serde(skip_serializing_if = "Option::is_none")]
    theorem: Option<QuotientTheorem>,
    #[serde(skip)]
    outcome: Status,
}

impl QuotientChecked {
    /// Checks every claim of `certificate`.
    pub fn of(certificate: QuotientTheorem, progress: &dyn Progress) -> Result<Self, Cancelled> {
        let checked = certificate.check(progress);
        let (status, outcome) = match checked {
            Ok(()) => ("verified", Status::Done),
            Err(Fault::Cancelled(cancelled)) => return Err(cancelled),
            Err(Fault::TooLong) => ("undecided", Status::Undecided),
            Err(_) => ("failed", Status::Failed),
        };
        let theorem = checked.is_ok().then_some(QuotientTheorem { proof: None, ..certificate });
        Ok(Self {
            status,
            of: "quotient",
            reason: checked.err().map(|fault| fault.to_string()),
            theorem,
            outcome,
        })
    }
}

impl Report for QuotientChecked {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(theorem) = &self.theorem {
            // The game is printed as the checker understood it.
            let title = theorem.rules.parse().map(|rules: sprague_core::Rules| rules.title());
            writeln!(
                out,
                "The certificate is right.\n{}, misere play",
                title.map_err(io::Error::other)?
            )?;
            write_theorem(theorem, out)?;
        }
        let verdict = if self.outcome == Status::Undecided { "is undecided" } else { "fails" };
        self.reason
            .iter()
            .try_for_each(|reason| writeln!(out, "The certificate {verdict}: {reason}."))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["status", "reason"])?;
        table.row(&[self.status.into(), self.reason.clone().into()])
    }

    fn status(&self) -> Status {
        self.outcome
    }
}
