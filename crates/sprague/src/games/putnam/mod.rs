//! The Putnam game as a result: counts, the winner, the checks of Bob's strategy, and the analysis
//! of the state graph.

mod analysis;
mod play;
mod report;
mod summary;
mod text;

pub use analysis::{PutnamAnalysis, PutnamOptions};
pub use play::play_putnam;
pub use summary::{PutnamSummary, PutnamTable};
