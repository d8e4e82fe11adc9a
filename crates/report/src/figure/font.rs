//! The built-in font, and the room that text takes in it.

use std::fmt::Display;
use std::sync::LazyLock;

use ttf_parser::Face;

use crate::latex::RAISED;

/// The copyright and permission notice of DejaVu Sans, which is built into this crate.
#[expect(clippy::doc_markdown, reason = "the font's name")]
pub const FONT_NOTICE: &str = include_str!("../../LICENSE-DEJAVU");

pub(super) const FAMILY: &str = "DejaVu Sans";
/// The height of digits and capitals, as a share of the font size.
pub(super) const CAP_HEIGHT: f64 = 0.73;
/// The distance between lines, as a share of the font size.
pub(super) const LEADING: f64 = 1.3;

static FACE: LazyLock<Option<Face<'static>>> = LazyLock::new(|| Face::parse(data(), 0).ok());

pub(super) fn data() -> &'static [u8] {
    dejavu::sans::regular()
}

pub(super) fn italic_data() -> &'static [u8] {
    dejavu::sans::oblique()
}

/// The width of one character in ems, if the font has it.
pub(super) fn advance(letter: char) -> Option<f64> {
    let face = FACE.as_ref()?;
    let advance = face.glyph_hor_advance(face.glyph_index(letter)?)?;
    Some(f64::from(advance) / f64::from(face.units_per_em()))
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(|letter| advance(letter).unwrap_or(1.1)).sum::<f64>()
}

/// A whole number in raised digits, for an exponent in a label: `⁻¹²`.
pub fn superscript(number: impl Display) -> String {
    let raise = |letter: char| letter.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    number.to_string().chars().map(raise).collect()
}
