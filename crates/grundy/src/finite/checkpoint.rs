//! The saved state of a search in constant memory, from which `stream.rs` can go on later.

use serde::{Deserialize, Serialize};
use sprague_core::{Measure, Progress};

use super::case::Case;
use super::generator::Generator;
use super::tape::Tape;
use crate::SolveError;
use crate::schedule::tuning::Layout;

/// When a search has twice this many milestones, it drops every other one.
const MILESTONES: usize = 16;

/// Where a long search for a period stands. It can be saved, and handed back to go on.
///
/// It belongs to one question and one engine, and is an error with any other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) latest: Option<Tape>,
    pub(super) anchors: Vec<Tape>,
    /// Evenly spaced snapshots of the sequence, from which any place in the cycle is quickly
    /// reached.
    pub(super) milestones: Vec<Tape>,
    milestone_spacing: u64,
    /// The game that this search is about. Checkpoints of the first release do not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owner: Option<Owner>,
}

/// The game whose heaps the tapes hold, and how they hold them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Owner {
    /// The moves, divided by their gcd where the convention allows that.
    moves: Vec<u64>,
    /// The runs of the window before the origin. They determine the convention.
    given: Vec<(u32, u64)>,
    kind: Measure,
    /// Whether the planes are the binary digits of the values, or one for each value.
    binary: bool,
    /// How many windows an anchor has.
    stride: u64,
}

impl Checkpoint {
    /// How many heaps the search has computed, after dividing the moves by their gcd.
    pub fn heaps(&self) -> u64 {
        self.latest.as_ref().map_or(0, Tape::end)
    }

    /// Records that this checkpoint belongs to the given game, or refuses it if it belongs to
    /// another.
    pub(super) fn claim(
        &mut self,
        generator: &Generator,
        case: &Case,
        stride: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let (moves, given) = (case.moves.to_vec(), case.first_window().runs);
        let owner = Owner {
            moves,
            given,
            kind: case.measure,
            binary: generator.layout == Layout::Counts,
            stride,
        };
        let is_own = match (&self.owner, &self.latest, self.anchors.first()) {
            (Some(recorded), ..) => *recorded == owner,
            // No owner is recorded. The first anchor lies early in the sequence, so it is cheap to
            // compute the game up to there and compare.
            (None, Some(latest), Some(anchor)) => {
                let mut replay = generator.twin(case)?;
                replay.skip_to(anchor.end().saturating_sub(stride), progress)?;
                replay.extend_to(anchor.end(), progress)?;
                let (expected, window) = (replay.snapshot(stride)?, case.largest());
                let last_window = anchor.end().saturating_sub(window);
                (expected.end(), expected.words(), expected.words())
                    == (anchor.end(), anchor.words(), latest.words())
                    && anchor.last_difference(last_window, &expected, last_window, window).is_none()
            }
            (None, latest, _) => latest.is_none(),
        };
        if !is_own {
            let reason = "the checkpoint belongs to another question, or to another engine";
            return Err(SolveError::Unsupported(reason.into()));
        }
        self.owner = Some(owner);
        Ok(())
    }

    pub(super) fn mark_milestone(&mut self, generator: &Generator) -> Result<(), SolveError> {
        let last = self.milestones.last().map_or(0, Tape::end);
        if generator.tape.end() >= last + self.milestone_spacing {
            self.milestones.push(generator.snapshot(0)?);
        }
        if self.milestones.len() == 2 * MILESTONES {
            self.milestones = self.milestones.drain(..).step_by(2).collect();
            self.milestone_spacing = generator.tape.end() / MILESTONES as u64;
        }
        Ok(())
    }
}

/// A checkpoint to go on from, and where to send later ones.
pub(crate) struct Resumption<'a> {
    pub(crate) state: &'a mut Checkpoint,
    pub(crate) save: &'a mut dyn FnMut(&Checkpoint),
}

impl<'a> Resumption<'a> {
    /// The same for a shorter lifetime, which the compiler does not infer for a closure.
    pub(super) fn shortened<'b>(self) -> Resumption<'b>
    where
        'a: 'b,
    {
        Resumption { state: self.state, save: self.save }
    }
}
