//! Noticing that the list of blocks ends in a *square*: one word of blocks, written twice.
//!
//! This only proposes the word. The writer then compares every heap with the heap one word earlier.

use crate::sequence::Block;

/// A short word must have repeated for this many blocks, or a repeat would save nothing.
const FEWEST_BLOCKS: usize = 4;
const LONGEST_WORD: usize = 1 << 10;
const BUCKETS: usize = 256;

#[derive(Debug)]
pub(super) struct Squares {
    /// For each block, its hash and a link to an earlier block. A block is put in a bucket by its
    /// own hash and that of the block before it, and the link leads to the previous block in that
    /// bucket.
    blocks: Vec<(u32, u32)>,
    latest: [u32; BUCKETS],
}

impl Squares {
    pub(super) fn new() -> Self {
        Self { blocks: Vec::with_capacity(256), latest: [0; BUCKETS] }
    }

    pub(super) fn push(&mut self, block: Block, length: i128) {
        let (Block::Run(tag) | Block::Repeat(tag)) = block;
        let tag = u64::from(tag) << 1 | u64::from(matches!(block, Block::Run(_)));
        let mix = |bits: u64| (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        let hash = mix((length as u64).wrapping_add(tag.wrapping_mul(0xd6e8_feb8_6659_fd93)));
        let before = self.blocks.last().map_or(0, |block| block.0);
        let bucket = mix(u64::from(before) << 17 ^ u64::from(hash)) as usize >> 24;
        let earlier = std::mem::replace(&mut self.latest[bucket], self.blocks.len() as u32);
        self.blocks.push((hash, earlier));
    }

    /// The number of blocks in the shortest word that stands twice at the end of the list, using
    /// only the blocks from `first` on.
    pub(super) fn word(&self, first: usize) -> Option<usize> {
        let (blocks, last) = (&self.blocks, self.blocks.len() - 1);
        let mut earlier = blocks[last].1 as usize;
        loop {
            let word = last - earlier;
            let compared = word.max(FEWEST_BLOCKS);
            if word == 0 || word > LONGEST_WORD || first + compared > earlier + 1 {
                return None;
            }
            if (0..compared).all(|back| blocks[last - back].0 == blocks[earlier - back].0) {
                return Some(word);
            }
            earlier = blocks[earlier].1 as usize;
        }
    }
}
