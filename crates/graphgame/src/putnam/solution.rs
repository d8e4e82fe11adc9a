//! Who wins the Putnam game, and how.

use sprague_core::games::{PutnamGame, Walk};
use sprague_core::{Game, Player, Progress, Refusal};

use super::{PutnamGraph, pairing_partner};
use crate::{GallaiEdmonds, Graph, Matching, Vertex};

/// The most vertices that petgraph is given: first in the original game, then in the others. Its
/// search takes quadratic time unless its greedy start is nearly perfect, as it is in the original
/// game.
const PETGRAPH_MOST_ORIGINAL: usize = 600_000;
const PETGRAPH_MOST: usize = 20_000;
/// petgraph recurses once for each vertex of a path; this covers an unoptimised frame.
const PETGRAPH_STACK_PER_VERTEX: usize = 512;
/// The most strings for which every line of play is followed.
const MOST_STRINGS_PLAYED: u64 = 27;

/// The code that found a matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matcher {
    /// petgraph's `maximum_matching`.
    Petgraph,
    /// This crate's [`maximum_matching`](crate::maximum_matching).
    Blossom,
}

/// A state graph with a maximum matching, from which the winner follows.
#[derive(Clone, Debug)]
pub struct PutnamSolution {
    graph: PutnamGraph,
    structure: GallaiEdmonds,
    matcher: Matcher,
}

impl PutnamSolution {
    /// Builds the graph of `game` and matches it, with petgraph where that is quick.
    pub fn new(game: PutnamGame, progress: &dyn Progress) -> Result<Self, Refusal> {
        let states = PutnamGraph::new(game, progress)?;
        let graph = states.graph();
        let most = if game.is_original() { PETGRAPH_MOST_ORIGINAL } else { PETGRAPH_MOST };
        let by_petgraph = (graph.order() <= most).then(|| petgraph_matching(graph)).flatten();
        let structure = match by_petgraph.clone() {
            Some(matching) => GallaiEdmonds::extending(graph, matching, progress)?,
            None => GallaiEdmonds::new(graph, progress)?,
        };
        let matcher = if by_petgraph.as_ref() == Some(structure.matching()) {
            Matcher::Petgraph
        } else {
            Matcher::Blossom
        };
        Ok(Self { graph: states, structure, matcher })
    }

    /// The state graph.
    pub fn graph(&self) -> &PutnamGraph {
        &self.graph
    }

    /// The maximum matching.
    pub fn matching(&self) -> &Matching {
        self.structure.matching()
    }

    /// The code that found the matching.
    pub fn matcher(&self) -> Matcher {
        self.matcher
    }

    /// Checks the matching edge by edge, and that it is maximum.
    pub fn verify(&self) -> bool {
        self.structure.verify(self.graph.graph())
    }

    /// Alice's winning first moves: those to a string that some maximum matching misses.
    pub fn openings(&self) -> Vec<u64> {
        let (game, mut openings) = (self.graph.game(), Vec::new());
        game.neighbours(game.start(), |string| {
            let answer = self.graph.vertex(string).and_then(|v| self.structure.winning_move(v));
            if answer.is_none() {
                openings.push(string);
            }
        });
        openings.sort_unstable();
        openings
    }

    /// The winner; Alice moves first.
    pub fn winner(&self) -> Player {
        Player::winner(!self.openings().is_empty())
    }

    /// Bob's answer after `walk`, unless he has no move. In the original game he swaps 1 and 2 in
    /// the first nonzero digit. In any other game that he wins, he follows the matching. In a game
    /// that Alice wins, he finds a matching of the strings that are left, so that he can use any
    /// mistake of hers.
    pub fn answer(&self, walk: &Walk, progress: &dyn Progress) -> Result<Option<u64>, Refusal> {
        if self.winner() == Player::Second {
            return Ok(self.partner(walk.token()));
        }
        let Some(token) = self.graph.vertex(walk.token()) else {
            return Ok(None);
        };
        let graph = self.graph.graph();
        let is_open = |v: Vertex| v == token || !walk.has_visited(self.graph.string(v));
        let rest = Graph::from_rows(graph.order(), graph.size(), |v, row| {
            row.extend(graph.neighbours(v).iter().filter(|&&w| is_open(v) && is_open(w)));
            Ok(())
        })?;
        let winning = GallaiEdmonds::new(&rest, progress)?.winning_move(token);
        let chosen = winning.or_else(|| rest.neighbours(token).first().copied());
        Ok(chosen.map(|v| self.graph.string(v)))
    }

    fn partner(&self, string: u64) -> Option<u64> {
        if self.graph.game().is_original() {
            return pairing_partner(self.graph.game(), string);
        }
        let mate = self.matching().mate(self.graph.vertex(string)?)?;
        Some(self.graph.string(mate))
    }

    /// Plays Bob's strategy against every line of Alice's play by the rules of the game, and returns
    /// how many lines there are and how many of them Bob loses. Only up to 27 strings.
    pub fn play_every_line(&self) -> Option<(u64, u64)> {
        let game = self.graph.game();
        if game.strings() > MOST_STRINGS_PLAYED {
            return None;
        }
        let options = |walk: &Walk| {
            let mut options = Vec::new();
            game.options(walk, |next| options.extend_from_slice(next));
            options
        };
        let (mut won, mut lost) = (0, 0);
        let mut open = vec![Walk::new(game.start())];
        while let Some(walk) = open.pop() {
            let moves = options(&walk);
            won += u64::from(moves.is_empty());
            for played in moves {
                let partner = self.partner(played.token());
                match options(&played).into_iter().find(|next| Some(next.token()) == partner) {
                    Some(answered) => open.push(answered),
                    None => lost += 1,
                }
            }
        }
        Some((won + lost, lost))
    }
}

/// petgraph's matching, found on a stack deep enough for its recursion, and checked edge by edge.
/// It is `None` if the system does not grant that stack.
fn petgraph_matching(graph: &Graph) -> Option<Matching> {
    let stack = (1 << 20) + PETGRAPH_STACK_PER_VERTEX * graph.order();
    Refusal::unless_memory_for((stack + 64 * graph.order() + 16 * graph.size()) as u64).ok()?;
    let states = graph.to_petgraph();
    let search = || {
        let matching = petgraph::algo::maximum_matching(&states);
        let edges = matching.edges().map(|(u, v)| (u.index() as Vertex, v.index() as Vertex));
        Matching::from_edges(graph, edges)
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(stack);
        thread.spawn_scoped(scope, search).ok()?.join().ok()?
    })
}
