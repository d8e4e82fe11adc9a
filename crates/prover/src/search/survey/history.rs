//! The stretches of a sequence from heap 0 on, with each drift kept as its first round.

use std::ops::Range;

use super::tape::{Stretch, Words};
use super::{Halt, Work};

/// A stretch of round 0, and what each round adds to its length and to its place within the round.
#[derive(Clone, Copy)]
struct Moving {
    first: Stretch,
    change: i128,
    shift: i128,
}

/// Stretches that come in rounds, of which the last may be cut short. Those that were played one by one
/// make a single round.
pub(super) struct Segment {
    start: i128,
    round: Vec<Moving>,
    /// The heaps of round 0, and what each round adds to them.
    heaps: i128,
    change: i128,
    /// How many stretches there are in all.
    count: i128,
}

impl Segment {
    /// So many stretches from the heap `start` on. Each of the first `round` is given as its word, its
    /// length and the change of that.
    pub(super) fn new(
        start: i128,
        round: impl Iterator<Item = (u32, i128, i128)>,
        count: i128,
    ) -> Self {
        let mut segment = Self { start, round: Vec::new(), heaps: 0, change: 0, count };
        for (word, heaps, change) in round {
            let first = Stretch { word, start: segment.heaps, heaps };
            segment.round.push(Moving { first, change, shift: segment.change });
            (segment.heaps, segment.change) = (segment.heaps + heaps, segment.change + change);
        }
        segment
    }

    pub(super) fn of(stretches: &[Stretch]) -> Self {
        let start = stretches.first().map_or(0, |first| first.start);
        Self::new(start, stretches.iter().map(|x| (x.word, x.heaps, 0)), stretches.len() as i128)
    }

    fn width(&self) -> i128 {
        self.round.len() as i128
    }

    /// The heap after the last stretch, unless that comes too near 2^127.
    pub(super) fn end(&self) -> Option<i128> {
        let rounds = self.count / self.width() + 1;
        let longest = self.heaps.checked_add(self.change.abs().checked_mul(rounds)?)?;
        let bound = longest.checked_mul(rounds)?.checked_add(self.start)?;
        (bound < 1 << 124).then(|| self.stretch(self.count - 1).end())
    }

    pub(super) fn start_of_round(&self, round: i128) -> i128 {
        self.start + round * (2 * self.heaps + (round - 1) * self.change) / 2
    }

    /// The round that holds a `heap`. For a heap outside the segment it is the first or the last one.
    pub(super) fn round_at(&self, heap: i128) -> i128 {
        let (mut low, mut high) = (0, (self.count - 1) / self.width());
        while low < high {
            let middle = high - (high - low) / 2;
            if self.start_of_round(middle) <= heap {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        low
    }

    /// The number of the stretch that holds a `heap` of the segment.
    fn place_at(&self, heap: i128) -> i128 {
        let round = self.round_at(heap);
        let offset = heap - self.start_of_round(round);
        // The last round may have stretches past the end of the segment, whose lengths mean nothing.
        let present = &self.round[..(self.count - round * self.width()).min(self.width()) as usize];
        let started = present.partition_point(|x| x.first.start + round * x.shift <= offset);
        round * self.width() + started as i128 - 1
    }

    fn stretch(&self, place: i128) -> Stretch {
        let (round, moving) = (place / self.width(), self.round[(place % self.width()) as usize]);
        let start = self.start_of_round(round) + moving.first.start + round * moving.shift;
        Stretch { start, heaps: moving.first.heaps + round * moving.change, ..moving.first }
    }

    fn stretches_from(&self, place: i128) -> impl Iterator<Item = Stretch> {
        let (mut round, mut within) = (place / self.width(), (place % self.width()) as usize);
        let mut start = self.stretch(place).start;
        (place..self.count).map(move |_| {
            let Moving { first, change, .. } = self.round[within];
            let stretch = Stretch { word: first.word, start, heaps: first.heaps + round * change };
            (start, within) = (stretch.end(), within + 1);
            if within == self.round.len() {
                (round, within) = (round + 1, 0);
            }
            stretch
        })
    }

    /// The stretches that hold the last so many `heaps`, if it has so many.
    pub(super) fn last_stretches(&self, heaps: i128) -> Option<Vec<Stretch>> {
        let first = self.stretch(self.count - 1).end() - heaps;
        (first >= self.start).then(|| self.stretches_from(self.place_at(first)).collect())
    }

    /// Whether the stretches up to a `place` are those of an `other` drift up to a place of its own,
    /// however far back both go.
    fn ends_like(&self, place: i128, (other, other_place): (&Self, i128)) -> bool {
        let kind = |segment: &Self, place: i128| {
            let Stretch { word, heaps, .. } = segment.stretch(place);
            (word, heaps, segment.round[(place % segment.width()) as usize].change)
        };
        self.width() == other.width()
            && place.min(other_place) >= self.width()
            && (0..self.width())
                .all(|back| kind(self, place - back) == kind(other, other_place - back))
    }
}

#[derive(Default)]
pub(super) struct History {
    segments: Vec<Segment>,
    size: usize,
}

impl History {
    pub(super) fn push(&mut self, segment: Segment) {
        self.size += segment.round.len();
        if segment.count > 0 {
            self.segments.push(segment);
        }
    }

    /// How many stretches are kept.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The segment that holds a `heap`, and all later ones.
    fn segments_from(&self, heap: i128) -> &[Segment] {
        &self.segments[self.segments.partition_point(|segment| segment.start <= heap) - 1..]
    }

    pub(super) fn segments_within(&self, heaps: &Range<i128>) -> impl Iterator<Item = &Segment> {
        self.segments_from(heaps.start).iter().take_while(|segment| segment.start < heaps.end)
    }

    /// The stretch that holds a `heap`, and all later ones.
    pub(super) fn stretches_from(&self, heap: i128) -> impl Iterator<Item = Stretch> {
        self.segments_from(heap).iter().flat_map(move |segment| {
            let first = segment.place_at(heap.max(segment.start));
            segment.stretches_from(first)
        })
    }

    /// The first heap from which on the values have a `period` that they have from the heap `known` on.
    pub(super) fn start_of_repeating(
        &self,
        mut known: i128,
        period: i128,
        words: &Words,
        work: &Work,
    ) -> Result<i128, Halt> {
        let word_of = |stretch: Stretch| &words[stretch.word as usize];
        while known > 0 {
            work.spend(8)?;
            let [early, late] = [known - 1, known + period - 1].map(|heap| {
                let segment = &self.segments_from(heap)[0];
                (segment, segment.place_at(heap))
            });
            let (x, y) = (early.0.stretch(early.1), late.0.stretch(late.1));
            if x.end() + period == y.end() && early.0.ends_like(early.1, late) {
                known = early.0.stretch(early.1 - early.1.min(late.1)).start;
                continue;
            }
            let backwards = |stretch: Stretch, end: i128| {
                let letters = word_of(stretch);
                let (before, after) = letters.split_at(stretch.phase(end, letters));
                after.iter().chain(before).rev().cycle()
            };
            // Two repeats that agree for the length of both words agree for ever.
            let shared = (known - x.start).min(known + period - y.start);
            let decisive = shared.min((word_of(x).len() + word_of(y).len()) as i128) as usize;
            let mut pairs = backwards(x, known).zip(backwards(y, known + period)).take(decisive);
            if let Some(agreeing) = pairs.position(|(x, y)| x != y) {
                return Ok(known - agreeing as i128);
            }
            known -= shared;
        }
        Ok(0)
    }
}
