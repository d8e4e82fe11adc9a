//! A figure, as `sprague.plot.Figure` holds it.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pyo3::prelude::*;
use sprague::plots::Plot;
use sprague::report::figure::{ImageFormat, Side, Style};
use sprague::text::OutputFile;

use crate::answer::status_name;
use crate::arguments::Arguments;
use crate::columns::Columns;
use crate::errors::{bad, blame};
use crate::input::{Input, expected, items, parsed};
use crate::work::{self, Watch};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Figure {
    plot: Arc<Plot>,
    style: Style,
}

/// The ends of an axis, of which one may be `None`.
fn axis_range(value: &Bound<PyAny>) -> Result<RangeInclusive<f64>> {
    let end = |end: &Bound<PyAny>| (!end.is_none()).then(|| f64::read(end)).transpose();
    let [low, high] = items(value, 3, end)?[..] else { return Err(expected("a pair", value)) };
    let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
    ensure!(low < high, "a range goes from a smaller number to a larger");
    Ok(low..=high)
}

impl Arguments<'_> {
    fn style(&mut self, mut style: Style) -> PyResult<Style> {
        style.width = self.with("width", parsed)?.unwrap_or(style.width);
        style.greyscale |= self.flag("greyscale")?;
        style.without_notes |= self.flag("no_notes")?;
        Ok(style)
    }

    /// Makes a plot, and adjusts it as the arguments that every figure has say.
    pub(crate) fn draw(
        mut self,
        make: impl FnOnce(&Watch) -> sprague::request::Result<Plot> + Send + 'static,
    ) -> PyResult<Figure> {
        let (style, title) = (self.style(Style::default())?, self.get::<String>("title")?);
        let axes = [
            (Side::X, self.get::<String>("x_label")?, self.with("x_range", axis_range)?),
            (Side::Y, self.get::<String>("y_label")?, self.with("y_range", axis_range)?),
        ];
        self.solve(move |watch| {
            let mut plot = make(watch)?;
            let figure = plot.figure_mut();
            if let Some(title) = title {
                figure.set_typed_title(&title);
            }
            for (side, label, range) in axes {
                label.map(|label| figure.label(side, &label)).transpose()?;
                range.map(|range| figure.restrict(side, range)).transpose()?;
            }
            Ok(Figure { plot: plot.into(), style })
        })
    }
}

#[pymethods]
impl Figure {
    #[getter]
    fn status(&self) -> &'static str {
        status_name(self.plot.status())
    }

    /// The figure as SVG or PNG, and its notes.
    fn render(&self, py: Python, is_png: bool) -> PyResult<(Vec<u8>, Vec<String>)> {
        let (plot, style) = (self.plot.clone(), self.style);
        let format = if is_png { ImageFormat::Png } else { ImageFormat::Svg };
        let (rendering, _) =
            work::run(py, None, move |_| plot.figure().render_with_notes(format, &style))?;
        rendering.map(|done| (done.image, done.notes)).map_err(|cause| bad("the figure", cause))
    }

    fn save(&self, mut arguments: Arguments) -> PyResult<()> {
        let (plot, path) = (self.plot.clone(), arguments.need::<PathBuf>("path")?);
        let style = arguments.style(self.style)?;
        arguments.solve(move |_| {
            let files = if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tex")) {
                let drawing =
                    format!("{}-drawing.pdf", path.file_stem().unwrap_or_default().display());
                let done = plot.figure().render_for_latex(&drawing, &style)?;
                vec![
                    (path.with_file_name(drawing), done.image),
                    (path, done.latex.unwrap_or_default().into()),
                ]
            } else {
                let image = plot.figure().render(ImageFormat::of(&path)?, &style)?;
                vec![(path, image)]
            };
            for (path, bytes) in files {
                let mut file = OutputFile::create(path)?;
                file.write_all(&bytes)?;
                file.finish()?;
            }
            Ok(())
        })
    }

    /// The numbers that are drawn.
    fn columns(&self, py: Python) -> PyResult<Columns> {
        let plot = self.plot.clone();
        let gather =
            move |watch: &Watch| Columns::of(None, watch, |table| Ok(plot.write_table(table)?));
        work::run(py, None, gather)?.0.map_err(|cause| blame(py, &["the figure"], cause))
    }
}
