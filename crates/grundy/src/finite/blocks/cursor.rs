//! Reading a spelling run by run, and leaping ahead where everything that is read repeats.
//!
//! The *time* is the position of the heap that is being written. Each move has a cursor, which
//! reads the heap that lies one move before the time.

use super::length::Length;
use super::spelling::Spelling;
use crate::sequence::Block;

/// An interval of times during which a cursor stays within one run, or within one repeat.
#[derive(Clone, Copy, Debug)]
struct Zone<L> {
    from: L,
    to: L,
}

/// A repeat that a cursor is inside.
#[derive(Clone, Copy, Debug)]
struct Frame<L> {
    zone: Zone<L>,
    period: L,
    /// The first block of the word, and the repeat itself.
    word: usize,
    repeat: usize,
    /// The cursor's lag outside the repeat.
    outer_lag: L,
}

/// Reads the heap that lies a fixed distance before the time.
#[derive(Clone, Debug)]
pub(super) struct Cursor<L> {
    /// The run that is being read. Inside a repeat, it is one of the runs of the repeated word.
    block: usize,
    /// The time minus the position that is read. Inside a repeat, that position lies in the first
    /// copy of the word.
    lag: L,
    run: Zone<L>,
    pub(super) value: u32,
    /// The repeats that the cursor is inside, the outermost first.
    frames: Vec<Frame<L>>,
    /// The index of the frame on whose period a leap relies. The index past the last frame means
    /// that the leap relies on the run being constant.
    level: usize,
}

impl<L: Length> Cursor<L> {
    /// A cursor that has yet to [`seek`](Self::seek), from `block` on.
    pub(super) fn new(lag: L, block: usize) -> Self {
        Self {
            block,
            lag,
            run: Zone { from: lag, to: lag },
            value: 0,
            frames: Vec::new(),
            level: 0,
        }
    }

    pub(super) fn restart(&mut self, lag: L, block: usize) {
        (self.lag, self.block) = (lag, block);
        self.frames.clear();
    }

    /// The time at which the run ends.
    pub(super) fn until(&self) -> L {
        self.run.to
    }

    /// The block of the spelling that holds the heap, and the distance at which it is read.
    pub(super) fn outermost(&self) -> (usize, L) {
        self.frames.first().map_or((self.block, self.lag), |frame| (frame.repeat, frame.outer_lag))
    }

    /// Moves on to the time `now`. Returns whether it passed the end of a repeated word on the way,
    /// and so went back into that word.
    #[inline(always)]
    pub(super) fn seek(
        &mut self,
        spelling: &Spelling<L>,
        now: L,
        validity: &mut L::Validity,
    ) -> bool {
        let (starts, mut went_round) = (&spelling.starts[..], false);
        while let Some(ended) =
            self.frames.pop_if(|frame| frame.zone.to.compare(now, validity).is_le())
        {
            (self.block, self.lag) = (ended.repeat, ended.outer_lag);
        }
        loop {
            let (mut position, frame) = (now - self.lag, self.frames.last());
            if let Some(frame) = frame
                && position.compare(starts[frame.repeat], validity).is_ge()
            {
                position = starts[frame.word]
                    + (position - starts[frame.repeat]).modulo(frame.period, validity);
                (self.block, self.lag, went_round) = (frame.word, now - position, true);
            }
            while starts[self.block + 1].compare(position, validity).is_le() {
                self.block += 1;
            }
            let mut to = starts[self.block + 1] + self.lag;
            if let Some(frame) = frame.filter(|frame| frame.zone.to.compare(to, validity).is_lt()) {
                to = frame.zone.to;
            }
            match spelling.blocks[self.block] {
                Block::Run(value) => {
                    (self.value, self.run) =
                        (value, Zone { from: starts[self.block] + self.lag, to });
                    return went_round;
                }
                Block::Repeat(blocks) => {
                    let (repeat, word) = (self.block, self.block - blocks as usize);
                    // Blocks that stand before the outer word are not repeated with it.
                    let first = frame.map_or(word, |outer| word.max(outer.word));
                    let (zone, period) = (
                        Zone { from: starts[first] + self.lag, to },
                        starts[repeat] - starts[word],
                    );
                    self.frames.push(Frame { zone, period, word, repeat, outer_lag: self.lag });
                }
            }
        }
    }

    fn zone(&self) -> Zone<L> {
        self.frames.get(self.level).map_or(self.run, |frame| frame.zone)
    }

    fn period(&self) -> Option<L> {
        self.frames.get(self.level).map(|frame| frame.period)
    }
}

/// Finds how far the writer can leap, and returns a period and a time. Until that time, every
/// cursor reads the same value as it did a period before, and that earlier time is not before
/// `since`. Where repeats are nested, it chooses those that give the longest leap.
pub(super) fn leap<L: Length>(
    cursors: &mut [Cursor<L>],
    since: L,
    now: L,
    validity: &mut L::Validity,
) -> Option<(L, L)> {
    let (mut best, mut widenings) = (None, 0);
    for cursor in cursors.iter_mut() {
        cursor.level = cursor.frames.len();
    }
    while widen(cursors).is_some() {
        widenings += 1;
        let mut periods = cursors.iter().filter_map(Cursor::period);
        let most = (now - since).sample();
        let common = |common: L, period| common.common_period(period, most);
        let Some(period) = periods.next().and_then(|first| periods.try_fold(first, common)) else {
            break;
        };
        let has_past = |from: L| (from + period).sample() <= now.sample();
        if has_past(since) && cursors.iter().all(|cursor| has_past(cursor.zone().from)) {
            best = Some((period, widenings));
        }
    }
    let (period, widenings) = best?;
    for cursor in cursors.iter_mut() {
        cursor.level = cursor.frames.len();
    }
    (0..widenings).try_for_each(|_| widen(cursors))?;

    // So far only samples were compared, which guides the choice but proves nothing. The
    // comparisons below are the proof.
    let to = cursors.iter().map(|cursor| cursor.zone().to).min_by_key(|to| to.sample())?;
    let mut holds = (since + period).compare(now, validity).is_le();
    for cursor in cursors.iter() {
        let zone = cursor.zone();
        holds &= (zone.from + period).compare(now, validity).is_le()
            && to.compare(zone.to, validity).is_le();
        let divides = |own: L| own == period || period.modulo(own, validity) == L::constant(0);
        holds &= cursor.period().is_none_or(divides);
    }
    holds.then_some((period, to))
}

/// Lets the cursor whose zone ends first rely on the next repeat out, if there is one.
fn widen<L: Length>(cursors: &mut [Cursor<L>]) -> Option<()> {
    let first = cursors.iter_mut().min_by_key(|cursor| cursor.zone().to.sample())?;
    first.level = first.level.checked_sub(1)?;
    Some(())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::length::{Linear, Rounds};
    use super::*;

    #[test]
    fn a_leap_holds_in_every_round_that_it_leaves_valid() {
        let (mut rng, mut later_rounds) = (Rng::with_seed(1), 0);
        let mut length = |bases| Linear { base: rng.i128(bases), slope: rng.i128(-2..=2) / 2 };
        for _ in 0..20_000 {
            let mut cursors = [0, 1].map(|_| {
                let (period, outer_lag) = (length(2..7), Linear::constant(0));
                let zone = Zone { from: length(5..30), to: length(40..50) };
                let frames = vec![Frame { zone, period, word: 0, repeat: 0, outer_lag }];
                let run = Zone { from: length(20..35), to: length(36..45) };
                Cursor { run, frames, ..Cursor::new(outer_lag, 0) }
            });
            let (since, now, mut rounds) = (length(5..30), length(35..36), Rounds::default());
            let Some((period, to)) = leap(&mut cursors, since, now, &mut rounds) else { continue };
            for round in 0..=rounds.last.min(40) {
                let [period, to, since, now] = [period, to, since, now].map(|x| x.at(round));
                assert!(since + period <= now);
                for cursor in &cursors {
                    let (zone, own) =
                        (cursor.zone(), cursor.period().map_or(1, |own| own.at(round)));
                    assert!(zone.from.at(round) + period <= now && to <= zone.to.at(round));
                    // That a word is not empty is shown where it is written.
                    assert!(own <= 0 || period % own == 0, "{cursors:?}");
                }
                later_rounds += usize::from(round > 0);
            }
        }
        assert!(later_rounds > 10_000, "{later_rounds}");
    }
}
