//! PDF and PNG from the SVG, so that all three show the same.

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::Transform;
use resvg::usvg::{Options, Tree};

use super::canvas::Canvas;
use super::error::encoding;
use super::raster::{Raster, white_pixmap};
use super::{FigureError, ImageFormat, font, svg};

const DOTS_PER_INCH: f64 = 300.0;
/// A PNG is at most this many times as wide as its rasters, so that it shrinks with them.
const PNG_TO_RASTER: f64 = 3.0;

pub(super) fn encode(
    canvas: &Canvas,
    format: ImageFormat,
    raster_side: usize,
) -> Result<Vec<u8>, FigureError> {
    match format {
        ImageFormat::Svg => Ok(svg::write(canvas)?.into_bytes()),
        ImageFormat::Pdf => pdf(&tree(canvas)?),
        ImageFormat::Png => png(&tree(canvas)?, raster_side as f64 * PNG_TO_RASTER),
    }
}

/// The figure with its text set in the built-in font, and measured in points.
fn tree(canvas: &Canvas) -> Result<Tree, FigureError> {
    let mut letters =
        canvas.texts.iter().flat_map(|text| text.words.letters()).map(|letter| letter.0);
    if let Some(missing) = letters.find(|&letter| font::advance(letter).is_none()) {
        return Err(FigureError::MissingGlyph(missing));
    }
    let mut options = Options { dpi: 72.0, font_family: font::FAMILY.into(), ..Options::default() };
    options.fontdb_mut().load_font_data(font::data().to_vec());
    options.fontdb_mut().load_font_data(font::italic_data().to_vec());
    Tree::from_str(&svg::write(canvas)?, &options).map_err(encoding)
}

fn pdf(tree: &Tree) -> Result<Vec<u8>, FigureError> {
    let size = Size::from_wh(tree.size().width(), tree.size().height())
        .ok_or_else(|| encoding("the page is empty"))?;
    // pdfLaTeX warns about a figure of a later version than its own.
    let version = krilla::configure::PdfVersion::Pdf15;
    let configuration = krilla::configure::ConfigurationBuilder::new()
        .with_version(version)
        .finish()
        .map_err(|cause| encoding(format!("{cause:?}")))?;
    let mut document =
        Document::new_with(krilla::SerializeSettings { configuration, ..Default::default() });
    let mut page = document.start_page_with(PageSettings::new(size));
    let mut surface = page.surface();
    let drawn = surface.draw_svg(tree, size, SvgSettings::default());
    surface.finish();
    page.finish();
    drawn.ok_or_else(|| encoding("the page cannot be drawn"))?;
    document.finish().map_err(|cause| encoding(format!("{cause:?}")))
}

fn png(tree: &Tree, longest_side: f64) -> Result<Vec<u8>, FigureError> {
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let scale = (DOTS_PER_INCH / 72.0).min(longest_side / width.max(height));
    let mut pixmap = white_pixmap(width * scale, height * scale)?;
    resvg::render(tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    Raster::of_pixmap(&pixmap).png(Some(scale * 72.0))
}
