//! What can keep a figure from being drawn.

/// Why a figure was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FigureError {
    /// A text that is no width, or one out of range.
    #[error("a width is a length from 5cm to 50cm with its unit, such as 8.5cm, 3.4in or 240pt")]
    Width,
    /// A file name whose extension names no format.
    #[error("a figure's name must end in .svg, .pdf, .png or .tex")]
    Extension,
    /// The data cannot be drawn.
    #[error("{0}")]
    Data(String),
    /// The data or the text passes a documented limit.
    #[error("{0}")]
    TooLarge(String),
    /// The labels leave no room for the data.
    #[error("the labels leave no room for the data; make the figure wider")]
    TooNarrow,
    /// A character that would vanish from a PDF or a PNG.
    #[error("the built-in font has no {0:?}; write an SVG, which uses the viewer's fonts too")]
    MissingGlyph(char),
    /// A library failed to write the file.
    #[error("cannot encode the figure: {0}")]
    Encoding(String),
}

pub(super) fn encoding(cause: impl std::fmt::Display) -> FigureError {
    FigureError::Encoding(cause.to_string())
}

pub(super) fn nothing_to_draw(hidden_by_log: bool) -> FigureError {
    let cause = if hidden_by_log { ": a log axis shows only values above 0" } else { "" };
    FigureError::Data(format!("there is nothing to draw{cause}"))
}

pub(super) fn nothing_in_range() -> FigureError {
    FigureError::Data("there is nothing to draw within the ranges of the axes".into())
}
