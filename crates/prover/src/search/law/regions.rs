//! Describing many pieces by a few simple tests on a, k and r.
//!
//! A *gauge* is a linear form, or its residue by some modulus. The *hull* of some pieces is the range
//! of each gauge on them. A hull grows piece by piece, as long as it holds no point that it must
//! avoid. Then all bounds that it can do without are dropped, the most complicated first.

use std::array;
use std::collections::BTreeSet;

use num_integer::Integer;
use sprague_certificate::{FREE, Piece, Polynomial, Test};

/// Values of a, k and r, or coefficients for them.
pub(super) type Vector = [i64; 3];

/// The places of a, k and r among the variables of a test.
const PLACES: [usize; 3] = [0, 2, 3];
const UNITS: [Vector; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
/// The most gauges that come from the sides of pieces, and the largest modulus of those.
const MOST_SIDES: usize = 64;
const LARGEST_MODULUS: i64 = 12;

fn dot(x: Vector, y: Vector) -> i64 {
    (0..3).map(|i| x[i] * y[i]).sum()
}

fn cross(x: Vector, y: Vector) -> Vector {
    array::from_fn(|i| x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3])
}

/// The points of a piece: the first, plus any multiples of the steps.
#[derive(Clone)]
pub(super) struct Grid {
    first: Vector,
    /// What each free variable adds. It is 0 for those that the piece does not depend on.
    steps: [Vector; FREE],
}

impl Grid {
    pub(super) fn of(piece: &Piece) -> Self {
        let coefficients = |of: &dyn Fn(&Polynomial) -> Polynomial| {
            [&piece.a, &piece.k, &piece.r]
                .map(|x| of(x).at_zero().try_into().unwrap_or(i64::from(i32::MAX)))
        };
        let steps = array::from_fn(|place| coefficients(&|x| x.by_variable(place).0));
        Self { first: coefficients(&Polynomial::clone), steps }
    }

    fn true_steps(&self) -> impl Iterator<Item = Vector> {
        self.steps.into_iter().filter(|&step| step != [0; 3])
    }

    /// Sorts wide pieces first, and among those the simple ones.
    pub(super) fn rank(&self) -> (usize, i64, i64) {
        (
            FREE - self.true_steps().count(),
            self.steps.iter().flatten().sum(),
            self.first.iter().sum(),
        )
    }

    /// Values of the free variables that stand for all: near each edge and corner, and far inside.
    pub(super) fn probes(&self) -> impl Iterator<Item = ([i64; FREE], Vector)> {
        let choices = self.steps.map(|step| if step == [0; 3] { 1 } else { 3 });
        (0..choices.iter().product()).map(move |mut code: usize| {
            let free: [i64; FREE] = array::from_fn(|place| {
                let choice = code % choices[place];
                code /= choices[place];
                [0, 1, [1000, 1409, 1998][place]][choice]
            });
            (free, array::from_fn(|i| self.first[i] + dot(free, self.steps.map(|step| step[i]))))
        })
    }

    /// Gauges whose ranges on this piece hold no other point.
    fn own_gauges(&self) -> Vec<Gauge> {
        let mut basis: Vec<_> = self.true_steps().collect();
        for unit in UNITS {
            let is_new = match basis[..] {
                [] => true,
                [x] => cross(x, unit) != [0; 3],
                [x, y] => dot(cross(x, y), unit) != 0,
                _ => false,
            };
            basis.extend(is_new.then_some(unit));
        }
        let volume = dot(cross(basis[0], basis[1]), basis[2]).abs();
        let sides = (0..3).map(|i| cross(basis[i], basis[(i + 1) % 3]));
        sides.flat_map(|side| [Gauge::new(side, 0), Gauge::new(side, volume)]).flatten().collect()
    }
}

/// A linear form, or its residue. The modulus 0 means the form itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gauge {
    form: Vector,
    modulus: i64,
}

/// The least and the greatest value of a gauge.
type Range = [i64; 2];
const ANY: Range = [i64::MIN, i64::MAX];

impl Gauge {
    /// In lowest terms, unless it is the same everywhere.
    fn new(form: Vector, modulus: i64) -> Option<Self> {
        let common = form.iter().fold(modulus, |common, x| common.gcd(x));
        let sign = form.iter().rev().find(|&&x| x != 0)?.signum();
        let (form, modulus) = (form.map(|x| sign * x / common), modulus / common);
        let form = if modulus > 0 { form.map(|x| x.rem_euclid(modulus)) } else { form };
        (modulus != 1).then_some(Self { form, modulus })
    }

    /// How hard it is to read.
    fn weight(&self) -> i64 {
        self.form.iter().map(|x| x.abs() + 2 * x.abs().signum()).sum::<i64>() + self.modulus
    }

    fn at(&self, point: Vector) -> i64 {
        let value = dot(self.form, point);
        if self.modulus > 0 { value.rem_euclid(self.modulus) } else { value }
    }

    fn on(&self, grid: &Grid) -> Range {
        let (first, slopes) = (self.at(grid.first), grid.steps.map(|step| self.at(step)));
        match (slopes.iter().any(|&x| x < 0), slopes.iter().any(|&x| x > 0)) {
            (_, true) if self.modulus > 0 => ANY,
            (falls, rises) => {
                [if falls { ANY[0] } else { first }, if rises { ANY[1] } else { first }]
            }
        }
    }

    /// The gauges that are worth trying for these pieces.
    pub(super) fn for_all<'a>(grids: impl Iterator<Item = &'a Grid>) -> Vec<Self> {
        let (mut sides, mut moduli) = (BTreeSet::new(), BTreeSet::from([0]));
        for gauge in grids.flat_map(Grid::own_gauges) {
            if gauge.modulus == 0 {
                sides.insert((gauge.weight(), gauge));
            } else {
                moduli.extend((2..=LARGEST_MODULUS).filter(|divisor| gauge.modulus % divisor == 0));
            }
        }
        let small = (0..27).map(|code| [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1]);
        let small = small
            .flat_map(|form| moduli.iter().filter_map(move |&modulus| Self::new(form, modulus)));
        let all: BTreeSet<_> =
            sides.into_iter().take(MOST_SIDES).map(|side| side.1).chain(small).collect();
        all.into_iter().collect()
    }
}

/// A range of one gauge.
#[derive(Clone, Copy)]
struct Bound(Gauge, Range);

impl Bound {
    fn excludes(&self, point: Vector) -> bool {
        !(self.1[0]..=self.1[1]).contains(&self.0.at(point))
    }

    fn widened(self, grid: &Grid) -> Self {
        let (own, other) = (self.1, self.0.on(grid));
        let is_lost = self.0.modulus > 0 && own != other;
        Self(self.0, if is_lost { ANY } else { [own[0].min(other[0]), own[1].max(other[1])] })
    }

    /// An equation stays whole, and any other range falls into its finite ends.
    fn sides(self) -> impl Iterator<Item = Self> {
        let [low, high] = self.1;
        let ranges = if low == high { [self.1, ANY] } else { [[low, ANY[1]], [ANY[0], high]] };
        ranges.into_iter().filter(|&range| range != ANY).map(move |range| Self(self.0, range))
    }

    /// The test for one of the [sides](Self::sides).
    fn test(self) -> Test {
        let Self(Gauge { form, modulus }, [low, high]) = self;
        let terms = PLACES.into_iter().zip(form).map(|(place, x)| &Polynomial::variable(place) * x);
        let form = terms.fold(Polynomial::default(), |sum, term| &sum + &term);
        match () {
            () if modulus > 0 => Test::Residue(form, modulus as u32, low as u32),
            () if low == high => Test::Zero(&form - low),
            () if low > ANY[0] => Test::NotNegative(&form - low),
            () => Test::NotNegative(&-&form + high),
        }
    }
}

/// Tests that hold on the piece `chosen` and on many of the `others`, but not all at any of the points
/// to be `avoided`. Those points must lie outside that piece.
pub(super) fn describe<'a>(
    chosen: &Grid,
    others: impl Iterator<Item = &'a Grid>,
    avoided: &[Vector],
    gauges: &[Gauge],
) -> Vec<Test> {
    let mut gauges = [gauges, &chosen.own_gauges()].concat();
    gauges.sort_by_key(|gauge| (gauge.weight(), *gauge));
    gauges.dedup();
    let mut hull: Vec<_> = gauges.iter().map(|&gauge| Bound(gauge, gauge.on(chosen))).collect();
    // Each point with a bound that excluded it lately. A point that stopped the growth moves to the front.
    let mut watched: Vec<_> = avoided.iter().map(|&point| (point, 0)).collect();
    for grid in others {
        let wider: Vec<_> = hull.iter().map(|bound| bound.widened(grid)).collect();
        if wider.iter().zip(&hull).all(|(x, y)| x.1 == y.1) {
            continue;
        }
        let inside = watched.iter_mut().position(|(point, place)| {
            let excluding =
                [*place].into_iter().chain(0..wider.len()).find(|&i| wider[i].excludes(*point));
            excluding.inspect(|found| *place = *found).is_none()
        });
        match inside {
            Some(place) => watched[..=place].rotate_right(1),
            None => hull = wider,
        }
    }
    fewest(hull.into_iter().flat_map(Bound::sides).collect(), avoided)
}

/// Simple tests that hold on all `grids`, and that exclude as many of the `avoided` points as such tests can.
pub(super) fn enclose(grids: &[&Grid], avoided: &[Vector]) -> Vec<Test> {
    let gauges =
        [0, 2, 3, 4].into_iter().flat_map(|modulus| UNITS.map(|form| Gauge { form, modulus }));
    let hull = gauges.filter_map(|gauge| {
        let (first, others) = grids.split_first()?;
        Some(others.iter().fold(Bound(gauge, gauge.on(first)), |bound, grid| bound.widened(grid)))
    });
    fewest(hull.flat_map(Bound::sides).collect(), avoided)
}

/// Drops each of the `bounds`, from the last on, if the others exclude the same of the `points`.
fn fewest(mut bounds: Vec<Bound>, points: &[Vector]) -> Vec<Test> {
    let mut excluding: Vec<_> =
        points.iter().map(|&point| bounds.iter().filter(|x| x.excludes(point)).count()).collect();
    for place in (0..bounds.len()).rev() {
        let Bound(gauge, [low, high]) = bounds[place];
        // An equation may be needed from one side only, but reads better as it is.
        let is_needed =
            |(&point, &count): (_, &usize)| count == 1 && !(low..=high).contains(&gauge.at(point));
        if !points.iter().zip(&excluding).any(is_needed) {
            let dropped = bounds.remove(place);
            points
                .iter()
                .zip(&mut excluding)
                .for_each(|(&point, count)| *count -= usize::from(dropped.excludes(point)));
        }
    }
    // Tests on a come first, and those on k last.
    bounds.sort_by_key(|Bound(Gauge { form, modulus }, range)| {
        (form[1] != 0, form[2] != 0, *modulus == 0, range[0] == ANY[0])
    });
    bounds.into_iter().map(Bound::test).collect()
}
