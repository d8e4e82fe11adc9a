//! A report or a figure, as the page receives it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague_report::figure::ImageFormat;
use sprague_report::write_json;
use sprague_text::Advice;

use crate::plots::Drawing;
use crate::request::{Error, Reply, Result};
use crate::theorems::Theorem;
use crate::{Format, Report, Status};

const MOST_BYTES: usize = 32 << 20;

/// The form in which the page wants an answer.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Form {
    /// Its text and its fields.
    #[default]
    Report,
    /// Those, with the LaTeX and the certificate of a theorem.
    Theorem,
    Svg,
    Pdf,
    Png,
}

/// The body of a response.
pub(super) struct Answer {
    pub(super) media_type: &'static str,
    pub(super) bytes: Vec<u8>,
}

#[derive(Serialize)]
struct Shown<'a> {
    is_undecided: bool,
    text: String,
    fields: &'a Reply,
    latex: Option<String>,
    certificate: Option<String>,
}

impl Answer {
    pub(super) fn json(value: &impl Serialize) -> Result<Self> {
        let bytes = written(|out| write_json(value, out))?.into_bytes();
        Ok(Self { media_type: "application/json", bytes })
    }

    pub(super) fn of(reply: &Reply, form: Form) -> Result<Self> {
        let (media_type, format) = match form {
            Form::Svg => ("image/svg+xml", ImageFormat::Svg),
            Form::Pdf => ("application/pdf", ImageFormat::Pdf),
            Form::Png => ("image/png", ImageFormat::Png),
            Form::Report => return Self::json(&Shown::of(reply)?),
            Form::Theorem => return Self::json(&Shown::of(reply)?.with_proof()?),
        };
        let drawing: &Drawing =
            reply.downcast_ref().ok_or_else(|| Error::new("this is no figure"))?;
        Ok(Self { media_type, bytes: drawing.render(format)?.image })
    }
}

impl<'a> Shown<'a> {
    fn of(reply: &'a Reply) -> Result<Self> {
        let mut text = written(|out| reply.write(Format::Text, out))?;
        text.extend(reply.advice().as_ref().map(worded));
        let is_undecided = reply.status() == Status::Undecided;
        Ok(Self { is_undecided, text, fields: reply, latex: None, certificate: None })
    }

    fn with_proof(mut self) -> Result<Self> {
        if let Some(certificate) = self.fields.downcast_ref().and_then(Theorem::certificate) {
            self.latex = Some(written(|out| self.fields.write(Format::Latex, out))?);
            self.certificate = Some(written(|out| write_json(certificate, out))?);
        }
        Ok(self)
    }
}

/// The advice with flags for its arguments, since each view shows its command.
pub(super) fn worded(advice: &Advice) -> String {
    crate::cli::FlagNames::default().worded(advice)
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String> {
    let mut out = Bounded(Vec::new());
    write(&mut out)?;
    Ok(String::from_utf8(out.0)?)
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            return Err(io::Error::other(
                "the answer is longer than 32 MB; run the command instead",
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
