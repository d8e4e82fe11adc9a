//! A *spelling* is a stretch of a sequence, written as a list of blocks with their lengths.

use std::collections::TryReserveError;
use std::ops::Range;

use super::length::{Length, Plain};
use crate::finite::case::Window;
use crate::sequence::Block;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spelling<L> {
    pub(super) blocks: Vec<Block>,
    /// Where each block starts, and where the last one ends.
    pub(super) starts: Vec<L>,
}

impl<L: Length> Spelling<L> {
    pub(super) fn starting_at(start: L) -> Self {
        Self { blocks: Vec::new(), starts: vec![start] }
    }

    pub(super) fn end(&self) -> L {
        self.starts[self.blocks.len()]
    }

    pub(super) fn length(&self, block: usize) -> L {
        self.starts[block + 1] - self.starts[block]
    }

    /// Makes room for one more block. A long search can use up the memory, and this turns that into
    /// an error.
    pub(super) fn reserve(&mut self) -> Result<(), TryReserveError> {
        self.starts.try_reserve(1).and(self.blocks.try_reserve(1))
    }

    pub(super) fn push(&mut self, block: Block, length: L) {
        self.starts.push(self.end() + length);
        self.blocks.push(block);
    }

    /// The first block that those from `block` on depend on.
    pub(super) fn first_needed(&self, block: usize) -> usize {
        let (mut first, mut next) = (block, self.blocks.len());
        while next > first {
            next -= 1;
            if let Block::Repeat(word) = self.blocks[next] {
                first = first.min(next - word as usize);
            }
        }
        first
    }

    /// The `blocks` with other lengths, ending at 0.
    pub(super) fn respelled<M: Length>(
        &self,
        blocks: Range<usize>,
        length: impl Fn(usize) -> M,
    ) -> Spelling<M> {
        let total = blocks.clone().fold(M::constant(0), |total, block| total + length(block));
        let mut spelling = Spelling::starting_at(M::constant(0) - total);
        blocks.for_each(|block| spelling.push(self.blocks[block], length(block)));
        spelling
    }
}

impl<L: Plain> Spelling<L> {
    /// The runs of `window`, ending at 0.
    pub(super) fn of_window(window: &Window) -> Self {
        let heaps: i128 = window.runs.iter().map(|&(_, length)| i128::from(length)).sum();
        let mut spelling = Self::starting_at(L::constant(-heaps));
        for &(value, length) in &window.runs {
            spelling.push(Block::Run(value), L::constant(length.into()));
        }
        spelling
    }

    pub(super) fn block_at(&self, position: L) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }

    /// The blocks that spell the last `heaps` heaps, ending at 0.
    pub(super) fn window(&self, heaps: L) -> Self {
        let first = self.first_needed(self.block_at(self.end() - heaps));
        self.respelled(first..self.blocks.len(), |block| self.length(block))
    }
}
