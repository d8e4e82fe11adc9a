//! Take-and-break codes, by the set of values that k heaps with m counters in all can have.
//!
//! The smallest of the heaps has some a <= m/k counters. So the set is the union over a of G(a) XOR
//! the set for k - 1 heaps and m - a counters.

use std::collections::VecDeque;

use sprague_core::{Code, Digit, Refusal};

use super::Table;
use crate::SolveError;

/// The sets may take 2 GiB.
const MOST_WORDS: usize = 1 << 28;
/// A mask for each d in 1, 2, 4, 8, 16 and 32. XOR with d swaps the places of a word in pairs, and
/// the mask has the lower place of each pair.
const LOWER_BITS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// A bit for each value.
type Set = Vec<u64>;

#[derive(Debug)]
pub(super) struct XorSets {
    code: Code,
    /// The sets of values of exactly 2, 3, ... heaps. Each list is indexed by the total of
    /// counters.
    exactly: Vec<Vec<Set>>,
    /// Likewise for at least 1, 2, ... heaps, if a digit has no bound.
    at_least: Vec<Vec<Set>>,
    /// The values that the repeating digits reach from each of the last r heaps, where r is the
    /// number of repeating digits.
    by_repeating: VecDeque<Set>,
    words: usize,
}

impl XorSets {
    /// No digit may restrict the sizes of the heaps.
    pub(super) fn new(code: &Code) -> Self {
        let digits = code.digits().concat();
        let most_exactly = digits.iter().filter_map(|&digit| exact_counts(digit).last()).max();
        let most_open = digits.iter().filter_map(|digit| digit.open_from()).max();
        Self {
            code: code.clone(),
            exactly: vec![Vec::new(); most_exactly.map_or(0, |count| count - 1)],
            at_least: vec![Vec::new(); most_open.map_or(0, |count| count.max(2) as usize)],
            by_repeating: vec![Set::new(); code.digits()[1].len()].into(),
            words: 0,
        }
    }

    /// The value of the next heap, and the steps that it took.
    pub(super) fn next_value(&mut self, table: &Table) -> Result<(u32, u64), SolveError> {
        let (values, words) = (&table.heaps[..], table.width.div_ceil(64));
        self.admit(values.len(), words)?;
        let steps = self.add_sets(values, words);

        let [opening, repeating] = self.code.digits();
        let rests = (0..=values.len()).rev();
        let mut reached = self.by_repeating.pop_front().unwrap_or_default();
        reached.resize(words, 0);
        for (&digit, rest) in repeating.iter().zip(rests.clone().skip(opening.len())) {
            self.add_options(digit, rest, values, &mut reached);
        }
        if !repeating.is_empty() {
            self.by_repeating.push_back(reached.clone());
        }
        for (&digit, rest) in opening.iter().zip(rests) {
            self.add_options(digit, rest, values, &mut reached);
        }

        let full = reached.iter().take_while(|&&word| word == u64::MAX).count();
        let value = 64 * full as u32 + reached.get(full).map_or(0, |word| word.trailing_ones());
        if let [one, two, ..] = &mut self.at_least[..] {
            let mut set = two[values.len()].clone();
            set.resize(set.len().max(value as usize / 64 + 1), 0);
            set[value as usize / 64] |= u64::from(!values.is_empty()) << (value % 64);
            one.push(set);
        }
        Ok((value, steps))
    }

    fn admit(&mut self, heap: usize, words: usize) -> Result<(), SolveError> {
        const HEAPS_A_PROBE: usize = 64;
        let more = words * (self.exactly.len() + self.at_least.len());
        if self.words + more > MOST_WORDS {
            return Err(SolveError::TooLarge(format!(
                "this code needs more than 2 GiB from heap {heap} on"
            )));
        }
        if heap.is_multiple_of(HEAPS_A_PROBE) {
            let bytes = 16 * HEAPS_A_PROBE * more;
            Refusal::unless_memory_for(bytes as u64).map_err(|_| SolveError::OutOfMemory)?;
        }
        self.words += more;
        Ok(())
    }

    /// Adds the sets for two heaps or more whose total is the next heap, and returns the steps.
    fn add_sets(&mut self, values: &[u32], words: usize) -> u64 {
        let total = values.len();
        if let Some(pairs) = self.exactly.first_mut() {
            let mut set = vec![0; words];
            (1..=total / 2).for_each(|part| insert(&mut set, values[part] ^ values[total - part]));
            pairs.push(set);
        }
        let mut steps = total + 1;
        for (levels, first_count) in [(&mut self.exactly, 2), (&mut self.at_least, 1)] {
            for level in 1..levels.len() {
                let smallest = 1..=total / (first_count + level);
                steps += (smallest.end() + 64) * (words + 2);
                let fewer = smallest.map(|part| (values[part], &levels[level - 1][total - part]));
                let set = union_of_xors(fewer, words);
                levels[level].push(set);
            }
        }
        steps as u64
    }

    fn add_options(&self, digit: Digit, rest: usize, values: &[u32], reached: &mut Set) {
        if digit.allows(rest.min(1) as u64) {
            insert(reached, if rest == 0 { 0 } else { values[rest] });
        }
        let open = digit.open_from().map(|count| &self.at_least[count.max(1) as usize - 1]);
        for sets in exact_counts(digit).map(|count| &self.exactly[count - 2]).chain(open) {
            reached.iter_mut().zip(&sets[rest]).for_each(|(word, other)| *word |= other);
        }
    }
}

/// The numbers of heaps from 2 on that a digit names one by one.
fn exact_counts(digit: Digit) -> impl Iterator<Item = usize> {
    let counts = 2..digit.open_from().unwrap_or(64);
    counts.filter(move |&count| digit.allows(count)).map(|count| count as usize)
}

fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

/// The union of some sets, after a number has been added to the members of each by XOR. Such an XOR
/// permutes the words of a set, and the bits within each word. Sets whose bits are permuted in the
/// same way are joined first, so that the bits are permuted only once for them all.
fn union_of_xors<'a>(terms: impl Iterator<Item = (u32, &'a Set)>, words: usize) -> Set {
    let mut classes = vec![0u64; 64 * words];
    for (value, set) in terms {
        let class = &mut classes[value as usize % 64 * words..][..words];
        for (index, word) in set.iter().enumerate() {
            class[index ^ (value as usize / 64)] |= word;
        }
    }
    for (level, lower) in LOWER_BITS.into_iter().enumerate().rev() {
        let distance = 1 << level;
        let (kept, moved) = classes[..2 * distance * words].split_at_mut(distance * words);
        for (word, &other) in kept.iter_mut().zip(&*moved) {
            *word |= (other & lower) << distance | (other >> distance) & lower;
        }
    }
    classes[..words].to_vec()
}
