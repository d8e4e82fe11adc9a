//! Reading a certificate from a file, and the checker's verdict on it.

use std::io::{self, Write};

use serde::Serialize;
use sprague_certificate::{Certificate, Fault, Subject};
use sprague_core::{Cancelled, Progress};
use sprague_report::TableWriter;
use sprague_text::{ReadError, Source};

use super::statement;
use crate::{Report, Status};

const MOST_BYTES: usize = 1 << 29;
/// So many lines tell JSON from a table.
const FIRST_LINES: usize = 64;

/// The certificate in `source`, unchecked. If the file is no JSON object with a `proof`, all its
/// lines stay to be read.
pub fn read_certificate(source: &mut Source) -> Result<Option<Certificate>, ReadError> {
    let (mut json, mut lines) = (String::new(), 0);
    while let Some(line) = source.peek(lines)? {
        json.extend([line.text.as_str(), "\n"]);
        lines += 1;
        // A table may start with a set in braces, but never with a key.
        let start = json.chars().filter(|letter| !letter.is_whitespace());
        if lines <= FIRST_LINES && start.zip("{\"".chars()).any(|(found, key)| found != key) {
            return Ok(None);
        }
        if json.len() > MOST_BYTES {
            return Err(source.error("a certificate has at most 512 MiB"));
        }
    }
    let read = || Certificate::from_json(&json).map_err(|fault| source.error(fault));
    json.contains("\"proof\"").then(read).transpose()
}

/// Whether a certificate proves its theorem.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    status: &'static str,
    of: Subject,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Only a theorem that has passed is repeated.
    #[serde(skip_serializing_if = "Option::is_none")]
    theorem: Option<Certificate>,
}

impl Checked {
    /// Checks every claim of `certificate`.
    pub fn of(certificate: &Certificate, progress: &dyn Progress) -> Result<Self, Cancelled> {
        let (status, reason, theorem) = match certificate.check(progress) {
            Ok(()) => ("verified", None, Some(certificate.statement())),
            Err(Fault::Cancelled(cancelled)) => return Err(cancelled),
            Err(fault) => ("failed", Some(fault.to_string()), None),
        };
        Ok(Self { status, of: certificate.subject(), reason, theorem })
    }
}

impl Report for Checked {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(theorem) = &self.theorem {
            writeln!(out, "The certificate is right.")?;
            statement::write_text(theorem, out)?;
        }
        self.reason.iter().try_for_each(|reason| writeln!(out, "The certificate fails: {reason}."))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["status", "reason"])?;
        table.row(&[self.status.into(), self.reason.clone().into()])
    }

    fn status(&self) -> Status {
        if self.theorem.is_some() { Status::Done } else { Status::Failed }
    }
}
