//! The theorem of a family: classes that cover it, their formulas, and the exceptions.

use dashu_ratio::RBig;
use num_integer::Integer;
use sprague_algebra::fit::Polynomial;
use sprague_certificate::{Certificate, Exception, FamilyTheorem, Proof, Status, Subject};
use sprague_core::{Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{SolveError, Solver};

use super::class::{LARGEST_MODULUS, Proved};
use super::{Attempt, Family, Prover, Stop};

/// The most members that are solved one by one.
const MOST_SMALL_MEMBERS: i64 = 1 << 18;

/// For the preperiod and for the period.
type Formulas = [Polynomial; 2];

/// Solves single members with the usual engines.
struct Members<'a> {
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
        let members = &mut Members { prover: self, family, solver, progress };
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
        let (mut classes, mut class_of, mut steps) = (Vec::new(), vec![None], self.steps());
        progress.start(None, "classes");
        while let Some(open) = class_of.iter().position(Option::is_none) {
            let turn = class_of.len();
            let proved = self.class(family, (open as u64, turn as u64), &mut steps, progress)?;
            let stride = (proved.class.step / family.step) as usize;
            let first = (proved.class.first - family.start) / i64::from(family.step);
            if turn.lcm(&stride) as i128 * i128::from(family.step) > LARGEST_MODULUS {
                return Err(Stop::Undecided(format!("it needs a modulus above {LARGEST_MODULUS}")));
            }
            class_of = class_of.repeat(turn.lcm(&stride) / turn);
            for member in class_of.iter_mut().skip(first as usize % stride).step_by(stride) {
                member.get_or_insert(classes.len());
            }
            classes.push(proved);
            progress.advance(1)?;
        }
        Ok((classes, class_of.into_iter().flatten().collect()))
    }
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

impl Members<'_> {
    /// Nothing, if the member is no set.
    fn solve(&mut self, n: i64) -> Result<Option<Periodicity>, Stop> {
        let Some(set) = self.family.set(n).and_then(|moves| SubtractionSet::new(moves).ok()) else {
            return Ok(None);
        };
        let answer = self.solver.period(&self.prover.question(set), &self.progress)?;
        let reason = || format!("the member {} = {n} is undecided", self.family.variable);
        answer.proved().map(Some).ok_or_else(|| Stop::Undecided(reason()))
    }

    /// The cubics through four members. They come from the engines and not from the spelling, so
    /// that the checker also compares the two.
    fn formulas(&mut self, Proved { class, least_from }: &Proved) -> Result<Formulas, Stop> {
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
            return Err(Stop::Undecided(format!(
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
