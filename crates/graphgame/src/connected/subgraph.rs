//! The moves of a connected subtraction game on one component.

use std::cell::Cell;

use sprague_core::{Progress, Refusal, SubtractionSet};

use super::cuts::removable;
use crate::subsets::{VertexSet, neighbourhoods};
use crate::{Graph, Vertex};

/// The most subsets that are tried as moves: some minutes' work.
const MOST_SUBSETS: u64 = 20_000_000_000;
const SUBSETS_PER_CHECK: u64 = 1 << 18;
/// How many random probes are made to estimate the number of subsets.
const PROBES: u32 = 2000;

/// A component with its vertices numbered from 0, and the sizes that a move may take.
pub(super) struct Subgraph<'a, const WORDS: usize> {
    pub(super) neighbours: Vec<VertexSet<WORDS>>,
    /// Whether a move may take each number of vertices, up to all of them.
    pub(super) is_move: Vec<bool>,
    /// A move cuts a position into what is taken and what is left. For each size of position, this
    /// is the most vertices that the smaller of the two can have.
    reach: Vec<usize>,
    pub(super) largest_move: u64,
    subsets_tried: Cell<u64>,
    pub(super) progress: &'a dyn Progress,
}

impl<'a, const WORDS: usize> Subgraph<'a, WORDS> {
    pub(super) fn new(
        set: &SubtractionSet,
        graph: &Graph,
        vertices: &[Vertex],
        progress: &'a dyn Progress,
    ) -> Self {
        let is_move: Vec<_> = (0..=vertices.len() as u64)
            .map(|size| set.moves().binary_search(&size).is_ok())
            .collect();
        let reach =
            |size: usize| (1..=size / 2).rfind(|&side| is_move[side] || is_move[size - side]);
        Self {
            neighbours: neighbourhoods(graph, vertices),
            reach: (0..=vertices.len()).map(|size| reach(size).unwrap_or(0)).collect(),
            is_move,
            largest_move: set.largest(),
            subsets_tried: Cell::new(0),
            progress,
        }
    }

    /// Every connected set of a legal size, unless that means trying more than `most_tried`.
    pub(super) fn pieces(&self, most_tried: usize) -> Option<Vec<VertexSet<WORDS>>> {
        let (mut pieces, mut later, mut tried) = (Vec::new(), self.whole(), 0);
        let most = self.is_move.iter().rposition(|&is_move| is_move).unwrap_or(0);
        let mut note = |piece, size: usize| {
            pieces.extend(self.is_move[size].then_some(piece));
            tried += 1;
            if tried <= most_tried { Ok(()) } else { Err(too_many_subsets()) }
        };
        while let Some(first) = later.pop() {
            self.for_each_subset(first, later, most, &mut note).ok()?;
        }
        Some(pieces)
    }

    pub(super) fn order(&self) -> usize {
        self.neighbours.len()
    }

    pub(super) fn whole(&self) -> VertexSet<WORDS> {
        (0..self.order()).collect()
    }

    pub(super) fn is_connected(&self, mut unreached: VertexSet<WORDS>) -> bool {
        let mut open: VertexSet<WORDS> = unreached.pop().into_iter().collect();
        while !unreached.is_empty() {
            let Some(v) = open.pop() else {
                return false;
            };
            open = open | self.neighbours[v] & unreached;
            unreached = unreached - open;
        }
        true
    }

    /// Calls `visit` with what remains of `position` after removing each connected set of a legal
    /// size. The move is legal only if the remainder is connected. That is left to the caller, who
    /// often knows it already.
    pub(super) fn for_each_remainder(
        &self,
        position: VertexSet<WORDS>,
        visit: &mut impl FnMut(VertexSet<WORDS>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let size = position.len();
        if self.is_move[size] {
            visit(VertexSet::EMPTY)?;
        }
        // We list what is taken or what is left, whichever is smaller.
        let mut split = |side: VertexSet<WORDS>, count: usize| {
            if self.is_move[count] {
                visit(position - side)?;
            }
            if self.is_move[size - count] && 2 * count < size && self.is_connected(position - side)
            {
                visit(side)?;
            }
            Ok(())
        };
        let mut later = self.candidates(position);
        while let Some(first) = later.pop() {
            self.for_each_subset(first, later, self.reach[size], &mut split)?;
        }
        Ok(())
    }

    /// The vertices that can be on the smaller side of a move from the connected `position`.
    ///
    /// A move that takes a cut vertex must also take all but one of the parts that the vertex
    /// separates. When moves are small beside the position, that rules out most vertices of a tree.
    fn candidates(&self, position: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let size = position.len();
        if self.largest_move > size as u64 / 2 {
            return position;
        }
        removable(&self.neighbours, position, size - self.reach[size])
    }

    /// Calls `visit` with each connected set, and its size, that has `first` and otherwise only
    /// `others`, and at most `most` vertices.
    pub(super) fn for_each_subset(
        &self,
        first: usize,
        others: VertexSet<WORDS>,
        most: usize,
        visit: &mut impl FnMut(VertexSet<WORDS>, usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if most == 0 {
            return Ok(());
        }
        self.extend((VertexSet::EMPTY, 0), VertexSet::only(first), others, most, visit)
    }

    /// Adds each vertex of `border` in turn, and leaves it out of all later sets, so that no set
    /// comes twice. `beyond` are the vertices that have not been on the border yet.
    fn extend(
        &self,
        (subset, size): (VertexSet<WORDS>, usize),
        mut border: VertexSet<WORDS>,
        beyond: VertexSet<WORDS>,
        most: usize,
        visit: &mut impl FnMut(VertexSet<WORDS>, usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        while let Some(v) = border.pop() {
            let larger = subset | VertexSet::only(v);
            self.count_subset()?;
            visit(larger, size + 1)?;
            if size + 1 < most {
                let fresh = self.neighbours[v] & beyond;
                self.extend((larger, size + 1), border | fresh, beyond - fresh, most, visit)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn count_subset(&self) -> Result<(), Refusal> {
        self.subsets_tried.update(|tried| tried + 1);
        if self.subsets_tried.get().is_multiple_of(SUBSETS_PER_CHECK) {
            self.check()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check(&self) -> Result<(), Refusal> {
        if self.subsets_tried.get() > MOST_SUBSETS {
            return Err(too_many_subsets());
        }
        Ok(self.progress.advance(0)?)
    }

    /// Estimates the number of positions and of moves by sampling, and refuses a game that is far
    /// past the limits. Both estimates count only a part of the real work, so a doubtful game is
    /// tried. It returns the estimate of the positions, or 0 for a small graph.
    pub(super) fn admit(&self, most_positions: u64) -> Result<f64, Refusal> {
        // A smaller component cannot reach either limit. It is not sampled, since a graph may have
        // very many such components.
        if self.order() < 16 {
            return Ok(0.0);
        }
        let most = self.reach[self.order()];
        let subsets: f64 = (0..self.order())
            .step_by(self.order() / 8)
            .map(|first| {
                estimate_subsets(&self.neighbours, first, (first + 1..self.order()).collect(), most)
            })
            .sum();
        if subsets > 2.0 * MOST_SUBSETS as f64 {
            return Err(too_many_subsets());
        }
        // Take one play, and put back any of the pieces that it removed. If the result is
        // connected, play can reach it, by taking the other pieces from the outside in.
        let pieces = self.one_play()?;
        let touching = |piece: &VertexSet<WORDS>| {
            let around =
                piece.iter().fold(VertexSet::EMPTY, |around, v| around | self.neighbours[v]);
            (0..pieces.len()).filter(|&other| !(pieces[other] & around).is_empty()).collect()
        };
        let contracted: Vec<VertexSet<WORDS>> = pieces.iter().map(touching).collect();
        let positions = estimate_subsets(&contracted, 0, (1..pieces.len()).collect(), pieces.len());
        if positions > 2.0 * most_positions as f64 {
            return Err(Refusal::too_large(
                format!(
                    "a random sample shows that play on this graph reaches {positions:.0e} positions or more"
                ),
                format!("the limit is {most_positions}, enough for a 5 x 6 grid"),
            ));
        }
        Ok(positions)
    }

    /// Plays one game with the smallest move alone. It returns what is left at the end, followed by
    /// the pieces that were taken.
    fn one_play(&self) -> Result<Vec<VertexSet<WORDS>>, Refusal> {
        let mut pieces = vec![self.whole()];
        let size = self.is_move.iter().position(|&is_move| is_move).unwrap_or(self.order());
        let piece_at = |first: usize, left: VertexSet<WORDS>| {
            let (mut piece, mut border) = (VertexSet::EMPTY, VertexSet::only(first));
            for _ in 0..size {
                let v = border.pop()?;
                piece = piece | VertexSet::only(v);
                border = (border | self.neighbours[v] & left) - piece;
            }
            (piece != left && self.is_connected(left - piece)).then_some(piece)
        };
        while let Some(piece) = pieces[0].iter().find_map(|first| piece_at(first, pieces[0])) {
            self.progress.advance(0)?;
            pieces[0] = pieces[0] - piece;
            pieces.push(piece);
        }
        Ok(pieces)
    }
}

fn too_many_subsets() -> Refusal {
    Refusal::too_large(
        "this game has too many moves",
        format!("at most {MOST_SUBSETS} connected subsets are tried"),
    )
}

/// Knuth's unbiased estimate of how many sets [`Subgraph::for_each_subset`] visits.
fn estimate_subsets<const WORDS: usize>(
    neighbours: &[VertexSet<WORDS>],
    first: usize,
    others: VertexSet<WORDS>,
    most: usize,
) -> f64 {
    let mut rng = fastrand::Rng::with_seed(0);
    let probe = |_| {
        let (mut border, mut beyond) = (neighbours[first] & others, others - neighbours[first]);
        let (mut size, mut weight) = (1, 1.0);
        while size < most
            && let Some(v) = border.pop()
        {
            if rng.u8(..3) == 0 {
                weight *= 3.0;
            } else {
                (border, beyond) = (border | neighbours[v] & beyond, beyond - neighbours[v]);
                (size, weight) = (size + 1, weight * 1.5);
            }
        }
        f64::min(weight, 1e300)
    };
    (0..PROBES).map(probe).sum::<f64>() / f64::from(PROBES)
}
