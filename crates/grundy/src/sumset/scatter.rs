//! The sieve for two sparse sets, which marks each sum.
//!
//! Each sum costs one store. The marks are bytes rather than bits, so that setting one needs no
//! load, and they are made in a block that stays in the cache. Each element of the shorter set
//! keeps a cursor into the longer set.

use std::cell::RefCell;

use fearless_simd::{Level, dispatch, prelude::*};

use super::BLOCK_WORDS;

/// The sums are marked this many at a time, which spares most of the loop's tests.
const STRIDE: usize = 16;

/// A byte for each heap of a block. The array is so long that no 16-bit index needs a bounds check.
/// A sum beyond the block is marked in the byte just after it.
type Marks = [u8; 1 << 16];

thread_local! {
    /// Between calls, all marks within the block are zero.
    static MARKS: RefCell<Vec<u8>> = RefCell::new(vec![0; size_of::<Marks>()]);
}

/// Clears the sums of two ascending lists in `target`, which starts at `first_word`.
pub(super) fn strike(level: Level, a: &[u32], b: &[u32], first_word: usize, target: &mut [u64]) {
    let (outer, inner) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let Some((&least, &most)) = inner.first().zip(inner.last()) else { return };
    let (start, end) = (64 * first_word as u32, 64 * (first_word + target.len()) as u32);
    let outer = &outer[..outer.partition_point(|x| x + least < end)];
    let outer = &outer[outer.partition_point(|x| x + most < start)..];
    let mut cursors: Vec<_> =
        outer.iter().map(|x| (*x, inner.partition_point(|y| x + y < start))).collect();
    MARKS.with_borrow_mut(|marks| {
        let marks = marks.first_chunk_mut().expect("the marks have their full length");
        for (block, start) in
            target.chunks_mut(BLOCK_WORDS).zip((start..).step_by(64 * BLOCK_WORDS))
        {
            dispatch!(level, simd => {
                mark(&mut cursors, inner, start, 64 * block.len() as u32, marks);
                gather(simd, marks, block);
            });
        }
    });
}

#[inline(always)]
fn mark(cursors: &mut [(u32, usize)], inner: &[u32], start: u32, length: u32, marks: &mut Marks) {
    const SPILL: u32 = 64 * BLOCK_WORDS as u32;
    for (x, cursor) in cursors {
        // No sum at the cursor is below the block, so the wrapping cancels.
        let offset = x.wrapping_sub(start);
        let mut rest = &inner[*cursor..];
        loop {
            let Some(chunk) = rest.first_chunk::<STRIDE>() else {
                let indices = rest.iter().map(|y| y.wrapping_add(offset));
                let marked =
                    indices.take_while(|&i| i < length).map(|i| marks[i as u16 as usize] = 1);
                rest = &rest[marked.count()..];
                break;
            };
            if chunk[STRIDE - 1].wrapping_add(offset) < length {
                for y in chunk {
                    marks[y.wrapping_add(offset) as u16 as usize] = 1;
                }
                rest = &rest[STRIDE..];
                continue;
            }
            let indices =
                chunk.map(|y| y.wrapping_add(offset)).map(|i| if i < length { i } else { SPILL });
            for i in indices {
                marks[i as u16 as usize] = 1;
            }
            rest = &rest[indices.iter().map(|&i| u32::from(i != SPILL)).sum::<u32>() as usize..];
            break;
        }
        *cursor = inner.len() - rest.len();
    }
}

/// Moves the marks into the bits of `block`.
#[inline(always)]
fn gather<S: Simd>(simd: S, marks: &mut Marks, block: &mut [u64]) {
    for (word, bytes) in block.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
        let loaded = fearless_simd::u8x64::from_slice(simd, bytes);
        *word &= loaded.simd_eq(0).to_bitmask();
        bytes.fill(0);
    }
}
