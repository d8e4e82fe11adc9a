//! Groups of arguments that several requests share.

mod convention;
mod rules;
mod search;
mod space;

pub use convention::ConventionArgs;
#[cfg(feature = "cli")]
pub(crate) use rules::RULES_HELP;
pub use rules::RulesArg;
pub use search::SearchArgs;
pub use space::{ListedSets, Size, SpaceArgs, definitions};
