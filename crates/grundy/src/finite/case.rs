//! One finite subtraction game as the engines see it: its moves, and the values with which its
//! sequence starts.

use sprague_core::{Convention, Measure};

use crate::schedule::Outline;

/// A convention, given by the values of the heaps before the *origin*. The origin is the first heap
/// from which on every value is the mex of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start<'a> {
    /// A player without a move loses.
    Normal,
    /// A player without a move wins.
    Misere,
    /// A move may pass heap 0, and wins if it does.
    Sink,
    /// Whether each heap before heap 0 is a win.
    Seed(&'a [bool]),
}

impl<'a> From<&'a Convention> for Start<'a> {
    fn from(convention: &'a Convention) -> Self {
        match convention {
            Convention::Normal => Self::Normal,
            Convention::Misere => Self::Misere,
            Convention::Sink => Self::Sink,
            Convention::Seed(seed) => Self::Seed(seed.wins()),
        }
    }
}

impl Start<'_> {
    /// The first heap whose value is the mex of its options, when the smallest move is `a`.
    pub(crate) fn origin(self, a: u64) -> u64 {
        match self {
            Self::Normal | Self::Seed(_) => 0,
            Self::Misere => a,
            Self::Sink => 1,
        }
    }

    /// A bit for each of 64 consecutive heaps, set if the heap has `value`. They end `depth` heaps
    /// before the origin, and the last is in the top bit. Heaps that no move may reach have no
    /// value.
    #[inline]
    pub(crate) fn bits(self, a: u64, value: usize, depth: u64) -> u64 {
        match (self, value) {
            (Self::Sink, 0) => u64::MAX,
            (Self::Misere, 1) => !u64::MAX.unbounded_shr(a.saturating_sub(depth).min(64) as u32),
            (Self::Seed(wins), 0) => (wins.iter().rev().skip(depth as usize).take(64).enumerate())
                .fold(0, |bits, (back, &win)| bits | u64::from(!win) << (63 - back)),
            _ => 0,
        }
    }

    /// The value of the heap `depth` >= 1 before the origin, if it has one that matters.
    pub(crate) fn value(self, a: u64, depth: u64) -> Option<u32> {
        match self {
            Self::Sink => Some(0),
            Self::Misere => (depth <= a).then_some(1),
            Self::Seed(wins) => wins.iter().rev().nth(depth as usize - 1).map(|&win| win.into()),
            Self::Normal => None,
        }
    }

    /// Whether multiplying the moves by d repeats each value d times.
    pub(crate) fn scales(self) -> bool {
        matches!(self, Self::Normal | Self::Misere)
    }
}

/// The values of the max(S) heaps before `end`, as a list of runs, each a value and a length.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub(crate) end: i128,
    pub(crate) runs: Vec<(u32, u64)>,
}

/// A finite set, with the question that is asked about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case<'a> {
    /// Ascending, positive and not empty.
    pub(crate) moves: &'a [u64],
    /// How the game ends.
    pub(crate) start: Start<'a>,
    /// Nim-values or outcomes.
    pub(crate) measure: Measure,
}

impl Case<'_> {
    pub(crate) fn smallest(&self) -> u64 {
        self.moves[0]
    }

    pub(crate) fn largest(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }

    pub(crate) fn origin(&self) -> u64 {
        self.start.origin(self.smallest())
    }

    /// The window before the origin. Heaps that no move may reach get a value that changes no mex.
    pub(crate) fn first_window(&self) -> Window {
        let nowhere = if self.measure == Measure::Nim { self.top_value() as u32 + 1 } else { 1 };
        let a = self.smallest();
        let varied = if let Start::Seed(wins) = self.start { 1..=wins.len() as u64 } else { a..=a };
        let mut runs: Vec<(u32, u64)> = Vec::new();
        for depth in [self.largest()].into_iter().chain(varied.rev()) {
            let value = self.start.value(a, depth).unwrap_or(nowhere);
            match runs.last_mut() {
                Some(last) if last.0 == value => continue,
                Some(last) => last.1 -= depth,
                None => {}
            }
            runs.push((value, depth));
        }
        Window { end: self.origin().into(), runs }
    }

    /// What the schedule needs to know about the moves. They are not divided by their gcd.
    pub(crate) fn outline(&self) -> Outline {
        Outline::of_moves(self.moves, false, self.measure)
    }

    /// No heap has a larger value than this.
    pub(crate) fn top_value(&self) -> usize {
        match self.measure {
            Measure::Nim => self.moves.len(),
            Measure::Outcome => 1,
        }
    }
}
