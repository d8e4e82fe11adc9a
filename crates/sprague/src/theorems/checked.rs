//! Reading a certificate from a file, and the checker's verdict on it.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_certificate::{Certificate, Fault, Findings, Subject};
use sprague_core::{Cancelled, Progress};
use sprague_prover::recheck::QuotientTheorem;
use sprague_report::TableWriter;
use sprague_text::{ReadError, Source};

use super::statement::Statement;
use crate::{Report, Status};

/// So many lines tell JSON from a table.
const FIRST_LINES: usize = 64;
/// Only the JSON of a theorem has one of these fields beside the status `proved`.
const THEOREM_FIELDS: [&str; 4] = ["relations", "family", "inequalities", "by_period"];

/// A certificate of either kind. Each has a checker of its own.
#[derive(Clone, Debug)]
pub enum AnyCertificate {
    /// About the periods of subtraction games.
    Periods(Box<Certificate>),
    /// About a misere quotient.
    Quotient(Box<QuotientTheorem>),
}

/// The certificate in `source`, unchecked. If the file is no JSON object with a `proof`, all its
/// lines stay to be read, unless it is the bare statement of a theorem.
pub fn read_certificate(source: &mut Source) -> Result<Option<AnyCertificate>, ReadError> {
    let (mut json, mut lines) = (String::new(), 0);
    while let Some(line) = source.peek(lines)? {
        json.extend([line.text.as_str(), "\n"]);
        lines += 1;
        // A table may start with a set in braces, but never with a key.
        let start = json.chars().filter(|letter| !letter.is_whitespace());
        if lines <= FIRST_LINES && start.zip("{\"".chars()).any(|(found, key)| found != key) {
            return Ok(None);
        }
        if json.len() > Certificate::MOST_BYTES {
            return Err(source.error("a certificate has at most 512 MiB"));
        }
    }
    if json.contains("\"proof\"") {
        let certificate = if json.contains("\"losing_classes\"") {
            let read = serde_json::from_str(&json).map(AnyCertificate::Quotient);
            read.map_err(|cause| Fault::Unreadable(cause.to_string()))
        } else {
            Certificate::from_json(&json).map(|read| AnyCertificate::Periods(read.into()))
        };
        return certificate.map(Some).map_err(|fault| source.error(fault));
    }
    let first = serde_json::Deserializer::from_str(&json).into_iter::<serde_json::Value>().next();
    let is_statement = first.and_then(Result::ok).is_some_and(|fields| {
        fields["status"].is_string() && THEOREM_FIELDS.iter().any(|&name| !fields[name].is_null())
    });
    if is_statement {
        return Err(source.error("this states a theorem, but has no proof; only the certificate of a theorem can be checked"));
    }
    Ok(None)
}

/// Whether a certificate proves its theorem.
#[derive(Clone, Debug)]
pub struct Checked {
    certificate: Certificate,
    verdict: Result<Findings, Fault>,
}

impl Checked {
    /// Checks every claim of `certificate`.
    pub fn of(certificate: &Certificate, progress: &dyn Progress) -> Result<Self, Cancelled> {
        match certificate.check(progress) {
            Err(Fault::Cancelled(cancelled)) => Err(cancelled),
            verdict => Ok(Self { certificate: certificate.clone(), verdict }),
        }
    }

    /// Only a theorem that has passed is repeated.
    fn statement(&self) -> Option<Statement<'_>> {
        let findings = *self.verdict.as_ref().ok()?;
        Some(Statement {
            certificate: &self.certificate,
            findings,
            surroundings: None,
            in_full: false,
        })
    }

    fn word(&self) -> &'static str {
        match self.status() {
            Status::Done => "verified",
            Status::Undecided => "undecided",
            Status::Failed => "failed",
        }
    }

    fn reason(&self) -> Option<String> {
        self.verdict.as_ref().err().map(Fault::to_string)
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            of: Subject,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            theorem: Option<Statement<'a>>,
        }
        let (of, theorem) = (self.certificate.subject(), self.statement());
        Fields { status: self.word(), of, reason: self.reason(), theorem }.serialize(serializer)
    }
}

impl Report for Checked {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.verdict {
            Ok(_) => writeln!(out, "The certificate is right.")?,
            Err(fault @ Fault::TooLong) => writeln!(out, "The certificate is undecided: {fault}.")?,
            Err(fault) => writeln!(out, "The certificate fails: {fault}.")?,
        }
        self.statement().map_or(Ok(()), |statement| statement.write_claims(out))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["status", "reason"])?;
        table.row(&[self.word().into(), self.reason().into()])
    }

    fn status(&self) -> Status {
        match self.verdict {
            Ok(_) => Status::Done,
            Err(Fault::TooLong) => Status::Undecided,
            Err(_) => Status::Failed,
        }
    }
}
