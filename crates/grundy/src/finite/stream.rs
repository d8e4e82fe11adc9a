//! Long periods in constant memory, by baby steps and giant steps.
//!
//! An anchor saves a stretch of the sequence, and indexes every window that ends in its last
//! `stride` heaps. The search then runs the bare kernel, and looks up its own window only once
//! every `stride` heaps. Hashes merely nominate: a period is proved by comparing the heaps. See
//! "Long periods in constant memory" in docs/algorithms.md.

use sprague_core::{Periodicity, Progress};

use super::case::Case;
use super::checkpoint::{Checkpoint, Resumption};
use super::fingerprint::{Index, fingerprint};
use super::generator::Generator;
use super::tape::Tape;
use crate::SolveError;

/// The search sets at least this many anchors on the way to its limit.
const ANCHORS_TO_LIMIT: u64 = 8;
/// After each so many heaps, the caller is given the state and may save it.
const HEAPS_BETWEEN_SAVES: u64 = 1 << 26;

/// Goes on from wherever `generator` stands. It finds every period that `limit` heaps prove, and
/// perhaps one that takes a few more.
pub(crate) fn search(
    generator: &mut Generator,
    case: &Case,
    limit: u64,
    Resumption { state, save }: Resumption,
    progress: &dyn Progress,
) -> Result<Option<Periodicity>, SolveError> {
    let window = case.largest();
    let stride = (8 * window).next_power_of_two().clamp(1 << 14, 1 << 18);
    let anchor_spacing = limit / ANCHORS_TO_LIMIT;
    state.claim(generator, case, stride, progress)?;
    // A cancelled search may have got further than its latest snapshot.
    let saved = state.heaps();
    state.anchors.retain(|anchor| anchor.end() <= saved);
    state.milestones.retain(|milestone| milestone.end() <= saved);
    let mut index = Index::new(window, stride);
    state.anchors.iter().for_each(|anchor| index.add(anchor));
    match &state.latest {
        Some(latest) => generator.restore(case, latest)?,
        None => generator.extend_to(window + stride, progress)?,
    }
    let after = |anchor: u64| anchor + (3 * anchor).min(anchor_spacing);
    let mut next_anchor = state.anchors.last().map_or(0, |anchor| after(anchor.end()));
    // The first anchor that lies wholly in the cycle comes at most this late.
    let lateness = generator.tape.end().min(first_anchor(state)) + anchor_spacing + 3 * stride;
    let mut next_save = generator.tape.end() + HEAPS_BETWEEN_SAVES;
    while generator.tape.end() <= limit + lateness {
        let now = generator.tape.end();
        if now >= next_anchor {
            state.anchors.push(generator.snapshot(stride)?);
            index.add(&generator.tape);
            next_anchor = after(now);
        }
        for (anchor, back) in index.find(fingerprint(&generator.tape, now, window)) {
            let anchor = &state.anchors[anchor];
            let period = now - anchor.end() + back;
            if period == 0 {
                continue;
            }
            // All of the anchor's windows lie in the cycle, so no shorter period can have been
            // missed.
            let (first, length) =
                (anchor.end() - (stride - 1) - window, window + stride - 1 - back);
            if anchor.last_difference(first, &generator.tape, first + period, length).is_none() {
                let preperiod = preperiod(generator, case, state, anchor, period, progress)?;
                return Ok(Some(Periodicity {
                    preperiod: preperiod.into(),
                    period: period.into(),
                }));
            }
            // The cycle probably starts inside this anchor, so the next one will do.
            next_anchor = now;
        }
        state.mark_milestone(generator)?;
        if now >= next_save {
            state.latest = Some(generator.snapshot(stride)?);
            save(state);
            next_save = now + HEAPS_BETWEEN_SAVES;
        }
        if generator.tape.words() as u64 > 2 * (generator.stride() + stride) / 64 {
            generator.forget(stride);
        }
        generator.extend_to(now + stride, progress)?;
    }
    // A search with a higher limit goes on from here.
    state.latest = Some(generator.snapshot(stride)?);
    Ok(None)
}

fn first_anchor(state: &Checkpoint) -> u64 {
    state.anchors.first().map_or(u64::MAX, Tape::end)
}

/// Finds the preperiod. It computes the sequence from heap 0, and beside it from a multiple of the
/// period that lies in the cycle, until a whole window agrees.
fn preperiod(
    ahead: &mut Generator,
    case: &Case,
    state: &Checkpoint,
    anchor: &Tape,
    period: u64,
    progress: &dyn Progress,
) -> Result<u64, SolveError> {
    let in_cycle = state.milestones.iter().filter(|milestone| milestone.end() >= anchor.end());
    let to_phase_zero = |snapshot: &&Tape| snapshot.end().next_multiple_of(period) - snapshot.end();
    let nearest = in_cycle.chain([anchor]).min_by_key(to_phase_zero).unwrap_or(anchor);
    let lead = nearest.end().next_multiple_of(period);
    ahead.restore(case, nearest)?;
    ahead.skip_to(lead, progress)?;
    let mut behind = ahead.twin(case)?;
    let (mut compared, mut preperiod) = (0, 0);
    while compared < preperiod + case.largest() {
        let block = ahead.stride();
        behind.extend_to(compared + block, progress)?;
        ahead.extend_to(lead + compared + block, progress)?;
        if let Some((offset, _)) =
            behind.tape.last_difference(compared, &ahead.tape, lead + compared, block)
        {
            preperiod = compared + offset + 1;
        }
        compared += block;
        behind.forget(0);
        ahead.forget(0);
    }
    Ok(preperiod)
}
