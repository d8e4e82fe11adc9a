//! The three-move sets with one largest move c, over the triangle of a < b: Flammenkamp's picture.

mod colours;
mod cones;
mod lengths;
mod rectangle;
mod request;

pub use colours::MapView;
use rectangle::Framing;
pub(crate) use rectangle::Rectangle;
#[cfg(feature = "cli")]
pub(crate) use rectangle::Strip;
pub use request::PlotPeriodMap;

use dashu_int::IBig;
use sprague_core::{Answer, Convention, Measure, Progress, SubtractionSet, Uncounted};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Space, Sweep};
use sprague_report::figure::{Band, Figure, Mosaic};
use sprague_report::{Cell, counted, grouped};
use sprague_text::{Advice, Number};

use super::Plot;
use super::drawn::admit_cells;
use crate::dataset::{Dataset, Tally};
use crate::request::{Error, Result};
use lengths::{Known, Lengths};

/// A rectangle's sets are listed and solved this many at a time.
const LISTED_AT_ONCE: usize = 1 << 16;

/// The periods or the preperiods of the sets in a [`Rectangle`].
#[derive(Debug)]
pub(crate) struct PeriodMap {
    rectangle: Rectangle,
    view: MapView,
    lengths: Lengths,
    /// The kind of values and the convention, for the title.
    values: String,
    tally: Tally,
}

impl PeriodMap {
    fn empty(rectangle: Rectangle, view: MapView) -> Result<Self> {
        let cells = rectangle.a.cells() as u128 * rectangle.b.cells() as u128;
        admit_cells(cells, Advice::new("choose a smaller rectangle with ").argument("x_range"))?;
        let lengths = Lengths::new(&rectangle)?;
        Ok(Self { rectangle, view, lengths, values: String::new(), tally: Tally::default() })
    }

    /// Solves one set for each cell of the `rectangle`.
    pub(crate) fn solve(
        rectangle: Rectangle,
        (measure, convention): (Measure, Convention),
        view: MapView,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut map = Self::empty(rectangle, view)?;
        map.values = format!(", {}", convention.describe(measure));
        let record = |moves: &[u64], answer: Answer| {
            let length = answer.proved().map(|cycle| match view {
                MapView::Preperiod => cycle.preperiod,
                MapView::Sums | MapView::Period => cycle.period,
            });
            if let Some((column, row)) = rectangle.cell_of(moves[0], moves[1]) {
                map.lengths.set(column, row, length);
            }
        };
        let mut undecided = 0;
        let mut solve = |space: Space, progress: &dyn Progress| {
            let sweep = Sweep { measure, convention: convention.clone(), ..Sweep::new(space) };
            undecided += sweep.plan()?.visit(settings, record, progress)?.totals.undecided;
            Ok::<_, Error>(())
        };
        if rectangle.is_whole() {
            solve(Space::sets(3, rectangle.c..=rectangle.c), progress)?;
        } else {
            progress.start(Some(rectangle.sets().count() as u128), "sets");
            let mut sets = rectangle.sets().flat_map(|(_, set)| SubtractionSet::new(set));
            // The batches start small, so that the progress of slow sets shows soon.
            for size in std::iter::successors(Some(1024), |size| Some(LISTED_AT_ONCE.min(2 * size)))
            {
                let batch: Vec<_> = sets.by_ref().take(size).collect();
                let count = batch.len() as u64;
                if count == 0 {
                    break;
                }
                solve(Space::Listed(batch.into_iter().collect()), &Uncounted(progress))?;
                progress.advance(count)?;
            }
        }
        map.tally.undecided = undecided;
        Ok(map)
    }

    /// Takes the sets from a table. Unless `c` chooses among them, they must share their largest
    /// move.
    fn read(
        table: Dataset,
        c: Option<u64>,
        framing: &Framing,
        view: MapView,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let empty = |c| Self::empty(framing.exact_rectangle(c)?, view);
        let mut map = c.map(empty).transpose()?;
        let table = table.filtered(c.map(|c| format!("largest = {c}")));
        let quantities = ["size", "s1", "s2", "s3", view.column()];
        let tally = table.read(quantities, progress, |_, numbers| {
            let small = |number: Number| {
                let fitting = u64::try_from(number.into_whole::<IBig>()?).ok();
                fitting.ok_or_else(|| String::from("a number is negative or above 2^64"))
            };
            let [size, a, b, c, length] = numbers.map(small);
            let (a, b, c, length) = (a?, b?, c?, u128::from(length?));
            if size? != 3 || !(0 < a && a < b && b < c) {
                return Err("a map takes sets of three moves a < b < c".into());
            }
            let map = match &mut map {
                Some(map) => map,
                none => none.insert(empty(c).map_err(|cause| cause.to_string())?),
            };
            if map.rectangle.c != c {
                return Err("the sets differ in their largest move; say which to draw".into());
            }
            let Some((column, row)) = map.rectangle.cell_of(a, b) else { return Ok(()) };
            if ![Known::Absent, Known::Length(length)].contains(&map.lengths.get(column, row)) {
                return Err(format!("an earlier row gives this set another {}", view.column()));
            }
            map.lengths.set(column, row, Some(length));
            Ok(())
        })?;
        let map = map.ok_or_else(|| Error::new("the table has no sets"))?;
        let values = tally.sweep.as_ref().map(|(_, values)| format!(", {values}"));
        Ok(Self { values: values.unwrap_or_default(), tally, ..map })
    }

    /// Each set that has an answer: its cell counted row by row, its moves, and its length unless
    /// that is undecided.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (usize, [u64; 3], Option<u128>)> {
        let columns = self.rectangle.a.cells();
        self.rectangle.sets().filter_map(move |((column, row), set)| {
            let length = match self.lengths.get(column, row) {
                Known::Absent => return None,
                Known::Undecided => None,
                Known::Length(length) => Some(length),
            };
            Some((row * columns + column, set, length))
        })
    }

    /// The figure, with a to the right and b upwards, and a mark on each of the `marked` sets.
    fn plot(self, marked: &[[u64; 3]]) -> Result<Plot> {
        let (Rectangle { a, b, c }, view) = (self.rectangle, self.view);
        let mut cells = vec![f32::NAN; a.cells() * b.cells()];
        let mut missing = self.rectangle.sets().count();
        if missing == 0 {
            return Err(Error::new("the rectangle holds no set with a < b < c"));
        }
        for (cell, set, length) in self.answers() {
            cells[cell] = view.cell(set, length);
            missing -= 1;
        }
        let mut mosaic = Mosaic::new(a.cells(), view.key())
            .across("smallest move a", a.first.into())
            .up("middle move b")
            .with(Band::new(b.first.into(), cells));
        if !self.rectangle.is_exact() {
            mosaic = mosaic.at_places(a.middles(), b.middles());
        }
        for &set in marked {
            mosaic = mosaic.marking(self.rectangle.cell_of_mark(set)?, rectangle::name_of(set));
        }
        let title = format!("{} for {{a, b, c}} with c = {c}{}", view.subject(), self.values);
        let mut figure = Figure::new(title).with(mosaic);
        if !self.rectangle.is_exact() {
            let (wide, high) = (grouped(a.step), grouped(b.step));
            figure.note(format!(
                "Each cell shows one set, drawn at random from its {wide} × {high}."
            ));
        }
        self.tally.notes().into_iter().for_each(|note| figure.note(note));
        if missing > 0 {
            let sets = counted(missing, "set");
            figure.note(format!("White in the triangle: {sets} without a result."));
        }
        let undecided = self.tally.undecided > 0;
        let plot = Plot::new(figure, move |table| {
            let width = 4 + usize::from(view == MapView::Sums);
            table.header(&["a", "b", "c", view.column(), "divides"][..width])?;
            self.answers().try_for_each(|(_, set @ [a, b, c], length)| {
                let sums = length.filter(|_| width > 4).map(|period| colours::divided(set, period));
                let row: [Cell; 5] = [a.into(), b.into(), c.into(), length.into(), sums.into()];
                table.row(&row[..width])
            })
        });
        Ok(plot.undecided_if(undecided))
    }
}
