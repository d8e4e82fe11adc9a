//! The theorems of a family for Lean: one for each residue, from one instance for each class.

use std::fmt::Write;

use num_integer::Integer;
use sprague_certificate::{Class, FamilyTheorem, Part};
use sprague_core::Progress;
use sprague_grundy::SolveError;

use super::instance::{Block, Flaw, Form, Instance, constant, plus};
use super::{Data, FREE_SIDES, MOST_BLOCKS, too_large, with_products};

pub(super) fn theorems(
    theorem: &FamilyTheorem,
    data: &mut Data,
    progress: &dyn Progress,
) -> Result<String, SolveError> {
    let classes = theorem.proof.as_ref().map_or(&[][..], |proof| &proof.classes);
    let moves = theorem.moves().map_err(|fault| SolveError::Unsupported(fault.to_string()))?;
    let (from, step, modulus) =
        (i128::from(theorem.from), i128::from(theorem.step), i128::from(theorem.modulus));
    // The variable may have a name that Lean has reserved.
    let written = |formula: &str| with_products(&formula.replace(&theorem.variable, "n"));
    let turn = classes.iter().fold(step.lcm(&modulus), |turn, class| turn.lcm(&class.step.into()));
    let mut writer = Writer { classes, moves: &moves, data };

    let mut text = String::new();
    for (residue, formulas) in (0..).zip(theorem.preperiod.iter().zip(&theorem.period)) {
        let (Some(preperiod), Some(period)) = formulas else { continue };
        let firsts = (from..from + turn).step_by(step as usize);
        let mut proof = String::new();
        for first in firsts.filter(|n| n.rem_euclid(modulus) == residue) {
            progress.advance(0)?;
            proof += &writer.cases(first, turn)?;
        }
        let conditions: String = [(step, from.rem_euclid(step)), (modulus, residue)]
            .into_iter()
            .filter(|&(modulus, _)| modulus > 1)
            .fold(String::new(), |text, (modulus, residue)| {
                text + &format!(" (_ : n % {modulus} = {residue})")
            });
        let _ = writeln!(
            text,
            "theorem period{} (n : Int) (_ : {from} ≤ n){conditions} :\n    \
             Repeats [{}] ({}) ({}) :=\n{proof}  by omega\n",
            if modulus > 1 { format!("_{residue}") } else { String::new() },
            written(&theorem.family).replace(',', ", "),
            written(preperiod),
            written(period)
        );
    }
    Ok(text)
}

struct Writer<'a> {
    classes: &'a [Class],
    moves: &'a [[i64; 2]],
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
            match self.data.add(&instance, &format!("(n - {large}) / {turn}, 0, 0"))? {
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
        let needed = plus(end, largest);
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
