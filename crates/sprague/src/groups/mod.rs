//! Groups of arguments that several requests share.

mod chance;
mod convention;
mod graph;
mod numbers;
mod proof;
mod putnam;
mod rules;
mod search;
mod space;
mod vector;

pub use chance::{PrecisionArgs, RaceArgs, SimulationArgs, WalkArgs};
pub use convention::ConventionArgs;
#[cfg(feature = "cli")]
pub(crate) use graph::{GRAPH_HELP, format_names};
pub use graph::{GraphArg, GraphArgs, ListedGraph, MultigraphArgs, RepeatedEdges};
#[cfg(feature = "cli")]
pub(crate) use numbers::parse_span;
pub use numbers::{Numbers, finite_moves};
pub use proof::ProofArgs;
pub use putnam::PutnamArgs;
#[cfg(feature = "cli")]
pub(crate) use rules::RULES_HELP;
pub use rules::{GameArgs, HeapRangeArgs, RulesArg};
pub use search::SearchArgs;
pub use space::{ListedSets, Size, SpaceArgs, definitions};
pub use vector::{VectorArg, board_sides};
