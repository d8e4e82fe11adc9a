//! Blocks as the store of a [`Sequence`](crate::Sequence), for heaps that are too many to list.

use std::ops::Range;

/// How many runs are looked at one by one, before the next losing heap is sought by bisection.
const RUNS_BEFORE_BISECTING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Block {
    /// Heaps of one value.
    Run(u32),
    /// The given number of blocks before this one form a word, which is repeated until this block
    /// ends. The word may hold repeats itself.
    Repeat(u32),
}

/// A list of blocks that spells out values. A place in it is a heap, and the first may be negative.
#[derive(Clone, Debug)]
pub(crate) struct BlockList {
    blocks: Vec<Block>,
    /// Where each block starts, and where the last one ends.
    starts: Vec<i128>,
    /// How many heaps of value 0 stand before each block.
    zeros: Vec<i128>,
}

impl BlockList {
    /// The list of `blocks` with these `starts`, which count from the heap `base`.
    pub(crate) fn new(blocks: Vec<Block>, starts: Vec<i128>, base: i128) -> Self {
        let mut list = Self { blocks, starts, zeros: vec![0] };
        for block in 0..list.blocks.len() {
            list.zeros.push(list.zeros_into(block, list.starts[block + 1] - list.starts[block]));
        }
        list.later(base)
    }

    /// A list of plain runs. They are given backwards, starting with the run that ends just before
    /// `end`.
    pub(crate) fn of_runs(backwards: impl Iterator<Item = (u32, u64)>, end: i128) -> Self {
        let (mut blocks, mut starts) = (Vec::new(), vec![0]);
        for (value, length) in backwards {
            starts.push(starts[blocks.len()] - i128::from(length));
            blocks.push(Block::Run(value));
        }
        blocks.reverse();
        starts.reverse();
        Self::new(blocks, starts, end)
    }

    fn block_at(&self, position: i128) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }

    /// The same values, each `scale` times.
    pub(crate) fn scaled(mut self, scale: i128) -> Self {
        for heaps in self.starts.iter_mut().chain(&mut self.zeros) {
            *heaps = heaps.saturating_mul(scale);
        }
        self
    }

    /// The same values, moved up by this number of `heaps`.
    pub(crate) fn later(mut self, heaps: i128) -> Self {
        self.starts.iter_mut().for_each(|start| *start += heaps);
        self
    }

    pub(crate) fn heaps(&self) -> Range<u128> {
        self.starts[0].max(0) as u128..self.starts[self.blocks.len()].max(0) as u128
    }

    /// The first block of the word that `block` repeats, and the period.
    fn word(&self, block: usize, blocks: u32) -> (usize, i128) {
        let word = block - blocks as usize;
        (word, self.starts[block] - self.starts[word])
    }

    /// The value of `heap`, and for how many heaps from there on it is sure to stay.
    pub(crate) fn run(&self, heap: u128) -> (u64, u128) {
        let (starts, mut position, mut length) = (&self.starts, heap as i128, i128::MAX);
        loop {
            let block = self.block_at(position);
            length = length.min(starts[block + 1] - position);
            match self.blocks[block] {
                Block::Run(value) => return (value.into(), length as u128),
                Block::Repeat(blocks) => {
                    let (word, period) = self.word(block, blocks);
                    position = starts[word] + (position - starts[block]) % period;
                }
            }
        }
    }

    /// How many heaps of value 0 there are from the start of the list to the place `heaps` heaps
    /// into `block`.
    fn zeros_into(&self, block: usize, heaps: i128) -> i128 {
        self.zeros[block]
            + match self.blocks[block] {
                Block::Run(value) => {
                    if value == 0 {
                        heaps
                    } else {
                        0
                    }
                }
                Block::Repeat(blocks) => {
                    let (word, period) = self.word(block, blocks);
                    let rest = self.zeros_before(self.starts[word] + heaps % period);
                    heaps / period * (self.zeros[block] - self.zeros[word]) + rest
                        - self.zeros[word]
                }
            }
    }

    fn zeros_before(&self, position: i128) -> i128 {
        let block = self.block_at(position);
        match position - self.starts[block] {
            0 => self.zeros[block],
            heaps => self.zeros_into(block, heaps),
        }
    }

    pub(crate) fn count_zeros(&self, heaps: Range<u128>) -> u128 {
        (self.zeros_before(heaps.end as i128) - self.zeros_before(heaps.start as i128)) as u128
    }

    pub(crate) fn first_zero(&self, Range { mut start, mut end }: Range<u128>) -> Option<u128> {
        for _ in 0..RUNS_BEFORE_BISECTING {
            match (start < end).then(|| self.run(start))? {
                (0, _) => return Some(start),
                (_, length) => start = end.min(start + length),
            }
        }
        (self.count_zeros(start..end) > 0).then_some(())?;
        while end - start > 1 {
            let middle = start.midpoint(end);
            *if self.count_zeros(start..middle) > 0 { &mut end } else { &mut start } = middle;
        }
        Some(start)
    }

    pub(crate) fn largest(&self, heaps: Range<u128>) -> u64 {
        self.largest_within(heaps.start as i128..heaps.end as i128).into()
    }

    fn largest_within(&self, range: Range<i128>) -> u32 {
        let starts = &self.starts;
        let blocks = (self.block_at(range.start)..starts.len())
            .take_while(|&block| starts[block].max(range.start) < range.end);
        let largest = |block: usize| match self.blocks[block] {
            Block::Run(value) => value,
            Block::Repeat(blocks) => {
                let (word, period) = self.word(block, blocks);
                let (from, to) = (starts[block].max(range.start), starts[block + 1].min(range.end));
                // If the range holds a whole copy of the word, its values have been counted
                // already.
                if starts[word] >= range.start {
                    return 0;
                }
                // At most one period, which may go round the end of the word.
                let first = starts[word] + (from - starts[block]) % period;
                let end = first + (to - from).min(period);
                self.largest_within(first..end.min(starts[block]))
                    .max(self.largest_within(starts[word]..end - period))
            }
        };
        blocks.map(largest).max().unwrap_or(0)
    }
}
