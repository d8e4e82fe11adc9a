//! Theorems about regions of triples: one cone, or enough of them to hold a share of all triples.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_ratio::RBig;
use num_integer::Integer;
use rayon::prelude::*;
use sprague_certificate::{AtlasTheorem, Certificate, ConeTheorem, Proof, Status, Subject};
use sprague_core::{Cancelled, Measure, Progress, SubtractionSet};
use sprague_grundy::cones::{Cone, Form, MOST_RUNS, Polygon, explore, most_runs};
use sprague_grundy::{SolveError, Start};

use super::{Attempt, Prover, Stop};

const BILLION: u64 = 1_000_000_000;
/// Past this share the cones number millions, and their search takes days.
const LARGEST_COVER: f64 = 0.95;
/// No cone with a smaller share is sought, which bounds the memory.
const SMALLEST_CONE: f64 = 1e-9;
/// A part that is this many times the smallest cone goes to a thread of its own.
const CONES_A_TASK: f64 = 256.0;

impl Prover {
    /// The cone of the triples that play like `set`. Where several meet in it, the largest of those
    /// with few runs.
    pub fn cone(
        &self,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Attempt, SolveError> {
        let triple @ [a, b, c] = set
            .moves()
            .try_into()
            .map_err(|_| SolveError::Unsupported("the atlas holds sets of three moves".into()))?;
        let search = || {
            let mut most_runs = 16;
            while most_runs < MOST_RUNS && c - b != a {
                most_runs *= 4;
                let holds_it = |part: &Polygon| part.contains(triple);
                let cones =
                    explore(Polygon::all_triples(), most_runs, self.asked(), holds_it, progress)?;
                if let Some(cone) = largest_first(cones).first() {
                    return Ok(self.cone_theorem(cone));
                }
            }
            Err(Stop::undecided(if c - b == a {
                "the atlas leaves out the sets with c = a+b, whose period is mostly no pair sum"
                    .to_owned()
            } else {
                format!("no cone of up to {MOST_RUNS} runs holds this set")
            }))
        };
        self.attempt(search, progress)
    }

    /// Cones with disjoint interiors, largest first, that hold at least `share` of all triples.
    pub fn atlas(&self, share: f64, progress: &dyn Progress) -> Result<Attempt, SolveError> {
        if !(share > 0.0 && share <= LARGEST_COVER) {
            let cause = format!("the share to cover must be above 0 and at most {LARGEST_COVER}");
            return Err(SolveError::TooLarge(cause));
        }
        let wanted = ((share * BILLION as f64).round() as u64).max(1) * BILLION;
        let search = || {
            let mut smallest = 0.1;
            while smallest >= SMALLEST_CONE {
                let mut cones = largest_first(self.large_cones(smallest, progress)?);
                let mut held = 0;
                if let Some(last) = cones.iter().position(|cone| {
                    held += exact_share(&cone.polygon);
                    held >= wanted
                }) {
                    cones.truncate(last + 1);
                    return Ok(self.atlas_theorem(&cones));
                }
                // What is left falls about like the fifth root of the smallest cone.
                let left = |held: u64| 1.0 - held as f64 / (BILLION * BILLION) as f64;
                let ratio = left(wanted) / left(held);
                smallest *= (0.9 * ratio * ratio * ratio * ratio * ratio).max(0.05);
            }
            Err(Stop::undecided(format!("it needs cones with a share below {SMALLEST_CONE:e}")))
        };
        self.attempt(search, progress)
    }

    fn asked(&self) -> (Start<'_>, Measure) {
        (Start::from(&self.convention), self.measure)
    }

    /// The cones that hold at least `share` of all triples, found on all cores.
    fn large_cones(&self, share: f64, progress: &dyn Progress) -> Result<Vec<Cone>, Cancelled> {
        let (runs, mut tasks) = (most_runs(share), Vec::new());
        let is_large = |part: &Polygon| part.share() >= share;
        let is_too_large_for_a_task = |part: &Polygon| {
            let is_too_large = part.share() >= CONES_A_TASK * share;
            tasks.extend((is_large(part) && !is_too_large).then(|| part.clone()));
            is_too_large
        };
        let mut cones =
            explore(Polygon::all_triples(), runs, self.asked(), is_too_large_for_a_task, progress)?;
        progress.start(Some(tasks.len() as u128), "regions searched");
        let within = |part: Polygon| {
            let cones = explore(part, runs, self.asked(), is_large, progress)?;
            progress.advance(1).map(|()| cones)
        };
        let found: Vec<_> = tasks.into_par_iter().map(within).collect::<Result<_, _>>()?;
        cones.extend(found.into_iter().flatten());
        Ok(cones)
    }

    fn cone_theorem(&self, cone: &Cone) -> Certificate {
        let sprague_certificate::Cone { inequalities, preperiod, period, runs } = stated(cone);
        Certificate::Cone(ConeTheorem {
            status: Status::Proved,
            kind: self.measure,
            convention: self.convention.clone(),
            inequalities,
            preperiod,
            period,
            runs,
            proof: Some(Proof::of(Subject::Cone)),
        })
    }

    fn atlas_theorem(&self, cones: &[Cone]) -> Certificate {
        let mut shares = BTreeMap::<String, u64>::new();
        for cone in cones {
            *shares.entry(written(cone.period.0)).or_default() += exact_share(&cone.polygon);
        }
        let fraction = |share: u64| RBig::from_parts((share / BILLION).into(), BILLION.into());
        let mut proof = Proof::of(Subject::Atlas);
        proof.cones = cones.iter().map(stated).collect();
        Certificate::Atlas(AtlasTheorem {
            status: Status::Proved,
            kind: self.measure,
            convention: self.convention.clone(),
            cones: cones.len(),
            density: fraction(shares.values().sum()).to_string(),
            by_period: (shares.into_iter())
                .map(|(period, share)| (period, fraction(share).to_string()))
                .collect(),
            proof: Some(proof),
        })
    }
}

fn largest_first(mut cones: Vec<Cone>) -> Vec<Cone> {
    cones.sort_by_cached_key(|cone| std::cmp::Reverse(exact_share(&cone.polygon)));
    cones
}

/// In units of 10^-18, rounded down.
fn exact_share(polygon: &Polygon) -> u64 {
    let [x, y, z] = polygon.corners[0].map(IBig::from);
    let triangle = |[p, q]: &[[i64; 3]; 2]| {
        let ([a, b, c], [d, e, f]) = (p.map(IBig::from), q.map(IBig::from));
        let volume = &x * (&b * &f - &c * &e) - &y * (&a * &f - &c * &d) + &z * (a * e - b * d);
        RBig::from_parts_signed(volume * BILLION * BILLION, &z * c * f)
    };
    let share =
        polygon.corners[1..].array_windows().map(triangle).fold(RBig::ZERO, |sum, x| sum + x);
    u64::try_from(share.floor()).unwrap_or(0)
}

fn stated(cone: &Cone) -> sprague_certificate::Cone {
    let inequality = |&Form(side): &Form| {
        let common = side.iter().fold(0, |common, x| x.gcd(&common));
        let [high, low] = [1, -1].map(|sign| written(side.map(|x| (sign * x / common).max(0))));
        format!("{high} >= {low}")
    };
    sprague_certificate::Cone {
        inequalities: cone.polygon.sides.iter().map(inequality).collect(),
        preperiod: written(cone.preperiod.0),
        period: written(cone.period.0),
        runs: cone.runs,
    }
}

/// As `2a+c`.
fn written(form: [i32; 3]) -> String {
    let term = |(coefficient, name): (i32, char)| match coefficient {
        0 => String::new(),
        1 => format!("+{name}"),
        -1 => format!("-{name}"),
        _ => format!("{coefficient:+}{name}"),
    };
    let sum: String = form.into_iter().zip(['a', 'b', 'c']).map(term).collect();
    if sum.is_empty() { "0".into() } else { sum.trim_start_matches('+').into() }
}
