//! The sequence so far, as legs and drifts in turn. A *leg* is a stretch that is written out block
//! by block. Between two legs lies a drift, which is jumped over.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::drift::{Drift, Return, find_return};
use super::length::Plain;
use super::spelling::Spelling;
use super::work::{Halt, Work};
use super::writer::Writer;
use crate::finite::case::{Case, Window};

/// A spelling, and the heap at its position 0.
#[derive(Clone, Debug)]
pub(super) struct Leg<L> {
    pub(super) base: i128,
    pub(super) spelling: Spelling<L>,
}

impl<L: Plain> Leg<L> {
    pub(super) fn heaps(&self) -> Range<i128> {
        self.base + self.spelling.starts[0].sample()..self.base + self.spelling.end().sample()
    }
}

/// The windows that end before `heap` and before `heap + period` are equal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cycle {
    pub(super) heap: i128,
    pub(super) period: i128,
}

pub(super) struct Timeline<'a, L> {
    pub(super) case: &'a Case<'a>,
    /// Each leg starts with the window before its base.
    legs: Vec<Leg<L>>,
    /// Drift i starts where leg i ends, and ends at the base of the next leg.
    pub(super) drifts: Vec<Drift>,
    /// Exploring gives up at a window of more blocks than this.
    pub(super) most_blocks: usize,
}

impl<'a, L: Plain> Timeline<'a, L> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self { case, legs: Vec::new(), drifts: Vec::new(), most_blocks: usize::MAX }
    }

    /// The first heap that is not known.
    pub(super) fn end(&self) -> i128 {
        self.legs.last().map_or(0, |leg| leg.heaps().end)
    }

    /// Computes from the window `first` on, until a window occurs a second time or the heap `goal`
    /// is passed.
    pub(super) fn explore(
        &mut self,
        first: &Window,
        goal: i128,
        work: &mut Work,
    ) -> Result<Option<Cycle>, Halt> {
        let mut window = Spelling::of_window(first);
        let (mut base, mut landings) = (first.end, HashMap::new());
        loop {
            let mut writer = Writer::new(self.case, window, ());
            let ending = self.write_leg(&mut writer, goal - base, work);
            self.legs.push(Leg { base, spelling: writer.spelling });
            let drift = match ending? {
                Ending::Goal => return Ok(None),
                Ending::Period(period) => {
                    return Ok(Some(Cycle { heap: self.end() - period, period }));
                }
                Ending::Drift(drift) => drift,
            };
            // The margin leaves room to add windows and periods.
            let landing = drift.heaps(drift.rounds).and_then(|heaps| heaps.checked_add(self.end()));
            base = landing.filter(|&heap| heap < i128::MAX / 4).ok_or(Halt::GaveUp)?;
            window = drift.window(drift.rounds);
            self.drifts.push(drift);
            if let Some(heap) = landings.insert(window.clone(), base) {
                self.legs.push(Leg { base, spelling: window });
                return Ok(Some(Cycle { heap, period: base - heap }));
            }
        }
    }

    fn write_leg(
        &self,
        writer: &mut Writer<L>,
        goal: i128,
        work: &mut Work,
    ) -> Result<Ending, Halt> {
        let mut next_look = 2 * writer.spelling.blocks.len() + 8;
        while writer.spelling.end().sample() <= goal {
            if let Some(period) = writer.write_block(work)? {
                return Ok(Ending::Period(period.sample()));
            }
            let (spelling, written) = (&writer.spelling, writer.spelling.blocks.len());
            if written < next_look {
                continue;
            }
            // Looking for an earlier copy of the window takes time in proportion to the length of
            // the leg. So look again only once the leg has grown by a quarter.
            next_look = written + written / 4 + 8;
            let first = spelling.first_needed(writer.window_start());
            if written - first > self.most_blocks {
                return Err(Halt::GaveUp);
            }
            match find_return(spelling, first) {
                Some(Return::Exact(round)) => {
                    return Ok(Ending::Period(
                        (spelling.end() - spelling.starts[written - round]).sample(),
                    ));
                }
                Some(Return::Drifting(round)) => {
                    if let Some(drift) = Drift::prove(self.case, spelling, first, round, work)? {
                        return Ok(Ending::Drift(drift));
                    }
                }
                None => {}
            }
        }
        Ok(Ending::Goal)
    }

    /// A leg that holds `heaps`, which must not start before the first window. If they lie in a
    /// drift or past the end, they are computed again from the nearest window.
    pub(super) fn spell(
        &self,
        heaps: Range<i128>,
        work: &mut Work,
    ) -> Result<Cow<'_, Leg<L>>, Halt> {
        let largest = i128::from(self.case.largest());
        let place = self.legs.partition_point(|leg| leg.base - largest <= heaps.start) - 1;
        let leg = &self.legs[place];
        let end = leg.heaps().end;
        if heaps.end <= end {
            return Ok(Cow::Borrowed(leg));
        }
        let (base, spelling) = match self.drifts.get(place).filter(|_| end - largest <= heaps.start)
        {
            Some(drift) => {
                let round = drift.round_within(heaps.start + largest - end);
                (end + drift.heaps(round).ok_or(Halt::GaveUp)?, drift.window(round))
            }
            None => (end, leg.spelling.window(L::constant(largest.max(end - heaps.start)))),
        };
        let mut writer = Writer::new(self.case, spelling, ());
        while base + writer.spelling.end().sample() < heaps.end {
            writer.write_block(work)?;
        }
        Ok(Cow::Owned(Leg { base, spelling: writer.spelling }))
    }
}

/// Why a leg ends.
enum Ending {
    Goal,
    /// Its last window also occurred this many heaps earlier.
    Period(i128),
    Drift(Drift),
}
