//! The stages that a search can have, each with its budget.

use smallvec::SmallVec;

use super::Bound;
use super::tuning::Layout;

/// The stages of a search, in order. Each is tried only if those before it gave no answer.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub(crate) stages: Stages,
    pub(crate) bound: Bound,
}

pub(crate) type Stages = SmallVec<[Stage; 10]>;

/// One engine with its budget. docs/algorithms.md and docs/heap-algorithms.md describe them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A finite set, as one of many side by side.
    Lanes(Lanes),
    /// A finite set, by runs with two cursors for each interval of moves. The nim-values of a single
    /// interval have a closed form, which takes no runs.
    Intervals { runs: u64 },
    /// A finite set, as plain runs of equal values.
    Runs { runs: u64 },
    /// Plain runs, whose number starts at `first` and doubles up to `most`, for as long as they
    /// cover heaps at a lower cost than a tape would.
    RunsWhileQuicker { first: u64, most: u64, run_cost: u64, window_cost: u64 },
    /// One triple that fills the vectors by itself, for so many windows.
    Alone { windows: u64 },
    /// A finite set, as repeated blocks with jumps over drift.
    Blocks { steps: u64 },
    /// A triple, by the heaps at which it departs from a sum of two moves as its period.
    Defects { steps: u64 },
    /// A finite set on a tape that is kept whole.
    History { layout: Layout, heaps: u64 },
    /// A finite set on a tape in constant memory. It goes on from a history, if there was one.
    Stream { layout: Layout, heaps: u64 },
    /// The values of a finite set. Their route depends on the period, if one is found first.
    SetValues,
    /// An infinite set, one value at a time.
    Sumsets { heaps: u128 },
    /// A division game, in order or from run-ups.
    Division { heaps: u128 },
    /// Single heaps of a game that splits, under misere play.
    MisereSearch { positions: u64 },
    /// An octal game, by the sparse-space method.
    Octal { heaps: u128, steps: u64 },
    /// An all-but game.
    AllBut { heaps: u128 },
    /// Any other game, heap by heap.
    Stepwise { method: Method, heaps: u128, steps: u64 },
}

/// The engines that solve many finite sets at once. Each leaves open the sets that it cannot settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lanes {
    /// Triples, by formulas that are proved for whole cones of them.
    Cones,
    /// Triples, one in each lane. Unless `every_group` is set, it leaves those that are quicker alone.
    Triples { every_group: bool },
    /// Sets with moves up to 32, one in each lane.
    Windows,
    /// Sets with moves up to 256, one in each bit, while at least one bit in `sparsest` has a set.
    Slices { sparsest: usize },
}

/// How [`Stage::Stepwise`] finds the value of the next heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// From the list of its options, which serves any ruleset.
    Listing,
    /// A code without marks, from the sets of values that several heaps can have together.
    XorSets,
    /// Two bits a heap.
    Partizan,
    /// A game with bounded moves and finitely many memories, from a row of values for each heap.
    Rows,
}
