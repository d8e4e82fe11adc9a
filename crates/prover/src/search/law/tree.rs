//! The proof of a law while it grows: a tree of splits and spellings, whose leaves are pieces.

use sprague_certificate::{Formula, Piece, Split, Step, Substitution};

/// A piece at which the proof ends, and that holds members.
#[derive(Clone)]
pub(super) struct Leaf {
    pub(super) node: usize,
    pub(super) piece: Piece,
    /// The least preperiod and period, if they are proved.
    pub(super) lengths: Option<[Formula; 2]>,
}

/// Each node is a step, with the nodes of the pieces that it leaves.
#[derive(Default)]
pub(super) struct Tree(Vec<(Step, Vec<usize>)>);

impl Tree {
    /// A new node, which is open.
    pub(super) fn add(&mut self) -> usize {
        self.0.push((Step::Open, Vec::new()));
        self.0.len() - 1
    }

    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    pub(super) fn end(&mut self, node: usize, step: Step) {
        self.0[node].0 = step;
    }

    /// Puts a `step` that leaves one piece at `node`, and returns the node of that piece.
    pub(super) fn follow(&mut self, node: usize, step: Step) -> usize {
        let next = self.add();
        self.0[node] = (step, vec![next]);
        next
    }

    /// Splits `node`, and returns the node and the substitution of each part.
    pub(super) fn split(&mut self, node: usize, split: Split) -> Vec<(usize, Substitution)> {
        let parts: Vec<_> =
            split.parts().into_iter().flatten().map(|part| (self.add(), part)).collect();
        self.0[node] = (Step::Split(split), parts.iter().map(|part| part.0).collect());
        parts
    }

    /// The steps from these `roots` on, in the checker's order. A spelling that proves nothing is left out.
    pub(super) fn into_steps(self, roots: &[usize]) -> Vec<Step> {
        // A node is added after the one above it.
        let mut is_used = vec![false; self.0.len()];
        for (node, (step, below)) in self.0.iter().enumerate().rev() {
            is_used[node] = *step == Step::Proved || below.iter().any(|&node| is_used[node]);
        }
        let (mut nodes, mut steps) = (self.0, Vec::new());
        let mut waiting: Vec<_> = roots.iter().rev().copied().collect();
        while let Some(node) = waiting.pop() {
            let (step, below) = std::mem::replace(&mut nodes[node], (Step::Open, Vec::new()));
            waiting.extend(below.iter().rev());
            if is_used[node] || !matches!(step, Step::Spell { .. }) {
                steps.push(step);
            }
        }
        steps
    }
}

impl Leaf {
    /// The part of this leaf that has the given `node`.
    pub(super) fn part(&self, node: usize, substitution: &Substitution) -> Self {
        let lengths =
            self.lengths.as_ref().map(|both| both.each_ref().map(|x| x.composed(substitution)));
        Self { node, piece: self.piece.part(substitution), lengths }
    }
}
