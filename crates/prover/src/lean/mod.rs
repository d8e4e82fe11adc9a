//! A theorem with its proof, for plain Lean 4.
//!
//! A file holds the game, a small checker with the proof that it is sound, the sequences as data,
//! and then the theorems. Lean's kernel runs the checker on the data.

mod family;
mod instance;
mod rigidity;

use sprague_certificate::{Certificate, ConeTheorem, SetTheorem};
use sprague_core::{Convention, Measure, Progress, Question, Silent, SubtractionSet};
use sprague_grundy::{SolveError, Solver};

use instance::{Block, Flaw, Form, Instance, constant, plus};

const GAME: &str = include_str!("Game.lean");
const CHECKER: &str = include_str!("Checker.lean");
/// So much takes Lean some minutes.
const MOST_HEAPS: usize = 100_000;
const MOST_BLOCKS: usize = 3000;
/// A value and its code must fit a byte.
const MOST_MOVES: usize = 200;
/// One set needs no variable, and a family only the first.
const FREE_SIDES: [Form; 3] = [[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

/// A Lean file, and what Lean's acceptance of it shows.
#[derive(Clone, Debug)]
pub struct Lean {
    /// The whole file.
    pub text: String,
    /// What it proves, and what it leaves to the certificate.
    pub scope: String,
}

/// The data of a file, as it grows.
#[derive(Clone)]
struct Data {
    kind: Measure,
    convention: Convention,
    /// Whether Lean is to see that the preperiod and the period are the least ones.
    is_least: bool,
    text: String,
    instances: usize,
    heaps: usize,
    blocks: usize,
}

fn too_large(what: &str, most: usize) -> SolveError {
    SolveError::TooLarge(format!("the proof for Lean would need more than {most} {what}"))
}

impl From<Flaw> for SolveError {
    fn from(_: Flaw) -> Self {
        Self::Unsupported("this sequence cannot be cut into blocks for Lean".into())
    }
}

impl Lean {
    /// The proof of a theorem about a set, a cone, or a family without drifts. The `certificate` must
    /// have passed the checker.
    pub fn of(certificate: &Certificate, progress: &dyn Progress) -> Result<Self, SolveError> {
        let may_be_least = !matches!(certificate, Certificate::Cone(_));
        match Self::new(certificate, may_be_least, progress) {
            // The weaker theorem takes a smaller file, and its scope says what it leaves out.
            Err(SolveError::TooLarge(_) | SolveError::Unsupported(_)) if may_be_least => {
                Self::new(certificate, false, progress)
            }
            result => result,
        }
    }

    fn new(
        certificate: &Certificate,
        is_least: bool,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let start = |kind: Measure, convention: &Convention| Data {
            kind,
            convention: convention.clone(),
            is_least,
            text: String::new(),
            instances: 0,
            heaps: 0,
            blocks: 0,
        };
        let mut data;
        let (theorem, subject) = match certificate {
            Certificate::Set(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                (of_set(theorem, &mut data)?, "this set".into())
            }
            Certificate::Cone(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                (of_cone(theorem, &mut data, progress)?, "every triple in the cone".into())
            }
            Certificate::Family(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                let subject = format!("every member from n = {} on", family::first_member(theorem));
                (family::theorem(theorem, &mut data, progress)?, subject)
            }
            Certificate::Law(_) | Certificate::Atlas(_) => {
                return Err(SolveError::Unsupported(
                    "Lean gets one set, one cone, or a family with one parameter".into(),
                ));
            }
        };
        let scope = format!(
            "Lean checks, for {subject}, that the period holds from the preperiod on{}",
            if is_least {
                ",\nand that both are the least ones."
            } else {
                ".\nIt does not check that either is the least one."
            }
        );
        let text = format!(
            "/-! The {} of a subtraction game.\n{scope}\n\
             Read the six definitions that follow, and the theorem at the end. -/\n\n\
             {}\n{CHECKER}\nsection\nopen Checker\n\
             set_option maxRecDepth 1000000\nset_option maxHeartbeats 0\n\n{}{theorem}end\n",
            data.convention.describe(data.kind),
            data.game(),
            data.text
        );
        Ok(Self { text, scope })
    }
}

impl Data {
    /// The definition of the game. [`GAME`] has that of nim-values under normal play.
    fn game(&self) -> String {
        let mex = if self.kind == Measure::Nim { "mex options" } else { "min 1 (mex options)" };
        if self.convention != Convention::Misere {
            return GAME.replace(":= mex options", &format!(":= {mex}"));
        }
        GAME.replace(":= mex options", &format!(":= if options = [] then 1 else {mex}")).replace(
            ":=\n  ∃ s ∈ moves,",
            ":=\n  (∀ s ∈ moves, ¬ (0 < s ∧ s ≤ heap)) ∨\n  ∃ s ∈ moves,",
        )
    }

    /// What the theorem says of the moves, the preperiod and the period.
    fn claim(&self) -> &'static str {
        if self.is_least { "Least" } else { "Repeats" }
    }

    /// Adds an instance, and returns a proof of the [claim](Self::claim) at the `point` of its variables.
    fn add(
        &mut self,
        instance: &Instance,
        point: &str,
    ) -> Result<Result<String, Flaw>, SolveError> {
        if self.blocks + instance.blocks.len() > MOST_BLOCKS {
            return Err(too_large("blocks", MOST_BLOCKS));
        }
        let name = self.instances;
        let (text, heaps) = match instance.written(name, self.is_least) {
            Ok(written) => written,
            Err(flaw) => return Ok(Err(flaw)),
        };
        self.text += &text;
        self.instances += 1;
        self.blocks += instance.blocks.len();
        self.heaps = self.heaps.saturating_add(heaps);
        if self.heaps > MOST_HEAPS {
            return Err(too_large("heaps", MOST_HEAPS));
        }
        let lemma = if self.is_least {
            format!("least checked{name} rigid{name}")
        } else {
            format!("sound checked{name}")
        };
        Ok(Ok(format!("{lemma} ⟨{point}⟩ (by describe claim{name})")))
    }

    /// Adds one set, whose values the engines supply.
    fn add_set(&mut self, moves: &[u64]) -> Result<String, SolveError> {
        if moves.len() > MOST_MOVES {
            return Err(too_large("moves", MOST_MOVES));
        }
        let set = SubtractionSet::new(moves.iter().copied())
            .map_err(|cause| SolveError::Unsupported(cause.to_string()))?;
        let largest = constant(set.largest().into());
        let question =
            Question::new(set).with_measure(self.kind).with_convention(self.convention.clone());
        let mut solver = Solver::default();
        let cycle = solver.period(&question, &Silent)?.proved();
        let cycle =
            cycle.filter(|x| x.preperiod.saturating_add(x.period) <= MOST_HEAPS as u128 / 2);
        let cycle =
            cycle.ok_or_else(|| too_large("heaps up to the second period", MOST_HEAPS / 2))?;
        let (q, p) = (cycle.preperiod, cycle.period);
        let sequence = solver.sequence(&question, 0..=q + p, &Silent)?;
        let values =
            |heaps: std::ops::Range<u128>| heaps.map(|heap| sequence.value(heap) as u8).collect();
        let (preperiod, period) = (constant(q as i128), constant(p as i128));
        let end = plus(plus(preperiod, period), largest.max(period));
        let mut blocks = vec![
            Block { start: constant(0), stop: preperiod, values: values(0..q) },
            Block { start: preperiod, stop: end, values: values(q..q + p) },
        ];
        blocks.retain(|block| !block.values.is_empty());
        let moves = moves.iter().map(|&s| constant(s.into())).collect();
        let instance = Instance {
            sides: Vec::new(),
            corners: Vec::new(),
            moves,
            largest,
            preperiod,
            period,
            blocks,
        };
        Ok(self.add(&instance, "0, 0, 0")??)
    }
}

fn of_set(theorem: &SetTheorem, data: &mut Data) -> Result<String, SolveError> {
    let SetTheorem { set, preperiod, period, .. } = theorem;
    let (proof, moves) = (data.add_set(set)?, instance::listed(set));
    Ok(format!(
        "theorem period : {} [{moves}] {preperiod} {period} :=\n  {proof}\n\n",
        data.claim()
    ))
}

fn of_cone(
    theorem: &ConeTheorem,
    data: &mut Data,
    progress: &dyn Progress,
) -> Result<String, SolveError> {
    let played = theorem.sequence(progress).and_then(|x| Ok((x, theorem.cone().corners()?)));
    let (sequence, corners) = played.map_err(|fault| SolveError::Unsupported(fault.to_string()))?;
    let form = |[a, b, c]: [i64; 3]| [0, a, b, c].map(i128::from);
    let run = |&[(start, value), (stop, _)]: &[([i64; 3], u32); 2]| Block {
        start: form(start),
        stop: form(stop),
        values: vec![value as u8],
    };
    let instance = Instance {
        sides: sequence.sides.iter().copied().map(form).collect(),
        corners: corners.into_iter().map(|corner| corner.map(i128::from)).collect(),
        moves: FREE_SIDES.into(),
        largest: FREE_SIDES[2],
        preperiod: form(sequence.preperiod),
        period: form(sequence.period),
        blocks: sequence.runs.array_windows().map(run).collect(),
    };
    let proof = data.add(&instance, "a, b, c")??;
    let side = |side: &String| format!("\n    (_ : {})", with_products(side).replace(">=", "≥"));
    Ok(format!(
        "theorem period (a b c : Nat) (_ : 0 < a) (_ : a < b) (_ : b < c){} :\n    \
         Repeats [a, b, c] ({}) ({}) :=\n  {proof}\n\n",
        theorem.inequalities.iter().map(side).collect::<String>(),
        with_products(&added_first(&theorem.preperiod)),
        with_products(&theorem.period)
    ))
}

/// `a-b+c` as `a+c-b`. Among natural numbers, a sum must not be negative on the way.
fn added_first(sum: &str) -> String {
    let signed = sum.replace('-', "+-");
    let (taken, added): (Vec<_>, Vec<_>) =
        signed.split('+').filter(|term| !term.is_empty()).partition(|term| term.starts_with('-'));
    added.join("+") + &taken.concat()
}

/// `2a+c` as `2*a+c`.
fn with_products(formula: &str) -> String {
    let mut text = String::new();
    for letter in formula.chars() {
        if letter.is_alphabetic() && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push('*');
        }
        text.push(letter);
    }
    text
}
