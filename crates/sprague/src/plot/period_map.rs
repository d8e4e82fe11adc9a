//! All three-move sets with one largest move c, over the triangle of a < b: Flammenkamp's picture.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashu_int::IBig;
use sprague_core::{Answer, Convention, Measure, Progress, Refusal};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Space, Sweep};
use sprague_report::figure::{Band, Figure, Ink, Key, Mosaic};
use sprague_report::{Cell, counted, grouped};

use super::drawn::admit_cells;
use super::{Plot, PlotError};
use crate::fit::{Dataset, Number, Tally};

const LARGEST: u64 = 8192;
/// Marks in place of a length.
const ABSENT: u64 = u64::MAX;
const UNDECIDED: u64 = u64::MAX - 1;
/// Values of a heat map that stand apart from its colour bar.
const UNDECIDED_CELL: f32 = -1.0;
const LONG_CELL: f32 = -2.0;

/// The sums that a period divides, indexed by the bits a+b, a+c, b+c.
const DIVIDED: [&str; 8] =
    ["none", "a+b", "a+c", "a+b a+c", "b+c", "a+b b+c", "a+c b+c", "a+b a+c b+c"];
/// The classes of the map, which differ in lightness too. Few periods divide several sums, and in
/// four colours of their own they could not be found.
pub(super) const SUMS: [(&str, Ink); 5] = [
    ("none", Ink::Black),
    ("a+b", Ink::Sky),
    ("a+c", Ink::Yellow),
    ("b+c", Ink::Vermilion),
    ("several", Ink::Blue),
];

/// What the colours of a [`PeriodMap`] show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum MapView {
    /// Which of a+b, a+c and b+c the period divides
    #[default]
    Sums,
    /// The period, as a heat map
    Period,
    /// The preperiod, as a heat map
    Preperiod,
}

/// The periods or preperiods of the sets {a, b, c} with one c, which is at most 8192.
#[derive(Debug)]
pub struct PeriodMap {
    c: u64,
    view: MapView,
    /// In the order of a sweep. Its threads fill them in.
    lengths: Vec<AtomicU64>,
    values: String,
    tally: Tally,
}

impl PeriodMap {
    fn empty(c: u64, view: MapView) -> Result<Self, Refusal> {
        if !(3..=LARGEST).contains(&c) {
            let works = format!("a map is drawn for 3 to {LARGEST}");
            return Err(Refusal::too_large(format!("the largest move is {}", grouped(c)), works));
        }
        Refusal::unless_memory_for(c * c * size_of::<u64>() as u64)?;
        let lengths = (0..index(1, c)).map(|_| ABSENT.into()).collect();
        Ok(Self { c, view, lengths, values: String::new(), tally: Tally::default() })
    }

    /// Solves every set whose largest move is `c`.
    pub fn solve(
        c: u64,
        (measure, convention): (Measure, Convention),
        view: MapView,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Self, PlotError> {
        let mut map = Self::empty(c, view)?;
        map.values = format!(", {}", convention.describe(measure));
        let mut sweep = Sweep::new(Space::sets(3, c..=c));
        (sweep.measure, sweep.convention) = (measure, convention);
        let record = |moves: &[u64], answer: Answer| {
            let length = answer.proved().and_then(|cycle| {
                let length =
                    if view == MapView::Preperiod { cycle.preperiod } else { cycle.period };
                u64::try_from(length).ok()
            });
            map.lengths[index(moves[0], moves[1])].store(length.unwrap_or(UNDECIDED), Relaxed);
        };
        map.tally.undecided = sweep.plan()?.visit(settings, record, progress)?.totals.undecided;
        Ok(map)
    }

    /// Takes the sets from a table. Unless `c` chooses among them, they must share their largest
    /// move.
    pub fn read(
        table: Dataset,
        c: Option<u64>,
        view: MapView,
        progress: &dyn Progress,
    ) -> Result<Self, PlotError> {
        let mut map = c.map(|c| Self::empty(c, view)).transpose()?;
        let table = table.filtered(c.map(|c| format!("largest = {c}")));
        let quantities = ["size", "s1", "s2", "s3", view.column()];
        let tally = table.read(quantities, progress, |_, numbers| {
            let small = |number: Number| {
                let fitting =
                    u64::try_from(number.into_whole::<IBig>()?).ok().filter(|&n| n < UNDECIDED);
                fitting.ok_or_else(|| String::from("a number is negative or above 2^64"))
            };
            let [size, a, b, c, length] = numbers.map(small);
            let (a, b, c, length) = (a?, b?, c?, length?);
            if size? != 3 || !(0 < a && a < b && b < c) {
                return Err("a map takes sets of three moves a < b < c".into());
            }
            let map = match &mut map {
                Some(map) => map,
                none => none.insert(Self::empty(c, view).map_err(|cause| cause.to_string())?),
            };
            if map.c != c {
                return Err(
                    "the sets differ in their largest move; choose one with --largest".into()
                );
            }
            match map.lengths[index(a, b)].swap(length, Relaxed) {
                earlier if earlier == ABSENT || earlier == length => Ok(()),
                _ => Err(format!("an earlier row gives this set another {}", view.column())),
            }
        })?;
        let map = map.ok_or_else(|| PlotError::Unsuited("the table has no sets".into()))?;
        let values = tally.sweep.as_ref().map(|(_, values)| format!(", {values}"));
        Ok(Self { values: values.unwrap_or_default(), tally, ..map })
    }

    /// Each set that is present, as (a, b, length).
    fn sets(&self) -> impl Iterator<Item = (u64, u64, u64)> {
        let pairs = (2..self.c).flat_map(|b| (1..b).map(move |a| (a, b)));
        let sets = pairs.zip(&self.lengths).map(|((a, b), length)| (a, b, length.load(Relaxed)));
        sets.filter(|set| set.2 != ABSENT)
    }

    /// The index into [`DIVIDED`].
    fn sums(&self, (a, b, period): (u64, u64, u64)) -> usize {
        let sums = [b + self.c, a + self.c, a + b];
        sums.into_iter().fold(0, |bits, sum| 2 * bits + usize::from(sum.is_multiple_of(period)))
    }

    fn cell(&self, set @ (.., length): (u64, u64, u64)) -> f32 {
        match self.view {
            MapView::Sums if length == UNDECIDED => SUMS.len() as f32,
            MapView::Sums => [0.0, 1.0, 2.0, 4.0, 3.0, 4.0, 4.0, 4.0][self.sums(set)],
            _ if length == UNDECIDED => UNDECIDED_CELL,
            // The few periods above every sum would leave the rest one shade.
            MapView::Period if length > 2 * self.c => LONG_CELL,
            _ => length as f32,
        }
    }

    fn key(&self) -> Key {
        let undecided = (String::from("undecided"), Ink::Grey);
        let apart = match self.view {
            MapView::Sums => {
                let class = |&(sums, ink): &(&str, Ink)| (sums.into(), ink);
                return Key::Classes(SUMS.iter().map(class).chain([undecided]).collect());
            }
            MapView::Period => (LONG_CELL, "period above 2c".into(), Ink::Vermilion),
            MapView::Preperiod => (0.0, "preperiod 0".into(), Ink::Pale),
        };
        Key::Ramp {
            name: self.view.column().into(),
            logarithmic: self.view == MapView::Preperiod,
            apart: vec![apart, (UNDECIDED_CELL, undecided.0, undecided.1)],
        }
    }

    /// The figure, with a to the right and b upwards.
    pub fn plot(self) -> Result<Plot, PlotError> {
        let side = self.c as usize - 1;
        let mut cells = vec![f32::NAN; admit_cells((side * side) as u128, "take a smaller c")?];
        let mut missing = self.lengths.len();
        for set @ (a, b, _) in self.sets() {
            cells[(b as usize - 1) * side + a as usize - 1] = self.cell(set);
            missing -= 1;
        }
        let mosaic = Mosaic::new(side, self.key())
            .across("smallest move a", 1)
            .up("middle move b")
            .with(Band::new(1, cells));
        let subject = match self.view {
            MapView::Sums => "The sums that the period divides",
            MapView::Period => "The period",
            MapView::Preperiod => "The preperiod",
        };
        let title = format!("{subject} for {{a, b, c}} with c = {}{}", self.c, self.values);
        let mut figure = Figure::new(title).with(mosaic);
        self.tally.notes().into_iter().for_each(|note| figure.note(note));
        if missing > 0 {
            figure.note(format!(
                "White in the triangle: {} without a result.",
                counted(missing, "set")
            ));
        }
        let undecided = self.tally.undecided > 0;
        let plot = Plot::new(figure, move |table| {
            let with_sums = usize::from(self.view == MapView::Sums);
            table.header(&["a", "b", "c", self.view.column(), "divides"][..4 + with_sums])?;
            self.sets().try_for_each(|set @ (a, b, length)| {
                let proved = length != UNDECIDED;
                let (length, sums) =
                    (proved.then_some(length), proved.then(|| DIVIDED[self.sums(set)]));
                let row: [Cell; 5] =
                    [a.into(), b.into(), self.c.into(), length.into(), sums.into()];
                table.row(&row[..4 + with_sums])
            })
        });
        Ok(plot.undecided_if(undecided))
    }
}

impl MapView {
    fn column(self) -> &'static str {
        if self == Self::Preperiod { "preperiod" } else { "period" }
    }
}

/// The place of a < b in order of b, then a.
fn index(a: u64, b: u64) -> usize {
    ((b - 1) * (b - 2) / 2 + a - 1) as usize
}
