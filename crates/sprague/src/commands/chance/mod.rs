//! `chance`: exact probabilities in games of chance, and a simulation of learning.

mod learning;
mod numbers;
mod race;
mod rounds;
mod subtraction;

pub use learning::{ChanceLearning, LearningResult};
pub use race::{ChanceRace, RaceResult, RaceTable, Targets};
pub use rounds::{ChanceDice, ChanceLeader, RoundsArgs, RoundsGame, RoundsResult, RoundsTable};
pub use subtraction::{ChanceSubtraction, LimitTable, RandomSubtraction};

use super::Entry;

pub(super) const FAMILY: Entry = Entry::family(
    "chance",
    "Compute exact probabilities in games of chance, or simulate learning",
    &[
        Entry::of::<ChanceSubtraction>("subtraction"),
        Entry::of::<ChanceRace>("race"),
        Entry::of::<ChanceDice>("dice"),
        Entry::of::<ChanceLeader>("leader"),
        Entry::of::<ChanceLearning>("learning"),
    ],
);
