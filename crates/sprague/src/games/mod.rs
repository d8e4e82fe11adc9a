//! Games beyond one heap, as results that can be written in every format.
//!
//! ```
//! use sprague::core::Silent;
//! use sprague::games::VectorBoard;
//! use sprague::{Format, Report};
//!
//! let board = VectorBoard::count("(2,1),(1,3)".parse()?, vec![10, 10], &Silent)?;
//! let mut csv = Vec::new();
//! board.write(Format::Csv, &mut csv)?;
//! assert_eq!(csv, b"size,positions,losing\n10x10,100,50\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod burn_off;
mod chance;
mod connected;
mod geography;
mod graph_stream;
mod graph_words;
mod nimber;
mod putnam;
mod stones;
pub(crate) mod streamed;
mod vector;
mod voting;
mod wythoff;

pub use burn_off::{BurnOffCounts, BurnOffError, BurnOffLaw, BurnOffPlay};
pub use chance::{
    LearningResult, LimitTable, RaceResult, RaceTable, RandomSubtraction, RoundsGame, RoundsResult,
    RoundsTable,
};
pub use connected::{ConnectedGraph, ConnectedGrowth, ConnectedStar};
pub use geography::{Geography, GeographyOptions, write_geography};
pub use graph_stream::{
    GraphGameError, GraphGameError as GeographyError, GraphRun, GraphRun as GeographyRun,
};
pub use nimber::{Nimber, NimberGame, write_nimbers};
pub use putnam::{PutnamAnalysis, PutnamOptions, PutnamSummary, PutnamTable, play_putnam};
pub use sprague_games::stones::StonePlay;
pub use stones::StoneTable;
pub use vector::{VectorBoard, VectorLines, VectorPosition};
pub use voting::{Vote, VotingSurvey};
pub use wythoff::WythoffPairs;
