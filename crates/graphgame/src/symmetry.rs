//! The automorphism group of a graph, by fixing vertices and refining colours.
//!
//! Vertices are fixed one by one, until every vertex has a colour of its own. Then, from the last
//! fixed vertex back to the first, the orbit of each is found by trying every vertex of its colour.
//! The order of the group is the product of the sizes of these orbits. Colours are hashes. An
//! automorphism preserves them, so a collision of hashes costs time but changes no result.

use dashu_int::UBig;
use petgraph::unionfind::UnionFind;
use sprague_core::{Cancelled, Progress, Refusal};

use crate::{Graph, Vertex};

/// The longest chain of fixed vertices, each of which keeps a colouring and a stack frame.
const MOST_FIXED: usize = 200;

/// The automorphism group of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automorphisms {
    /// The exact order of the group.
    pub order: UBig,
    /// Generators, each as the image of every vertex.
    pub generators: Vec<Vec<Vertex>>,
}

impl Automorphisms {
    /// The most vertices for which [`automorphisms`] searches.
    pub const MOST_VERTICES: usize = 200_000;

    /// Checks that each generator is a permutation that maps edges to edges.
    pub fn verify(&self, graph: &Graph) -> bool {
        self.generators.iter().all(|image| {
            let mut sorted = image.clone();
            sorted.sort_unstable();
            sorted.into_iter().eq(graph.vertices()) && keeps_edges(graph, image)
        })
    }
}

fn keeps_edges(graph: &Graph, image: &[Vertex]) -> bool {
    graph.edges().all(|(u, v)| graph.has_edge(image[u as usize], image[v as usize]))
}

/// Finds the automorphism group of `graph`, if fixing 200 vertices leaves it no symmetry.
pub fn automorphisms(graph: &Graph, progress: &dyn Progress) -> Result<Automorphisms, Refusal> {
    graph.at_most(Automorphisms::MOST_VERTICES, "automorphisms are found")?;
    progress.start(None, "refinements");
    let chain = Chain::new(graph, progress)?;
    let mut group = Automorphisms { order: UBig::ONE, generators: Vec::new() };
    let mut orbits = UnionFind::<Vertex>::new(graph.order());
    for (level, &fixed) in chain.fixed.iter().enumerate().rev() {
        let colouring = &chain.colourings[level];
        let mut unlike = Vec::new();
        for v in colouring.having(colouring.colours[fixed as usize]) {
            if orbits.equiv(v, fixed) || unlike.iter().any(|&other| orbits.equiv(v, other)) {
                continue;
            }
            let goal = [&chain.fixed[..level], &[v]].concat();
            if let Some(image) = chain.extend(colouring, &goal)? {
                for (v, &w) in (0..).zip(&image) {
                    orbits.union(v, w);
                }
                group.generators.push(image);
            } else {
                unlike.push(v);
            }
        }
        group.order *= graph.vertices().filter(|&v| orbits.equiv(v, fixed)).count();
    }
    Ok(group)
}

/// A colour for each vertex, refined until vertices of one colour also have the same colours among
/// their neighbours.
struct Colouring {
    colours: Vec<u64>,
    sorted: Vec<u64>,
}

impl Colouring {
    fn refined(
        graph: &Graph,
        mut colours: Vec<u64>,
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let mut classes = 0;
        loop {
            progress.advance(1)?;
            let with_neighbours = |v: Vertex| {
                let around = graph.neighbours(v).iter().map(|&w| colours[w as usize]);
                scramble(around.fold(scramble(colours[v as usize]), u64::wrapping_add))
            };
            colours = graph.vertices().map(with_neighbours).collect();
            let mut sorted = colours.clone();
            sorted.sort_unstable();
            let found = sorted.chunk_by(u64::eq).count();
            if found <= std::mem::replace(&mut classes, found) {
                return Ok(Self { colours, sorted });
            }
        }
    }

    fn fixing(&self, v: Vertex, graph: &Graph, progress: &dyn Progress) -> Result<Self, Cancelled> {
        let mut colours = self.colours.clone();
        colours[v as usize] = scramble(!colours[v as usize]);
        Self::refined(graph, colours, progress)
    }

    fn having(&self, colour: u64) -> impl Iterator<Item = Vertex> {
        (0..).zip(&self.colours).filter(move |&(_, &own)| own == colour).map(|(v, _)| v)
    }

    /// A vertex of the smallest class that has several.
    fn ambiguous(&self) -> Option<Vertex> {
        let classes = self.sorted.chunk_by(u64::eq).filter(|class| class.len() > 1);
        self.having(classes.min_by_key(|class| class.len())?[0]).next()
    }
}

/// The output function of the `SplitMix64` generator.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e3779b97f4a7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d049bb133111eb);
    word ^ word >> 31
}

/// The vertices that were fixed, with the colouring before each and after the last.
struct Chain<'a> {
    graph: &'a Graph,
    fixed: Vec<Vertex>,
    colourings: Vec<Colouring>,
    progress: &'a dyn Progress,
}

impl<'a> Chain<'a> {
    fn new(graph: &'a Graph, progress: &'a dyn Progress) -> Result<Self, Refusal> {
        let mut fixed = Vec::new();
        let mut colourings = vec![Colouring::refined(graph, vec![0; graph.order()], progress)?];
        while let Some(v) = colourings[fixed.len()].ambiguous() {
            if fixed.len() == MOST_FIXED {
                let works = format!("at most {MOST_FIXED} vertices are fixed in turn");
                return Err(Refusal::too_large("the graph has too much symmetry", works));
            }
            Refusal::unless_memory_for((20 * graph.order() * (fixed.len() + 3)) as u64)?;
            colourings.push(colourings[fixed.len()].fixing(v, graph, progress)?);
            fixed.push(v);
        }
        Ok(Self { graph, fixed, colourings, progress })
    }

    /// Looks for an automorphism that takes the first fixed vertices to those of `goal`. The
    /// colouring `target` has all of those fixed already, except the last.
    fn extend(
        &self,
        target: &Colouring,
        goal: &[Vertex],
    ) -> Result<Option<Vec<Vertex>>, Cancelled> {
        let own = &self.colourings[goal.len()];
        let target = target.fixing(goal[goal.len() - 1], self.graph, self.progress)?;
        if own.sorted != target.sorted {
            return Ok(None);
        }
        let Some(&next) = self.fixed.get(goal.len()) else {
            let mut by_colour: Vec<_> = self.graph.vertices().collect();
            by_colour.sort_unstable_by_key(|&w| target.colours[w as usize]);
            let rank = |colour| own.sorted.partition_point(|other| other < colour);
            let image: Vec<_> = own.colours.iter().map(|colour| by_colour[rank(colour)]).collect();
            let reaches_goal = self.fixed.iter().zip(goal).all(|(&v, &w)| image[v as usize] == w);
            return Ok((reaches_goal && keeps_edges(self.graph, &image)).then_some(image));
        };
        let mut candidates = target.having(own.colours[next as usize]);
        candidates
            .find_map(|w| self.extend(&target, &[goal, &[w]].concat()).transpose())
            .transpose()
    }
}
