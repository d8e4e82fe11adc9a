//! The state graph of the Putnam game.

use sprague_core::games::PutnamGame;
use sprague_core::{Progress, Refusal};

use super::PairingCheck;
use crate::layout::into_unit_square;
use crate::{Graph, Point, Vertex};

/// Progress is reported after this many strings.
const CHUNK: Vertex = 1 << 16;

/// The strings other than the start, in ascending order, joined where a move leads from one to
/// the other. The start is left out because no move returns to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PutnamGraph {
    game: PutnamGame,
    graph: Graph,
}

impl PutnamGraph {
    /// Enumerates the moves of `game`.
    pub fn new(game: PutnamGame, progress: &dyn Progress) -> Result<Self, Refusal> {
        Self::admit(game)?;
        let order = game.strings() as usize - 1;
        progress.start(Some(order as u128), "strings");
        let graph = Graph::from_rows(order, most_edges(game) as usize, |v, row| {
            if v % CHUNK == CHUNK - 1 {
                progress.advance(CHUNK.into())?;
            }
            game.neighbours(string(game, v), |next| row.extend(vertex(game, next)));
            Ok(())
        })?;
        Ok(Self { game, graph })
    }

    /// Refuses a game whose graph is past the limits of [`Graph`], naming what works instead.
    pub fn admit(game: PutnamGame) -> Result<(), Refusal> {
        let fits = |game: PutnamGame| {
            game.strings() <= Graph::MOST_VERTICES && most_edges(game) <= Graph::MOST_EDGES.into()
        };
        if fits(game) {
            return Ok(());
        }
        let (digits, base) = (game.digits(), game.base());
        let most = (1..digits).take_while(|&n| PutnamGame::new(n, base).is_ok_and(fits)).count();
        Err(Refusal::too_large(
            format!("the graph of {base}^{digits} strings is too large to hold in memory"),
            format!(
                "in base {base} it is built up to {most} digits, and the original game's pairing \
                 is checked without a graph up to {}",
                PairingCheck::MOST_DIGITS
            ),
        ))
    }

    /// The game.
    pub fn game(&self) -> PutnamGame {
        self.game
    }

    /// The graph itself; [`Graph::to_petgraph`] gives it to petgraph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The string at `v`.
    pub fn string(&self, v: Vertex) -> u64 {
        string(self.game, v)
    }

    /// The vertex of `string`, unless that is the start.
    pub fn vertex(&self, string: u64) -> Option<Vertex> {
        vertex(self.game, string)
    }

    /// The digits of the string at `v`.
    pub fn label(&self, v: Vertex) -> String {
        self.game.label(self.string(v))
    }

    /// A place in the unit square for each vertex, as grids within grids: the first two digits
    /// choose a cell, the next two a cell of that cell, and so on. Each level is tilted against
    /// the one above it, so that its points keep off the longer edges.
    pub fn layout(&self) -> Vec<Point> {
        let place = |v| self.place(self.game.digits_of(self.string(v)));
        into_unit_square(self.graph.vertices().map(place).collect())
    }

    /// As [`layout`](Self::layout) for every string, the start too, and from the inside out: the
    /// first two digits choose a place in the smallest grid. Bob's pairs are then neighbours.
    pub fn layout_of_strings(&self) -> Vec<Point> {
        let place = |string| {
            let digits: Vec<_> = self.game.digits_of(string).collect();
            self.place(
                digits
                    .chunks(2)
                    .rev()
                    .flat_map(|pair| [pair[0], pair.get(1).copied().unwrap_or(0)]),
            )
        };
        into_unit_square((0..self.game.strings()).map(place).collect())
    }

    fn place(&self, digits: impl Iterator<Item = u32>) -> Point {
        let base = f64::from(self.game.base());
        let shrink = base * (base + 1.4);
        let (mut point, mut right) = ([0.0; 2], [1.0, 0.0]);
        for (index, digit) in digits.enumerate() {
            let [x, y] = right;
            let direction = if index % 2 == 0 { [x, y] } else { [-y, x] };
            point = [0, 1].map(|axis| point[axis] + f64::from(digit) * direction[axis]);
            if index % 2 == 1 {
                right = [(base * x - y) / shrink, (base * y + x) / shrink];
            }
        }
        point
    }
}

/// The number of edges with the start still in the graph. It is only used to reserve memory.
fn most_edges(game: PutnamGame) -> u128 {
    let base = u64::from(game.base());
    u128::from(game.digits()) * u128::from(game.strings() / base * (base - 1))
}

fn string(game: PutnamGame, v: Vertex) -> u64 {
    u64::from(v) + u64::from(u64::from(v) >= game.start())
}

fn vertex(game: PutnamGame, string: u64) -> Option<Vertex> {
    (string != game.start()).then(|| (string - u64::from(string > game.start())) as Vertex)
}
