//! The theorem of a family for Lean, from one instance for each residue.

use std::fmt::Write;

use num_integer::Integer;
use sprague_certificate::{Class, FamilyTheorem, Part};
use sprague_core::Progress;
use sprague_grundy::SolveError;

use super::instance::{Block, Flaw, Form, Instance, constant, plus};
use super::{Data, FREE_SIDES, MOST_BLOCKS, too_large, with_products};

/// The first member that is a natural number, and from which the formulas hold.
pub(super) fn first_member(theorem: &FamilyTheorem) -> i64 {
    theorem.from.max(theorem.from.rem_euclid(theorem.step.into()))
}

pub(super) fn theorem(
    theorem: &FamilyTheorem,
    data: &mut Data,
    progress: &dyn Progress,
) -> Result<String, SolveError> {
    let classes = theorem.proof.as_ref().map_or(&[][..], |proof| &proof.classes);
    let moves = theorem.moves().map_err(|fault| SolveError::Unsupported(fault.to_string()))?;
    let (from, step, modulus) =
        (i128::from(first_member(theorem)), i128::from(theorem.step), i128::from(theorem.modulus));
    // The variable may have a name that Lean has reserved.
    let written = |formula: &str| with_products(&formula.replace(&theorem.variable, "n"));
    let turn = classes.iter().fold(step.lcm(&modulus), |turn, class| turn.lcm(&class.step.into()));
    let mut writer = Writer { classes, moves: &moves, modulus, data };

    let mut proof = String::new();
    for first in (from..from + turn).step_by(step as usize) {
        progress.advance(0)?;
        proof += &writer.cases(first, turn)?;
    }
    let by_residue = |formulas: &[Option<String>]| {
        let mut cases: Vec<(&String, Vec<String>)> = Vec::new();
        for (residue, formula) in
            formulas.iter().enumerate().filter_map(|(residue, x)| Some((residue, x.as_ref()?)))
        {
            let test = format!("n % {modulus} = {residue}");
            match cases.iter_mut().find(|case| case.0 == formula) {
                Some(case) => case.1.push(test),
                None => cases.push((formula, vec![test])),
            }
        }
        let last = cases.pop().map(|case| written(case.0)).unwrap_or_default();
        let branch = |(formula, tests): &(&String, Vec<String>)| {
            format!("if {} then {}\n       else ", tests.join(" ∨ "), written(formula))
        };
        cases.iter().map(branch).collect::<String>() + &last
    };
    let in_steps =
        if step > 1 { format!(" (_ : n % {step} = {})", from % step) } else { String::new() };
    Ok(format!(
        "theorem period (n : Nat) (_ : {from} ≤ n){in_steps} :\n    {} [{}]\n      ({})\n      ({}) :=\n{proof}  by omega\n\n",
        data.claim(),
        written(&theorem.family).replace(',', ", "),
        by_residue(&theorem.preperiod),
        by_residue(&theorem.period)
    ))
}

struct Writer<'a> {
    classes: &'a [Class],
    moves: &'a [[i64; 2]],
    /// That of the theorem's formulas.
    modulus: i128,
    data: &'a mut Data,
}

impl Writer<'_> {
    /// A proof for the members `first` + `turn` k, which ends in `else`.
    fn cases(&mut self, first: i128, turn: i128) -> Result<String, SolveError> {
        let holds_them =
            |class: &&Class| (first - i128::from(class.first)) % i128::from(class.step) == 0;
        let class = self.classes.iter().find(holds_them).ok_or(Flaw::Tangled)?;
        let mut large =
            first + turn * Integer::div_ceil(&(i128::from(class.first) - first).max(0), &turn);
        let proof = loop {
            let instance = self.instance(class, large, turn)?;
            match self.data.add(&instance, &format!("(n - {large} : Int) / {turn}, 0, 0"))? {
                Ok(proof) => break proof,
                Err(Flaw::Early(k)) => large += turn * k,
                Err(Flaw::Phase(finer)) => {
                    return (0..finer)
                        .map(|k| self.cases(first + turn * k, turn * finer))
                        .collect();
                }
                Err(flaw) => return Err(flaw.into()),
            }
        };
        let mut text = format!("  if _ : n % {turn} = {} then\n", first.rem_euclid(turn));
        if 1 < self.modulus && self.modulus < turn {
            let _ = writeln!(
                text,
                "    have : n % {} = {} := by omega",
                self.modulus,
                first % self.modulus
            );
        }
        for n in (first..large).step_by(turn as usize) {
            let at_n = |&[b, a]: &[i64; 2]| (i128::from(a) * n + i128::from(b)) as u64;
            let proof = self.data.add_set(&self.moves.iter().map(at_n).collect::<Vec<_>>())?;
            let _ = writeln!(text, "    if _ : n ≤ {n} then {proof} else");
        }
        Ok(text + &format!("    {proof}\n  else\n"))
    }

    /// The members `first` + `turn` k of a class.
    fn instance(&self, class: &Class, first: i128, turn: i128) -> Result<Instance, SolveError> {
        let step = i128::from(class.step);
        let (skipped, stride) = ((first - i128::from(class.first)) / step, turn / step);
        let in_k = |&[b, a]: &[i64; 2]| -> Form {
            [i128::from(b) + i128::from(a) * first, i128::from(a) * turn, 0, 0]
        };
        let moves: Vec<_> = self.moves.iter().map(in_k).collect();
        let largest = moves.iter().copied().max_by_key(|s| (s[1], s[0])).unwrap_or_default();
        let mut blocks: Vec<Block> = Vec::new();
        let mut spell = |parts: &[Part]| {
            let mut end = blocks.last().map_or(constant(0), |last| last.stop);
            for part in parts {
                let Part::Word(digits, times) = part else {
                    let cause = "this family drifts, and Lean gets only those with linear lengths";
                    return Err(SolveError::Unsupported(cause.into()));
                };
                let (size, slope) = (digits.len() as i128, times.get(1).copied().unwrap_or(0));
                let length = [size * (times[0] + slope * skipped), size * slope * stride, 0, 0];
                let values =
                    digits.chars().filter_map(|x| x.to_digit(36)).map(|x| x as u8).collect();
                blocks.push(Block { start: end, stop: plus(end, length), values });
                end = plus(end, length);
            }
            if blocks.len() > MOST_BLOCKS { Err(too_large("blocks", MOST_BLOCKS)) } else { Ok(end) }
        };
        let preperiod = spell(&class.spelling.preperiod)?;
        let mut end = spell(&class.spelling.cycle)?;
        let period = [end[0] - preperiod[0], end[1] - preperiod[1], 0, 0];
        let further = if self.data.is_least {
            std::cmp::max_by_key(largest, period, |x| (x[1], x[0]))
        } else {
            largest
        };
        let needed = plus(end, further);
        if let [_] = class.spelling.cycle[..] {
            blocks.last_mut().into_iter().for_each(|cycle| cycle.stop = needed);
        } else {
            while (end[1], end[0]) < (needed[1], needed[0]) {
                end = spell(&class.spelling.cycle)?;
            }
        }
        let (sides, corners) = (FREE_SIDES.into(), vec![[1, 0, 0]]);
        Ok(Instance { sides, corners, moves, largest, preperiod, period, blocks })
    }
}
