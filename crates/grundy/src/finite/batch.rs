//! A batch of sets that are solved together, and their answers. Both are stored in flat lists, so
//! that a set needs no allocation of its own.

use sprague_core::{Answer, Measure, Periodicity};

use super::case::{Case, Start};

/// The sets of a batch all have one of these forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    /// Three words a set.
    #[default]
    Triples,
    /// One word a set, with bit s - 1 for the move s.
    Masks,
    /// Set i ends at `ends[i]`.
    Lists,
}

#[derive(Debug, Default)]
pub(crate) struct Batch {
    form: Form,
    words: Vec<u64>,
    ends: Vec<usize>,
    /// Either empty, or a seed for each set. Bit i of a seed says that the heap -1 - i is a loss.
    seeds: Vec<u64>,
}

/// Buffers into which a set or a seed is unpacked, if the batch holds it as bits.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    moves: Vec<u64>,
    wins: Vec<bool>,
}

impl Batch {
    pub(crate) fn clear(&mut self) {
        self.form = Form::Triples;
        self.words.clear();
        self.ends.clear();
        self.seeds.clear();
    }

    pub(crate) fn len(&self) -> usize {
        match self.form {
            Form::Triples => self.words.len() / 3,
            Form::Masks => self.words.len(),
            Form::Lists => self.ends.len(),
        }
    }

    /// Adds a set of ascending moves. A batch that was given masks takes only masks.
    #[inline]
    pub(crate) fn push(&mut self, moves: &[u64]) {
        if self.form == Form::Triples && moves.len() != 3 {
            self.ends.extend((3..=self.words.len()).step_by(3));
            self.form = Form::Lists;
        }
        self.words.extend_from_slice(moves);
        if self.form == Form::Lists {
            self.ends.push(self.words.len());
        }
    }

    /// Adds {a, b, c} for each a, to a batch of triples.
    pub(crate) fn push_triples(&mut self, smallest: std::ops::Range<u64>, b: u64, c: u64) {
        self.words.extend(smallest.flat_map(|a| [a, b, c]));
    }

    /// Adds sets that are given as bit masks. The batch must hold only masks.
    pub(crate) fn push_masks(&mut self, masks: impl Iterator<Item = u64>) {
        self.form = Form::Masks;
        self.words.extend(masks);
    }

    pub(crate) fn push_seeded(&mut self, moves: &[u64], losses: u64) {
        self.push(moves);
        self.seeds.push(losses);
    }

    /// Replaces this batch by some sets of `other`.
    pub(crate) fn select(&mut self, other: &Self, chosen: &[usize]) {
        self.clear();
        match other.triples() {
            Some(sets) => self.words.extend(chosen.iter().flat_map(|&index| sets[index])),
            None if other.form == Form::Masks => {
                self.push_masks(chosen.iter().map(|&index| other.words[index]));
            }
            None => chosen.iter().for_each(|&index| self.push(other.listed(index))),
        }
        if other.has_seeds() {
            self.seeds.extend(chosen.iter().map(|&index| other.seeds[index]));
        }
    }

    pub(crate) fn triples(&self) -> Option<&[[u64; 3]]> {
        (self.form == Form::Triples).then(|| self.words.as_chunks().0)
    }

    #[inline(always)]
    fn listed(&self, index: usize) -> &[u64] {
        match self.form {
            Form::Triples => &self.words[3 * index..][..3],
            _ => {
                &self.words
                    [index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
            }
        }
    }

    #[inline(always)]
    pub(crate) fn largest(&self, index: usize) -> u64 {
        match self.form {
            Form::Triples => self.words[3 * index + 2],
            Form::Masks => u64::from(self.words[index].ilog2()) + 1,
            Form::Lists => self.words[self.ends[index] - 1],
        }
    }

    #[inline]
    pub(crate) fn size(&self, index: usize) -> usize {
        match self.form {
            Form::Masks => self.words[index].count_ones() as usize,
            _ => self.listed(index).len(),
        }
    }

    /// The same as `size(index) == 3`. It avoids counting the bits of a mask, which is slow on x86
    /// processors without an instruction for that.
    #[inline]
    pub(crate) fn is_triple(&self, index: usize) -> bool {
        if self.form != Form::Masks {
            return self.listed(index).len() == 3;
        }
        let without_lowest = |mask: u64| mask & mask.wrapping_sub(1);
        let rest = without_lowest(without_lowest(self.words[index]));
        without_lowest(rest) == 0 && rest != 0
    }

    /// Bit s - 1 for each move s, of a set whose moves are at most 64.
    #[inline]
    pub(crate) fn mask(&self, index: usize) -> u64 {
        match self.form {
            Form::Masks => self.words[index],
            _ => self.listed(index).iter().fold(0, |mask, s| mask | 1 << (s - 1)),
        }
    }

    pub(crate) fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }

    #[inline]
    pub(crate) fn seed(&self, index: usize) -> Option<u64> {
        self.seeds.get(index).copied()
    }

    #[inline]
    pub(crate) fn moves<'a>(&'a self, index: usize, scratch: &'a mut Scratch) -> &'a [u64] {
        self.spell(index, &mut scratch.moves)
    }

    #[inline]
    fn spell<'a>(&'a self, index: usize, moves: &'a mut Vec<u64>) -> &'a [u64] {
        if self.form != Form::Masks {
            return self.listed(index);
        }
        moves.clear();
        let mut mask = self.words[index];
        while mask != 0 {
            moves.push(u64::from(mask.trailing_zeros()) + 1);
            mask &= mask - 1;
        }
        moves
    }

    /// One set, with its own seed if it has one and otherwise with `start`.
    #[inline]
    pub(crate) fn case<'a>(
        &'a self,
        index: usize,
        mut start: Start<'a>,
        measure: Measure,
        Scratch { moves, wins }: &'a mut Scratch,
    ) -> Case<'a> {
        if let Some(losses) = self.seed(index) {
            wins.clear();
            wins.extend((0..self.largest(index)).rev().map(|back| losses >> back & 1 == 0));
            start = Start::Seed(wins);
        }
        Case { moves: self.spell(index, moves), start, measure }
    }
}

/// An answer for each set of a batch. Nearly all answers fit in two words, which keeps the list
/// small enough for the cache.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    /// The preperiod and the period. A period of 0 marks any other answer, and the first word is
    /// then one more than its index in `wide`.
    narrow: Vec<[u64; 2]>,
    wide: Vec<Answer>,
}

const OPEN: [u64; 2] = [0, 0];

impl Answers {
    /// Starts again with `sets` sets, all open.
    pub(crate) fn reset(&mut self, sets: usize) {
        self.narrow.clear();
        self.narrow.resize(sets, OPEN);
        self.wide.clear();
    }

    /// Keeps only the answers at the indices `chosen`, which are in ascending order.
    pub(crate) fn select(&mut self, chosen: &[usize]) {
        for (place, &index) in chosen.iter().enumerate() {
            self.narrow[place] = self.narrow[index];
        }
        self.narrow.truncate(chosen.len());
    }

    /// Whether every answer fits in two words: no set is undecided, and no figure passes 64 bits.
    pub(crate) fn are_all_narrow(&self) -> bool {
        self.wide.is_empty()
    }

    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.narrow[index] == OPEN
    }

    #[inline]
    pub(crate) fn prove(&mut self, index: usize, preperiod: u64, period: u64) {
        self.narrow[index] = [preperiod, period];
    }

    pub(crate) fn set(&mut self, index: usize, answer: Answer) {
        if let Some(found) = answer.proved()
            && let (Ok(preperiod), Ok(period)) =
                (found.preperiod.try_into(), found.period.try_into())
        {
            self.prove(index, preperiod, period);
        } else {
            self.wide.push(answer);
            self.narrow[index] = [self.wide.len() as u64, 0];
        }
    }

    /// The preperiod and the period, if they are proved and fit in 64 bits.
    #[inline]
    pub(crate) fn narrow(&self, index: usize) -> Option<[u64; 2]> {
        Some(self.narrow[index]).filter(|[_, period]| *period != 0)
    }

    /// The answer of a set that is not open.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Answer {
        match self.narrow[index] {
            [place, 0] => self.wide[place as usize - 1],
            [q, p] => Answer::Proved(Periodicity { preperiod: q.into(), period: p.into() }),
        }
    }
}
