//! Subdivided stars, solved on the lengths of their branches.
//!
//! A position is those lengths in ascending order. A move shortens one branch, or takes the centre
//! and leaves at most the tip of one branch. Positions are numbered in colexicographic order, in
//! which every option comes earlier, so one pass fills a plain array.

use sprague_core::games::Mex;
use sprague_core::{Progress, Refusal, SubtractionSet};

use super::Growth;
use super::growth::Trunks;

const MOST_POSITIONS: u64 = 100_000_000;
const MOST_BRANCHES: usize = 10_000;
/// The most options that may be read: some minutes' work.
const MOST_WORK: u64 = 100_000_000_000;
const POSITIONS_PER_REPORT: usize = 1 << 10;

/// A move on a subdivided star.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StarMove {
    /// Takes the end off one branch.
    Shorten {
        /// The length of the branch before.
        from: u64,
        /// Its length after.
        to: u64,
    },
    /// Takes the centre, and all else but a path at the tip of one branch.
    LeavePath {
        /// The vertices of that path; 0 if nothing is left.
        vertices: u64,
    },
}

/// A connected subtraction game on a centre with paths hung on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StarSolution {
    /// The nim-value.
    pub value: u16,
    /// The winning moves, of which those that differ only by the choice of a branch count as one.
    pub moves: Vec<StarMove>,
    /// How many positions were solved.
    pub positions: u64,
}

impl StarSolution {
    /// Solves the star whose `branches` have this many vertices besides the centre.
    pub fn new(
        set: &SubtractionSet,
        branches: &[u64],
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let stars = Stars::new(set, branches)?;
        let values = stars.values(progress)?;
        let (last, mut moves) = (stars.count - 1, Vec::new());
        stars.shortenings(&stars.bounds, last, |rank, from, to| {
            moves.extend((values[rank] == 0).then_some(StarMove::Shorten { from, to }));
        });
        let losing_tips =
            stars.tips(&stars.bounds).filter(|&vertices| stars.path_value(&values, vertices) == 0);
        moves.extend(losing_tips.map(|vertices| StarMove::LeavePath { vertices: vertices as u64 }));
        Ok(Self { value: values[last], moves, positions: stars.count as u64 })
    }
}

impl Growth {
    /// The values of the star with these `branches` and one more of k = 0, 1, ... vertices.
    pub fn of_star(
        set: &SubtractionSet,
        branches: &[u64],
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let stars = Stars::new(set, branches)?;
        Trunks::admit(stars.count)?;
        let (values, mut trunks) = (stars.values(progress)?, Trunks::default());
        stars.for_each(progress, |lengths, rank| {
            let (size, mut smaller) = (size(lengths), Vec::new());
            stars.shortenings(lengths, rank, |rank, _, _| smaller.push(rank as u32));
            let shortest = (size as u64).saturating_sub(set.largest()).max(1) as usize;
            let tips = shortest..=lengths[lengths.len() - 1];
            let cuts = tips.map(|tip| ((size - tip) as u32, stars.path_value(&values, tip)));
            trunks.push(size, &smaller, cuts.collect())
        })?;
        trunks.grow(set, progress)
    }
}

fn size(lengths: &[usize]) -> usize {
    1 + lengths.iter().sum::<usize>()
}

/// All stars that fit in a given one.
struct Stars {
    moves: Vec<usize>,
    bounds: Vec<usize>,
    /// `before[i][x]` counts the ways to choose the branches `0..=i` with the last below `x`. A
    /// position's number is the sum of these over its branches.
    before: Vec<Vec<u32>>,
    count: usize,
    most_value: usize,
}

impl Stars {
    fn new(set: &SubtractionSet, branches: &[u64]) -> Result<Self, Refusal> {
        let too_large = |works: String| Refusal::too_large("the star is too large", works);
        let too_many = || {
            too_large(format!(
                "the limit is {MOST_POSITIONS} positions, enough for three branches of 840"
            ))
        };
        let mut bounds: Vec<_> = branches.iter().copied().filter(|&length| length > 0).collect();
        bounds.sort_unstable();
        if bounds.len() > MOST_BRANCHES {
            return Err(too_large(format!("the limit is {MOST_BRANCHES} branches")));
        }
        if bounds.iter().fold(0, |sum: u64, &length| sum.saturating_add(length)) >= MOST_POSITIONS {
            return Err(too_many());
        }
        bounds.resize(bounds.len().max(1), 0);
        let bounds: Vec<_> = bounds.into_iter().map(|length| length as usize).collect();
        let (mut before, mut count) = (Vec::<Vec<u32>>::new(), 0);
        for &bound in &bounds {
            Refusal::unless_memory_for(4 * bound as u64)?;
            let mut sums = Vec::with_capacity(bound + 2);
            sums.push(0);
            for x in 0..=bound {
                let ways = before.last().map_or(1, |lower| lower[(x + 1).min(lower.len() - 1)]);
                sums.push(sums[x] + ways);
                if u64::from(sums[x + 1]) > MOST_POSITIONS {
                    return Err(too_many());
                }
            }
            count = sums[bound + 1] as usize;
            before.push(sums);
        }
        let fitting = set.moves().iter().take_while(|&&taken| taken <= size(&bounds) as u64);
        let moves: Vec<_> = fitting.map(|&taken| taken as usize).collect();
        let distinct = bounds.len().min(bounds[bounds.len() - 1]);
        let options = (distinct + 1) * moves.len();
        let most_value = options.min(size(&bounds));
        if most_value > Mex::MOST_OPTIONS || (count * (options + bounds.len())) as u64 > MOST_WORK {
            return Err(too_large(
                "one position may have at most 65,535 moves, and all positions together 10^11"
                    .into(),
            ));
        }
        Refusal::unless_memory_for(2 * count as u64)?;
        Ok(Self { moves, bounds, before, count, most_value })
    }

    /// Calls `visit` with each position and its number, in order.
    fn for_each(
        &self,
        progress: &dyn Progress,
        mut visit: impl FnMut(&[usize], usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut lengths = vec![0; self.bounds.len()];
        progress.start(Some(self.count as u128), "positions");
        for rank in 0..self.count {
            visit(&lengths, rank)?;
            let can_grow =
                |&i: &usize| lengths[i] < self.bounds[i] && lengths.get(i + 1) != Some(&lengths[i]);
            if let Some(i) = (0..lengths.len()).find(can_grow) {
                lengths[i] += 1;
                lengths[..i].fill(0);
            }
            if (rank + 1).is_multiple_of(POSITIONS_PER_REPORT) {
                progress.advance(POSITIONS_PER_REPORT as u64)?;
            }
        }
        Ok(())
    }

    fn values(&self, progress: &dyn Progress) -> Result<Vec<u16>, Refusal> {
        let (mut values, mut mex) = (Vec::with_capacity(self.count), Mex::new(self.most_value));
        self.for_each(progress, |lengths, rank| {
            self.shortenings(lengths, rank, |rank, _, _| mex.add(values[rank]));
            self.tips(lengths).for_each(|vertices| mex.add(self.path_value(&values, vertices)));
            values.push(mex.take());
            Ok(())
        })?;
        Ok(values)
    }

    /// Calls `visit` with the number of each option that shortens a branch, and the branch's
    /// length before and after.
    #[inline]
    fn shortenings(&self, lengths: &[usize], rank: usize, mut visit: impl FnMut(usize, u64, u64)) {
        let term = |i: usize, length: usize| self.before[i][length] as usize;
        for (branch, &from) in lengths.iter().enumerate() {
            if branch > 0 && lengths[branch - 1] == from {
                continue;
            }
            let (mut place, mut others) = (branch, rank - term(branch, from));
            for to in self.moves.iter().map_while(|&taken| from.checked_sub(taken)) {
                // To keep the lengths sorted, the shortened branch moves down past the longer ones,
                // which each move up a place.
                while place > 0 && lengths[place - 1] > to {
                    others = others + term(place, lengths[place - 1])
                        - term(place - 1, lengths[place - 1]);
                    place -= 1;
                }
                visit(others + term(place, to), from as u64, to as u64);
            }
        }
    }

    /// The number of vertices in each path that a move through the centre can leave.
    fn tips(&self, lengths: &[usize]) -> impl Iterator<Item = usize> {
        let (size, longest) = (size(lengths), lengths[lengths.len() - 1]);
        let first = self.moves.partition_point(|&taken| taken + longest < size);
        self.moves[first..].iter().map_while(move |&taken| size.checked_sub(taken))
    }

    /// A path is a star with one branch.
    fn path_value(&self, values: &[u16], vertices: usize) -> u16 {
        let longest = &self.before[self.before.len() - 1];
        vertices.checked_sub(1).map_or(0, |length| values[longest[length] as usize])
    }
}
