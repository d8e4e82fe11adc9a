//! Games that allow every move outside a finite set.

use std::fmt;

use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset};
use super::{Rules, SubtractionSet, subtraction::write_bare};
use crate::Game;

/// Take away any positive number but these: `allbut:2,3`. With none excluded it is `nim`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllBut {
    excluded: Option<SubtractionSet>,
}

impl AllBut {
    /// The game without the moves `excluded`.
    pub fn new(excluded: impl Into<Option<SubtractionSet>>) -> Self {
        Self { excluded: excluded.into() }
    }

    /// The moves that are not allowed, in ascending order.
    pub fn excluded(&self) -> &[u64] {
        self.excluded.as_ref().map_or(&[], SubtractionSet::moves)
    }

    /// Whether a move may take this many counters.
    pub fn allows(&self, taken: u64) -> bool {
        taken > 0 && self.excluded().binary_search(&taken).is_err()
    }
}

impl Ruleset for AllBut {
    const PREFIXES: &'static [Prefix] =
        &[("allbut", |excluded| Ok(Rules::AllBut(Self::new(Some(excluded.parse()?)))))];

    fn title(&self) -> String {
        if self.excluded.is_none() { "Nim".into() } else { format!("All-but game {self}") }
    }

    fn nature(&self) -> Nature {
        Nature {
            first_heap: 0,
            most_parts: 1,
            options_degree: 1,
            memory: Memory::Nothing,
            repeat: Repeat::AllBut(self.excluded().last().copied().unwrap_or(0)),
            may_rise: true,
        }
    }
}

impl Game for AllBut {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        (1..=heap).filter(|&taken| self.allows(taken)).for_each(|taken| visit(&[heap - taken]));
    }
}

impl fmt::Display for AllBut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(excluded) = &self.excluded else { return f.write_str("nim") };
        f.write_str("allbut:")?;
        write_bare(excluded, f)
    }
}
