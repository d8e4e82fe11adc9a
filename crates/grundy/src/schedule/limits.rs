//! How far the engines go. Unlike the constants of [`tuning`](super::tuning), these decide which
//! questions get an answer, and docs/limits.md states them.

/// The default limit for a finite set, in heaps.
pub(crate) const USUAL_SET_HEAPS: u128 = 1_000_000_000_000;
/// Positions on a tape are 64-bit. At 10^10 heaps a second this lasts seven years.
pub(crate) const MOST_SET_HEAPS: u64 = 1 << 61;
/// A set with a move above this has huge moves, and its limit counts steps instead of heaps.
pub(crate) const HUGE_FROM: u64 = 1 << 20;
/// The default limit for a set with huge moves, in steps.
pub(crate) const USUAL_STEPS: u128 = 10_000_000;
/// A run takes twelve bytes, so this many take 3 GiB.
pub(crate) const MOST_STEPS: u64 = 1 << 28;
/// The bits of history that a set with huge moves may keep. Its windows are too long for the search
/// to go on in constant memory.
pub(super) const HUGE_HISTORY_BITS: u64 = 1 << 30;

/// A lane of the engine `windows` holds the last 32 heaps in one integer.
pub(crate) const WINDOWS_LARGEST_MOVE: u64 = 32;
/// In `slices` a heap costs in proportion to the largest move, and past this a set is quicker alone.
pub(crate) const SLICES_LARGEST_MOVE: u64 = 256;
/// Beyond this the history of `triples` outgrows the caches, and runs are the better form.
pub(crate) const TRIPLES_LARGEST_MOVE: u64 = 1 << 16;
/// The engine `counts` keeps four bytes for each heap that a move can reach back to.
pub(super) const COUNTS_LARGEST_MOVE: u64 = 1 << 26;
/// The largest move that a tape can be asked to reach back.
pub(crate) const TAPE_LARGEST_MOVE: u64 = 1 << 30;
/// No run is longer than the largest move, so with this bound distances fit in 64 bits.
pub(crate) const RUNS_LARGEST_MOVE: u64 = 1 << 62;

/// The heaps of an infinite set. Sums of two of them stay within 32 bits.
pub(super) const MOST_INFINITE_HEAPS: u128 = 1 << 31;
/// The modulus of the exact convolution allows no longer transform.
pub(super) const MOST_CONVOLUTION_HEAPS: u128 = 1 << 29;
/// The heaps of a division game that are computed in order. At a byte each, a gibibyte.
pub(crate) const MOST_DIVISION_HEAPS: u128 = 1 << 30;

/// The heaps of an octal game. At two bytes each, a gibibyte.
pub(super) const MOST_OCTAL_HEAPS: u128 = 1 << 29;
/// The default work for the period of an octal game, which takes some seconds. A step is a split
/// that is marked, or a vector that is searched.
pub(super) const OCTAL_STEPS_FOR_A_PERIOD: u64 = 6_000_000_000;
/// The default work for heaps of an octal game that can be computed one by one.
pub(super) const OCTAL_STEPS_FOR_VALUES: u64 = 1 << 39;

/// The heaps of an all-but game, at up to 16 bytes each.
pub(super) const MOST_ALL_BUT_HEAPS: u128 = 1 << 28;
/// The default limit of an all-but game, in heaps...
pub(super) const USUAL_ALL_BUT_HEAPS: u128 = 1 << 26;
/// ... and in heaps times excluded moves.
pub(super) const USUAL_ALL_BUT_WORK: u128 = 1 << 31;

/// The default work for the period of a game that goes heap by heap, which takes some seconds. A
/// step is one option, or one word of a set of them.
pub(super) const STEPWISE_STEPS_FOR_A_PERIOD: u64 = 1 << 31;

/// The default limit of a misere search, in positions.
const USUAL_POSITIONS: u128 = 1 << 21;
/// A misere search numbers its results in 32 bits.
pub(super) const MOST_POSITIONS: u128 = u32::MAX as u128;

/// The positions that a misere search may visit under `limit`.
pub(crate) fn positions(limit: Option<u128>) -> u64 {
    limit.unwrap_or(USUAL_POSITIONS).min(MOST_POSITIONS) as u64
}

/// How many heaps of a game are computed.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// So many take about a second at most.
    pub(crate) usual: u128,
    /// So many take some minutes, or all the memory that is allowed.
    pub(crate) most: u128,
}

impl Reach {
    /// Of a code whose options are kept as sets of values.
    pub(super) const OF_XOR_SETS: Self = Self { usual: 1 << 11, most: 1 << 16 };

    /// Of a game that keeps a value for each of so many `memories` of a heap. Each memory may have
    /// about as many moves.
    pub(super) fn of_rows(memories: u128) -> Self {
        let Self { usual, most } = Self::of_degree(1);
        Self { usual: usual.min(most / memories.pow(2)), most: most / memories }
    }

    /// For work that grows like this power of the number of heaps.
    pub(crate) fn of_degree(degree: u32) -> Self {
        let (usual, most) = match degree {
            0 | 1 => (1 << 18, 1 << 27),
            2 => (1 << 13, 1 << 18),
            3 => (1 << 9, 1 << 12),
            4 => (1 << 7, 1 << 9),
            5 => (96, 1 << 8),
            _ => (48, 72),
        };
        Self { usual, most }
    }
}
