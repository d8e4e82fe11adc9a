//! Certificates for the periods of subtraction games, and their checker.
//!
//! The checker takes nothing in a file on trust. It shares no code with the search or the engines:
//! of the other crates it uses only the names of conventions, and the hook for progress. All its
//! arithmetic is exact. docs/certificates.md has the format, and the argument that it follows.
//!
//! ```
//! use sprague_certificate::Certificate;
//! use sprague_core::Silent;
//!
//! let claim = r#"{"set":[2,5,7],"kind":"nim","convention":"normal","preperiod":0,"period":22,
//!     "status":"proved","bipartite":false,"proof":{"format":1,"of":"set"}}"#;
//! assert!(Certificate::from_json(claim)?.check(&Silent).is_ok());
//! assert!(Certificate::from_json(&claim.replace("22", "44"))?.check(&Silent).is_err());
//! # Ok::<(), sprague_certificate::Fault>(())
//! ```

mod atlas;
mod cone;
mod family;
mod fault;
mod format;
mod formula;
mod law;
mod planes;
mod player;
mod polynomial;
mod rule;
mod set;
mod spelling;

pub use cone::ConeSequence;
pub use fault::Fault;
pub use format::{
    AtlasTheorem, Case, Certificate, Class, Cone, ConeTheorem, Exception, FamilyTheorem, Law, Part,
    Proof, SetTheorem, Spelling, Split, Status, Step, Subject,
};
pub use formula::{Formula, is_variable};
pub use law::{Lemma, Piece, Substitution, Test};
pub use polynomial::{FREE, Monomial, Polynomial};

use fault::{Budget, require};
use sprague_core::Progress;

/// What the checker has found, beyond the claims of a certificate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// How many cones have their period as the least one at every triple strictly inside.
    pub least_cones: usize,
}

impl Certificate {
    /// The longest file that is read as a certificate.
    pub const MOST_BYTES: usize = 1 << 29;
    /// The most steps that a certificate may take to check, or each cone of an atlas.
    pub const MOST_STEPS: u64 = 1 << 30;
    /// The same for a family or a law, which may have thousands of spellings.
    const MOST_STEPS_OF_MANY: u64 = 1 << 34;

    /// Checks every claim.
    pub fn check(&self, progress: &dyn Progress) -> Result<Findings, Fault> {
        let has_many = matches!(self, Self::Family(_) | Self::Law(_));
        let steps = if has_many { Self::MOST_STEPS_OF_MANY } else { Self::MOST_STEPS };
        self.check_within(steps, progress)
    }

    /// Checks every claim, or gives up with [`Fault::TooLong`] after so many `steps`.
    pub fn check_within(&self, steps: u64, progress: &dyn Progress) -> Result<Findings, Fault> {
        let proof = self.proof().ok_or(Fault::False("there is no proof".into()))?;
        let only_its_own = (proof.spelling.is_none() || proof.of == Subject::Set)
            && (proof.classes.is_empty() || proof.of == Subject::Family)
            && (proof.divisors.is_empty() && proof.steps.is_empty() || proof.of == Subject::Law)
            && (proof.cones.is_empty() || proof.of == Subject::Atlas)
            && (self.status() == Status::Proved || proof.of == Subject::Law);
        require!(
            proof.format == Proof::of(proof.of).format
                && proof.of == self.subject()
                && only_its_own,
            "the proof is not one for this kind of theorem"
        );
        let budget = &Budget::new(steps, progress);
        let least_cones = match self {
            Self::Set(theorem) => set::check(theorem, proof.spelling.as_ref(), budget).map(|()| 0),
            Self::Family(theorem) => family::check(theorem, &proof.classes, budget).map(|()| 0),
            Self::Law(law) => law::check(law, &proof.divisors, &proof.steps, budget).map(|()| 0),
            Self::Cone(theorem) => cone::check_alone(theorem, budget).map(usize::from),
            Self::Atlas(theorem) => atlas::check(theorem, &proof.cones, steps, progress),
        }?;
        Ok(Findings { least_cones })
    }
}
