//! The nim-values of a code whose moves leave at most three heaps, by trying every move.
//!
//! This gives what [`Sequence`](super::Sequence) gives, in loops that are quick enough for a million
//! heaps of an octal game. It knows nothing of rare values, and keeps no sets of them.

/// The splits that are compared with a value at once, in a loop that compilers turn into vectors.
const SPLITS_AT_ONCE: usize = 256;

pub(super) struct CodeValues {
    /// For each number of heaps, what a move may take if it leaves this many.
    takes: [Vec<usize>; 4],
    values: Vec<u32>,
    /// The lowest byte of each value, and the same backwards from the end of the room.
    bytes: Vec<u8>,
    backwards: Vec<u8>,
    /// A power of two above every value, and so above every XOR of them.
    width: usize,
}

impl CodeValues {
    /// With room for this many `heaps`.
    pub(super) fn new(takes: [Vec<usize>; 4], heaps: usize) -> Self {
        Self { takes, values: Vec::new(), bytes: Vec::new(), backwards: vec![0; heaps], width: 1 }
    }

    /// The value of the next heap.
    pub(super) fn next_value(&mut self) -> u64 {
        let (heap, values) = (self.values.len(), &self.values[..]);
        let rests = |parts: usize| {
            let rests = self.takes[parts].iter().filter_map(move |&taken| heap.checked_sub(taken));
            rests.filter(move |&rest| rest >= parts)
        };
        let mut reached = vec![false; self.width + 1];
        reached[0] = rests(0).any(|rest| rest == 0);
        rests(1).for_each(|rest| reached[values[rest] as usize] = true);
        for rest in rests(3) {
            for least in 1..=rest / 3 {
                let pairs = values[least..=(rest - least) / 2].iter();
                for (x, y) in pairs.zip(values[..=rest - 2 * least].iter().rev()) {
                    reached[(values[least] ^ x ^ y) as usize] = true;
                }
            }
        }
        let mut value = 0;
        while reached[value] || rests(2).any(|rest| self.seek(value, rest, &mut reached)) {
            value += 1;
        }
        self.values.push(value as u32);
        self.bytes.push(value as u8);
        let room = self.backwards.len();
        self.backwards[room - 1 - heap] = value as u8;
        self.width = self.width.max((value + 1).next_power_of_two());
        value as u64
    }

    /// Whether some split of `rest` into two heaps has `value`. It marks as `reached` the values of
    /// the splits that it looks at closely, which are those near one with the right lowest byte.
    fn seek(&self, value: usize, rest: usize, reached: &mut [bool]) -> bool {
        let smaller = self.bytes[1..=rest / 2].chunks(SPLITS_AT_ONCE);
        let larger = self.backwards[self.backwards.len() - rest..].chunks(SPLITS_AT_ONCE);
        for (index, (smaller, larger)) in smaller.zip(larger).enumerate() {
            let is_near = |found, (x, y): (&u8, &u8)| found | u8::from(x ^ y == value as u8);
            if smaller.iter().zip(larger).fold(0, is_near) == 0 {
                continue;
            }
            for part in (1 + index * SPLITS_AT_ONCE..).take(smaller.len()) {
                reached[(self.values[part] ^ self.values[rest - part]) as usize] = true;
            }
            if reached[value] {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Question, Rules, plain};

    #[test]
    fn the_quick_loops_give_the_values_of_the_listed_moves() {
        let octal = ["0.77", "0.007", "4.3", "0.56", "0.1", "0.6"].map(|code| (code, 1200));
        let wider = ["0.28", "0.F8", "code:C.1B", "0.3F", "0.FF"].map(|code| (code, 300));
        for (code, heaps) in octal.into_iter().chain(wider) {
            let rules: Rules = code.parse().unwrap();
            let mut quick = CodeValues::new(rules.takes_leaving().unwrap(), heaps);
            let expected = plain::values(&Question::new(rules), heaps).unwrap();
            assert!((0..heaps).map(|_| quick.next_value()).eq(expected), "{code}");
        }
    }
}
