//! The ticks and names along the sides of a panel.

use super::canvas::{Align, Area, Canvas, LABEL_SIZE, MARGIN, SMALL_SIZE};
use super::font::{self, LEADING};
use super::ink::BLACK;
use super::scale::{Span, Tick};

const TICK: f64 = 3.0;
/// Between a tick and its label.
const PAD: f64 = 2.0;

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| font::width(&tick.label, SMALL_SIZE)).fold(0.0, f64::max)
}

fn length(tick: &Tick) -> f64 {
    if tick.label.is_empty() { TICK / 2.0 } else { TICK }
}

/// The name of a vertical axis: upright beside it, or above it if the axis is too short.
pub(super) struct SideName<'a> {
    name: &'a str,
    upright: Vec<String>,
}

impl<'a> SideName<'a> {
    pub(super) fn new(name: &'a str, height: f64) -> Self {
        let mut upright = font::wrap(name, LABEL_SIZE, height);
        if upright.len() > 2 || upright.join(" ") != name {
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
        Self { name: "", upright: vec![String::new(); 2] }.indent(ticks)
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
            canvas.text(line, (x, canvas.bottom + height / 2.0), LABEL_SIZE, Align::Upright);
        }
    }
}

pub(super) fn draw_left(canvas: &mut Canvas, area: Area, ticks: &[Tick]) {
    for tick in ticks {
        let (x, y) = area.at(0.0, tick.at);
        canvas.hairline((x - length(tick), y), (x, y), BLACK);
        if !tick.label.is_empty() {
            canvas.text(&tick.label, (x - TICK - PAD, y), SMALL_SIZE, Align::Right);
        }
    }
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
pub(super) fn draw_below(canvas: &mut Canvas, area: Area, ticks: &[Tick], name: &str) {
    for tick in ticks {
        let (x, y) = area.at(tick.at, 0.0);
        canvas.hairline((x, y), (x, y + length(tick)), BLACK);
        if !tick.label.is_empty() {
            let half = font::width(&tick.label, SMALL_SIZE) / 2.0;
            let x = x.min(canvas.width - 1.0 - half).max(1.0 + half);
            let y = y + TICK + PAD + SMALL_SIZE / 2.0;
            canvas.text(&tick.label, (x, y), SMALL_SIZE, Align::Centre);
        }
    }
    canvas.bottom = area.bottom() + TICK + PAD + SMALL_SIZE * LEADING + PAD;
    canvas.paragraph(name, area.at(0.5, 0.0).0, LABEL_SIZE, Align::Centre);
}
