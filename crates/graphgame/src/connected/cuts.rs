//! Cut vertices, by depth-first search.

use crate::subsets::VertexSet;

/// The vertices of the connected `position` whose removal leaves some component of at least
/// `least_left` vertices.
pub(super) fn removable<const WORDS: usize>(
    neighbours: &[VertexSet<WORDS>],
    position: VertexSet<WORDS>,
    least_left: usize,
) -> VertexSet<WORDS> {
    let mut search = CutSearch {
        neighbours,
        position,
        least_left,
        unseen: position,
        removable: VertexSet::EMPTY,
    };
    if let Some(root) = position.iter().next() {
        search.explore(root);
    }
    search.removable
}

struct CutSearch<'a, const WORDS: usize> {
    neighbours: &'a [VertexSet<WORDS>],
    position: VertexSet<WORDS>,
    least_left: usize,
    unseen: VertexSet<WORDS>,
    removable: VertexSet<WORDS>,
}

impl<const WORDS: usize> CutSearch<'_, WORDS> {
    /// Returns how many vertices the subtree of `v` has, and all their neighbours.
    fn explore(&mut self, v: usize) -> (usize, VertexSet<WORDS>) {
        let earlier = self.position - self.unseen;
        self.unseen = self.unseen - VertexSet::only(v);
        let (mut count, mut around, mut cut_off, mut largest) = (1, self.neighbours[v], 0, 0);
        while let Some(child) = (self.neighbours[v] & self.unseen).pop() {
            let (below, reached) = self.explore(child);
            (count, around) = (count + below, around | reached);
            if (reached & earlier).is_empty() {
                (cut_off, largest) = (cut_off + below, largest.max(below));
            }
        }
        if largest.max(self.position.len() - 1 - cut_off) >= self.least_left {
            self.removable = self.removable | VertexSet::only(v);
        }
        (count, around)
    }
}
