//! What Lean needs to see that a preperiod and a period are the least ones.
//!
//! A period shifts every heap from the preperiod on to one of the same value. So it is enough to find
//! a few heaps of the cycle, the *anchors*, of which every shorter shift changes one. The anchors are
//! added one by one, each against a shift that the earlier ones allow.

use num_integer::Integer;

use super::instance::{
    Block, Cutter, Flaw, Form, Instance, constant, form, list, listed, minus, plus,
};

/// Each anchor adds to the segments and to the work for each heap.
const MOST_ANCHORS: usize = 48;
/// Lean would take too long over a segment of more heaps.
const MOST_HEAPS: i128 = 1 << 17;

/// A `Rigidity` of `Checker.lean`, for a set or a family.
pub(super) fn written(cutter: &Cutter) -> Result<String, Flaw> {
    let Instance { preperiod, period, .. } = *cutter.instance;
    let (mut anchors, mut codes) = (vec![preperiod], vec![code_at(cutter, preperiod)?]);
    let shifted = loop {
        let segments = cutter.segments(&anchors, constant(1), period, true)?;
        if anchors.len() > MOST_ANCHORS || segments.iter().any(|segment| segment.count > MOST_HEAPS)
        {
            return Err(Flaw::Tangled);
        }
        let allowed = segments.iter().find_map(|segment| {
            let keeps_all = |&heap: &i128| {
                segment.probes.iter().zip(&codes).all(|(&[block, phase], &code)| {
                    let word = &cutter.blocks[block].values;
                    word[(phase + heap as usize) % word.len()] == code
                })
            };
            (0..segment.count).find(keeps_all).map(|heap| plus(segment.start, constant(heap)))
        });
        let Some(shift) = allowed else { break segments };
        let anchor = changed_by(cutter, shift)?;
        codes.push(code_at(cutter, anchor)?);
        anchors.push(anchor);
    };
    for &anchor in &anchors {
        cutter.require(preperiod, anchor);
    }
    let unshifted = cutter.segments(&anchors, constant(0), constant(1), true)?;
    let before =
        cutter.segments(&[constant(0), period], minus(preperiod, constant(1)), preperiod, true)?;
    let [unshifted, shifted, before] = [unshifted, shifted, before].map(|x| cutter.written(&x));
    Ok(format!(
        "⟨{}, [{}], {unshifted}, {shifted}, {before}⟩",
        list(anchors.iter().map(form)),
        listed(&codes)
    ))
}

/// A heap of the first period whose value the `shift` changes. If there is any, there is one near the
/// end of a block, since a shift that keeps all those permutes the ends.
fn changed_by(cutter: &Cutter, shift: Form) -> Result<Form, Flaw> {
    let instance @ Instance { preperiod, period, .. } = cutter.instance;
    let last = minus(plus(*preperiod, *period), constant(1));
    let is_in_cycle =
        |heap: &Form| instance.is_at_most(*preperiod, *heap) && instance.is_at_most(*heap, last);
    let cycle: Vec<_> = cutter.blocks.iter().filter(|block| is_in_cycle(&block.start)).collect();
    let near = 2 * cycle.iter().map(|block| block.values.len() as i128).max().unwrap_or(0);
    for distance in 0..near {
        let ends = |block: &&Block| {
            [minus(block.stop, constant(1 + distance)), plus(block.start, constant(distance))]
        };
        for heap in cycle.iter().flat_map(ends).filter(is_in_cycle) {
            if code_at(cutter, heap)? != code_at(cutter, plus(heap, shift))? {
                return Ok(heap);
            }
        }
    }
    Err(Flaw::Tangled)
}

/// The code of a heap, for all large members.
fn code_at(cutter: &Cutter, heap: Form) -> Result<u8, Flaw> {
    let after =
        cutter.blocks.partition_point(|block| cutter.instance.is_at_most(block.start, heap));
    let Block { start, values, .. } = &cutter.blocks[after.saturating_sub(1)];
    let ([phase, slope, ..], size) = (minus(heap, *start), values.len() as i128);
    if slope % size != 0 {
        return Err(Flaw::Phase(size / size.gcd(&slope)));
    }
    Ok(values[phase.rem_euclid(size) as usize])
}
