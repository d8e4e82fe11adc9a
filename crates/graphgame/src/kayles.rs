//! Node Kayles and Arc Kayles: what a move leaves is split into components, each solved once.

use sprague_core::games::{Kayles, Mex};
use sprague_core::{Progress, Refusal};

use crate::subsets::{Known, Memo, VertexSet, components, neighbourhoods, with_words};
use crate::{Graph, Vertex};

const STEPS_PER_REPORT: u64 = 1 << 20;
/// Up to this order the dense memo is small enough to stay in the cache.
const MOST_DENSE: usize = 22;

/// Node Kayles or Arc Kayles on a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KaylesSolution {
    /// The nim-value.
    pub value: u16,
    /// Every winning move, as the vertex that it picks or as the two ends of its edge.
    pub moves: Vec<Vec<Vertex>>,
}

impl KaylesSolution {
    /// About half a minute's worth of steps.
    pub const USUAL_LIMIT: u64 = 4_000_000_000;

    /// Solves `graph` in at most `limit` steps. A step is one vertex of one option, and counts 4
    /// times in a component of more than 64 vertices, and 16 times past 256.
    pub fn new(
        game: Kayles,
        graph: &Graph,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let mut steps = Steps { taken: 0, reported: 0, limit, progress };
        let (mut value, mut changes) = (0, Vec::new());
        for vertices in components(graph, "Kayles is solved")? {
            let (own, options) = with_words!(vertices.len(), WORDS => {
                Solver::<WORDS>::new(game, graph, &vertices, &mut steps).solve()?
            });
            value ^= own;
            for (picked, after) in options {
                changes.push((own ^ after, picked.iter().map(|&v| vertices[v]).collect()));
            }
        }
        changes.retain(|(change, _)| *change == value);
        changes.sort_unstable();
        Ok(Self { value, moves: changes.into_iter().map(|(_, picked)| picked).collect() })
    }
}

struct Steps<'a> {
    taken: u64,
    reported: u64,
    limit: u64,
    progress: &'a dyn Progress,
}

impl Steps<'_> {
    #[inline]
    fn take(&mut self, count: usize) -> Result<(), Refusal> {
        self.taken += count as u64;
        if self.taken > self.limit {
            let asked = format!("the search takes more than {} steps", self.limit);
            return Err(Refusal::too_large(asked, "a higher limit lets it go on"));
        }
        if self.taken - self.reported >= STEPS_PER_REPORT {
            self.progress.advance(self.taken - self.reported)?;
            self.reported = self.taken;
        }
        Ok(())
    }
}

/// What a move picks, and the value that it leaves.
type Moves = Vec<(Vec<usize>, u16)>;

/// The search on one component, with its vertices numbered from 0.
struct Solver<'a, 'b, const WORDS: usize> {
    game: Kayles,
    neighbours: Vec<VertexSet<WORDS>>,
    memo: Memo<WORDS>,
    positions: u64,
    /// Scratch space for a mex, for each size of position. The positions that are being solved at
    /// one time all differ in size.
    mexes: Vec<Mex>,
    steps: &'a mut Steps<'b>,
}

impl<'a, 'b, const WORDS: usize> Solver<'a, 'b, WORDS> {
    fn new(game: Kayles, graph: &Graph, vertices: &[Vertex], steps: &'a mut Steps<'b>) -> Self {
        let order = vertices.len();
        let memo = if order <= MOST_DENSE { Memo::new(order) } else { Memo::sparse() };
        // A value is at most the length of the longest play.
        let mexes = (0..=order).map(Mex::new).collect();
        Self { game, neighbours: neighbourhoods(graph, vertices), memo, positions: 0, mexes, steps }
    }

    fn solve(mut self) -> Result<(u16, Moves), Refusal> {
        let (whole, mut moves) = ((0..self.neighbours.len()).collect(), Moves::new());
        self.for_each_move(whole, |_, picked, value| moves.push((picked.into(), value)))?;
        let mut mex = Mex::new(self.neighbours.len());
        for &(_, value) in &moves {
            mex.add(value);
        }
        Ok((mex.take(), moves))
    }

    /// Calls `visit` with what each move from `position` picks, and the value that it leaves.
    fn for_each_move(
        &mut self,
        position: VertexSet<WORDS>,
        mut visit: impl FnMut(&mut Self, &[usize], u16),
    ) -> Result<(), Refusal> {
        let mut later = position;
        while let Some(v) = later.pop() {
            let rest = position - VertexSet::only(v);
            if self.game == Kayles::Node {
                let value = self.value(rest - self.neighbours[v])?;
                visit(self, &[v], value);
                continue;
            }
            for w in (self.neighbours[v] & later).iter() {
                let value = self.value(rest - VertexSet::only(w))?;
                visit(self, &[v, w], value);
            }
        }
        Ok(())
    }

    /// The nim-sum of the components of `position`.
    fn value(&mut self, mut position: VertexSet<WORDS>) -> Result<u16, Refusal> {
        self.steps.take((position.len() + 1) * WORDS)?;
        let mut sum = 0;
        while let Some(first) = position.pop() {
            let mut open = self.neighbours[first] & position;
            if open.is_empty() {
                sum ^= u16::from(self.game == Kayles::Node);
                continue;
            }
            let before = position | VertexSet::only(first);
            position = position - open;
            while !position.is_empty()
                && let Some(v) = open.pop()
            {
                open = open | self.neighbours[v] & position;
                position = position - open;
            }
            sum ^= match self.memo.get(before - position) {
                Known::Value(value) => value,
                _ => self.search(before - position)?,
            };
        }
        Ok(sum)
    }

    #[inline(never)]
    fn search(&mut self, component: VertexSet<WORDS>) -> Result<u16, Refusal> {
        let size = component.len();
        self.for_each_move(component, |solver, _, value| solver.mexes[size].add(value))?;
        let value = self.mexes[size].take();
        self.memo.set_value(component, value)?;
        self.positions += 1;
        Memo::<WORDS>::admit(self.positions).map(|()| value)
    }
}
