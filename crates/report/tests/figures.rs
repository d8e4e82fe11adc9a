//! What figures show, measured on the SVG as an independent renderer lays it out.

use resvg::usvg::{self, Node, Rect, Tree};
use sprague_report::figure::{
    Axis, Band, Chart, Edge, Figure, FigureError, ImageFormat, Ink, Key, Mark, Mosaic, Network,
    Series, Side, Style, Vertex,
};

const BLUE: [u8; 3] = [0, 114, 178];
const ORANGE: [u8; 3] = [230, 159, 0];

fn style(width: &str) -> Style {
    Style { width: width.parse().unwrap(), ..Style::default() }
}

fn svg(figure: &Figure, style: &Style) -> String {
    String::from_utf8(figure.render(ImageFormat::Svg, style).unwrap()).unwrap()
}

/// Each text with its box and each raster with its pixels, in points.
struct Page {
    size: usvg::Size,
    texts: Vec<(String, Rect)>,
    rasters: Vec<(Rect, Vec<Vec<[u8; 3]>>)>,
}

impl Page {
    fn of(figure: &Figure, style: &Style) -> Self {
        let mut options = usvg::Options { dpi: 72.0, ..Default::default() };
        options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
        options.fontdb_mut().load_font_data(dejavu::sans::oblique().to_vec());
        let tree = Tree::from_str(&svg(figure, style), &options).unwrap();
        let mut page = Self { size: tree.size(), texts: Vec::new(), rasters: Vec::new() };
        page.collect(tree.root());
        page
    }

    fn collect(&mut self, group: &usvg::Group) {
        for node in group.children() {
            match node {
                Node::Group(group) => self.collect(group),
                Node::Text(text) => {
                    let words = text.chunks().iter().map(usvg::TextChunk::text).collect();
                    let ink = text.flattened().bounding_box().transform(text.abs_transform());
                    self.texts.push((words, ink.unwrap()));
                }
                Node::Image(image) => {
                    let usvg::ImageKind::PNG(file) = image.kind() else { panic!("a lossy raster") };
                    let size = image.size().to_rect(0.0, 0.0).unwrap();
                    self.rasters
                        .push((size.transform(image.abs_transform()).unwrap(), pixels(file)));
                }
                Node::Path(_) => {}
            }
        }
    }

    fn find(&self, words: &str) -> Rect {
        self.texts.iter().find(|text| text.0 == words).unwrap_or_else(|| panic!("no {words}")).1
    }

    fn words(&self) -> String {
        self.texts.iter().map(|text| text.0.as_str()).collect::<Vec<_>>().join(" ")
    }
}

fn pixels(file: &[u8]) -> Vec<Vec<[u8; 3]>> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut bytes).unwrap().line_size;
    bytes.chunks(line).map(|row| row.as_chunks().0.to_vec()).collect()
}

fn chart(points: impl IntoIterator<Item = (f64, f64)>, mark: Mark, log: bool) -> Chart {
    Chart::new(Axis::real("across").logarithmic(log), Axis::real("upwards").logarithmic(log))
        .with(Series::new(mark, points.into_iter().collect()).labelled("the series"))
}

fn two_classes() -> Key {
    Key::Classes(vec![("blue".into(), Ink::Blue), ("orange".into(), Ink::Orange)])
}

fn path(order: usize) -> Network {
    let vertex = |v: usize| Vertex {
        at: ((v % 4) as f64, (v / 4) as f64),
        label: format!("v{v}"),
        class: 0,
    };
    let edge = |v: usize| Edge { ends: (v - 1, v), marked: v % 2 == 1 };
    Network::new((0..order).map(vertex).collect(), (1..order).map(edge).collect())
        .with_edge_names("plain", "marked")
}

/// Pseudo-random numbers below 2^16, which no compression shrinks.
fn noise() -> impl Iterator<Item = u16> {
    let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1));
    std::iter::successors(Some(1), next).map(|state| (state >> 48) as u16)
}

#[test]
fn no_text_is_clipped_or_overlaps_at_any_width() {
    let long = "A title that goes on, with a_word_too_long_for_any_line_of_a_narrow_figure in it";
    let ranges =
        [(0.0, 1.0), (-7e9, 3e10), (1e-7, 3e-7), (1e9, 1e9 + 9.0), (5.0, 5.0), (1.0, 1e99)];
    let mut figures = Vec::new();
    for ((low, high), log) in ranges.into_iter().flat_map(|range| [(range, false), (range, true)]) {
        figures.push(Figure::new(long).with(chart([(low, low), (high, high)], Mark::Points, log)));
    }
    for (columns, rows, first) in [(1, 1, 0), (22, 3, 0), (3, 40, 7), (150, 2, 10u128.pow(12))] {
        let band =
            || Band::new(first, vec![1.0; columns * rows]).captioned("A caption of the band");
        let mosaic = Mosaic::new(columns, two_classes()).across("columns", 0).with_numerals();
        let mosaic = mosaic.down("first heap in row", columns as u128).with(band()).with(band());
        figures.push(Figure::new("").with(mosaic));
    }
    figures.push(Figure::new("").with(path(9).weighted("weight", (0..9).map(f64::from).collect())));
    for (figure, width) in figures.iter().flat_map(|f| ["5cm", "8.5cm", "7in"].map(|w| (f, w))) {
        let page = Page::of(figure, &style(width));
        let paper = page.size.to_rect(0.0, 0.0).unwrap();
        assert!(page.texts.len() >= 4);
        for (index, (words, ink)) in page.texts.iter().enumerate() {
            assert_eq!(
                paper.intersect(ink).map(|part| part.width().round()),
                Some(ink.width().round()),
                "{words} at {width}"
            );
            assert!(ink.top() >= 0.0 && ink.bottom() <= paper.bottom(), "{words} at {width}");
            for (other, theirs) in &page.texts[..index] {
                assert!(ink.intersect(theirs).is_none(), "{words} meets {other} at {width}");
            }
        }
    }
}

#[test]
fn text_keeps_its_size_and_the_page_has_the_width() {
    let figure = Figure::new("Title").with(chart([(0.0, 0.0)], Mark::Points, false));
    let [narrow, wide] = ["3in", "433.62pt"].map(|width| Page::of(&figure, &style(width)));
    assert_eq!([narrow.size.width(), wide.size.width()].map(|width| width as u32), [216, 432]);
    // "Title" is 2.2 ems wide.
    assert!([narrow, wide].iter().all(|page| (18.0..20.0).contains(&page.find("Title").width())));
    for text in ["12", "4cm", "51cm", "nancm", "-8in"] {
        assert_eq!(text.parse::<sprague_report::figure::Width>(), Err(FigureError::Width));
    }
}

#[test]
fn a_cell_lies_at_its_ticks_and_below_the_legend() {
    let mut cells = vec![0.0; 12];
    cells[2 * 4 + 3] = 1.0;
    let mosaic = Mosaic::new(4, two_classes()).across("x", 10).up("y").with(Band::new(20, cells));
    let page = Page::of(&Figure::new("").with(mosaic), &Style::default());
    let (area, rows) = &page.rasters[0];
    let at = |column, row| {
        let (x, y) = (page.find(column), page.find(row));
        let x = (x.left().midpoint(x.right()) - area.left()) / area.width();
        let y = (y.top().midpoint(y.bottom()) - area.top()) / area.height();
        rows[(y * rows.len() as f32) as usize][(x * rows[0].len() as f32) as usize]
    };
    assert_eq!(
        [at("13", "22"), at("13", "20"), at("10", "22"), at("12", "21")],
        [ORANGE, BLUE, BLUE, BLUE]
    );
    assert!(page.find("orange").bottom() < area.top());
}

#[test]
fn zeros_on_a_log_axis_are_counted_and_not_drawn() {
    let figure =
        Figure::new("").with(chart([(1.0, 0.0), (2.0, 0.0), (3.0, 5.0)], Mark::Points, true));
    let svg = svg(&figure, &Style::default());
    assert!(svg.contains("2 points at or below 0 are left out (log scale of upwards)."));
    // One in the legend, and one in the chart.
    assert_eq!(svg.matches("<circle").count(), 2);
    let empty = Figure::new("").with(chart([(1.0, 0.0)], Mark::Points, true));
    assert!(matches!(empty.render(ImageFormat::Svg, &Style::default()), Err(FigureError::Data(_))));
}

#[test]
fn whole_zeros_get_a_strip_beside_a_log_axis() {
    let points = Series::new(Mark::Points, vec![(1.0, 0.0), (2.0, 0.0), (3.0, 1.0), (4.0, 100.0)]);
    let chart = Chart::new(Axis::whole("n"), Axis::whole("q").logarithmic(true)).with(points);
    let figure = Figure::new("").with(chart);
    assert_eq!(svg(&figure, &Style::default()).matches("<circle").count(), 4);
    let page = Page::of(&figure, &Style::default());
    assert!(page.find("0").top() > page.find("1").bottom() && !page.words().contains("left out"));
}

#[test]
fn a_range_cuts_the_data_and_the_notes_can_leave_the_figure() {
    let mut figure =
        Figure::new("").with(chart((0..10).map(|n| (n.into(), 1.0)), Mark::Points, false));
    figure.restrict(Side::X, 2.5..=f64::INFINITY).unwrap();
    let mut style = Style::default();
    assert!(svg(&figure, &style).contains("3 points lie beyond the axes."));
    style.without_notes = true;
    let rendering = figure.render_with_notes(ImageFormat::Svg, &style).unwrap();
    assert_eq!(rendering.notes, ["3 points lie beyond the axes."]);
    let svg = String::from_utf8(rendering.image).unwrap();
    assert!(!svg.contains("beyond") && svg.matches("<circle").count() == 7 + 1);

    let band = Band::new(20, vec![0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
    let mut figure = Figure::new("").with(Mosaic::new(3, two_classes()).across("x", 10).with(band));
    figure.restrict(Side::X, 12.0..=99.0).and(figure.restrict(Side::Y, 21.0..=21.0)).unwrap();
    let page = Page::of(&figure, &style);
    assert!(page.rasters[0].1.concat().iter().all(|&pixel| pixel == ORANGE));
    assert_eq!(page.words(), "orange 21 12 x");
    assert!(figure.restrict(Side::X, 0.0..=5.0).is_err());
}

#[test]
fn dense_data_stays_under_a_megabyte() {
    let points = || noise().zip(noise().skip(1)).take(341_376).map(|(x, y)| (x.into(), y.into()));
    let cloud = Figure::new("").with(chart(points(), Mark::Cloud, false));
    assert!(Page::of(&cloud, &Style::default()).words().contains("points in a bin"));

    let key = Key::Ramp { name: "noise".into(), logarithmic: false, apart: Vec::new() };
    let band = Band::new(0, noise().take(1000 * 1000).map(f32::from).collect());
    let mosaic = Figure::new("").with(Mosaic::new(1000, key).with(band));
    assert!(svg(&mosaic, &Style::default()).contains("Each pixel blends the cells of up to"));
    for figure in [cloud, mosaic] {
        assert!(svg(&figure, &Style::default()).len() < 1_000_000);
    }
}

#[test]
fn a_sparse_entry_survives_binning() {
    let mut cells = vec![0.0; 5000];
    cells[4321] = 1.0;
    let mosaic = Mosaic::new(5000, two_classes()).with(Band::new(0, cells)).keeping(1.0);
    let page = Page::of(&Figure::new("").with(mosaic), &Style::default());
    assert_eq!(page.rasters[0].1[0].iter().filter(|&&pixel| pixel == ORANGE).count(), 1);
}

#[test]
fn bars_thinner_than_a_pixel_merge_and_keep_a_spike() {
    let bar = |x| (f64::from(x), f64::from(x + 1), if x == 12_345 { 9.0 } else { 1.0 });
    let chart =
        Chart::new(Axis::whole("x"), Axis::whole("y")).with(Series::bars((0..20_000).map(bar)));
    let figure = Figure::new("").with(chart);
    assert!(svg(&figure, &style("5cm")).matches("<polygon").count() < 500);
    let rows = pixels(&figure.render(ImageFormat::Png, &style("5cm")).unwrap());
    let blue = |row: &Vec<[u8; 3]>| row.iter().filter(|&&pixel| pixel == BLUE).count();
    assert!((1..4).contains(&blue(&rows[100])) && rows.iter().any(|row| blue(row) > 350));
}

#[test]
fn users_text_stays_text() {
    let title = "<script>&amp; \"x\" \u{1}]]>";
    let page = Page::of(&Figure::new(title).with(path(2)), &Style::default());
    assert!(page.words().contains("<script>&amp; \"x\" ]]>"));
    let foreign = Figure::new("周期").with(path(2));
    assert!(svg(&foreign, &Style::default()).contains("周期"));
    assert_eq!(
        foreign.render(ImageFormat::Pdf, &Style::default()),
        Err(FigureError::MissingGlyph('周'))
    );
}

#[test]
fn every_format_gives_the_same_bytes_again() {
    let figure = Figure::new("Title").with(path(6));
    let render = |format| figure.render(format, &style("2in")).unwrap();
    for format in [ImageFormat::Svg, ImageFormat::Pdf, ImageFormat::Png] {
        assert_eq!(render(format), render(format));
    }
    let pdf = String::from_utf8_lossy(&render(ImageFormat::Pdf)).into_owned();
    assert!(pdf.starts_with("%PDF-1.5") && pdf.contains("DejaVuSans") && pdf.contains("[0 0 144 "));
    let png = pixels(&render(ImageFormat::Png));
    assert_eq!(png[0].len(), 600);
    assert!(png.concat().contains(&ORANGE));
    assert!(png[..50].concat().contains(&[0; 3]), "the title has vanished");
}

#[test]
fn greyscale_has_no_colour_and_keeps_classes_apart() {
    let mosaic = Mosaic::new(2, two_classes()).with(Band::new(0, vec![0.0, 1.0]));
    let figure =
        Figure::new("").with(mosaic).with(path(4)).with(chart([(0.0, 0.0)], Mark::Points, false));
    let style = Style { greyscale: true, ..style("5cm") };
    let png = pixels(&figure.render(ImageFormat::Png, &style).unwrap()).concat();
    assert!(png.iter().all(|[red, green, blue]| red == green && green == blue));
    let row = &Page::of(&figure, &style).rasters[0].1[0];
    assert!(row[0][0].abs_diff(row[row.len() - 1][0]) > 200);
}
