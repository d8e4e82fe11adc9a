//! The engine `defects`, for sets of three large moves.
//!
//! Let d be a pair sum, and call a heap a *defect* if its value differs from that of the heap d
//! earlier. Long before d is a period, a window of thousands of runs has only a few defects. A heap
//! can be a defect only if one of its options is. So the last d heaps are kept in a ring, and only
//! the heaps one move after a defect are computed again. See "Defects" in docs/algorithms.md.

mod ring;

use std::collections::VecDeque;
use std::ops::Range;

use sprague_core::{Periodicity, Progress};

use super::Uncounted;
use super::case::{Case, Window};
use super::runs::Runs;
use crate::SolveError;
use ring::{Rest, Ring};

/// The best pair sum is chosen again after this many steps for each run of the ring. By then the
/// ring has twice the runs, and its buckets must be cut anew.
const STEPS_A_RUN: u64 = 2;
const STEPS_BETWEEN_REPORTS: u64 = 1 << 16;
/// The most runs that are spelled out at once. With the ring, the defects and three windows, a run
/// takes up to 70 bytes, so this keeps a search below 200 MB.
const MOST_RUNS: usize = 2_200_000;

/// A search, and the work that it may still do.
pub(crate) struct Defects<'a> {
    case: &'a Case<'a>,
    runs: &'a mut Runs,
    ring: Ring,
    steps_left: u64,
    /// The search must not follow the defects past this heap.
    goal: i128,
    progress: &'a dyn Progress,
}

/// How following the defects of one shift ended.
enum Followed {
    /// No defects are left. The last of them lay before this heap.
    DiedOut(i128),
    Paused,
}

impl<'a> Defects<'a> {
    pub(crate) fn new(
        case: &'a Case<'a>,
        runs: &'a mut Runs,
        steps: u64,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { case, runs, ring: Ring::default(), steps_left: steps, goal: i128::MAX, progress }
    }

    /// The least preperiod and period, if the steps suffice to prove them.
    pub(crate) fn search(&mut self) -> Result<Option<Periodicity>, SolveError> {
        let c = self.case.largest();
        let mut window = self.case.first_window();
        // The last window that is known to start within the preperiod, and where that ends.
        let (mut unsettled, mut preperiod) = (window.clone(), None);
        let mut heaps = 3 * u128::from(c);
        loop {
            let Some(end) = self.spell_out(&window, heaps)? else { return Ok(None) };
            if let Some(found) = self.runs.proved()? {
                let is_seen = found.preperiod as i128 > window.end - i128::from(c)
                    || window.end == unsettled.end;
                let preperiod = match preperiod {
                    None if is_seen => Some(found.preperiod),
                    None => self.preperiod(&unsettled, found.period)?,
                    known => known,
                };
                return Ok(preperiod.map(|preperiod| Periodicity { preperiod, ..found }));
            }
            let (shift, defects) = self.best_shift(end);
            // A window that repeats shows as a period a run or two later, and there is none to follow.
            if defects.is_empty() {
                heaps += u128::from(c);
                continue;
            }
            let (followed, next) = self.follow(end, shift, defects, STEPS_A_RUN)?;
            unsettled = std::mem::replace(&mut window, next);
            if let Followed::DiedOut(heap) = followed {
                preperiod = Some((heap - i128::from(shift)).max(0) as u128);
            }
        }
    }

    /// A window that ends before `goal`. It lies as near to that heap as following the defects can
    /// get within the steps.
    pub(crate) fn window_before(mut self, goal: i128) -> Result<Window, SolveError> {
        let (mut window, c) = (self.case.first_window(), i128::from(self.case.largest()));
        self.goal = goal;
        while let Some(end) = self.spell_out(&window, 3 * c as u128)?.filter(|&end| end + c < goal)
        {
            let (shift, defects) = self.best_shift(end);
            if defects.is_empty() {
                break;
            }
            window = self.follow(end, shift, defects, STEPS_A_RUN)?.1;
        }
        Ok(window)
    }

    /// The shift that has the fewest defects in the window before `end`, and those defects.
    fn best_shift(&self, end: i128) -> (u64, VecDeque<Range<i128>>) {
        let [a, b, c] = self.moves();
        // The ring must hold every option. So a pair sum below c is replaced by a multiple of it.
        let shifts = [a + b, a + c, b + c].map(|sum| c.next_multiple_of(sum));
        let (mut best, mut fewest) = (shifts[0], usize::MAX);
        // Try the largest sum first. It most often has the fewest defects, and counting those of
        // the others can then stop early.
        for shift in shifts.into_iter().rev() {
            let count = self.defects_backwards(end, shift).take(fewest.saturating_add(1)).count();
            if count <= fewest {
                (best, fewest) = (shift, count);
            }
        }
        (best, self.defects(end, best))
    }

    fn moves(&self) -> [u64; 3] {
        self.case.moves.try_into().expect("only three moves have pair sums to follow")
    }

    /// Plays again from a `window` in the preperiod, now that the `period` is known.
    fn preperiod(&mut self, window: &Window, period: u128) -> Result<Option<u128>, SolveError> {
        let largest = u128::from(self.case.largest());
        let Ok(shift) = i64::try_from(largest.next_multiple_of(period)).map(i64::unsigned_abs)
        else {
            return Ok(None);
        };
        let Some(end) = self.spell_out(window, largest + u128::from(shift))? else {
            return Ok(None);
        };
        let defects = self.defects(end, shift);
        if defects.is_empty() {
            return Ok(None);
        }
        Ok(match self.follow(end, shift, defects, u64::MAX)?.0 {
            Followed::DiedOut(heap) => Some((heap - i128::from(shift)).max(0) as u128),
            Followed::Paused => None,
        })
    }

    /// Computes all runs of at least `heaps` heaps after `window`, and returns the heap where they
    /// end.
    fn spell_out(&mut self, window: &Window, heaps: u128) -> Result<Option<i128>, SolveError> {
        self.runs.resume(self.case, window)?;
        let (goal, mut runs) = (window.end as u128 + heaps, 3 * window.runs.len() + 8);
        while runs as u64 / 8 < self.steps_left && runs < MOST_RUNS {
            self.runs.extend_to(runs, &Uncounted(self.progress))?;
            let end = self.runs.heaps();
            if end >= goal {
                self.steps_left -= runs as u64 / 8;
                return Ok(Some(end as i128));
            }
            runs += runs / 8 + 8;
        }
        Ok(None)
    }

    /// The heaps of the window before `end` that differ from those `shift` earlier, in order.
    fn defects(&self, end: i128, shift: u64) -> VecDeque<Range<i128>> {
        let mut defects = VecDeque::new();
        self.defects_backwards(end, shift).for_each(|heaps| defects.push_front(heaps));
        defects
    }

    fn defects_backwards(&self, end: i128, shift: u64) -> impl Iterator<Item = Range<i128>> {
        let (mut late, mut early) = (self.runs.backwards(), self.runs.backwards());
        let (mut skipped, mut earlier, mut later) = (shift, (0, 0), (0, 0));
        for (value, length) in early.by_ref() {
            if length > skipped {
                earlier = (value, length - skipped);
                break;
            }
            skipped -= length;
        }
        let largest = self.case.largest();
        // Counted back from `end`.
        let mut depth = 0;
        std::iter::from_fn(move || {
            let mut opened = None;
            while depth < largest {
                for (run, runs) in [(&mut later, &mut late), (&mut earlier, &mut early)] {
                    if run.1 == 0 {
                        *run = runs.next().expect("a shift and a window are spelled out");
                    }
                }
                if later.0 != earlier.0 {
                    opened = opened.or(Some(depth));
                } else if opened.is_some() {
                    break;
                }
                let length = later.1.min(earlier.1).min(largest - depth);
                (depth, later.1, earlier.1) =
                    (depth + length, later.1 - length, earlier.1 - length);
            }
            Some(end - i128::from(depth)..end - i128::from(opened?))
        })
    }

    /// Follows the `defects` of the window before `end`, of which there must be some. It takes at
    /// most a few steps for each run of the ring, and returns the window that it reached.
    fn follow(
        &mut self,
        end: i128,
        shift: u64,
        mut defects: VecDeque<Range<i128>>,
        steps_a_run: u64,
    ) -> Result<(Followed, Window), SolveError> {
        let (count, last_lap) = self.runs.ending(shift);
        self.ring.fill(shift, count, last_lap)?;
        let allowed = steps_a_run.saturating_mul(count as u64 + 64).min(self.steps_left);
        let (moves, ring, top_value) = (self.moves(), &mut self.ring, self.case.top_value() as u32);
        // For each move, the first defect whose heaps a move later are still to be computed.
        let (mut next, mut steps, mut crowding) = ([0; 3], 0, 0);
        let (mut now, mut position, mut last_defect) =
            (end, 0, defects.back().map_or(end, |last| last.end));
        let followed = loop {
            let due = |s: usize| {
                defects.get(next[s]).map_or(i128::MAX, |defect| defect.start + i128::from(moves[s]))
            };
            let s = (0..3).min_by_key(|&s| due(s)).unwrap_or_default();
            let Some(defect) = defects.get(next[s]) else { break Followed::DiedOut(last_defect) };
            let heaps = now.max(due(s))..defect.end + i128::from(moves[s]);
            if heaps.end > self.goal {
                break Followed::Paused;
            }
            next[s] += 1;
            if next[2] > 0 && next[0] > 0 && next[1] > 0 {
                defects.pop_front();
                next = next.map(|place| place - 1);
            }
            let wrapped =
                |position: u64| if position >= shift { position - shift } else { position };
            (now, position) = (heaps.start, wrapped(position + (heaps.start - now) as u64));
            let mut options = [Rest::default(); 3];
            while now < heaps.end && steps + crowding < allowed {
                for (option, s) in
                    options.iter_mut().zip(moves).filter(|(option, _)| option.length == 0)
                {
                    *option = ring.rest(wrapped(position + (shift - s)));
                    // From there on the ring is still being written.
                    option.length = option.length.min(s);
                }
                let (old, seen) = (
                    ring.rest(position),
                    options.iter().fold(0u32, |seen, option| seen | 1 << option.value),
                );
                let value = seen.trailing_ones().min(top_value);
                let most = old.length.min((heaps.end - now) as u64);
                let length = options.iter().fold(most, |length, option| length.min(option.length));
                for option in &mut options {
                    option.length -= length;
                }
                if value != old.value {
                    crowding += ring.crowding(position);
                    ring.change(position, old, length, value);
                    last_defect = now + i128::from(length);
                    let is_unread = next.iter().all(|&place| place < defects.len());
                    match defects.back_mut() {
                        Some(last) if is_unread && last.end == now => last.end = last_defect,
                        _ => defects.push_back(now..last_defect),
                    }
                }
                (now, position, steps) =
                    (now + i128::from(length), wrapped(position + length), steps + 1);
                if steps % STEPS_BETWEEN_REPORTS == 0 {
                    self.progress.advance(STEPS_BETWEEN_REPORTS)?;
                }
            }
            if steps + crowding >= allowed {
                break Followed::Paused;
            }
        };
        // Charge at least one step even if nothing was done, so that the search always ends.
        self.steps_left = self.steps_left.saturating_sub(steps.max(1) + crowding);
        let largest = self.case.largest();
        Ok((
            followed,
            Window { end: now, runs: ring.runs((position + (shift - largest)) % shift, largest) },
        ))
    }
}
