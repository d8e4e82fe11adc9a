//! The whole sequence of a set, as the engine for blocks has found it. It can be read at any heap.

use std::cell::RefCell;
use std::ops::Range;

use sprague_core::{Periodicity, Progress};

use super::spelling::Spelling;
use super::timeline::Timeline;
use super::work::{Halt, Work};
use crate::finite::Case;
use crate::sequence::Block;

/// Is called with a word of values, and the number of heaps for which the word repeats.
type Listener<'a> = dyn FnMut(&[u8], i128) -> Result<(), Halt> + 'a;

/// The sequence of one set, up to the end of its first period.
pub struct Survey<'a> {
    timeline: Timeline<'a, i128>,
    work: RefCell<Work<'a>>,
    /// The least preperiod and period.
    pub periodicity: Periodicity,
}

impl<'a> Survey<'a> {
    /// Finds the period. This search and all later reading may take `steps` steps together. The
    /// values must fit in a byte.
    pub fn new(case: &'a Case, steps: u64, progress: &'a dyn Progress) -> Result<Self, Halt> {
        let (mut timeline, mut work) = (Timeline::new(case), Work { steps_left: steps, progress });
        let cycle = timeline.explore(&case.first_window(), i128::MAX / 2, &mut work)?;
        let periodicity = timeline.least(cycle.ok_or(Halt::GaveUp)?, &mut work)?;
        Ok(Self { timeline, work: work.into(), periodicity })
    }

    /// How many steps are left for reading.
    pub fn steps_left(&self) -> u64 {
        self.work.borrow().steps_left
    }

    /// Finds the first drift that has at least `fewest` rounds within `heaps`. Returns the heaps of
    /// `shown` consecutive rounds near the middle of those, and the heap at which the last of all
    /// those rounds ends.
    pub fn next_drift(
        &self,
        heaps: &Range<i128>,
        fewest: i128,
        shown: i128,
    ) -> Option<(Range<i128>, i128)> {
        self.timeline.drifts_from(heaps.start).take_while(|&(start, _)| start < heaps.end).find_map(
            |(start, drift)| {
                let first = drift.round_within(heaps.start - start) + 1;
                let last = drift.round_within(heaps.end - start);
                let heap = |round: i128| Some(start + drift.heaps(round)?);
                // Patterns change at simple fractions of a drift, such as its very middle. So the
                // rounds are taken 41/97 of the way along, which is near no such fraction.
                let middle = first + (last - first - shown) / 97 * 41;
                (last - first >= fewest).then_some(())?;
                Some((heap(middle)?..heap(middle + shown)?, heap(last)?))
            },
        )
    }

    /// Tells the `listener` the values of `heaps`, in words of at most `longest` letters.
    pub fn read(
        &self,
        heaps: Range<i128>,
        longest: i128,
        listener: &mut Listener,
    ) -> Result<(), Halt> {
        if heaps.is_empty() {
            return Ok(());
        }
        let work = &mut self.work.borrow_mut();
        let leg = self.timeline.spell(heaps.clone(), work)?;
        read(&leg.spelling, heaps.start - leg.base..heaps.end - leg.base, longest, work, listener)
    }
}

fn read(
    spelling: &Spelling<i128>,
    positions: Range<i128>,
    longest: i128,
    work: &mut Work,
    listener: &mut Listener,
) -> Result<(), Halt> {
    let mut position = positions.start;
    while position < positions.end {
        work.spend(1)?;
        let block = spelling.block_at(position);
        let start = spelling.starts[block];
        let mut heaps = spelling.starts[block + 1].min(positions.end) - position;
        match spelling.blocks[block] {
            Block::Run(value) => listener(&[value as u8], heaps)?,
            Block::Repeat(blocks) => {
                let origin = spelling.starts[block - blocks as usize];
                let (period, phase) = (start - origin, (position - start) % (start - origin));
                if period <= longest && period < heaps {
                    let mut letters = Vec::new();
                    read(spelling, origin..start, longest, work, &mut |inner, heaps| {
                        letters.extend(inner.iter().cycle().take(heaps as usize));
                        Ok(())
                    })?;
                    letters.rotate_left(phase as usize);
                    listener(&letters, heaps)?;
                } else {
                    heaps = heaps.min(period - phase);
                    read(
                        spelling,
                        origin + phase..origin + phase + heaps,
                        longest,
                        work,
                        listener,
                    )?;
                }
            }
        }
        position += heaps;
    }
    Ok(())
}
