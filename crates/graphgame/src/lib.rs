//! Games on graphs: maximum matchings and vertex geography, the Putnam game's state graph,
//! connected subtraction, Kayles, a token on a digraph,
//! burn-off chip-firing, and the files that graphs come in.
//!
//! ```
//! use sprague_core::Silent;
//! use sprague_graphgame::{GallaiEdmonds, GraphFile, GraphOptions};
//! use sprague_text::Source;
//!
//! let source = Source::from_bytes("path.txt", "left middle\nmiddle right\n");
//! let path = GraphFile::read(source, GraphOptions::default())?.only_graph()?;
//! let solved = GallaiEdmonds::new(path.graph(), &Silent)?;
//! let wins: Vec<_> = solved.winning_starts().map(|v| path.label(v)).collect();
//! assert_eq!(wins, ["middle"]);
//! assert!(solved.verify(path.graph()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod burn_off;
mod closeness;
mod connected;
mod files;
mod game_tree;
mod graph;
mod kayles;
mod labelled;
mod layout;
mod matching;
mod putnam;
mod reading;
mod subsets;
mod symmetry;
mod token;

pub use burn_off::{Chips, ChipsError, LengthCounts, Multigraph, legal_configurations};
pub use closeness::{Closeness, closeness};
pub use connected::{ConnectedSolution, Growth, StarMove, StarSolution};
pub use files::{GraphError, GraphFile, GraphFormat, GraphOptions, Orientation, write_graph};
pub use game_tree::{GameTree, Unsolved};
pub use graph::{Graph, Vertex};
pub use kayles::KaylesSolution;
pub use labelled::{LabelledGraph, NoSuchVertex};
pub use layout::{Point, layout};
pub use matching::{GallaiEdmonds, Matching, maximum_matching};
pub use putnam::{
    Matcher, PairingCheck, PutnamGraph, PutnamSolution, check_pairing, pairing_partner,
};
pub use reading::Reading;
pub use symmetry::{Automorphisms, automorphisms};
pub use token::{DirectedCycle, TokenSolution};
