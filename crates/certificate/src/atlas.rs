//! Checking an atlas: each cone, that no two overlap, and their share of all triples.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rayon::prelude::*;
use sprague_core::Progress;

use crate::cone::{self, Polygon, Vector, dot};
use crate::fault::{Budget, Fault, require};
use crate::rule::Rule;
use crate::{AtlasTheorem, Cone};

const BILLION: u64 = 1_000_000_000;
/// Fewer cones than this are compared two by two.
const FEW: usize = 8;

/// Returns how many cones have their period as the least one strictly inside.
pub(crate) fn check(
    theorem: &AtlasTheorem,
    cones: &[Cone],
    steps: u64,
    progress: &dyn Progress,
) -> Result<usize, Fault> {
    let rule = Rule::new(theorem.kind, &theorem.convention)?;
    require!(theorem.cones == cones.len(), "there are {} cones", cones.len());
    let polygons = cones.iter().map(Polygon::of).collect::<Result<Vec<_>, _>>()?;
    check_disjoint(polygons.iter().collect(), &Budget::new(u64::MAX, progress))?;

    let mut shares: BTreeMap<&str, IBig> = BTreeMap::new();
    for (cone, polygon) in cones.iter().zip(&polygons) {
        *shares.entry(&cone.period).or_default() += share(polygon);
    }
    let written = |share: &IBig| RBig::from_parts(share / BILLION, BILLION.into()).to_string();
    let density = written(&shares.values().sum());
    require!(theorem.density == density, "the density is {density}");
    let by_period = shares.iter().map(|(&period, share)| (period.into(), written(share)));
    require!(theorem.by_period == by_period.collect(), "the shares of the periods are wrong");

    progress.start(Some(cones.len() as u128), "cones checked");
    let least = AtomicUsize::new(0);
    let fault = cones.par_iter().enumerate().find_map_first(|(place, cone)| {
        let checked = cone::check(cone, rule, &Budget::new(steps, progress)).and_then(|is_least| {
            least.fetch_add(is_least.into(), Ordering::Relaxed);
            Ok(progress.advance(1)?)
        });
        match checked.err()? {
            Fault::False(cause) => Some(Fault::False(format!("{cause} (number {})", place + 1))),
            other => Some(other),
        }
    });
    fault.map_or(Ok(least.into_inner()), Err)
}

/// In units of 10^-18, rounded down. All triples make a triangle of area 1/2.
fn share(polygon: &Polygon) -> IBig {
    let ratio = |x: i64, c: i64| RBig::from_parts_signed(x.into(), c.into());
    let points: Vec<_> =
        polygon.corners.iter().map(|&[a, b, c]| (ratio(a, c), ratio(b, c))).collect();
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let twice_area = edges.fold(RBig::ZERO, |sum, (p, q)| sum + &p.0 * &q.1 - &p.1 * &q.0);
    (twice_area * UBig::from(BILLION).sqr()).floor()
}

/// A side of one polygon that has the other wholly outside. Convex polygons whose interiors are
/// disjoint always have one.
fn side_between(x: &Polygon, y: &Polygon) -> Result<Vector, Fault> {
    let against =
        |x: &Polygon, y: &Polygon| x.sides.iter().copied().find(|&side| y.is_at_most(side, [0; 3]));
    against(x, y).or_else(|| against(y, x)).ok_or(Fault::False("two cones overlap".into()))
}

/// Two polygons that overlap do so on one side of any line. So it is enough to check the polygons
/// that reach either side, and a line between two of them leaves fewer on each.
fn check_disjoint(all: Vec<&Polygon>, budget: &Budget) -> Result<(), Fault> {
    let mut groups = vec![all];
    'groups: while let Some(group) = groups.pop() {
        for attempt in 0..group.len() / FEW {
            budget.spend(group.len())?;
            let line = side_between(group[attempt], group[attempt + group.len() / 2])?;
            let [above, below] = [1, -1].map(|sign| -> Vec<&Polygon> {
                let reaches = |polygon: &&Polygon| {
                    polygon.corners.iter().any(|&corner| dot(line, corner).signum() == sign)
                };
                group.iter().copied().filter(reaches).collect()
            });
            // A line that cuts many polygons would leave about as many pairs as before.
            if above.len().pow(2) + below.len().pow(2) < group.len().pow(2) / 8 * 7 {
                groups.extend([above, below]);
                continue 'groups;
            }
        }
        for (place, x) in group.iter().enumerate() {
            budget.spend(place)?;
            group[..place].iter().try_for_each(|y| side_between(x, y).map(drop))?;
        }
    }
    Ok(())
}
