//! The flags that every kind of plot has, and the writing of its files.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::grundy::SolveError;
use crate::plots::Plot;
use crate::report::TableFormat;
use crate::report::figure::{Figure, ImageFormat, Side, Style, Width};
use crate::text::{Number, OutputFile};
use crate::{Format, Status};
use anyhow::{Result, anyhow, bail, ensure};

use crate::cli::context::{Context, is_closed_pipe};
use crate::cli::meter::Meter;
use crate::host::resolved;

#[derive(clap::Args)]
#[command(next_help_heading = "Figure")]
pub(super) struct FigureArgs {
    /// The figure's file: .svg, .pdf, .png, .tex for text that LaTeX sets, or - for SVG on standard output
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Also write the numbers that are drawn, as CSV (or as a table, with --format latex)
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The title, or '' for none. Titles and labels may hold $mathematics$
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The width on paper in cm, mm, in or TeX's pt; text keeps its point size
    #[arg(long, value_name = "LENGTH", default_value = "12cm")]
    width: Width,
    /// Use greys alone
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// The name of the horizontal axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    x_label: Option<String>,
    /// The name of the vertical axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    y_label: Option<String>,
    /// Show only this part of the horizontal axis; one end may be left open
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = axis_range)]
    x_range: Option<RangeInclusive<f64>>,
    /// Show only this part of the vertical axis
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = axis_range)]
    y_range: Option<RangeInclusive<f64>>,
    /// Leave the notes off the figure; they go to standard error, for your caption
    #[arg(long)]
    no_notes: bool,
}

fn axis_range(text: &str) -> Result<RangeInclusive<f64>, String> {
    let ends = text.split_once("..").filter(|_| !text.contains("..."));
    let (low, high) = ends.ok_or("a range is written A..B, A.. or ..B")?;
    let end = |text: &str, open: f64| match Number::parse(text.trim(), false)? {
        Some(number) => Ok(number.to_f64()),
        None if text.trim().is_empty() => Ok(open),
        None => Err(format!("`{text}` is not a number")),
    };
    let (low, high) = (end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?);
    if low < high {
        Ok(low..=high)
    } else {
        Err("a range goes from a smaller number to a larger".into())
    }
}

/// A reader that has seen enough of one file must not cost the other.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

impl FigureArgs {
    /// For a figure in LaTeX, the name of the PDF beside it that holds all but the text.
    fn drawing_name(&self) -> Option<String> {
        let is_latex = self.out.extension().is_some_and(|end| end.eq_ignore_ascii_case("tex"));
        is_latex
            .then(|| format!("{}-drawing.pdf", self.out.file_stem().unwrap_or_default().display()))
    }

    fn adjust(&self, figure: &mut Figure) -> Result<()> {
        self.title.iter().for_each(|title| figure.set_typed_title(title));
        for (side, label, range) in
            [(Side::X, &self.x_label, &self.x_range), (Side::Y, &self.y_label, &self.y_range)]
        {
            label.iter().try_for_each(|label| figure.label(side, label))?;
            range.iter().try_for_each(|range| figure.restrict(side, range.clone()))?;
        }
        Ok(())
    }

    fn image_format(&self) -> Result<ImageFormat> {
        let is_stream = self.out == Path::new("-")
            || self.out.metadata().is_ok_and(|kind| !kind.is_file() && !kind.is_dir())
            || self.out == Path::new("/dev/stdout");
        match ImageFormat::of(&self.out) {
            Err(_) if self.drawing_name().is_some() => Ok(ImageFormat::Pdf),
            Err(_) if is_stream => Ok(ImageFormat::Svg),
            format => format.map_err(|cause| anyhow!("{}: {cause}", self.out.display())),
        }
    }

    /// Opens the files, so that a bad name fails before any work, then makes the plot and writes
    /// them.
    pub(super) fn draw(
        &self,
        context: &Context,
        make: impl FnOnce(&Meter) -> crate::request::Result<Plot>,
    ) -> Result<Status> {
        let image_format = self.image_format()?;
        let table_format = match context.format {
            Format::Text | Format::Csv => TableFormat::Csv,
            Format::Latex => TableFormat::Latex,
            _ => bail!("a plot's --data is csv or latex; the figure's format follows from --out"),
        };
        let drawing = self.drawing_name();
        let beside = drawing.as_ref().map(|name| self.out.with_file_name(name));
        let figure_files = || beside.iter().chain([&self.out]);
        let clash = self
            .data
            .as_ref()
            .is_some_and(|data| figure_files().any(|file| resolved(data) == resolved(file)));
        ensure!(!clash, "--out and --data name the same file");
        let mut files =
            figure_files().map(|path| context.files.create(path)).collect::<Result<Vec<_>, _>>()?;
        let mut data = self.data.as_ref().map(|path| context.files.create(path)).transpose()?;

        let mut plot = match context.watch(make) {
            Err(error) if matches!(error.find(), Some(SolveError::BeyondLimit { .. })) => {
                context.note(format!("{error}; `sprague period` says what stops it."));
                return Ok(Status::Undecided);
            }
            plot => plot?,
        };
        // The cells of a table may have named further inputs.
        self.data
            .iter()
            .chain(figure_files())
            .try_for_each(|path| context.files.check_output(path))?;
        self.adjust(plot.figure_mut())?;
        let style =
            Style { width: self.width, greyscale: self.greyscale, without_notes: self.no_notes };
        let rendering = context.watch(|_| match &drawing {
            Some(drawing) => plot.figure().render_for_latex(drawing, &style),
            None => plot.figure().render_with_notes(image_format, &style),
        })?;
        // No file replaces an earlier one until all are written.
        if let Some(file) = &mut data {
            unless_closed(plot.write_data(table_format, file).and_then(|()| file.flush()))?;
        }
        let contents =
            [&rendering.image[..]].into_iter().chain(rendering.latex.iter().map(String::as_bytes));
        for (file, bytes) in files.iter_mut().zip(contents) {
            unless_closed(file.write_all(bytes).and_then(|()| file.flush()))?;
        }
        files
            .into_iter()
            .chain(data)
            .try_for_each(|file| unless_closed(OutputFile::finish(file)))?;
        for note in rendering.notes.iter().map(|note| format!("note: {note}")) {
            if self.no_notes { Context::warn(note) } else { context.note(note) }
        }
        Ok(plot.status())
    }
}
