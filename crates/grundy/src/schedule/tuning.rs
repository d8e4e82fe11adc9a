//! The constants that choose among the engines for a finite set. They affect speed alone.
//!
//! Costs are in nanoseconds on a processor with wide vectors. `cargo bench --bench choice` compares
//! the choice with each engine forced.

use super::limits::{
    COUNTS_LARGEST_MOVE, HUGE_FROM, SLICES_LARGEST_MOVE, TRIPLES_LARGEST_MOVE, WINDOWS_LARGEST_MOVE,
};
use super::outline::Outline;

/// Slices are worth a pass while at least one in this many of their bits holds a set.
pub(super) const SPARSEST_SLICES: usize = 24;

/// If the smallest move of long intervals is below this, nim-values change at nearly every heap.
/// Runs then gain nothing over counting heap by heap...
pub(super) const DENSE_BELOW: u64 = 8;
/// ... so they get only this many, which settle the simplest games.
pub(super) const DENSE_RUNS: u64 = 1 << 6;

/// A search on a tape always takes at least this many windows. A window is max(S) heaps.
pub(super) const FEWEST_WINDOWS: u64 = 3;
/// Fewer runs than this seldom prove a period, and are not started.
pub(super) const FEWEST_RUNS: u64 = 32;
/// Nine in ten triples are solved within this many runs, which is too soon for another engine to be
/// worth starting.
pub(super) const QUICK_RUNS: u64 = 1 << 13;

/// What a step of blocks costs, in runs.
pub(super) const RUNS_A_STEP: u64 = 4;
/// Fewer steps of blocks than this find no drift, and are not started.
pub(super) const FEWEST_STEPS: u64 = 64;
/// A drift of a few blocks is jumped within this many steps.
pub(super) const QUICK_STEPS: u64 = 1 << 13;
/// A triple with a move above this gets [`QUICK_STEPS`], since its drifts are long.
pub(super) const LONG_DRIFTS_FROM: u64 = 1 << 10;
/// Any other set gets as many steps of blocks as this many windows on a tape would cost.
pub(super) const WINDOWS_FOR_BLOCKS: u64 = 8;
/// With huge moves, blocks and defects take turns. These are the steps of each in the first turn...
pub(super) const FIRST_TURN: (u64, u64) = (QUICK_STEPS / 4, 1 << 16);
/// ... and those of blocks in the second, in which defects get the whole limit.
pub(super) const SECOND_TURN: u64 = 8 * QUICK_STEPS;

/// From this largest move on, following defects beats computing every heap of a triple.
pub(super) const DEFECTS_FROM: u64 = 1 << 19;
/// Where the limit counts heaps, defects get one step for this many of them...
pub(super) const HEAPS_A_DEFECT: u64 = 1 << 12;
/// ... and at most this many steps, which take about a second.
pub(super) const MOST_DEFECTS: u64 = 1 << 24;

/// The number of heaps in a word. The engine `alone` takes a triple only if its middle move is at
/// least this.
pub(crate) const WORD: u64 = 64;
/// The number of heaps in the widest vector. If the smallest move is shorter, a vector depends on
/// its own words, and each heap costs about six times as much. The drifts of such a set are simple.
pub(super) const VECTOR: u64 = 512;
/// A triple alone gets this many windows more than its estimate, since a proof takes a few itself.
pub(super) const SPARE_WINDOWS: u64 = 9;

/// The most bits of history that the search keeps before it goes on in constant memory.
pub(super) const HISTORY_BITS: u64 = 1 << 27;
/// It keeps at least this many windows, whatever their size.
pub(super) const HISTORY_WINDOWS: u64 = 8;
/// With a move above this, blocks get a last try before the search in constant memory...
pub(super) const LAST_BLOCKS_FROM: u64 = 1 << 8;
/// ... which may cost one part in this many of what the longest history does.
pub(super) const LAST_BLOCKS_SHARE: u64 = 4;

/// Up to this heap it is quicker to compute every value than to look for a period first.
pub(crate) const DIRECT_HEAPS: u128 = 1 << 16;
/// From this heap on it is worth trying to jump to the values that are asked for...
pub(crate) const FAR_HEAPS: u128 = 1 << 26;
/// ... with this many steps of blocks, which cost about as much as computing up to there.
pub(crate) const JUMP_STEPS: u64 = 1 << 16;

/// How a tape holds a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A bit plane for each value, filled a word at a time.
    Planes,
    /// The binary digits of the values, filled heap by heap from a count of each value's options.
    Counts,
}

impl Layout {
    /// A saved search holds tapes, and resumes only in their layout. So this choice must not change.
    pub(super) fn cheapest(set: &Outline) -> Self {
        let is_cheaper = Self::Counts.word_cost(set) < Self::Planes.word_cost(set);
        if is_cheaper && set.largest <= COUNTS_LARGEST_MOVE { Self::Counts } else { Self::Planes }
    }

    /// Roughly the operations that 64 heaps take.
    pub(crate) fn word_cost(self, set: &Outline) -> u64 {
        match self {
            Self::Planes => set.size * set.top_value(),
            Self::Counts => WORD * (8 + 3 * set.intervals),
        }
    }

    /// The most planes that the tape can come to have.
    pub(super) fn most_planes(self, set: &Outline) -> u64 {
        match self {
            Self::Planes => set.top_value(),
            Self::Counts => u64::from(set.top_value().ilog2()) + 1,
        }
    }
}

/// Whether so many `words` of a set's `planes` are quicker with each plane in a lane of a vector.
/// That gains only where the words of a plane wait for each other, and it first copies the words that
/// the largest move reaches.
pub(crate) fn staggering_pays(moves: &[u64], planes: usize, words: usize) -> bool {
    let (smallest, largest) = (moves[0], moves[moves.len() - 1]);
    planes >= 3 && smallest < VECTOR / 2 && words as u64 >= 8 + largest / WORD
}

/// After so many heaps the search in constant memory is the quicker, since it compares far less. It
/// pays for each anchor, and twice for the preperiod, which may well be the square of the `window`.
pub(super) fn enough_history(window: u64) -> u64 {
    window.saturating_mul(window).saturating_mul(32).max(1 << 20)
}

/// What one run costs, with the search for a period.
pub(super) fn run_cost(set: &Outline) -> u64 {
    // Each move's cursor passes each run, and every step looks at all cursors.
    if set.size == 3 { 12 } else { 8 + set.size * set.size.min(4 + set.size / 2) }
}

/// What a window costs where every heap is computed.
pub(super) fn window_cost(set: &Outline) -> u64 {
    match set.usual_triple {
        Some([(VECTOR..), ..]) => set.largest / 64,
        Some([_, (WORD..), _]) => set.largest / 10,
        _ => Layout::cheapest(set).word_cost(set).saturating_mul(set.largest / WORD + 1),
    }
}

/// How many sets like this one are worth solving together. Only lanes gain from a long batch.
pub(crate) fn batch_length(size: usize, largest: u64) -> u64 {
    match largest {
        ..=WINDOWS_LARGEST_MOVE if size != 3 => 1 << 13,
        // The few long sets of a batch must still fill a vector's bits.
        ..=SLICES_LARGEST_MOVE if size != 3 => 1 << 17,
        // A group needs many sets so that its lanes stay full, and few of a batch's are alike.
        ..=TRIPLES_LARGEST_MOVE if size == 3 => (largest * 96).clamp(1 << 14, 1 << 19),
        ..=HUGE_FROM => 1 << 6,
        _ => 1 << 4,
    }
}
