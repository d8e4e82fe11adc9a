//! Connected subtraction games: on any graph, on subdivided stars, and as a path grows.

mod cuts;
mod growth;
mod solver;
mod star;
mod subgraph;
mod table;

use sprague_core::{Progress, Refusal, SubtractionSet};

pub use growth::Growth;
pub use star::{StarMove, StarSolution};

use crate::subsets::{components, with_words};
use crate::{Graph, Vertex};
use growth::Trunks;
use solver::Solver;
use subgraph::Subgraph;

const TASK: &str = "connected subtraction, except on a star given by its branches, is solved";

/// A connected subtraction game on a graph. Several components are played as a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectedSolution {
    /// The nim-value.
    pub value: u16,
    /// The nim-value of each component, in the order of their first vertices.
    pub components: Vec<u16>,
    /// The vertices that each winning move deletes, for up to [`Self::MOST_LISTED`] moves.
    pub moves: Vec<Vec<Vertex>>,
    /// How many winning moves there are.
    pub winning_moves: u64,
    /// How many positions were solved.
    pub positions: u64,
}

impl ConnectedSolution {
    /// The most winning moves that are listed.
    pub const MOST_LISTED: usize = 1000;

    /// Solves `graph` by visiting each connected subset that play can reach.
    pub fn new(
        set: &SubtractionSet,
        graph: &Graph,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let components = components(graph, TASK)?;
        let mut solution = Self {
            value: 0,
            components: Vec::new(),
            moves: Vec::new(),
            winning_moves: 0,
            positions: 0,
        };
        let mut options = Vec::new();
        progress.start(None, "positions");
        for vertices in &components {
            let solved = with_words!(vertices.len(), WORDS => {
                let subgraph = Subgraph::<WORDS>::new(set, graph, vertices, progress);
                Solver::new(&subgraph)?.solve(vertices)?
            });
            solution.value ^= solved.value;
            solution.components.push(solved.value);
            solution.positions += solved.positions;
            options.push(solved.options);
        }
        for (mut options, own) in options.into_iter().zip(&solution.components) {
            let (count, moves) = options.remove(&(own ^ solution.value)).unwrap_or_default();
            solution.winning_moves += count;
            solution.moves.extend(moves.into_iter().take(Self::MOST_LISTED - solution.moves.len()));
        }
        solution.moves.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(solution)
    }
}

impl Growth {
    /// The values of a connected `graph` with a path of k = 0, 1, ... more vertices hung on `root`.
    ///
    /// # Panics
    /// If `root` is not a vertex of `graph`.
    pub fn at_vertex(
        set: &SubtractionSet,
        graph: &Graph,
        root: Vertex,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let Ok([mut vertices]) = <[_; 1]>::try_from(components(graph, TASK)?) else {
            return Err(Refusal::too_large(
                "the graph has several components",
                "a path can grow only on a connected graph",
            ));
        };
        vertices.swap(0, root as usize);
        progress.start(None, "positions");
        let trunks = with_words!(vertices.len(), WORDS => {
            Trunks::of_graph(&Subgraph::<WORDS>::new(set, graph, &vertices, progress))?
        });
        trunks.grow(set, progress)
    }
}
