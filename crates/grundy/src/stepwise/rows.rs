//! Games with bounded moves and finitely many memories: a row of values for each heap.
//!
//! A *memory* is what a position holds besides its heap, such as the last move. The row of a heap
//! has its value under each memory. If moves take at most w counters, a row depends only on the w
//! rows before it. So if w consecutive rows occur twice, that proves a period.

use sprague_core::{Game, Periodicity, Rules, State};

use crate::SolveError;
use crate::repeat::{least_preperiod, least_shift};

/// What a position costs besides its moves, in steps.
const STEPS_TO_START: u64 = 16;

#[derive(Debug)]
pub(super) struct Rows {
    memories: Vec<u32>,
    /// For each memory, its place in a row.
    places: Vec<usize>,
    /// Row after row.
    values: Vec<u32>,
    /// For each value, whether the current position has an option with it.
    reached: Vec<bool>,
}

impl Rows {
    pub(super) fn new(rules: &Rules) -> Self {
        let memories = rules.memories();
        let mut places = vec![0; memories[memories.len() - 1] as usize + 1];
        for (place, &memory) in memories.iter().enumerate() {
            places[memory as usize] = place;
        }
        Self { memories, places, values: Vec::new(), reached: vec![false; 2] }
    }

    pub(super) fn value(&self, State { heap, memory }: State) -> u32 {
        self.values[heap as usize * self.memories.len() + self.places[memory as usize]]
    }

    /// Adds the row of the next heap. It returns the value without a memory, and the steps taken.
    pub(super) fn next_value(
        &mut self,
        rules: &Rules,
        is_misere: bool,
    ) -> Result<(u32, u64), SolveError> {
        let (width, first) = (self.memories.len(), self.values.len());
        self.values.try_reserve(width)?;
        self.values.resize(first + width, 0);
        let (mut reached, mut steps) = (std::mem::take(&mut self.reached), 0);
        // A pass leads to a higher memory of the same heap, so the higher memories are computed
        // first.
        for place in (0..width).rev() {
            let state = State { heap: (first / width) as u32, memory: self.memories[place] };
            let mut options = 0;
            reached.fill(false);
            rules.options(&state.into(), |left| {
                reached[self.value(left[0].into()) as usize] = true;
                options += 1;
            });
            let mex = reached.iter().take_while(|&&is_reached| is_reached).count();
            reached.resize(reached.len().max(mex + 1), false);
            self.values[first + place] = if is_misere && options == 0 { 1 } else { mex as u32 };
            steps += STEPS_TO_START + options;
        }
        self.reached = reached;
        Ok((self.values[first], steps))
    }

    /// The least preperiod and period of the rows, if the last `window` of them occur earlier too.
    pub(super) fn prove(&self, window: usize) -> Option<Periodicity> {
        let (width, end) = (self.memories.len(), self.values.len());
        let start = end.checked_sub(window.checked_mul(width)?)?;
        // Each value is compared together with its place in the row, so that only a shift by whole
        // rows can match.
        let term =
            |index: usize| ((index % width) as u64) << u32::BITS | u64::from(self.values[index]);
        let shift = least_shift(term, (start, end), start)?;
        let terms = least_preperiod(term, start - shift, shift);
        Some(Periodicity {
            preperiod: terms.preperiod.div_ceil(width as u128),
            period: terms.period / width as u128,
        })
    }
}
