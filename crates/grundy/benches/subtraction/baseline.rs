//! The loops that a careful programmer would write first, against which the engines are timed.

/// The preperiod and the period.
pub(crate) type Found = (u64, u64);

/// The least period with which the last `window` values repeat, and the preperiod that it has.
///
/// The first `HEAD` values are compared in one instruction, which refutes most shifts.
fn periodicity<T: PartialEq + Copy, const HEAD: usize>(
    values: &[T],
    window: usize,
) -> Option<Found> {
    let start = values.len() - window;
    let (last, mut earlier) = (&values[start..], start);
    let head: [T; HEAD] = *last.first_chunk()?;
    loop {
        earlier = values[..earlier + HEAD - 1].array_windows().rposition(|other| *other == head)?;
        if values[earlier..][..window] == *last {
            break;
        }
    }
    let period = start - earlier;
    let mut pairs = values[..earlier].iter().zip(&values[period..start]);
    let preperiod = pairs.rposition(|(early, late)| early != late).map_or(0, |heap| heap + 1);
    Some((preperiod as u64, period as u64))
}

/// Nim-values of three moves, a byte a heap, with value v as bit v.
pub(crate) fn triple([a, b, c]: [usize; 3], buffer: &mut Vec<u8>) -> Found {
    let (mut done, mut end) = (c, 5 * c);
    loop {
        if buffer.len() < end {
            buffer.resize(end, 0);
        }
        if done == c {
            buffer[..c].fill(0);
        }
        let cells = std::cell::Cell::from_mut(&mut buffer[..end]).as_slice_of_cells();
        let back = |s: usize| &cells[done - s..end - s];
        for (((heap, x), y), z) in back(0).iter().zip(back(a)).zip(back(b)).zip(back(c)) {
            let seen = x.get() | y.get() | z.get();
            heap.set(!seen & (seen + 1));
        }
        let values = &buffer[c..end];
        if let Some(found) =
            if c < 8 { periodicity::<_, 1>(values, c) } else { periodicity::<_, 8>(values, c) }
        {
            return found;
        }
        (done, end) = (end, 2 * end - c);
    }
}

/// Outcomes of a set with bit s - 1 for each move s, by Brent's cycle search on a shift register.
pub(crate) fn subset_outcomes(moves: u32) -> Found {
    let window = moves.ilog2() + 1;
    let step = |losses: u32| (losses << 1 | u32::from(losses & moves == 0)) & ((1 << window) - 1);
    let (mut saved, mut losses, mut period, mut patience) = (0, step(0), 1u64, 64);
    while losses != saved {
        if period == patience {
            (saved, period, patience) = (losses, 0, 2 * patience);
        }
        (losses, period) = (step(losses), period + 1);
    }
    let (mut early, mut late, mut steps) = (0, (0..period).fold(0, |losses, _| step(losses)), 0u64);
    while early != late {
        (early, late, steps) = (step(early), step(late), steps + 1);
    }
    (steps.saturating_sub(window.into()), period)
}

/// Nim-values of such a set, a word a heap.
pub(crate) fn subset_values(moves: u32, buffer: &mut Vec<u32>) -> Found {
    let (mut places, mut size) = ([0u8; 32], 0);
    for bit in (0..32).filter(|bit| moves >> bit & 1 == 1) {
        places[size] = 31 - bit;
        size += 1;
    }
    let (mut done, mut end) = (0, 96);
    loop {
        if buffer.len() < 32 + end {
            buffer.resize(32 + end, 0);
        }
        for heap in done..end {
            let earlier = &buffer[heap..heap + 32];
            let seen = places[..size].iter().fold(0, |seen, &at| seen | earlier[at as usize % 32]);
            buffer[32 + heap] = !seen & (seen + 1);
        }
        if let Some(found) = periodicity::<_, 1>(&buffer[32..32 + end], moves.ilog2() as usize + 1)
        {
            return found;
        }
        (done, end) = (end, 2 * end);
    }
}

/// The outcome period of moves up to 128, one heap a step, and how many steps that took.
pub(crate) fn shift_register(moves: &[u64]) -> (u64, u64) {
    let taps = moves.iter().fold(0u128, |taps, s| taps | 1 << (s - 1));
    let (mut saved, mut losses, mut period, mut patience, mut steps) = (0, 1u128, 1, 1 << 14, 0);
    while losses != saved {
        if period == patience {
            (saved, steps, period, patience) = (losses, steps + period, 0, 2 * patience);
        }
        (losses, period) = (losses << 1 | u128::from(losses & taps == 0), period + 1);
    }
    (period, steps + period)
}
