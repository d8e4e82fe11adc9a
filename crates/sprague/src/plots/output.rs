//! The arguments that every figure has, and the writing of its files.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};
use sprague_grundy::SolveError;
use sprague_report::figure::{ImageFormat, Rendering, Side, Style, Width};
use sprague_report::{TableFormat, TableWriter};
use sprague_text::{Advice, Number, OutputFile};

use super::Plot;
use crate::host::resolved;
use crate::request::{Error, Reply, Result, Value, given, parsed, refuse_without};
use crate::{Format, Host, Report, Status};

/// Where a figure goes, and how it looks.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Figure", about = None, long_about = None))]
pub struct FigureArgs {
    /// The figure's file: .svg, .pdf, .png, .tex for text that LaTeX sets, or - for SVG on standard output
    #[cfg_attr(feature = "cli", arg(long, short, value_name = "FILE", required = true))]
    pub out: Option<PathBuf>,
    /// Also write the numbers that are drawn, as CSV, or with --format latex as a table of the same
    /// --width
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub data: Option<PathBuf>,
    /// The title, or '' for none. Titles and labels may hold $mathematics$
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub title: Option<String>,
    /// The width on paper in cm, mm, in or TeX's pt; text keeps its point size [default: 12cm]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH"))]
    #[serde(deserialize_with = "parsed")]
    pub width: Option<Width>,
    /// Use greys alone
    #[cfg_attr(feature = "cli", arg(long, alias = "grayscale"))]
    pub greyscale: bool,
    /// The name of the horizontal axis
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub x_label: Option<String>,
    /// The name of the vertical axis
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub y_label: Option<String>,
    /// Show only this part of the horizontal axis; one end may be left open
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", allow_hyphen_values = true))]
    pub x_range: Option<AxisRange>,
    /// Show only this part of the vertical axis
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", allow_hyphen_values = true))]
    pub y_range: Option<AxisRange>,
    /// Leave the notes off the figure; they go to standard error, for your caption
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_notes: bool,
}

/// A part of an axis: the text `A..B`, `A..` or `..B`, or a pair of which one end may be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct AxisRange(pub RangeInclusive<f64>);

impl AxisRange {
    fn new(low: Option<f64>, high: Option<f64>) -> Result<Self, String> {
        let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
        let range = (low < high).then_some(Self(low..=high));
        range.ok_or_else(|| "a range goes from a smaller number to a larger".into())
    }
}

impl FromStr for AxisRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends = text.split_once("..").filter(|_| !text.contains("..."));
        let (low, high) = ends.ok_or("a range is written A..B, A.. or ..B")?;
        let end = |text: &str| match Number::parse(text.trim(), false)? {
            None if !text.trim().is_empty() => Err(format!("`{text}` is not a number")),
            number => Ok(number.map(|number| number.to_f64())),
        };
        Self::new(end(low)?, end(high)?)
    }
}

impl<'de> Deserialize<'de> for AxisRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let range = match Value::deserialize(deserializer)? {
            Value::Text(text) => text.parse(),
            pair => {
                let [low, high] = pair.read().map_err(de::Error::custom)?;
                Self::new(low, high)
            }
        };
        range.map_err(de::Error::custom)
    }
}

impl FigureArgs {
    /// Makes a plot and adjusts it. With `out` it is also written, to files that are opened first,
    /// so that a bad name fails before any work. The report is a [`Drawing`].
    pub(super) fn draw(
        self,
        host: &dyn Host,
        make: impl FnOnce() -> Result<Plot>,
    ) -> Result<Reply> {
        if self.out.is_none() {
            refuse_without("out", given!(self: data))?;
        }
        let files =
            self.out.as_deref().map(|out| FigureFiles::open(out, self.data.as_deref(), host));
        let files = files.transpose()?;
        let mut plot = make().map_err(|error| match error.find() {
            Some(SolveError::BeyondLimit { .. }) => error
                .undecided()
                .advising(Advice::default().command("period").words(" says what stops it")),
            _ => error,
        })?;
        let figure = &mut plot.figure;
        self.title.iter().for_each(|title| figure.set_typed_title(title));
        for (side, label, range) in
            [(Side::X, self.x_label, self.x_range), (Side::Y, self.y_label, self.y_range)]
        {
            label.map(|label| figure.label(side, &label)).transpose()?;
            range.map(|AxisRange(range)| figure.restrict(side, range)).transpose()?;
        }
        let width = self.width.unwrap_or_default();
        let style = Style { width, greyscale: self.greyscale, without_notes: self.no_notes };
        let drawing = Drawing { plot, style };
        let notes =
            files.map(|files| files.write(&drawing.plot, &style, self.width, host)).transpose()?;
        if self.no_notes {
            return Ok(Reply::new(drawing).noting(notes.unwrap_or_default()));
        }
        notes.iter().flatten().for_each(|note| host.note(Advice::new(format!("note: {note}"))));
        Ok(Reply::new(drawing))
    }
}

/// A figure with the numbers in it, which are its table. It has no text.
#[derive(Debug)]
pub struct Drawing {
    plot: Plot,
    /// Its width and its colours.
    pub style: Style,
}

impl Drawing {
    /// The figure as the content of a file, with the notes for its caption.
    pub fn render(&self, format: ImageFormat) -> Result<Rendering> {
        Ok(self.plot.figure.render_with_notes(format, &self.style)?)
    }

    /// Writes the figure to `out`, in this `style`.
    pub fn save(&self, out: &Path, style: &Style, host: &dyn Host) -> Result<()> {
        FigureFiles::open(out, None, host)?.write(&self.plot, style, None, host).map(drop)
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl Report for Drawing {
    fn write_text(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        (self.plot.rows)(table)
    }

    fn status(&self) -> Status {
        self.plot.status
    }
}

/// The files of one figure, which are open but do not yet replace any earlier ones.
struct FigureFiles {
    format: ImageFormat,
    /// For a figure in LaTeX, the name of the PDF beside it that holds all but the text.
    drawing: Option<String>,
    /// The image, and then any LaTeX.
    figure: Vec<OutputFile>,
    data: Option<(OutputFile, TableFormat)>,
    paths: Vec<PathBuf>,
}

impl FigureFiles {
    fn open(out: &Path, data: Option<&Path>, host: &dyn Host) -> Result<Self> {
        let files = host.files()?;
        let is_latex = out.extension().is_some_and(|end| end.eq_ignore_ascii_case("tex"));
        let is_stream = out == "-"
            || out == "/dev/stdout"
            || out.metadata().is_ok_and(|kind| !kind.is_file() && !kind.is_dir());
        let format = match ImageFormat::of(out) {
            Err(_) if is_latex => ImageFormat::Pdf,
            Err(_) if is_stream => ImageFormat::Svg,
            format => format.map_err(|cause| Error::new(format!("{}: {cause}", out.display())))?,
        };
        let table_format = match host.format() {
            None | Some(Format::Text | Format::Csv) => TableFormat::Csv,
            Some(Format::Latex) => TableFormat::Latex,
            Some(_) => {
                let cause = Advice::new("a plot's ").argument("data").words(" is csv or latex; ");
                return Err(cause
                    .words("the figure's format follows from ")
                    .argument("out")
                    .into());
            }
        };
        let stem = out.file_stem().unwrap_or_default().display();
        let drawing = is_latex.then(|| format!("{stem}-drawing.pdf"));
        let beside = drawing.as_ref().map(|name| out.with_file_name(name));
        let mut paths: Vec<_> = beside.into_iter().chain([out.into()]).collect();
        if data.is_some_and(|data| paths.iter().any(|path| resolved(data) == resolved(path))) {
            let both = Advice::default().argument("out").words(" and ").argument("data");
            return Err(both.words(" name the same file").into());
        }
        let figure = paths.iter().map(|path| files.create(path)).collect::<Result<_>>()?;
        paths.extend(data.map(PathBuf::from));
        let data = data.map(|path| files.create(path)).transpose()?.zip(Some(table_format));
        Ok(Self { format, drawing, figure, data, paths })
    }

    /// Writes them all, and returns the figure's notes. Data in LaTeX is fitted into `table_width`.
    fn write(
        mut self,
        plot: &Plot,
        style: &Style,
        table_width: Option<Width>,
        host: &dyn Host,
    ) -> Result<Vec<String>> {
        // The work may have opened further inputs.
        self.paths.iter().try_for_each(|path| host.files()?.check_output(path))?;
        let rendering = match &self.drawing {
            Some(drawing) => plot.figure.render_for_latex(drawing, style),
            None => plot.figure.render_with_notes(self.format, style),
        }?;
        // No file replaces an earlier one until all are written.
        if let Some((file, format)) = &mut self.data {
            let mut table = TableWriter::new(*format, file).within(table_width);
            let written = (plot.rows)(&mut table).and_then(|()| table.finish());
            unless_closed(written.and_then(|()| file.flush()))?;
        }
        let latex = rendering.latex.iter().map(String::as_bytes);
        for (file, bytes) in
            self.figure.iter_mut().zip([&rendering.image[..]].into_iter().chain(latex))
        {
            unless_closed(file.write_all(bytes).and_then(|()| file.flush()))?;
        }
        let mut files = self.figure.into_iter().chain(self.data.map(|(file, _)| file));
        files.try_for_each(|file| unless_closed(file.finish()))?;
        Ok(rendering.notes)
    }
}

/// A reader that has seen enough of one file must not cost the other.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
