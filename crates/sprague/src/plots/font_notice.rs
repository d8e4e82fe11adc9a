//! `plot font-notice`: the licence of the font that is built in.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague_report::TableWriter;
use sprague_report::figure::FONT_NOTICE;

use crate::request::Result;
use crate::{Host, Report, Request};

/// Print the copyright notice of the font that is built in
#[derive(Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "Examples:\n  sprague plot font-notice > LICENSE-DEJAVU")
)]
pub(super) struct FontNotice {}

#[derive(Serialize)]
pub(super) struct Notice {
    notice: &'static str,
}

impl Request for FontNotice {
    type Report = Notice;

    fn run(self, _host: &dyn Host) -> Result<Notice> {
        Ok(Notice { notice: FONT_NOTICE })
    }
}

impl Report for Notice {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.notice.as_bytes())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["notice"])?;
        table.row(&[self.notice.into()])
    }
}
