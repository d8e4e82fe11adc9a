//! Rendering and saving the figure that an answer holds.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Deserialize;
use sprague::plots::Drawing;
use sprague::report::figure::{ImageFormat, Style, Width};
use sprague::request::{Error, Reply, Result, parsed};

use crate::answer::Answer;
use crate::errors::exception;
use crate::values;

fn drawing(reply: &Reply) -> Result<&Drawing> {
    reply.downcast_ref().ok_or_else(|| Error::new("this answer is no figure"))
}

/// The figure as SVG or PNG, and its notes.
#[pyfunction]
pub(crate) fn render(
    py: Python,
    figure: &Answer,
    is_png: bool,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let format = if is_png { ImageFormat::Png } else { ImageFormat::Svg };
    figure.work(py, "the figure", move |reply, _| {
        drawing(reply)?.render(format).map(|done| (done.image, done.notes))
    })
}

#[derive(Deserialize)]
struct Saving {
    path: PathBuf,
    #[serde(deserialize_with = "parsed")]
    width: Option<Width>,
    greyscale: bool,
}

/// Writes the figure's files, which may not replace those that it was made from.
#[pyfunction]
pub(crate) fn save(figure: &Answer, arguments: &Bound<PyDict>) -> PyResult<()> {
    let saving = values::arguments(arguments)?.read().map_err(|error| exception(&error, "path"))?;
    let (Saving { path, width, greyscale }, files) = (saving, figure.files.clone());
    figure.work(arguments.py(), "path", move |reply, _| {
        let drawing = drawing(reply)?;
        let (own, greyscale) = (drawing.style, greyscale || drawing.style.greyscale);
        drawing.save(&path, &Style { width: width.unwrap_or(own.width), greyscale, ..own }, &*files)
    })
}
