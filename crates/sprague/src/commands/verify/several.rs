//! The verdicts on several files.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_prover::recheck::Verification;
use sprague_report::{Cell, TableWriter, counted};
use sprague_text::Advice;

use crate::request::Reply;
use crate::{Report, Status};

/// The name of each file, and how it fared.
pub(super) struct Several(pub(super) Vec<(String, Reply)>);

fn verdict(status: Status) -> &'static str {
    match status {
        Status::Done => "verified",
        Status::Undecided => "undecided",
        Status::Failed => "failed",
    }
}

impl Serialize for Several {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Verdict<'a> {
            file: &'a str,
            status: &'static str,
            result: &'a Reply,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            files: Vec<Verdict<'a>>,
        }
        let files = self.0.iter().map(|(file, result)| Verdict {
            file,
            status: verdict(result.status()),
            result,
        });
        Fields { status: verdict(self.status()), files: files.collect() }.serialize(serializer)
    }
}

impl Report for Several {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (name, reply) in &self.0 {
            writeln!(out, "{name}:")?;
            reply.write_text(out)?;
            writeln!(out)?;
        }
        let counts = [Status::Done, Status::Failed, Status::Undecided].map(|status| {
            let count = self.0.iter().filter(|(_, reply)| reply.status() == status).count();
            format!("{count} {}", verdict(status))
        });
        writeln!(out, "{}: {}.", counted(self.0.len(), "file"), counts.join(", "))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["file", "status", "checked", "failed", "skipped"])?;
        self.0.iter().try_for_each(|(name, reply)| {
            let rows = reply.downcast_ref::<Verification>();
            table.row(&[
                Cell::text(name),
                verdict(reply.status()).into(),
                rows.map(|rows| rows.checked).into(),
                rows.map(|rows| rows.failed).into(),
                rows.map(|rows| rows.skipped).into(),
            ])
        })
    }

    fn beside_table(&self) -> Vec<String> {
        let named = self.0.iter().flat_map(|(name, reply)| {
            reply.beside_table().into_iter().map(move |sentence| format!("{name}: {sentence}"))
        });
        named.collect()
    }

    fn status(&self) -> Status {
        self.0.iter().map(|(_, reply)| reply.status()).max().unwrap_or_default()
    }

    fn advice(&self) -> Option<Advice> {
        self.0.iter().find_map(|(_, reply)| reply.advice())
    }
}
