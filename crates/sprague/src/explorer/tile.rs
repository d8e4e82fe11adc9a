//! One square of the map of periods, solved and coloured.

use serde::{Deserialize, Serialize};
use sprague_grundy::Settings;
use sprague_report::figure::{Key, ramp};

use crate::Host;
use crate::groups::ConventionArgs;
use crate::plots::{MapView, PeriodMap, Rectangle, Strip};
use crate::request::{Error, Result};

/// The cells along a side.
const SIDE: u64 = 32;
const LARGEST: u64 = 1_000_000_000_000;
/// The colours of a legend's bar.
const SHADES: u8 = 16;

/// The square whose first cell starts at the set {`a`, `b`, `largest`}, and whose cells each cover
/// `step` values of a and of b.
#[derive(Deserialize)]
pub(super) struct Square {
    largest: u64,
    a: u64,
    b: u64,
    step: u64,
    view: Option<MapView>,
    limit: Option<u128>,
    convention: ConventionArgs,
}

#[derive(Serialize)]
pub(super) struct Tile {
    /// The largest move, which may have been typed as `10^12`.
    largest: u64,
    cells: Vec<Cell>,
    /// The colours that have names.
    classes: Vec<(String, Rgb)>,
    bar: Option<Bar>,
}

type Rgb = [u8; 3];

/// A column and a row; the moves a and b of the set that is shown there; its period or preperiod,
/// as text since it may be too long for JavaScript's numbers; and its colour.
type Cell = (usize, usize, u64, u64, Option<String>, Rgb);

/// A colour bar. It depends only on the largest move, so that all tiles share it.
#[derive(Serialize)]
struct Bar {
    name: String,
    ends: [&'static str; 2],
    colours: Vec<Rgb>,
}

pub(super) fn solve(square: &Square, host: &dyn Host) -> Result<Tile> {
    let &Square { largest: c, a, b, step, .. } = square;
    if !(3..=LARGEST).contains(&c) {
        return Err(Error::new("the largest move goes from 3 to 10^12").about("largest"));
    }
    if ![a, b].iter().all(|first| (1..c).contains(first)) || !(1..=LARGEST).contains(&step) {
        return Err(Error::new("this square is not on the map"));
    }
    let strip = |first: u64| Strip { first, last: (first + SIDE * step - 1).min(c - 1), step };
    let (rectangle, view) =
        (Rectangle { a: strip(a), b: strip(b), c }, square.view.unwrap_or_default());
    let asked = (square.convention.measure(), square.convention.convention()?);
    let settings = Settings { limit: square.limit, ..Settings::default() };
    let map = PeriodMap::solve(rectangle, asked, view, settings, host.progress())?;

    let (named, bar): (Vec<_>, _) = match view.key() {
        Key::Classes(classes) => {
            let named = (0u8..).zip(classes).map(|(value, (name, ink))| (value.into(), name, ink));
            (named.collect(), None)
        }
        Key::Ramp { name, logarithmic, apart } => {
            let colours = (0..=SHADES).map(|shade| ramp(f64::from(shade) / f64::from(SHADES)));
            let ends = if logarithmic { ["1", "c² (log scale)"] } else { ["0", "2c"] };
            (apart, Some(Bar { name, ends, colours: colours.collect() }))
        }
    };
    let colour = |value: f32| match named.iter().find(|named| named.0.total_cmp(&value).is_eq()) {
        Some((.., ink)) => ink.rgb(),
        None if view == MapView::Preperiod => ramp(f64::from(value).log(c as f64) / 2.0),
        None => ramp(f64::from(value) / c as f64 / 2.0),
    };
    let columns = rectangle.a.cells();
    let cells = map.answers().map(|(cell, set @ [a, b, _], length)| {
        let text = length.map(|length| length.to_string());
        (cell % columns, cell / columns, a, b, text, colour(view.cell(set, length)))
    });
    let classes = named.iter().map(|(_, name, ink)| (name.clone(), ink.rgb()));
    Ok(Tile { largest: c, cells: cells.collect(), classes: classes.collect(), bar })
}
