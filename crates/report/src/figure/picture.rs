//! A figure for LaTeX: a `picture` that sets the text over a PDF of everything else.

use super::FigureError;
use super::canvas::{Align, Canvas, Text};
use super::font::CAP_HEIGHT;
use super::ink::BLACK;

/// Refuses a name that LaTeX would read as commands.
pub(super) fn check_name(drawing: &str) -> Result<(), FigureError> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.+ ".contains(letter);
    if drawing.chars().all(is_plain) && !drawing.contains("  ") && !drawing.starts_with(' ') {
        return Ok(());
    }
    Err(FigureError::Data("LaTeX needs a file name of letters, digits and -_.+".into()))
}

pub(super) fn write(canvas: &Canvas, texts: &[Text], drawing: &str) -> String {
    let (width, height) = (canvas.width, canvas.bottom);
    let texts: String = texts.iter().map(|text| put(text, height)).collect();
    // The drawing lies beside this file, in whichever folder the paper finds that.
    format!(
        r"% Needs \usepackage{{graphicx,xcolor}}, and {drawing} beside this file.
\begingroup\providecommand*\CurrentFilePath{{}}%
\edef\drawing{{\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi {drawing}}}%
\setlength\unitlength{{1bp}}\noindent
\begin{{picture}}({width:.2},{height:.2})%
\put(0,0){{\expandafter\includegraphics\expandafter{{\drawing}}}}%
{texts}\end{{picture}}\endgroup%
"
    )
}

fn put(text: &Text, height: f64) -> String {
    let ((x, y), drop) = (text.at, text.size * CAP_HEIGHT / 2.0);
    // Computer Modern comes in whole sizes.
    let mut words = format!(r"\fontsize{{{0}}}{{{0}}}\selectfont ", text.size.floor());
    if text.colour != BLACK {
        words += r"\color{white}";
    }
    words += &text.words.latex();
    let boxed = |side: char| format!(r"\makebox[0pt][{side}]{{\smash{{{words}}}}}");
    let (x, y, set) = match text.align {
        Align::Left => (x, y + drop, boxed('l')),
        Align::Centre => (x, y + drop, boxed('c')),
        Align::Right => (x, y + drop, boxed('r')),
        Align::Upright => (x + drop, y, format!(r"\rotatebox{{90}}{{{}}}", boxed('c'))),
    };
    format!("\\put({x:.2},{:.2}){{{set}}}%\n", height - y)
}
