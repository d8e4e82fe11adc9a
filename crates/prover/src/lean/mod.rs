//! A theorem with its proof, for plain Lean 4.
//!
//! A file holds the game, a checker with the proof that it is sound, the sequences as data, and then
//! the theorem. Lean's kernel runs the checker on the data. docs/lean.md has the argument.

mod block;
mod cone;
mod data;
mod family;
mod form;
mod formula;
mod mark;
mod script;
mod search;
mod walk;

use sprague_certificate::{Certificate, SetTheorem};
use sprague_core::{Convention, Measure, Progress};
use sprague_grundy::SolveError;

use data::{Data, Found};
use walk::Flaw;

const GAME: &str = include_str!("Game.lean");
const CHECKER: [&str; 5] = [
    include_str!("Periods.lean"),
    include_str!("Forms.lean"),
    include_str!("Search.lean"),
    include_str!("Passages.lean"),
    include_str!("Theorems.lean"),
];

/// A Lean file, and what Lean's acceptance of it shows.
#[derive(Clone, Debug)]
pub struct Lean {
    /// The whole file.
    pub text: String,
    /// What it proves, and what it leaves to the certificate.
    pub scope: String,
}

fn too_large(what: &str, most: u64) -> SolveError {
    SolveError::TooLarge(format!("the proof for Lean would need more than {most} {what}"))
}

impl From<Flaw> for SolveError {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Fatal(error) => error,
            _ => Self::Unsupported("this sequence cannot be cut into passages for Lean".into()),
        }
    }
}

impl Lean {
    /// The proof of a theorem about a set, a cone, or a family. The `certificate` must have passed the
    /// checker.
    pub fn of(certificate: &Certificate, progress: &dyn Progress) -> Result<Self, SolveError> {
        let may_be_least = !matches!(certificate, Certificate::Cone(_));
        match Self::new(certificate, may_be_least, progress) {
            // The weaker theorem needs no mark, and its scope says what it leaves out.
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
        let start = |kind, convention| Data::new(kind, convention, is_least, progress);
        let mut data;
        let (theorem, subject) = match certificate {
            Certificate::Set(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                (of_set(theorem, &mut data)?, "this set".into())
            }
            Certificate::Cone(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                (cone::theorem(theorem, &mut data)?, "every triple in the cone".into())
            }
            Certificate::Family(theorem) => {
                data = start(theorem.kind, &theorem.convention);
                let subject = format!("every member from n = {} on", family::first_member(theorem));
                (family::theorem(theorem, &mut data)?, subject)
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
             Read the six definitions that follow, and the theorem at the end. -/\n\n{}\n\
             /-! A checker for sequences that are spelled in blocks, and the proof that it is sound.\n\
             The theorem at the end does not mention it, so it need not be read. -/\n\
             noncomputable section\nnamespace Checker\n\n{}\nend Checker\nend\n\n\
             section\nopen Checker\nset_option maxRecDepth 1000000\nset_option maxHeartbeats 0\n\
             -- Checking one lemma at a time takes a fraction of the memory.\n\
             set_option Elab.async false\n\n\
             {}{theorem}end\n",
            data.convention.describe(data.kind),
            game(data.kind, &data.convention),
            CHECKER.join("\n"),
            data.script.text
        );
        Ok(Self { text, scope })
    }
}

/// The definition of the game. [`GAME`] has that of nim-values under normal play.
fn game(kind: Measure, convention: &Convention) -> String {
    let mex = if kind == Measure::Nim { "mex options" } else { "min 1 (mex options)" };
    if *convention != Convention::Misere {
        return GAME.replace(":= mex options", &format!(":= {mex}"));
    }
    GAME.replace(":= mex options", &format!(":= if options = [] then 1 else {mex}")).replace(
        ":=\n  ∃ s ∈ moves,",
        ":=\n  (∀ s ∈ moves, ¬ (0 < s ∧ s ≤ heap)) ∨\n  ∃ s ∈ moves,",
    )
}

fn of_set(theorem: &SetTheorem, data: &mut Data) -> Result<String, SolveError> {
    let SetTheorem { set, preperiod, period, .. } = theorem;
    let (proof, moves) = (data.add_set(set)?, form::listed(set));
    Ok(format!(
        "theorem period : {} [{moves}] {preperiod} {period} :=\n  {proof}\n\n",
        data.claim()
    ))
}
