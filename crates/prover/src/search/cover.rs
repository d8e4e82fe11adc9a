//! Covering all large members of a family with residue classes.

use num_integer::Integer;
use rayon::prelude::*;
use sprague_certificate::Certificate;
use sprague_core::Progress;
use sprague_text::Advice;

use super::class::{ClassSearch, LARGEST_MODULUS, Proved, bytes};
use super::members::Members;
use super::{Family, Prover, Reason, Stop};

const DEFAULT_STEPS: u64 = 1_000_000_000;
const MOST_BYTES: u64 = Certificate::MOST_BYTES as u64;
/// No class gets more than this share of all steps, so that a hopeless one ends the search soon.
const LARGEST_SHARE: u64 = 16;
/// The first classes cost the most, so a search goes on while it expects up to so many times its limit.
/// The same goes for the size of the certificate.
const HOPELESS: u64 = 3;
/// The most classes that are sought side by side. The outcome must not depend on the threads.
const CLASSES_AT_ONCE: usize = 16;

impl Prover {
    /// Classes that hold all large members, and the class of each member in one turn of them all.
    pub(super) fn cover_members(
        &self,
        family: &Family,
        progress: &dyn Progress,
    ) -> Result<(Vec<Proved>, Vec<usize>), Stop> {
        let (mut classes, mut class_of, mut steps) =
            (Vec::<Proved>::new(), vec![None], self.limit.unwrap_or(DEFAULT_STEPS));
        let (limit, mut size) = (steps, 0);
        progress.start(None, "classes");
        while class_of.contains(&None) {
            // The first classes show the modulus and the best way, so few are sought at once.
            let (turn, at_once) = (class_of.len(), (classes.len() / 2 + 1).min(CLASSES_AT_ONCE));
            let open: Vec<_> =
                (0..turn).filter(|&residue| class_of[residue].is_none()).take(at_once).collect();
            let search = |residue: usize, steps: u64| {
                let members = Members::new(self, steps, progress);
                ClassSearch {
                    prover: self,
                    family,
                    residue: residue as u64,
                    turn: turn as u64,
                    members,
                    progress,
                }
            };
            let share = (steps / open.len() as u64).min(limit / LARGEST_SHARE);
            let run = |&residue: &usize| {
                let mut search = search(residue, share);
                Ok((search.run(&classes)?, share - search.members.steps))
            };
            let found: Vec<_> = open.par_iter().map(run).collect::<Result<_, Stop>>()?;
            steps -= found.iter().map(|found| found.1).sum::<u64>();
            if let Some(failed) = found.iter().position(|found| found.0.is_none()) {
                let what = no_class(&mut search(open[failed], u64::MAX), classes.len())?;
                let has_run_out = found[failed].1 == share;
                return Err(if has_run_out {
                    Stop::out_of_steps(&what, limit)
                } else {
                    Stop::undecided(format!(
                        "{what} within the fixed limits on the size of a pattern, so more steps would \
                         not help"
                    ))
                });
            }
            for proved in found.into_iter().filter_map(|found| found.0) {
                if add_class(&mut class_of, classes.len(), &proved, family)? {
                    let spelling = &proved.class.spelling;
                    size += bytes(&spelling.preperiod) + bytes(&spelling.cycle);
                    classes.push(proved);
                    progress.advance(1)?;
                }
            }
            check_prospects(&class_of, (limit - steps, size), limit, family)?;
        }
        Ok((classes, class_of.into_iter().flatten().collect()))
    }
}

/// Ends the search if the residues that have no class yet would take far more steps than the `limit`, or
/// far more bytes than a certificate may have. The others have taken the `spent` steps and bytes.
fn check_prospects(
    class_of: &[Option<usize>],
    (spent, size): (u64, usize),
    limit: u64,
    family: &Family,
) -> Result<(), Stop> {
    let (all, done) = (class_of.len() as u64, class_of.iter().flatten().count() as u64);
    let [steps, bytes] =
        [spent, size as u64].map(|so_far| (so_far / done.max(1)).saturating_mul(all));
    let (cost, advice) = if MOST_BYTES < (bytes / HOPELESS).max(size as u64) {
        let mebibytes = |bytes: u64| bytes >> 20;
        let (expected, most) = (mebibytes(bytes), mebibytes(MOST_BYTES));
        (format!("{expected} MiB, and a certificate has at most {most} MiB"), None)
    } else if steps / HOPELESS > limit {
        let advice =
            Advice::new("A higher limit, such as ").setting("limit", steps.saturating_mul(2));
        let cost = format!("{steps} steps, which is past the limit of {limit}");
        (cost, Some(advice.words(", may prove it.")))
    } else {
        return Ok(());
    };
    let (n, modulus) = (&family.variable, all * u64::from(family.step));
    let cause = format!(
        "the sequence depends on {n} mod {modulus}. It was proved for {done} of these {all} residues, \
         but all of them would take about {cost}"
    );
    Err(Stop::Undecided(Reason { cause, advice }))
}

/// Says which members are not proved, and how their sequences grow. So many classes are `proved`.
fn no_class(search: &mut ClassSearch, proved: usize) -> Result<String, Stop> {
    let (family, growth) = (search.family, search.growth()?);
    let n = &family.variable;
    let modulus = search.turn as i64 * i64::from(family.step);
    let residue = family.member(search.residue).rem_euclid(modulus);
    let which = if search.turn > 1 {
        format!(" with {n} mod {modulus} = {residue}")
    } else {
        String::new()
    };
    let others = match proved {
        0 => String::new(),
        1 => ", though it was for one other residue class,".into(),
        _ => format!(", though it was for {proved} other residue classes,"),
    };
    Ok(format!(
        "the preperiod plus the period of the members{which} {growth}. No pattern was proved for them{others}"
    ))
}

/// Gives the class at `place` the residues that it holds and that have none yet. Returns whether there
/// were any.
fn add_class(
    class_of: &mut Vec<Option<usize>>,
    place: usize,
    proved: &Proved,
    family: &Family,
) -> Result<bool, Stop> {
    let (turn, stride) = (class_of.len(), (proved.class.step / family.step) as usize);
    let first = (proved.class.first - family.start) / i64::from(family.step);
    if turn.lcm(&stride) as i128 * i128::from(family.step) > LARGEST_MODULUS {
        return Err(Stop::undecided(format!(
            "the theorem would need a modulus above {LARGEST_MODULUS}"
        )));
    }
    let mut longer = class_of.repeat(turn.lcm(&stride) / turn);
    for member in longer.iter_mut().skip(first as usize % stride).step_by(stride) {
        member.get_or_insert(place);
    }
    let is_used = longer.contains(&Some(place));
    if is_used {
        *class_of = longer;
    }
    Ok(is_used)
}
