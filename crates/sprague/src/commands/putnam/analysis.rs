//! One Putnam game with the analysis of its graph.

use dashu_ratio::RBig;
use sprague_core::games::PutnamGame;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{
    Automorphisms, Closeness, PutnamGraph, PutnamSolution, Vertex, automorphisms, closeness,
};

use super::PutnamSummary;

/// What to compute besides the counts and the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PutnamOptions {
    /// The closeness of each vertex.
    pub centrality: bool,
    /// The automorphism group.
    pub symmetry: bool,
}

/// One Putnam game. Its table is one row, or with closeness a row for each vertex.
#[derive(Clone, Debug)]
pub struct PutnamAnalysis {
    /// The counts, the winner and the checks.
    pub summary: PutnamSummary,
    /// The graph with its labels, layout and matching, unless it is too large to store.
    pub solution: Option<PutnamSolution>,
    /// Each degree with the number of vertices that have it, if there is a graph.
    pub degrees: Option<Vec<(usize, usize)>>,
    /// The closeness of each vertex, if asked for.
    pub closeness: Option<Vec<Closeness>>,
    /// The automorphism group, if asked for.
    pub automorphisms: Option<Automorphisms>,
}

impl PutnamAnalysis {
    /// Solves, checks and analyses `game`.
    pub fn new(
        game: PutnamGame,
        options: PutnamOptions,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        for (wanted, most, task) in [
            (options.centrality, Closeness::MOST_VERTICES, "closeness is computed"),
            (options.symmetry, Automorphisms::MOST_VERTICES, "automorphisms are found"),
        ] {
            let (vertices, base) = (game.strings() - 1, game.base());
            if wanted && vertices > most as u64 {
                let digits = (most + 1).ilog(base as usize);
                return Err(Refusal::too_large(
                    format!("the graph has {vertices} vertices"),
                    format!("{task} for at most {most}, which is {digits} digits in base {base}"),
                ));
            }
        }
        let (mut summary, solution) = PutnamSummary::with_solution(game, progress)?;
        let graph = solution.as_ref().map(|solution| solution.graph().graph());
        let automorphisms = graph
            .filter(|_| options.symmetry)
            .map(|graph| automorphisms(graph, progress))
            .transpose()?;
        summary.verified &=
            graph.zip(automorphisms.as_ref()).is_none_or(|(graph, group)| group.verify(graph));
        Ok(Self {
            summary,
            degrees: graph.map(sprague_graphgame::Graph::degree_distribution),
            closeness: graph
                .filter(|_| options.centrality)
                .map(|graph| closeness(graph, progress))
                .transpose()?,
            automorphisms,
            solution,
        })
    }

    pub(super) fn states(&self) -> Option<&PutnamGraph> {
        self.solution.as_ref().map(PutnamSolution::graph)
    }
}

pub(super) fn fraction(closeness: Closeness) -> RBig {
    RBig::from_parts(closeness.reached.into(), closeness.distance.max(1).into())
}

/// The cycles of a permutation of the vertices, without its fixed points.
pub(super) fn cycles(states: &PutnamGraph, image: &[Vertex]) -> Vec<Vec<String>> {
    let mut seen = vec![false; image.len()];
    let from = |first: Vertex| {
        let orbit = std::iter::successors(Some(first), |&v| Some(image[v as usize]));
        let fresh = orbit.take_while(|&v| !std::mem::replace(&mut seen[v as usize], true));
        fresh.map(|v| states.label(v)).collect::<Vec<_>>()
    };
    states.graph().vertices().map(from).filter(|cycle| cycle.len() > 1).collect()
}
