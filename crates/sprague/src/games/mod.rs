//! Games beyond one heap, as results that can be written in every format.

mod geography;
mod graph_words;
mod putnam;
mod stones;
pub(crate) mod streamed;

pub use geography::{Geography, GeographyError, GeographyOptions, GeographyRun, write_geography};
pub use putnam::{PutnamAnalysis, PutnamOptions, PutnamSummary, PutnamTable, play_putnam};
pub use stones::{StonePlay, StoneTable};
