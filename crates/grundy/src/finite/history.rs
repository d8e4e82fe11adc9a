//! The period of a sequence that is short enough to keep whole.
//!
//! The last max(S) heaps are looked for earlier on the tape, a vector of shifts at a time. The
//! smallest shift that matches is the least period.
//!
//! See "What proves a period" in docs/algorithms.md.

use fearless_simd::{dispatch, prelude::*};
use sprague_core::{Periodicity, Progress};

use super::generator::Generator;
use super::tape::Tape;
use crate::SolveError;
use crate::backend::funnel;

/// How many witnesses are kept. A witness is a bit of the window that has ruled out some shift, and
/// so is likely to rule out others.
const WITNESSES: usize = 24;

/// The least preperiod and period, if the first `limit` heaps prove them.
pub(crate) fn search(
    generator: &mut Generator,
    window: u64,
    limit: u64,
    progress: &dyn Progress,
) -> Result<Option<Periodicity>, SolveError> {
    let mut end = window + window / 2 + 32;
    loop {
        end = (2 * end).min(limit);
        if end <= window {
            return Ok(None);
        }
        generator.extend_to(end, progress)?;
        let (tape, start) = (&generator.tape, end - window);
        if let Some(period) =
            dispatch!(generator.level, simd => least_shift(simd, tape, start, window))
        {
            let preperiod = preperiod(tape, window, period, end);
            return Ok(Some(Periodicity { preperiod: preperiod.into(), period: period.into() }));
        }
        if end == limit {
            return Ok(None);
        }
    }
}

/// Finds the preperiod by comparing each heap with the one a period later, from heap 0 on, until a
/// whole window agrees. Where the period is long, that seldom takes long in comparison.
fn preperiod(tape: &Tape, window: u64, period: u64, end: u64) -> u64 {
    let (mut compared, mut preperiod) = (0, 0);
    while compared < preperiod + window {
        let block = window.max(compared / 2).min(end - period - compared);
        if let Some((offset, _)) = tape.last_difference(compared, tape, compared + period, block) {
            preperiod = compared + offset + 1;
        }
        compared += block;
    }
    preperiod
}

/// One bit of the window. A shift that does not carry it onto an equal bit is no period.
#[derive(Clone, Copy)]
struct Witness<'a> {
    plane: &'a [u64],
    index: usize,
    /// All ones if the bit is 0.
    flip: u64,
}

#[inline(always)]
fn least_shift<S: Simd>(simd: S, tape: &Tape, start: u64, window: u64) -> Option<u64> {
    let shifts = 64 * S::u64s::LEN as u64;
    let mut witnesses = [Witness { plane: &[], index: 0, flip: 0 }; WITNESSES];
    let mut learned = 0;
    for largest in (shifts..start + shifts).step_by(shifts as usize) {
        // Bit j of the vector stands for the shift `largest - j`.
        let mut alive = S::u64s::splat(simd, u64::MAX);
        let mut asked = &witnesses[..learned.min(WITNESSES)];
        loop {
            // In the last vector, a shift may carry a witness off the tape. Those witnesses are
            // left out.
            for group in asked.chunks(4) {
                for witness in group.iter().filter(|witness| witness.index > largest as usize) {
                    alive &= agreeing(simd, witness, largest as usize);
                }
                if alive.simd_eq(S::u64s::splat(simd, 0)).all_true() {
                    break;
                }
            }
            let Some(lane) = alive.as_slice().iter().rposition(|&bits| bits != 0) else { break };
            let bit = alive.as_slice()[lane].ilog2();
            alive.as_mut_slice()[lane] ^= 1 << bit;
            let shift = largest - 64 * lane as u64 - u64::from(bit);
            let earlier = start.checked_sub(shift)?;
            let Some((offset, plane)) = tape.last_difference(start, tape, earlier, window) else {
                return Some(shift);
            };
            let heap = (start + offset) as i64;
            let flip = if tape.bit(plane, heap) { 0 } else { u64::MAX };
            let slot = learned % WITNESSES;
            witnesses[slot] = Witness { plane: tape.plane(plane), index: tape.index(heap), flip };
            asked = &witnesses[slot..=slot];
            learned += 1;
        }
    }
    None
}

/// A bit for each shift from `largest` down, set if it carries the witness onto an equal bit.
#[inline(always)]
fn agreeing<S: Simd>(simd: S, witness: &Witness, largest: usize) -> S::u64s {
    let (lanes, before) = (S::u64s::LEN, witness.index - largest - 1);
    let source = &witness.plane[before / 64..][..=lanes];
    let (high, low) =
        (S::u64s::from_slice(simd, &source[1..]), S::u64s::from_slice(simd, &source[..lanes]));
    funnel(simd, high, low, S::u64s::splat(simd, 63 - before as u64 % 64))
        ^ S::u64s::splat(simd, witness.flip)
}
