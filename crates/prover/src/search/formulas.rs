//! The theorem of a family: the formulas of its classes, and the exceptions among its small members.

use dashu_ratio::RBig;
use rayon::prelude::*;
use sprague_algebra::fit::Polynomial;
use sprague_certificate::{Certificate, Class, Exception, FamilyTheorem, Proof, Status, Subject};
use sprague_core::{Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{SolveError, Solver};

use super::{Attempt, Family, Prover, Stop};

/// The most members before the classes hold.
const MOST_SMALL_MEMBERS: i64 = 1 << 18;
/// So many of them are solved side by side.
const MEMBERS_AT_ONCE: usize = 256;

/// For the preperiod and for the period.
type Formulas = [Polynomial; 2];

impl Prover {
    /// The least preperiod and period of every member of a family.
    pub fn family(&self, family: &Family, progress: &dyn Progress) -> Result<Attempt, SolveError> {
        self.attempt(|| self.theorem(family, progress).map(Certificate::Family), progress)
    }

    fn theorem(&self, family: &Family, progress: &dyn Progress) -> Result<FamilyTheorem, Stop> {
        let (classes, class_of) = self.cover_members(family, progress)?;
        let of_classes: Vec<_> =
            classes.par_iter().map(|proved| formulas(&proved.class)).collect::<Result<_, _>>()?;
        let of_members: Vec<_> = class_of.iter().map(|&class| &of_classes[class]).collect();
        let by_residue = by_least_modulus(family, &of_members);

        let end = classes.iter().map(|proved| proved.least_from).max().unwrap_or(family.start);
        if (end - family.start) / i64::from(family.step) > MOST_SMALL_MEMBERS {
            return Err(Stop::undecided(format!(
                "the proof holds from {} = {end} on, and too many members come before that",
                family.variable
            )));
        }
        // The first member for which a class is proved is solved too. If the engines disagreed with
        // the spelling there, the checker would refuse the theorem.
        let members = (family.start..=end).step_by(family.step as usize);
        let small = (members.zip(class_of.iter().cycle()))
            .filter(|&(n, &class)| n <= classes[class].least_from)
            .map(|(n, &class)| (n, &of_classes[class]));
        let (exceptions, skipped) =
            self.exceptions(family, &small.collect::<Vec<_>>(), &Uncounted(progress))?;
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

    /// Those of the `members` that differ from their formulas, and those that are no set.
    fn exceptions(
        &self,
        family: &Family,
        members: &[(i64, &Formulas)],
        progress: &dyn Progress,
    ) -> Result<(Vec<Exception>, Vec<i64>), Stop> {
        let solve = |solver: &mut Solver, &(n, _): &(i64, _)| {
            let set = family.set(n).and_then(|moves| SubtractionSet::new(moves).ok());
            set.map(|set| solver.period(&self.question(set), progress)).transpose()
        };
        let (mut exceptions, mut skipped) = (Vec::new(), Vec::new());
        for some in members.chunks(MEMBERS_AT_ONCE) {
            let answers: Vec<_> = some.par_iter().map_init(Solver::default, solve).collect();
            for (&(at, formulas), answer) in some.iter().zip(answers) {
                let Some(answer) = answer? else {
                    skipped.push(at);
                    continue;
                };
                let reason = || format!("the member {} = {at} is undecided", family.variable);
                let Periodicity { preperiod, period } =
                    answer.proved().ok_or_else(|| Stop::undecided(reason()))?;
                let expected = formulas.each_ref().map(|formula| formula.value(at.into()));
                if expected != [preperiod, period].map(RBig::from) {
                    exceptions.push(Exception { at, preperiod, period });
                }
            }
        }
        Ok((exceptions, skipped))
    }
}

/// The lengths of a class's spelling, as cubics in n.
fn formulas(class: &Class) -> Result<Formulas, Stop> {
    Ok(class.lengths()?.map(|length| {
        Polynomial::through((0..4).filter_map(|k| {
            let n = class.first + k * i64::from(class.step);
            Some((n.into(), length.at(&[k.into()])?))
        }))
    }))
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
