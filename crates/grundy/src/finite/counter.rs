//! The engine `counts`, which computes values heap by heap, for sets with many moves.
//!
//! Such a set has many different values, so a bit plane for each would cost too much. Instead this
//! counts the options of each value. From one heap to the next, each interval of consecutive moves
//! gains one option and loses one.
//!
//! See "The engines" in docs/algorithms.md.

use super::case::Case;
use super::tape::Tape;
use crate::SolveError;
use crate::error::grow;

/// Computes the sequence onto a tape that has a plane for each binary digit of the values.
#[derive(Debug, Default)]
pub(crate) struct Counter {
    /// The first and last move of each interval.
    intervals: Vec<(usize, usize)>,
    /// The latest values, in a ring whose length is a power of two.
    ring: Vec<u32>,
    /// The place of the next heap in the ring.
    next: usize,
    /// How many options of the next heap have each value.
    options: Vec<u32>,
    /// A bit for each value that no option has.
    absent: Vec<u64>,
    /// Every value below this is the value of some option, so the search for the mex starts here.
    floor: usize,
    top_value: u32,
}

pub(crate) fn intervals(moves: &[u64]) -> impl Iterator<Item = (usize, usize)> {
    let runs = moves.chunk_by(|low, high| low + 1 == *high);
    runs.map(|run| (run[0] as usize, run[run.len() - 1] as usize))
}

impl Counter {
    /// Gets ready to go on from the end of `tape`.
    pub(crate) fn resume(&mut self, case: &Case, tape: &Tape) -> Result<(), SolveError> {
        self.top_value = case.top_value() as u32;
        // Heaps that no move may reach get a value that is never a mex.
        let nowhere = self.top_value + 1;
        self.intervals.clear();
        self.intervals.extend(intervals(case.moves));
        self.ring.clear();
        grow(&mut self.ring, (case.largest() as usize + 1).next_power_of_two())?;
        self.next = case.largest() as usize;
        let (end, origin) = (tape.end() as i64, case.origin() as i64);
        for (slot, heap) in self.ring[..self.next].iter_mut().zip(end - case.largest() as i64..) {
            *slot = if heap < origin {
                case.start.value(case.smallest(), (origin - heap) as u64).unwrap_or(nowhere)
            } else {
                (0..tape.planes()).map(|digit| u32::from(tape.bit(digit, heap)) << digit).sum()
            };
        }
        self.options.clear();
        self.options.resize(nowhere as usize + 1, 0);
        self.absent.clear();
        self.absent.resize(nowhere as usize / 64 + 1, u64::MAX);
        self.floor = 0;
        for &s in case.moves {
            self.gain(self.ring[self.next - s as usize]);
        }
        Ok(())
    }

    /// Writes the heaps before the origin onto a fresh tape.
    pub(crate) fn start(case: &Case, tape: &mut Tape) -> Result<(), SolveError> {
        tape.add_plane()?;
        for (back, word) in tape.plane_mut(0).iter_mut().rev().enumerate() {
            *word = case.start.bits(case.smallest(), 1, 64 * back as u64);
        }
        Ok(())
    }

    pub(crate) fn extend(&mut self, tape: &mut Tape, words: usize) -> Result<(), SolveError> {
        for _ in 0..words {
            let values: [u32; 64] = std::array::from_fn(|_| self.step());
            tape.lengthen(1)?;
            while values.iter().any(|value| value >> tape.planes() != 0) {
                tape.add_plane()?;
            }
            let last = tape.words() - 1;
            for digit in 0..tape.planes() {
                let bits = values
                    .iter()
                    .rev()
                    .fold(0, |bits, value| bits << 1 | u64::from(value >> digit & 1));
                tape.plane_mut(digit)[last] = bits;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> u32 {
        let mut word = self.floor / 64;
        // With outcomes every value may be present, and the answer is then the top value, 1.
        while word + 1 < self.absent.len() && self.absent[word] == 0 {
            word += 1;
        }
        let mex = 64 * word as u32 + self.absent[word].trailing_zeros();
        let value = mex.min(self.top_value);
        self.floor = value as usize;
        let mask = self.ring.len() - 1;
        self.ring[self.next & mask] = value;
        self.next += 1;
        for index in 0..self.intervals.len() {
            let (first, last) = self.intervals[index];
            self.gain(self.ring[(self.next - first) & mask]);
            self.lose(self.ring[(self.next - last - 1) & mask]);
        }
        value
    }

    fn gain(&mut self, value: u32) {
        self.options[value as usize] += 1;
        self.absent[value as usize / 64] &= !(1 << (value % 64));
    }

    fn lose(&mut self, value: u32) {
        let value = value as usize;
        self.options[value] -= 1;
        if self.options[value] == 0 {
            self.absent[value / 64] |= 1 << (value % 64);
            self.floor = self.floor.min(value);
        }
    }
}
