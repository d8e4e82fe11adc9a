//! How many legal configurations there are, and how long their games last.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use rayon::prelude::*;
use sprague_algebra::linear::determinant;
use sprague_core::{Cancelled, Progress, Refusal};

use super::{Chips, Multigraph};
use crate::Vertex;

/// The most vertices for which the configurations are counted.
const MOST_COUNTED: usize = 300;
const SUBSETS_PER_CHUNK: u32 = 1 << 10;

/// The number of legal configurations: the determinant of the Laplacian plus the identity.
pub fn legal_configurations(multigraph: &Multigraph) -> Result<UBig, Refusal> {
    let graph = &multigraph.0;
    graph.at_most(MOST_COUNTED, "legal configurations are counted")?;
    let vertices: Vec<_> = graph.vertices().collect();
    Ok(laplacian_minor(
        &vertices,
        |u, v| multigraph.multiplicity(u, v),
        |v| graph.degree(v) as u32 + 1,
    ))
}

/// The determinant on `vertices`, with -1 for each edge and the given diagonal.
fn laplacian_minor(
    vertices: &[Vertex],
    multiplicity: impl Fn(Vertex, Vertex) -> u32,
    diagonal: impl Fn(Vertex) -> u32,
) -> UBig {
    let entry = |i: usize, j: usize| {
        if i == j {
            diagonal(vertices[i]).into()
        } else {
            -i64::from(multiplicity(vertices[i], vertices[j]))
        }
    };
    determinant(vertices.len(), entry).unsigned_abs()
}

/// The games on a graph by their length. In the long run all of them are equally likely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LengthCounts {
    /// How many legal configurations there are.
    pub configurations: UBig,
    /// For each length from 0 to the number of vertices, how many games have it. A game is a legal
    /// configuration together with a start, the vertex that gets the chip.
    pub lengths: Vec<UBig>,
}

impl LengthCounts {
    /// The most vertices for [`Self::new`], each of which doubles its time.
    pub const MOST_VERTICES: usize = 26;
    /// The most relaxed configurations for [`Self::by_enumeration`].
    pub const MOST_ENUMERATED: u64 = 1_000_000_000;

    /// Counts by the determinant formulas of Kayll and Perkins.
    pub fn new(multigraph: &Multigraph, progress: &dyn Progress) -> Result<Self, Refusal> {
        let graph = &multigraph.0;
        let task = format!(
            "the configurations alone can be counted for {MOST_COUNTED} vertices, but the lengths of the games are counted"
        );
        graph.at_most(Self::MOST_VERTICES, &task)?;
        let order = graph.order();
        let masks = Masks::new(multigraph);
        let (all, nothing) = ((1u32 << order) - 1, || vec![UBig::ZERO; order + 1]);
        progress.start(Some(all.into()), "subsets");
        let chunk = |index: u32| {
            let (first, mut lengths) = (index * SUBSETS_PER_CHUNK + 1, nothing());
            let subsets = first..(first + SUBSETS_PER_CHUNK).min(all + 1);
            progress.advance(subsets.len() as u64)?;
            for fired in subsets.filter(|&fired| masks.is_connected(fired)) {
                let length = fired.count_ones();
                let trees = masks.minor(fired & (fired - 1), |v| masks.degree(v, fired));
                let rest = masks.minor(all ^ fired, |v| masks.degree(v, all ^ fired) + 1);
                lengths[length as usize] += length * trees * rest;
            }
            Ok::<_, Cancelled>(lengths)
        };
        let add = |sums: Vec<UBig>, more: Vec<UBig>| {
            Ok(sums.into_iter().zip(more).map(|(a, b)| a + b).collect())
        };
        let chunks = (0..all.div_ceil(SUBSETS_PER_CHUNK)).into_par_iter();
        let mut lengths = chunks.map(chunk).try_reduce(nothing, add)?;
        let unfired = |start| masks.minor(all, |v| masks.degree(v, all) + u32::from(v != start));
        lengths[0] = graph.vertices().map(unfired).sum();
        Ok(Self { configurations: legal_configurations(multigraph)?, lengths })
    }

    /// How many relaxed configurations [`Self::by_enumeration`] tries, or `u64::MAX` if more.
    pub fn relaxed_configurations(Multigraph(graph): &Multigraph) -> u64 {
        graph.vertices().fold(1, |count: u64, v| count.saturating_mul(graph.degree(v) as u64 + 1))
    }

    /// Counts by playing from every start in every legal configuration.
    pub fn by_enumeration(
        multigraph: &Multigraph,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let graph = &multigraph.0;
        graph.at_most(Self::MOST_VERTICES, "games are enumerated")?;
        let relaxed = Self::relaxed_configurations(multigraph);
        if relaxed > Self::MOST_ENUMERATED {
            let works = "at most 10^9 are enumerated, enough for a complete graph on 9 vertices";
            return Err(Refusal::too_large("there are too many relaxed configurations", works));
        }
        progress.start(Some(relaxed.into()), "configurations");
        let (mut chips, mut legal, mut lengths) =
            (Chips::empty(graph), 0u64, vec![0u64; graph.order() + 1]);
        for tried in 1..=relaxed {
            if chips.is_legal() {
                legal += 1;
                graph.vertices().for_each(|start| lengths[chips.clone().play(start).len()] += 1);
            }
            if tried.is_multiple_of(1 << 12) {
                progress.advance(1 << 12)?;
            }
            chips.advance();
        }
        Ok(Self {
            configurations: legal.into(),
            lengths: lengths.into_iter().map(UBig::from).collect(),
        })
    }

    /// The number of games: the legal configurations times the vertices.
    pub fn games(&self) -> UBig {
        &self.configurations * (self.lengths.len() - 1)
    }

    /// Checks that the counts by length add up to the number of games. The two come from different
    /// determinants.
    pub fn verify(&self) -> bool {
        self.lengths.iter().sum::<UBig>() == self.games()
    }
}

/// A small graph whose sets of vertices are bits.
struct Masks {
    neighbours: Vec<u32>,
    /// The number of edges between any two vertices.
    edges: Vec<Vec<u32>>,
}

impl Masks {
    fn new(graph: &Multigraph) -> Self {
        let vertices = || graph.0.vertices();
        let around = |u| graph.0.neighbours(u).iter().fold(0, |set, v| set | 1 << v);
        let row = |u| vertices().map(|v| graph.multiplicity(u, v)).collect();
        Self { neighbours: vertices().map(around).collect(), edges: vertices().map(row).collect() }
    }

    fn degree(&self, v: Vertex, within: u32) -> u32 {
        (0..).zip(&self.edges[v as usize]).map(|(w, edges)| edges * (within >> w & 1)).sum()
    }

    fn is_connected(&self, subset: u32) -> bool {
        let mut unreached = subset & (subset - 1);
        let mut open = subset ^ unreached;
        while open != 0 {
            let found = self.neighbours[open.trailing_zeros() as usize] & unreached;
            (open, unreached) = (open & (open - 1) | found, unreached ^ found);
        }
        unreached == 0
    }

    fn minor(&self, subset: u32, diagonal: impl Fn(Vertex) -> u32) -> UBig {
        let vertices: Vec<_> =
            (0..self.edges.len() as Vertex).filter(|v| subset >> v & 1 == 1).collect();
        laplacian_minor(&vertices, |u, v| self.edges[u as usize][v as usize], diagonal)
    }
}
