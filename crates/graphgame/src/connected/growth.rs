//! The values of a graph as a path grows at one of its vertices, the *root*.
//!
//! A *trunk* is a connected part of the graph that holds the root, and a position is a trunk with a
//! path of k vertices, its *tail*. Call the values of all trunks for one k a *column*. Once k is
//! above the largest move M, each column follows from the M columns before it, always by the same
//! rule. So the period is proved when M consecutive columns occur a second time.

use foldhash::{HashMap, HashMapExt};
use sprague_core::games::{Mex, Repeating};
use sprague_core::{Progress, Refusal, SubtractionSet};

use super::solver::Solver;
use super::subgraph::Subgraph;
use crate::subsets::VertexSet;

const MOST_TRUNKS: usize = 10_000_000;
/// The most values, and the most options, that are held.
const MOST_HELD: usize = 1 << 29;
/// The most options that are read before the period is called undecided.
const MOST_WORK: u64 = 20_000_000_000;

/// The nim-values of a graph with a path of k = 0, 1, ... vertices hung on one vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Growth {
    /// They repeat, by a proof.
    Proved(Repeating),
    /// No period was proved within these first values.
    Undecided(Vec<u16>),
}

/// Every trunk, each after its options. The first is the root alone, and the last the whole graph.
#[derive(Default)]
pub(super) struct Trunks {
    all: Vec<Trunk>,
    /// The trunks that one move leads to, for each trunk in turn.
    smaller: Vec<u32>,
    /// For each way to cut off a connected piece that holds the root and leave something
    /// connected: the size of the piece, and the value of what is left.
    cuts: Vec<(u32, u16)>,
}

/// The number of vertices of a trunk, and how many entries it has in the two lists.
struct Trunk {
    size: usize,
    smaller: usize,
    cuts: usize,
}

impl Trunks {
    pub(super) fn admit(count: usize) -> Result<(), Refusal> {
        if count > MOST_TRUNKS {
            let works = format!("the limit is {MOST_TRUNKS}");
            return Err(Refusal::too_large(
                "too many positions contain the vertex at which the path grows",
                works,
            ));
        }
        Ok(())
    }

    pub(super) fn push(
        &mut self,
        size: usize,
        smaller: &[u32],
        mut cuts: Vec<(u32, u16)>,
    ) -> Result<(), Refusal> {
        Self::admit(self.all.len() + 1)?;
        cuts.sort_unstable();
        cuts.dedup();
        let held = self.smaller.len() + 2 * self.cuts.len();
        if held > MOST_HELD {
            let works = format!("at most {MOST_HELD} are held");
            return Err(Refusal::too_large(
                "the positions that contain the vertex at which the path grows have too many moves",
                works,
            ));
        }
        (self.smaller.try_reserve(smaller.len()))
            .and(self.cuts.try_reserve(cuts.len()))
            .and(self.all.try_reserve(1))
            .map_err(|_| Refusal::OutOfMemory { bytes: 8 * held as u64 })?;
        self.all.push(Trunk { size, smaller: smaller.len(), cuts: cuts.len() });
        self.smaller.extend(smaller);
        self.cuts.extend(cuts);
        Ok(())
    }

    /// The trunks that play can reach in `graph`, whose vertex 0 is the root.
    pub(super) fn of_graph<const WORDS: usize>(graph: &Subgraph<WORDS>) -> Result<Self, Refusal> {
        let mut search = TrunkSearch {
            graph,
            solver: Solver::new(graph)?,
            numbers: HashMap::new(),
            trunks: Self::default(),
        };
        search.add(VertexSet::only(0))?;
        if graph.order() > 1 {
            search.add(graph.whole())?;
        }
        Ok(search.trunks)
    }

    pub(super) fn grow(
        &self,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Growth, Refusal> {
        let width = self.all.len();
        let moves: Vec<_> =
            set.moves().iter().map(|&taken| taken.min(MOST_HELD as u64) as usize).collect();
        let largest = moves[moves.len() - 1];
        let options = self.all.iter().map(|trunk| trunk.smaller + trunk.cuts).max().unwrap_or(0)
            + 2 * moves.len();
        if options > Mex::MOST_OPTIONS || (largest + 2) * width > MOST_HELD {
            return Err(Refusal::too_large(
                "the moves are too many or too large to prove a period",
                format!(
                    "a position may have at most 65,535 moves, and the largest move times the number of positions, here {width}, may be at most {MOST_HELD}"
                ),
            ));
        }
        let (mut mex, mut values) = (Mex::new(options), Vec::new());
        let work = (self.smaller.len() + width * 2 * moves.len()) as u64;
        let mut extend = |values: &mut Vec<u16>| {
            if values.len() + width > MOST_HELD || (values.len() / width) as u64 * work > MOST_WORK
            {
                return Ok(false);
            }
            let bytes = 4 * values.len() as u64;
            values.try_reserve(width).map_err(|_| Refusal::OutOfMemory { bytes })?;
            progress.advance(1)?;
            self.add_column(&moves, &mut mex, values);
            Ok::<_, Refusal>(true)
        };
        progress.start(None, "lengths");
        while values.len() <= largest * width && extend(&mut values)? {}
        let start = if values.len() > largest * width {
            Repeating::search(&mut values, largest * width, extend)?
        } else {
            None
        };
        let whole = values.into_iter().skip(width - 1).step_by(width).collect();
        Ok(match start {
            Some(start) => Growth::Proved(Repeating::new(whole, start / width)),
            None => Growth::Undecided(whole),
        })
    }

    /// Appends the value of each trunk with the next length of tail.
    fn add_column(&self, moves: &[usize], mex: &mut Mex, values: &mut Vec<u16>) {
        let (width, column) = (self.all.len(), values.len());
        let tail = column / width;
        let (mut smaller, mut cuts) = (self.smaller.iter(), self.cuts.iter());
        for (number, trunk) in self.all.iter().enumerate() {
            smaller
                .by_ref()
                .take(trunk.smaller)
                .for_each(|&option| mex.add(values[column + option as usize]));
            for &(size, value) in cuts.by_ref().take(trunk.cuts) {
                if moves.binary_search(&(tail + size as usize)).is_ok() {
                    mex.add(value);
                }
            }
            for &taken in moves.iter().take_while(|&&taken| taken <= trunk.size + tail) {
                if taken <= tail {
                    mex.add(values[column - taken * width + number]);
                }
                // Taking the whole trunk leaves a path, which is the first trunk with a tail.
                if taken >= trunk.size {
                    let rest = (trunk.size + tail - taken).checked_sub(1);
                    mex.add(rest.map_or(0, |tail| values[tail * width]));
                }
            }
            values.push(mex.take());
        }
    }
}

struct TrunkSearch<'a, const WORDS: usize> {
    graph: &'a Subgraph<'a, WORDS>,
    solver: Solver<'a, WORDS>,
    numbers: HashMap<VertexSet<WORDS>, u32>,
    trunks: Trunks,
}

impl<const WORDS: usize> TrunkSearch<'_, WORDS> {
    /// Numbers a new `trunk`, after all that it leads to.
    fn add(&mut self, trunk: VertexSet<WORDS>) -> Result<u32, Refusal> {
        let (graph, root) = (self.graph, VertexSet::only(0));
        let (mut smaller, mut cuts) = (Vec::new(), Vec::new());
        graph.for_each_remainder(trunk, &mut |left| {
            if !(left & root).is_empty() {
                match self.numbers.get(&left) {
                    Some(&number) => smaller.push(number),
                    None if graph.is_connected(left) => smaller.push(self.add(left)?),
                    None => {}
                }
            }
            Ok(())
        })?;
        let most = graph.largest_move.min(trunk.len() as u64 - 1) as usize;
        graph.for_each_subset(0, trunk - root, most, &mut |piece, size| {
            let cut = self.solver.value(trunk - piece)?.map(|value| (size as u32, value));
            cuts.extend(cut.filter(|cut| !cuts.contains(cut)));
            Ok(())
        })?;
        let number = self.numbers.len() as u32;
        self.trunks.push(trunk.len(), &smaller, cuts)?;
        let bytes = 32 * (WORDS as u64 + 1) * u64::from(number);
        self.numbers.try_reserve(1).map_err(|_| Refusal::OutOfMemory { bytes })?;
        self.numbers.insert(trunk, number);
        graph.progress.advance(1)?;
        Ok(number)
    }
}
