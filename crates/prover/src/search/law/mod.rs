//! Laws: theorems about a base of moves that are linear in a, and one further move c.
//!
//! Write c = k P + r, where P is the period of the base. The sequence is then mostly the base's own
//! cycle, about k times in a row, and all its exponents are linear in a, k and r. The search cuts the
//! family into [`pieces`] that each have one such spelling, and gathers those into [`cases`].

mod cases;
mod formulas;
mod pieces;
mod regions;
mod splits;
mod tree;

use num_integer::Integer;
use sprague_certificate::{
    Case, Certificate, Law, Piece, Polynomial, Proof, Status, Subject, Test,
};
use sprague_core::Progress;
use sprague_grundy::SolveError;

use super::family::LawFamily;
use super::members::Members;
use super::{Attempt, Prover, Stop};
use cases::Sorter;
use formulas::Names;
use pieces::Cutter;

const DEFAULT_STEPS: u64 = 100_000_000;
/// The period of the base may depend on the residue of a, by a modulus up to this.
const MOST_DIVISORS: u64 = 12;
/// The period of the base is read from so many members of each residue, after so many others.
const MEMBERS_READ: u64 = 5;
const MEMBERS_PASSED: u64 = 2520;

impl Prover {
    /// The least preperiod and period of the members of a family with two parameters, by cases. If only
    /// some cases are proved, the law is about those, and its status says so.
    pub fn law(&self, family: &LawFamily, progress: &dyn Progress) -> Result<Attempt, SolveError> {
        self.attempt(|| self.find_law(family, progress).map(Certificate::Law), progress)
    }

    fn find_law(&self, family: &LawFamily, progress: &dyn Progress) -> Result<Law, Stop> {
        let limit = self.limit.unwrap_or(DEFAULT_STEPS);
        let divisors = self.divisors(family, progress)?;
        let (base, [a, c]) = (&family.base, family.variables());
        let in_a = |[constant, slope]: [i64; 2]| &(&Polynomial::variable(0) * slope) + constant;
        let plain = Names([a, c, "", ""].map(String::from));
        let modulus = i64::from(base.step) * divisors.len() as i64;

        let (mut cutter, mut roots) = (Cutter::new(self, family, limit, progress), Vec::new());
        for (count, &divisor) in (0..).zip(&divisors) {
            let first = Polynomial::constant(base.member(count));
            roots.push(cutter.add(Piece::whole(&first, modulus, &in_a(divisor))?, modulus)?);
        }
        let has_run_out = cutter.finish()?;
        let Cutter { mut tree, mut leaves, skipped, .. } = cutter;
        let (mut cases, mut undecided) = (Vec::<Case>::new(), Vec::new());
        for (count, &divisor) in (0..).zip(&divisors) {
            let residue = base.member(count).rem_euclid(modulus) as u32;
            let own =
                leaves.extract_if(.., |leaf| leaf.piece.a.residue(modulus as u32) == Some(residue));
            let (found, left) = Sorter::new(&mut tree, own.collect(), divisor).sort(progress)?;

            let divisor = plain.sum(&in_a(divisor));
            let names = Names([
                a.into(),
                c.into(),
                format!("({c}//({divisor}))"),
                format!("({c} mod ({divisor}))"),
            ]);
            let which =
                (divisors.len() > 1).then(|| Test::Residue(in_a([0, 1]), modulus as u32, residue));
            let all = |tests: &Vec<Test>| match which
                .iter()
                .chain(tests)
                .map(|test| names.test(test))
                .collect::<Vec<_>>()
            {
                written if written.is_empty() => format!("{a} >= {}", base.start),
                written => written.join(" and "),
            };
            undecided.extend(left.iter().map(all));
            cases.extend(found.iter().map(|case| Case {
                condition: case.lists.iter().map(all).collect::<Vec<_>>().join(" or "),
                preperiod: names.formula(&case.formulas[0]),
                period: names.formula(&case.formulas[1]),
            }));
        }
        if cases.is_empty() {
            let cause = "no case was proved";
            return Err(if has_run_out {
                Stop::out_of_steps(cause, limit)
            } else {
                Stop::undecided(format!("{cause}, as no members have sequences of one shape"))
            });
        }
        let mut proof = Proof::of(Subject::Law);
        proof.divisors = divisors.iter().map(|&divisor| plain.sum(&in_a(divisor))).collect();
        proof.steps = tree.into_steps(&roots);
        Ok(Law {
            status: if undecided.is_empty() { Status::Proved } else { Status::Partial },
            family: family.to_string(),
            kind: self.measure,
            convention: self.convention.clone(),
            variables: [a, c].map(String::from),
            start: [base.start.to_string(), plain.sum(&in_a(family.start))],
            step: [base.step, family.step],
            skipped,
            cases,
            undecided: (!undecided.is_empty()).then(|| undecided.join(" or ")),
            proof: Some(proof),
        })
    }

    /// The constant and the slope of a period of the base. The values of a take these in turn.
    fn divisors(
        &self,
        LawFamily { base, .. }: &LawFamily,
        progress: &dyn Progress,
    ) -> Result<Vec<[i64; 2]>, Stop> {
        let mut members = Members::new(self, u64::MAX, progress);
        let mut points = Vec::new();
        for a in (0..MOST_DIVISORS * MEMBERS_READ).map(|count| base.member(MEMBERS_PASSED + count))
        {
            let found = base.set(a).map(|set| members.period(&set)).transpose()?.flatten();
            points.extend(found.map(|found| [a, found.period as i64]));
        }
        let by_modulus = |modulus: u64| {
            let line = |residue: u64| {
                let own: Vec<_> = points
                    .iter()
                    .copied()
                    .skip(residue as usize)
                    .step_by(modulus as usize)
                    .collect();
                line_through(&own)
                    .filter(|&[constant, slope]| constant + slope * base.member(residue) > 0)
            };
            (0..modulus).map(line).collect::<Option<Vec<_>>>()
        };
        let lines = (1..=MOST_DIVISORS)
            .find_map(by_modulus)
            .filter(|_| points.len() as u64 == MOST_DIVISORS * MEMBERS_READ);
        let lines = lines.ok_or_else(|| {
            let a = base.variable();
            Stop::undecided(format!(
                "a law needs a base whose period is linear in {a} and positive, for each residue of {a} by a \
                 modulus up to {MOST_DIVISORS}, and that of {{{base}}} is not"
            ))
        })?;
        // One divisor will do if it is a fixed multiple of each.
        let is_multiple =
            |x: &[i64; 2], y: &[i64; 2]| (1..=4).any(|times| y.map(|y| times * y) == *x);
        Ok(lines
            .iter()
            .find(|x| lines.iter().all(|y| is_multiple(x, y)))
            .map_or(lines.clone(), |&x| vec![x]))
    }
}

/// The constant and the slope of the line through all `points`, times what makes them whole.
fn line_through(points: &[[i64; 2]]) -> Option<[i64; 2]> {
    let &[[x, y], [next_x, next_y], ..] = points else { return None };
    let common = (next_x - x).gcd(&(next_y - y));
    let (scale, slope) = ((next_x - x) / common, (next_y - y) / common);
    let constant = scale * y - slope * x;
    (slope >= 0 && points.iter().all(|&[x, y]| scale * y == constant + slope * x))
        .then_some([constant, slope])
}
