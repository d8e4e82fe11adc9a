//! The theorem of a family for Lean, from one lemma for each residue and one for each small member.

use std::fmt::Write;

use num_integer::Integer;
use sprague_certificate::{Class, FamilyTheorem, Part};
use sprague_grundy::SolveError;

use super::block::{Block, Drift, Piece, Sequence, changed};
use super::form::{Form, Region, constant, variable};
use super::formula::{Formula, with_products};
use super::walk::Flaw;
use super::{Data, Found, too_large};

/// How many members of a residue may be left to lemmas of their own, at each try.
const SKIPPED: [i128; 16] = [0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 22, 32, 45, 64, 128, 256];
/// The least margins of drifts that are tried. Wider ones may make a mark easier to see.
const MARGINS: [i128; 3] = [0, 2, 4];
/// The members are sorted into at most so many residues.
const MOST_RESIDUES: i128 = 1000;
/// With drifts, forms are multiplied, and the products must not overflow.
const LARGEST_IN_DRIFTS: u128 = 1 << 20;

/// The first member that is a natural number, and from which the formulas hold.
pub(super) fn first_member(theorem: &FamilyTheorem) -> i64 {
    theorem.from.max(theorem.from.rem_euclid(theorem.step.into()))
}

pub(super) fn theorem(theorem: &FamilyTheorem, data: &mut Data) -> Result<String, SolveError> {
    let classes = theorem.proof.as_ref().map_or(&[][..], |proof| &proof.classes);
    let moves = theorem.moves().map_err(|fault| SolveError::Unsupported(fault.to_string()))?;
    let (from, step, modulus) =
        (i128::from(first_member(theorem)), i128::from(theorem.step), i128::from(theorem.modulus));
    // The variable may have a name that Lean has reserved.
    let renamed = |text: &String| text.replace(&theorem.variable, "n");
    let formulas = [&theorem.preperiod, &theorem.period].map(|formulas| {
        formulas.iter().map(|x| Some(Formula::new(&renamed(x.as_ref()?)))).collect::<Vec<_>>()
    });
    let family = with_products(&renamed(&theorem.family)).replace(',', ", ");
    let claim = format!("{} [{family}]", data.claim());
    let turn = classes.iter().fold(step.lcm(&modulus), |turn, class| turn.lcm(&class.step.into()));

    let mut writer =
        Writer { classes, moves: &moves, modulus, formulas: &formulas, claim: &claim, data };
    let mut proof = String::new();
    for first in (from..from + turn).step_by(step as usize) {
        proof += &writer.cases(first, turn, 1)?;
    }
    let in_steps =
        if step > 1 { format!(" (_ : n % {step} = {})", from % step) } else { String::new() };
    let [preperiod, period] = formulas.map(|formulas| by_residue(&formulas));
    Ok(format!(
        "theorem period (n : Nat) (_ : {from} ≤ n){in_steps} :\n    {claim}\n      ({preperiod})\n      \
         ({period}) :=\n{proof}  by omega\n\n"
    ))
}

/// The different formulas, each with the tests for its residues.
fn by_formula(formulas: &[Option<Formula>]) -> Vec<(String, Vec<String>)> {
    let mut cases: Vec<(String, Vec<String>)> = Vec::new();
    for (residue, formula) in formulas.iter().enumerate() {
        let Some(formula) = formula.as_ref().map(Formula::stated) else { continue };
        let test = format!("n % {} = {residue}", formulas.len());
        match cases.iter_mut().find(|case| case.0 == formula) {
            Some(case) => case.1.push(test),
            None => cases.push((formula, vec![test])),
        }
    }
    cases
}

/// One expression for the formulas of all residues.
fn by_residue(formulas: &[Option<Formula>]) -> String {
    let mut cases = by_formula(formulas);
    let last = cases.pop().map(|case| case.0).unwrap_or_default();
    let branch = |(formula, tests): &(String, Vec<String>)| {
        format!("if {} then {formula}\n       else ", tests.join(" ∨ "))
    };
    cases.iter().map(branch).collect::<String>() + &last
}

struct Writer<'a, 'b> {
    classes: &'a [Class],
    moves: &'a [[i64; 2]],
    /// That of the formulas.
    modulus: i128,
    /// The preperiod and the period of each residue.
    formulas: &'a [Vec<Option<Formula>>; 2],
    /// The theorem, but for its formulas.
    claim: &'a str,
    data: &'a mut Data<'b>,
}

impl Writer<'_, '_> {
    /// A proof for the members `first` + `turn` k, which ends in `else`. They are one of so many
    /// `parts` of a residue.
    fn cases(&mut self, first: i128, turn: i128, parts: i128) -> Result<String, SolveError> {
        let holds_them =
            |class: &&Class| (first - i128::from(class.first)) % i128::from(class.step) == 0;
        let class = self.classes.iter().find(holds_them).ok_or(Flaw::Tangled)?;
        let spelled =
            first + turn * Integer::div_ceil(&(i128::from(class.first) - first).max(0), &turn);
        let (large, found) = match self.earliest(class, spelled, turn) {
            Err(Flaw::Phase(_, finer)) if parts * finer <= MOST_RESIDUES => {
                let part = |k| self.cases(first + turn * k, turn * finer, parts * finer);
                return (0..finer).map(part).collect();
            }
            result => result?,
        };
        let residue = first % self.modulus;
        let [preperiod, period] =
            self.formulas.each_ref().map(|x| x.get(residue as usize)?.as_ref());
        let (preperiod, period) = preperiod.zip(period).ok_or(Flaw::Tangled)?;
        let (holds, claim) = (self.data.add(&found)?, self.claim);
        let lemma = format!(
            "(n k : Nat) (_member : n = {large} + {turn} * k) :\n    {claim} ({}) ({}) :=\n  \
             {holds}.at (inside_ray k) {} {} (by subst _member; describe)\n",
            preperiod.stated(),
            period.stated(),
            preperiod.parts(),
            period.parts()
        );
        let lemma = self.data.script.lemma("members", &lemma);
        let mut proof = format!("{lemma} n ((n - {large}) / {turn}) (by omega)");

        let mut text = format!("  if _ : n % {turn} = {} then\n", first % turn);
        for n in (first..large).step_by(turn as usize) {
            let at_n = |&[b, a]: &[i64; 2]| (i128::from(a) * n + i128::from(b)) as u64;
            let set = self.data.add_set(&self.moves.iter().map(at_n).collect::<Vec<_>>())?;
            let _ =
                writeln!(text, "    if _small : n = {n} then by subst _small; exact {set} else");
        }
        let has_cases = self.formulas.each_ref().map(|formulas| by_formula(formulas).len() > 1);
        if has_cases.contains(&true) {
            let _ =
                writeln!(text, "    have residue : n % {} = {residue} := by omega", self.modulus);
            let [one, other] = has_cases.map(|x| if x { "(by simp [residue])" } else { "rfl" });
            proof = format!("restate ({proof}) {one} {other}");
        }
        Ok(text + &format!("    {proof}\n  else\n"))
    }

    /// An early one of the members `first` + `turn` k from which on Lean accepts a walk, and the walk.
    fn earliest(&self, class: &Class, first: i128, turn: i128) -> Result<(i128, Found), Flaw> {
        let starts = SKIPPED.map(|skipped| first + turn * skipped);
        let [early @ .., latest] = starts;
        let mut flaw = Flaw::Tangled;
        for margin in MARGINS {
            let found = match self.find(class, latest, turn, margin) {
                Err(Flaw::Tangled) => continue,
                Err(phase @ Flaw::Phase(..)) => {
                    flaw = phase;
                    continue;
                }
                result => result?,
            };
            for start in early {
                match self.find(class, start, turn, margin) {
                    Err(Flaw::Tangled | Flaw::Phase(..)) => {}
                    result => return Ok((start, result?)),
                }
            }
            return Ok((latest, found));
        }
        Err(flaw)
    }

    /// A walk for the members `first` + `turn` k of a class.
    fn find(&self, class: &Class, first: i128, turn: i128, margin: i128) -> Result<Found, Flaw> {
        let step = i128::from(class.step);
        let k = variable(1);
        let (n, old_k) = (
            constant(first) + k * turn,
            constant((first - i128::from(class.first)) / step) + k * (turn / step),
        );
        let moves: Vec<_> =
            self.moves.iter().map(|&[b, a]| constant(b.into()) + n * a.into()).collect();
        let largest = moves.iter().copied().max_by_key(|s| (s.0[1], s.0[0])).unwrap_or_default();
        let in_k = |parts| Ok::<_, Flaw>(changed(&pieces(parts, 0)?, &|form| form.with(1, old_k)));
        let (preperiod, cycle) = (in_k(&class.spelling.preperiod)?, in_k(&class.spelling.cycle)?);
        self.data.find(Region::ray(), moves, largest, &Sequence { preperiod, cycle }, margin)
    }
}

/// The parts of a spelling, which stand inside so many drifts.
fn pieces(parts: &[Part], depth: usize) -> Result<Vec<Piece>, Flaw> {
    let has_drifts = depth > 0 || parts.iter().any(|part| matches!(part, Part::Rounds(..)));
    let piece = |part: &Part| {
        if has_drifts && part.count().iter().any(|x| x.unsigned_abs() > LARGEST_IN_DRIFTS) {
            return Err(Flaw::Fatal(too_large(
                "as a coefficient in a drift",
                LARGEST_IN_DRIFTS as u64,
            )));
        }
        let count =
            Form(std::array::from_fn(|place| part.count().get(place).copied().unwrap_or(0)));
        match part {
            Part::Word(digits, _) => {
                let codes = digits.chars().filter_map(|x| x.to_digit(36)).map(|x| x as u8 + 1);
                let codes: Vec<_> = codes.collect();
                Ok(Piece::Block(Block::new(&codes, count * codes.len() as i128)))
            }
            Part::Rounds(_, body) if depth < 2 => {
                Ok(Piece::Drift(Drift { count, body: pieces(body, depth + 1)? }))
            }
            _ => Err(Flaw::Tangled),
        }
    };
    parts.iter().map(piece).collect()
}
