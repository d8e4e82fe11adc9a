//! The winning moves of a code without marks whose moves leave at most three heaps.

use dashu_int::UBig;
use sprague_core::Progress;

use super::Winning;
use crate::stepwise::ProvedSaltus;
use crate::{Sequence, SolveError};

pub(super) struct CodeMoves<'a> {
    /// For each number of heaps that a move may leave, the amounts that such a move may take.
    pub(super) takes: [Vec<usize>; 4],
    pub(super) sequence: &'a Sequence,
    pub(super) progress: &'a dyn Progress,
}

impl CodeMoves<'_> {
    /// Adds moves from `heap` to the value `wanted`. Each is made from such an option of the
    /// smaller heap `near`, by giving the extra counters to the part for which `key` is largest.
    pub(super) fn add_like(
        &self,
        (heap, near): (&UBig, usize),
        wanted: u64,
        key: impl Fn(usize) -> u64,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let (values, surplus): (Vec<_>, _) =
            (self.sequence.values(0..=near as u128).collect(), heap - near);
        let add = |parts: &[usize], found: &mut Winning| {
            let mut left: Vec<UBig> = parts.iter().map(|&part| part.into()).collect();
            if let Some(place) = (0..parts.len()).max_by_key(|&place| key(parts[place])) {
                left[place] += &surplus;
            }
            left.sort_unstable();
            found.is_partial |= !surplus.is_zero() && parts.len() > 1;
            found.add(heap, left)
        };
        // The ways to split `rest` in two with the value `wanted`, by their smaller part.
        let splits = |rest: usize, least: usize, wanted: u64| {
            let values = &values;
            (least..=rest / 2).filter(move |&part| values[part] ^ values[rest - part] == wanted)
        };
        let most_taken = self.takes.iter().flatten().copied().max().unwrap_or(0);
        for taken in 0..=most_taken.min(near) {
            let (rest, leaves) = (near - taken, |parts: usize| self.takes[parts].contains(&taken));
            if leaves(rest.min(1)) && values[rest] == wanted {
                add(&[rest][..rest.min(1)], found)?;
            }
            for part in splits(rest, 1, wanted).take_while(|_| leaves(2)) {
                add(&[part, rest - part], found)?;
            }
            for least in (1..=rest / 3).take_while(|_| leaves(3)) {
                if found.is_full() {
                    return Ok(());
                }
                self.progress.advance(0)?;
                for part in splits(rest - least, least, wanted ^ values[least]) {
                    add(&[least, part, rest - least - part], found)?;
                }
            }
        }
        Ok(())
    }

    /// Adds moves from a far `heap` to the value `wanted`. There is one if `wanted` is below the
    /// heap's own value. The moves are built as in the proof under "A saltus" in
    /// docs/heap-algorithms.md, where the *level* of a value is the value divided by the saltus.
    pub(super) fn add_rising(
        &self,
        ProvedSaltus { irregular, period, saltus }: ProvedSaltus,
        (heap, wanted): (&UBig, &UBig),
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        found.is_partial = true;
        let (block, level) = ((heap - (irregular + 1)) / period, wanted / saltus);
        if level > &block + 3u8 {
            return Ok(());
        }
        if &level + 1u8 >= block {
            // The wanted level is close to the heap's own. Take whole periods off the heap until
            // that level is from 4 to 7. A winning option then has just one part of such a level,
            // and that part gets the periods back.
            let low_level = 4 + &level % 4u64;
            let periods = level - low_level;
            let near = usize::try_from(heap - &periods * period).unwrap_or(0);
            let low_value = low_level * saltus + wanted % saltus;
            let value = |part: usize| self.sequence.value(part as u128);
            return self.add_like((heap, near), low_value, value, found);
        }
        // Leave one heap of that value, and two equal ones.
        let periods = if level.is_zero() { level } else { level - 1u8 };
        let low_value = wanted - &periods * saltus;
        let bases = (1..=irregular + 2 * period)
            .filter(|&base| low_value == self.sequence.value(base as u128).into());
        for part in bases.map(|base| &periods * period + base) {
            for rest in self.takes[3].iter().map(|taken| heap - &part - *taken) {
                if &rest % 2u8 == 0 {
                    let mut left = [&rest / 2u8, rest / 2u8, part.clone()];
                    left.sort_unstable();
                    found.add(heap, left)?;
                }
            }
        }
        Ok(())
    }
}
