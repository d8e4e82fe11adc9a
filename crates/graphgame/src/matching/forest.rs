//! Edmonds' search for augmenting paths, from all unmatched vertices at once.
//!
//! When two trees meet, the path between their roots is augmented, and neither tree grows again in
//! that phase. So a phase reads each edge at most twice, however many paths it finds. Blossoms are
//! sets in a union-find structure, and paths through them follow Gabow's labels.

use sprague_core::{Cancelled, Progress};

use super::{Matching, NONE};
use crate::{Graph, Vertex};

/// The parity of a vertex's distance from its root. A blossom makes all its vertices even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parity {
    Unreached,
    Even,
    Odd,
}

/// What is known of an even vertex.
#[derive(Clone, Copy, Default)]
struct Node {
    root: Vertex,
    /// The next vertex towards the base of its blossom; the base points to itself.
    blossom: Vertex,
    /// The way to the root: `(grandparent, NONE)`, or for a vertex that was odd at first, the edge
    /// that closed its blossom.
    link: (Vertex, Vertex),
    /// The number of the last search for a common ancestor that visited this vertex.
    stamp: u32,
}

struct Forest<'a> {
    graph: &'a Graph,
    mates: &'a mut [Vertex],
    /// The parity of each vertex. They have an array of their own, since for most edges nothing
    /// else is read.
    parities: Vec<Parity>,
    nodes: Vec<Node>,
    queue: Vec<Vertex>,
    stamp: u32,
}

/// Makes `matching` maximum, and returns the parities of the last search, which found no path.
pub(super) fn maximise(
    graph: &Graph,
    matching: &mut Matching,
    progress: &dyn Progress,
) -> Result<Vec<Parity>, Cancelled> {
    let mut roots: Vec<_> = graph.vertices().filter(|&v| matching.mate(v).is_none()).collect();
    let parities = vec![Parity::Unreached; graph.order()];
    if roots.is_empty() {
        return Ok(parities);
    }
    let mut forest = Forest {
        graph,
        mates: &mut matching.mates,
        parities,
        nodes: vec![Node::default(); graph.order()],
        queue: Vec::with_capacity(graph.order()),
        stamp: 0,
    };
    while forest.phase(&roots) > 0 {
        progress.advance(0)?;
        roots.retain(|&root| forest.mates[root as usize] == NONE);
        forest.parities.fill(Parity::Unreached);
    }
    Ok(forest.parities)
}

impl Forest<'_> {
    /// Grows a tree from each root, breadth first, and returns how many paths it augmented.
    fn phase(&mut self, roots: &[Vertex]) -> usize {
        self.queue.clear();
        self.stamp = 0;
        for &root in roots {
            self.make_even(root, root, root, (NONE, NONE));
        }
        let (mut next, mut paths) = (0, 0);
        while let Some(&v) = self.queue.get(next) {
            next += 1;
            if self.is_growing(v) && self.scan(v) {
                paths += 1;
                if roots.len() - 2 * paths < 2 {
                    break;
                }
            }
        }
        paths
    }

    /// Follows the edges of the even vertex `v`, and says whether one augmented the matching.
    fn scan(&mut self, v: Vertex) -> bool {
        let root = self.nodes[v as usize].root;
        for &w in self.graph.neighbours(v) {
            match self.parities[w as usize] {
                Parity::Unreached => {
                    self.parities[w as usize] = Parity::Odd;
                    let mate = self.mates[w as usize];
                    self.make_even(mate, root, mate, (v, NONE));
                }
                Parity::Even if self.nodes[w as usize].root == root => self.shrink(v, w),
                Parity::Even if self.is_growing(w) => {
                    self.augment(v, w);
                    return true;
                }
                Parity::Even | Parity::Odd => {}
            }
        }
        false
    }

    fn make_even(&mut self, v: Vertex, root: Vertex, blossom: Vertex, link: (Vertex, Vertex)) {
        self.parities[v as usize] = Parity::Even;
        self.nodes[v as usize] = Node { root, blossom, link, stamp: 0 };
        self.queue.push(v);
    }

    fn is_growing(&self, v: Vertex) -> bool {
        self.mates[self.nodes[v as usize].root as usize] == NONE
    }

    /// The base of the blossom that holds `v`.
    fn base(&mut self, mut v: Vertex) -> Vertex {
        loop {
            let up = self.nodes[v as usize].blossom;
            if up == v {
                return v;
            }
            self.nodes[v as usize].blossom = self.nodes[up as usize].blossom;
            v = self.nodes[v as usize].blossom;
        }
    }

    /// The next base towards the root, and `NONE` above the root.
    fn base_above(&mut self, base: Vertex) -> Vertex {
        match self.nodes[base as usize].link.0 {
            NONE => NONE,
            grandparent => self.base(grandparent),
        }
    }

    /// Climbs from two bases in turn, so that the cost is at most twice the blossom's length.
    fn common_ancestor(&mut self, mut climber: Vertex, mut other: Vertex) -> Vertex {
        self.stamp += 1;
        loop {
            if climber != NONE {
                let stamp = std::mem::replace(&mut self.nodes[climber as usize].stamp, self.stamp);
                if stamp == self.stamp {
                    return climber;
                }
                climber = self.base_above(climber);
            }
            (climber, other) = (other, climber);
        }
    }

    /// Shrinks the odd cycle that the edge `v w` closes, unless it lies within one blossom.
    fn shrink(&mut self, v: Vertex, w: Vertex) {
        let sides = [self.base(v), self.base(w)];
        if sides[0] == sides[1] {
            return;
        }
        let top = self.common_ancestor(sides[0], sides[1]);
        for mut base in sides {
            while base != top {
                let root = self.nodes[base as usize].root;
                self.make_even(self.mates[base as usize], root, top, (v, w));
                self.nodes[base as usize].blossom = top;
                base = self.base_above(base);
            }
        }
    }

    /// Flips the path from the root of `v` through the edge `v w` to the root of `w`.
    fn augment(&mut self, v: Vertex, w: Vertex) {
        let mut pending = vec![(w, v), (v, w)];
        while let Some((v, mate)) = pending.pop() {
            let former = std::mem::replace(&mut self.mates[v as usize], mate);
            if former == NONE || self.mates[former as usize] != v {
                continue;
            }
            match self.nodes[v as usize].link {
                (grandparent, NONE) => {
                    self.mates[former as usize] = grandparent;
                    pending.push((grandparent, former));
                }
                (x, y) => pending.extend([(y, x), (x, y)]),
            }
        }
    }
}
