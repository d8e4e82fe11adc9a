//! The flags that every command has, and where its output goes.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::core::Progress;
use crate::report::figure::Width;
use crate::text::{Advice, ReadError, Source};
use crate::{Format, Host, Report, Status};

use crate::cli::flags::FlagNames;
use crate::cli::meter::{self, BesideTheBar, Meter};
use crate::cli::{signals, threads};
use crate::host::Files;
use crate::plots::Drawing;
use crate::request::{Reply, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "General options", next_display_order = 900)]
pub(crate) struct GlobalArgs {
    /// How to write the result
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
    /// Fit a LaTeX table into this width, such as 8cm for a paper in two columns [default: 345pt]
    #[arg(long, global = true, value_name = "LENGTH")]
    width: Option<Width>,
    /// How many threads to use [default: one for each core, or as many as Slurm gave the task]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(threads::MOST_THREADS)))]
    threads: Option<u16>,
    /// Show no progress, timing or notes
    #[arg(long, short, global = true)]
    quiet: bool,
    /// Exit with 0 after a failed check or an undecided game, which are results of a cluster's job
    #[arg(long, global = true, hide = true)]
    pub(crate) job: bool,
}

pub(crate) struct Context {
    pub(crate) format: Format,
    /// The width of a LaTeX table, if the user chose it.
    pub(crate) width: Option<Width>,
    /// The number of threads, if the user chose it.
    pub(crate) threads: Option<u16>,
    pub(crate) quiet: bool,
    pub(crate) files: Files,
    flags: FlagNames,
    launcher: Option<Vec<OsString>>,
}

impl Context {
    pub(super) fn new(
        args: &GlobalArgs,
        flags: FlagNames,
        launcher: Option<Vec<OsString>>,
    ) -> Result<Self> {
        signals::watch(meter::tick, meter::clear)?;
        threads::start(args.threads)?;
        if !args.quiet {
            meter::show();
        }
        Ok(Self {
            format: args.format,
            width: args.width,
            threads: args.threads,
            quiet: args.quiet,
            files: Files::default(),
            flags,
            launcher,
        })
    }

    /// The words that start this program again.
    pub(crate) fn program(&self) -> io::Result<Vec<String>> {
        let own = || std::env::current_exe().map(|path| vec![path.into()]);
        let words = self.launcher.clone().map_or_else(own, Ok)?;
        Ok(words.iter().map(|word| word.display().to_string()).collect())
    }

    /// Prints the reply to a request, on standard error if one of its files has taken standard output.
    /// What the format has no place for goes to standard error too.
    pub(crate) fn answer(&self, reply: &Reply) -> Result<Status> {
        if reply.downcast_ref::<Drawing>().is_some() {
            // A figure has gone to its files, and has no text for the notes to follow.
            reply.notes().iter().for_each(|note| Self::warn(format!("note: {note}")));
            return Ok(reply.status());
        }
        let status = if self.files.took_standard_output() {
            self.print_to(reply, io::stderr().lock())
        } else {
            self.print_to(reply, io::stdout().lock())
        }?;
        if !matches!(self.format, Format::Text | Format::Json) {
            reply.beside_table().iter().for_each(Self::warn);
        }
        if !reply.notes().is_empty() && !reply.holds_notes_in(self.format) {
            reply.notes().iter().for_each(|note| Self::warn(format!("note: {note}")));
        }
        Ok(status)
    }

    fn print_to(&self, report: &Reply, out: impl Write) -> Result<Status> {
        meter::clear();
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let mut written = report.write_within(self.format, self.width, &mut out);
        let advice = report.advice().map(|advice| self.worded(&advice));
        if let Some(advice) = advice.as_ref().filter(|_| self.format == Format::Text) {
            written = written.and_then(|()| writeln!(out, "{advice}"));
        }
        match written.and_then(|()| out.flush()) {
            // A reader that has seen enough must not hide a failed check.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(report.status()),
        }
    }

    /// The advice with this command's flags for its arguments.
    pub(crate) fn worded(&self, advice: &Advice) -> String {
        self.flags.worded(advice)
    }

    /// Runs a request with the terminal as its host.
    pub(crate) fn host<T>(&self, run: impl FnOnce(&dyn Host) -> T) -> T {
        run(&Terminal { context: self, meter: Meter::new() })
    }

    /// Names the files that other files made the command read.
    pub(super) fn name_further_inputs(&self) {
        for path in self.files.named_by_others() {
            let path = path.display().to_string();
            Self::warn(format!(
                "note: read the moves in {}, which a list names",
                path.escape_debug()
            ));
        }
    }

    /// Says something on standard error that is not part of the result.
    pub(crate) fn note(&self, note: impl Display) {
        if !self.quiet {
            Self::warn(note);
        }
    }

    /// Says that the result is about less than the user may think, which `--quiet` must not hide.
    pub(crate) fn warn(warning: impl Display) {
        let _ = meter::beside(|| writeln!(io::stderr(), "{warning}"));
    }
}

/// The command line as the host of a request.
struct Terminal<'a> {
    context: &'a Context,
    meter: Meter,
}

impl Host for Terminal<'_> {
    fn progress(&self) -> &dyn Progress {
        &self.meter
    }

    fn files(&self) -> Result<&Files> {
        Ok(&self.context.files)
    }

    fn open(&self, path: &Path) -> Result<Source, ReadError> {
        if path == "-" && io::stdin().is_terminal() {
            meter::hide();
        }
        self.context.files.open(path)
    }

    fn note(&self, note: Advice) {
        self.context.note(self.context.worded(&note));
    }

    fn format(&self) -> Option<Format> {
        Some(self.context.format)
    }

    fn table_width(&self) -> Option<Width> {
        self.context.width
    }

    fn stream(&self) -> Option<Box<dyn Write + Send + '_>> {
        Some(Box::new(BufWriter::with_capacity(1 << 16, BesideTheBar(io::stdout()))))
    }
}
