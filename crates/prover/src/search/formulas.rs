//! The theorem of a family: classes that cover it, their formulas, and the exceptions.

use dashu_ratio::RBig;
use num_integer::Integer;
use rayon::prelude::*;
use sprague_algebra::fit::Polynomial;
use sprague_certificate::{Certificate, Exception, FamilyTheorem, Proof, Status, Subject};
use sprague_core::{Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{SolveError, Solver};
use sprague_text::Advice;

use super::class::{ClassSearch, LARGEST_MODULUS, Proved};
use super::members::Members;
use super::{Attempt, Family, Prover, Reason, Stop};

const DEFAULT_STEPS: u64 = 1_000_000_000;
/// No class gets more than this share of all steps, so that a hopeless one ends the search soon.
const LARGEST_SHARE: u64 = 16;
/// The first classes cost the most, so a search goes on while it expects up to so many times its limit.
const HOPELESS: u64 = 3;
/// The most members that are solved one by one.
const MOST_SMALL_MEMBERS: i64 = 1 << 18;

/// The most classes that are sought side by side. The outcome must not depend on the threads.
const CLASSES_AT_ONCE: usize = 16;
/// The growth of an undecided family is read from members near these.
const GROWTH_SIZES: [i64; 5] = [12, 48, 192, 768, 3072];

/// For the preperiod and for the period.
type Formulas = [Polynomial; 2];

/// Solves single members with the usual engines.
struct Engines<'a> {
    prover: &'a Prover,
    family: &'a Family,
    solver: Solver,
    progress: Uncounted<'a>,
}

impl Prover {
    /// The least preperiod and period of every member of a family.
    pub fn family(&self, family: &Family, progress: &dyn Progress) -> Result<Attempt, SolveError> {
        self.attempt(|| self.theorem(family, progress).map(Certificate::Family), progress)
    }

    fn theorem(&self, family: &Family, progress: &dyn Progress) -> Result<FamilyTheorem, Stop> {
        let (classes, class_of) = self.cover_members(family, progress)?;
        let (solver, progress) = (Solver::default(), Uncounted(progress));
        let members = &mut Engines { prover: self, family, solver, progress };
        let of_classes: Vec<_> =
            classes.iter().map(|x| members.formulas(x)).collect::<Result<_, _>>()?;
        let of_members: Vec<_> = class_of.iter().map(|&class| &of_classes[class]).collect();
        let by_residue = by_least_modulus(family, &of_members);

        let end = classes.iter().map(|proved| proved.least_from).max().unwrap_or(family.start);
        let (exceptions, skipped) = members.exceptions(end, &by_residue)?;
        let last = exceptions.iter().map(|exception| exception.at).chain(skipped.clone()).max();
        let written = |which: usize| {
            (by_residue.iter())
                .map(|formulas| formulas.map(|formulas| formulas[which].written(&family.variable)))
                .collect()
        };
        let mut proof = Proof::of(Subject::Family);
        proof.classes = classes.into_iter().map(|proved| proved.class).collect();
        Ok(FamilyTheorem {
            status: Status::Proved,
            family: family.to_string(),
            kind: self.measure,
            convention: self.convention.clone(),
            variable: family.variable.clone(),
            start: family.start,
            step: family.step,
            modulus: by_residue.len() as u32,
            from: last.map_or(family.start, |last| last + i64::from(family.step)),
            preperiod: written(0),
            period: written(1),
            exceptions,
            skipped,
            proof: Some(proof),
        })
    }

    /// Classes that hold all large members, and the class of each member in one turn of them all.
    fn cover_members(
        &self,
        family: &Family,
        progress: &dyn Progress,
    ) -> Result<(Vec<Proved>, Vec<usize>), Stop> {
        let (mut classes, mut class_of, mut steps) =
            (Vec::<Proved>::new(), vec![None], self.limit.unwrap_or(DEFAULT_STEPS));
        let limit = steps;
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
                return Err(no_class(&mut search(open[failed], u64::MAX), classes.len(), limit)?);
            }
            for proved in found.into_iter().filter_map(|found| found.0) {
                if add_class(&mut class_of, classes.len(), &proved, family)? {
                    classes.push(proved);
                    progress.advance(1)?;
                }
            }
            check_prospects(&class_of, limit - steps, limit, family)?;
        }
        Ok((classes, class_of.into_iter().flatten().collect()))
    }
}

/// Ends the search if the residues that have no class yet would take far more than the `limit`, at
/// the rate of the steps that are `spent` so far.
fn check_prospects(
    class_of: &[Option<usize>],
    spent: u64,
    limit: u64,
    family: &Family,
) -> Result<(), Stop> {
    let (all, done) = (class_of.len() as u64, class_of.iter().flatten().count() as u64);
    let expected = (spent / done.max(1)).saturating_mul(all);
    if expected / HOPELESS <= limit {
        return Ok(());
    }
    let (n, modulus) = (&family.variable, all * u64::from(family.step));
    let advice =
        Advice::new("A higher limit, such as ").setting("limit", expected.saturating_mul(2));
    Err(Stop::Undecided(Reason {
        cause: format!(
            "the sequence depends on {n} mod {modulus}. It was proved for {done} of these {all} residues, \
             but all of them would take about {expected} steps, which is past the limit of {limit}"
        ),
        advice: Some(advice.words(", may prove it.")),
    }))
}

/// Says which members are not proved within the `limit`, and how their sequences grow. So many classes are `proved`.
fn no_class(search: &mut ClassSearch, proved: usize, limit: u64) -> Result<Stop, Stop> {
    let (family, mut seen) = (search.family, Vec::new());
    let n = &family.variable;
    for member in GROWTH_SIZES
        .map(|size| search.member_near(size + search.turn as i64 * i64::from(family.step)))
    {
        let found =
            family.set(member).map(|moves| search.members.period(&moves)).transpose()?.flatten();
        seen.extend(
            found.filter(|_| member > 0).map(|found| (member, found.preperiod + found.period)),
        );
    }
    seen.dedup();
    let growth = match seen[..] {
        [.., (x, low), (y, high)] => {
            let power = (high as f64 / low as f64).ln() / (y as f64 / x as f64).ln();
            format!(
                "grows about like {n}^{power:.1}, from {low} at {n} = {x} to {high} at {n} = {y}"
            )
        }
        _ => "is too long to show its growth".into(),
    };
    let modulus = search.turn as i64 * i64::from(family.step);
    let residue = family.member(search.residue).rem_euclid(modulus);
    let which = if search.turn > 1 {
        format!(" with {n} mod {modulus} = {residue}")
    } else {
        String::new()
    };
    let others = if proved > 0 {
        format!(", though it was for {proved} other residue classes,")
    } else {
        String::new()
    };
    let what = format!(
        "the preperiod plus the period of the members{which} {growth}. No pattern was proved for them{others}"
    );
    Ok(Stop::out_of_steps(&what, limit))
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

/// The formulas for each residue of n, by the least modulus that tells them apart. They are given
/// for the first members, and repeat after those.
fn by_least_modulus<'a>(family: &Family, of_members: &[&'a Formulas]) -> Vec<Option<&'a Formulas>> {
    let turn = of_members.len() * family.step as usize;
    let by = |modulus: usize| {
        let mut by_residue = vec![None; modulus];
        let agree = (0..).zip(of_members).all(|(count, &formulas)| {
            let residue = family.member(count).rem_euclid(modulus as i64) as usize;
            *by_residue[residue].get_or_insert(formulas) == formulas
        });
        agree.then_some(by_residue)
    };
    (1..=turn).filter(|&modulus| turn.is_multiple_of(modulus)).find_map(by).unwrap_or_default()
}

impl Engines<'_> {
    /// Nothing, if the member is no set.
    fn solve(&mut self, n: i64) -> Result<Option<Periodicity>, Stop> {
        let Some(set) = self.family.set(n).and_then(|moves| SubtractionSet::new(moves).ok()) else {
            return Ok(None);
        };
        let answer = self.solver.period(&self.prover.question(set), &self.progress)?;
        let reason = || format!("the member {} = {n} is undecided", self.family.variable);
        answer.proved().map(Some).ok_or_else(|| Stop::undecided(reason()))
    }

    /// The cubics through four members. They come from the engines and not from the spelling, so
    /// that the checker also compares the two.
    fn formulas(&mut self, Proved { class, least_from, .. }: &Proved) -> Result<Formulas, Stop> {
        let mut points = Vec::new();
        for n in (0..4).map(|k| least_from + k * i64::from(class.step)) {
            points.extend(self.solve(n)?.map(|found| (n, [found.preperiod, found.period])));
        }
        Ok([0, 1].map(|which| {
            Polynomial::through(points.iter().map(|&(n, found)| (n.into(), found[which].into())))
        }))
    }

    /// The members below `end` that differ from the formulas, and those that are no set.
    fn exceptions(
        &mut self,
        end: i64,
        by_residue: &[Option<&Formulas>],
    ) -> Result<(Vec<Exception>, Vec<i64>), Stop> {
        let Family { start, step, ref variable, .. } = *self.family;
        if (end - start) / i64::from(step) > MOST_SMALL_MEMBERS {
            return Err(Stop::undecided(format!(
                "the proof holds from {variable} = {end} on, and too many members come before that"
            )));
        }
        let (mut exceptions, mut skipped) = (Vec::new(), Vec::new());
        for at in (start..end).step_by(step as usize) {
            let Some(Periodicity { preperiod, period }) = self.solve(at)? else {
                skipped.push(at);
                continue;
            };
            let formulas = by_residue[at.rem_euclid(by_residue.len() as i64) as usize];
            let expected = formulas.map(|formulas| formulas.each_ref().map(|x| x.value(at.into())));
            if expected != Some([preperiod, period].map(RBig::from)) {
                exceptions.push(Exception { at, preperiod, period });
            }
        }
        Ok((exceptions, skipped))
    }
}
