//! The flags that every kind of plot has, and the writing of its files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use sprague::grundy::SolveError;
use sprague::plot::{Plot, PlotError};
use sprague::report::TableFormat;
use sprague::report::figure::{ImageFormat, Style, Width};
use sprague::text::OutputFile;
use sprague::{Format, Status};

use crate::context::{Context, is_closed_pipe};
use crate::files::resolved;
use crate::meter::Meter;

#[derive(clap::Args)]
#[command(next_help_heading = "Figure")]
pub(super) struct FigureArgs {
    /// The figure's file: .svg, .pdf or .png, or - for SVG on standard output
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Also write the numbers that are drawn, as CSV (or as a table, with --format latex)
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The title, or '' for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The width on paper in cm, mm, in or pt; text keeps its point size
    #[arg(long, value_name = "LENGTH", default_value = "12cm")]
    width: Width,
    /// Use greys alone
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
}

/// A reader that has seen enough of one file must not cost the other.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

impl FigureArgs {
    fn image_format(&self) -> Result<ImageFormat> {
        let is_stream = self.out == Path::new("-")
            || self.out.metadata().is_ok_and(|kind| !kind.is_file() && !kind.is_dir())
            || self.out == Path::new("/dev/stdout");
        match ImageFormat::of(&self.out) {
            Err(_) if is_stream => Ok(ImageFormat::Svg),
            format => format.map_err(|cause| anyhow!("{}: {cause}", self.out.display())),
        }
    }

    /// Opens the files, so that a bad name fails before any work, then makes the plot and writes
    /// them.
    pub(super) fn draw(
        &self,
        context: &Context,
        make: impl FnOnce(&Meter) -> Result<Plot, PlotError>,
    ) -> Result<Status> {
        let image_format = self.image_format()?;
        let table_format = match context.format {
            Format::Text | Format::Csv => TableFormat::Csv,
            Format::Latex => TableFormat::Latex,
            _ => bail!("a plot's --data is csv or latex; the figure's format follows from --out"),
        };
        let clash = self.data.as_ref().is_some_and(|data| resolved(data) == resolved(&self.out));
        ensure!(!clash, "--out and --data name the same file");
        let mut image = context.files.create(&self.out)?;
        let mut data = self.data.as_ref().map(|path| context.files.create(path)).transpose()?;

        let mut plot = match context.watch(make) {
            Err(PlotError::Solve(error @ SolveError::BeyondLimit { .. })) => {
                context.note(format!("{error}. A higher --limit searches further."));
                return Ok(Status::Undecided);
            }
            plot => plot?,
        };
        // The cells of a table may have named further inputs.
        self.data
            .iter()
            .chain([&self.out])
            .try_for_each(|path| context.files.check_output(path))?;
        if let Some(title) = &self.title {
            plot.figure_mut().set_title(title);
        }
        let style = Style::default().with_width(self.width).with_greyscale(self.greyscale);
        let bytes = plot.figure().render(image_format, &style)?;
        // Neither file replaces an earlier one until both are written.
        if let Some(file) = &mut data {
            unless_closed(plot.write_data(table_format, file).and_then(|()| file.flush()))?;
        }
        unless_closed(image.write_all(&bytes).and_then(|()| image.finish()))?;
        unless_closed(data.map_or(Ok(()), OutputFile::finish))?;
        plot.figure().notes().iter().for_each(|note| context.note(format!("note: {note}")));
        Ok(plot.status())
    }
}
