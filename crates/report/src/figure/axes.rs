//! The ticks and names along the sides of a panel.

use plotters::prelude::{BindKeyPoints, ChartBuilder, LabelAreaPosition};

use super::canvas::{Align, Canvas, HAIRLINE, LABEL_SIZE, MARGIN, SMALL_SIZE};
use super::font::{self, CAP_HEIGHT, LEADING};
use super::ink::BLACK;
use super::pen::{self, stroked, units};
use super::scale::{Span, Tick};
use super::shape::Area;
use super::words::Words;
use super::{FigureError, Side};

const TICK: f64 = 2.5;
/// Between a tick and its label, for which plotters leaves the length of the tick.
const PAD: f64 = TICK;
/// The places along an axis that a tick can have.
const PLACES: i32 = 1 << 24;

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| font::width(&tick.label, SMALL_SIZE)).fold(0.0, f64::max)
}

/// The name of a vertical axis: upright beside it, or above it if the axis is too short.
pub(super) struct SideName<'a> {
    name: &'a Words,
    upright: Vec<Words>,
}

impl<'a> SideName<'a> {
    pub(super) fn new(name: &'a Words, height: f64) -> Self {
        let mut upright = name.wrap(LABEL_SIZE, height);
        if upright.len() > 2 || name.has_word_wider(LABEL_SIZE, height) {
            upright.clear();
        }
        Self { name, upright }
    }

    fn width(&self) -> f64 {
        self.upright.len() as f64 * LABEL_SIZE * LEADING + PAD
    }

    /// How far from the left of the page an axis with this name and these ticks stands.
    pub(super) fn indent(&self, ticks: &[Tick]) -> f64 {
        MARGIN + self.width() + widest(ticks) + PAD + TICK
    }

    /// The indent that the longest name would take.
    pub(super) fn widest_indent(ticks: &[Tick]) -> f64 {
        SideName { name: &Words::default(), upright: vec![Words::default(); 2] }.indent(ticks)
    }

    /// Draws the name for an axis of this height that starts at the bottom of the canvas.
    pub(super) fn draw(&self, canvas: &mut Canvas, left: f64, height: f64) {
        if self.upright.is_empty() {
            canvas.paragraph(self.name, left, LABEL_SIZE, Align::Left);
        }
        // The topmost label may stand half above the axis.
        canvas.bottom += SMALL_SIZE / 2.0;
        for (index, line) in self.upright.iter().enumerate() {
            let x = left + (index as f64 + 0.4) * LABEL_SIZE * LEADING;
            canvas.text(
                line.clone(),
                (x, canvas.bottom + height / 2.0),
                LABEL_SIZE,
                Align::Upright,
            );
        }
    }
}

/// Has the mesh of plotters draw the ticks and their labels along one side of `area`.
pub(super) fn draw_ticks(
    canvas: &mut Canvas,
    area: Area,
    side: Side,
    ticks: &[Tick],
) -> Result<(), FigureError> {
    let (position, with_ticks) = match side {
        Side::X => (LabelAreaPosition::Bottom, Area { height: area.height + TICK, ..area }),
        Side::Y => (
            LabelAreaPosition::Left,
            Area { left: area.left - TICK, width: area.width + TICK, ..area },
        ),
    };
    let place = |tick: &Tick| (tick.at.clamp(0.0, 1.0) * f64::from(PLACES)).round() as i32;
    for (is_minor, length) in [(false, TICK), (true, TICK / 2.0)] {
        let chosen = || ticks.iter().filter(|tick| tick.label.is_empty() == is_minor);
        let range = || (0..PLACES).with_key_points(chosen().map(place).collect());
        let label = |at: &i32| {
            chosen()
                .find(|tick| place(tick) == *at)
                .map_or_else(String::new, |tick| tick.label.clone())
        };
        let pen = pen::record(with_ticks, |page| {
            ChartBuilder::on(page)
                .set_label_area_size(position, units(TICK))
                .build_cartesian_2d(range(), range())?
                .configure_mesh()
                .disable_mesh()
                .axis_style(stroked(BLACK, HAIRLINE))
                .set_all_tick_mark_size(units(length))
                .x_label_formatter(&label)
                .y_label_formatter(&label)
                .draw()
        })?;
        canvas.shapes.extend(pen.shapes);
        for (label, (x, y), is_centred) in pen.labels.into_iter().filter(|_| !is_minor) {
            let half = font::width(&label, SMALL_SIZE) / 2.0;
            let on_page = x.min(canvas.width - 1.0 - half).max(1.0 + half);
            let below = (on_page, y + SMALL_SIZE * CAP_HEIGHT / 2.0);
            let (at, align) =
                if is_centred { (below, Align::Centre) } else { ((x, y), Align::Right) };
            canvas.text(Words::plain(&label), at, SMALL_SIZE, align);
        }
    }
    Ok(())
}

/// The longest horizontal axis from `left` whose last label stays on the page.
pub(super) fn longest_across(canvas: &Canvas, left: f64, ticks: impl Fn(Span) -> Vec<Tick>) -> f64 {
    let room = canvas.width - MARGIN - left;
    let allowed = |tick: &Tick| {
        (room - font::width(&tick.label, SMALL_SIZE) / 2.0) / tick.at.max(f64::EPSILON)
    };
    ticks(Span::Across(room)).iter().map(allowed).fold(room - 1.0, f64::min).max(room * 0.8)
}

/// Draws the ticks and the name below `area`, and moves the bottom of the canvas past them.
pub(super) fn draw_below(
    canvas: &mut Canvas,
    area: Area,
    ticks: &[Tick],
    name: &Words,
) -> Result<(), FigureError> {
    draw_ticks(canvas, area, Side::X, ticks)?;
    canvas.bottom = area.bottom() + TICK + PAD + SMALL_SIZE * LEADING + 1.0;
    canvas.paragraph(name, area.at(0.5, 0.0).0, LABEL_SIZE, Align::Centre);
    Ok(())
}
