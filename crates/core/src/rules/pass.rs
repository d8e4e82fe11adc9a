//! Subtraction games with one pass.

use std::fmt;

use super::ruleset::{Memory, Nature, Prefix, Ruleset, State};
use super::subtraction::write_bare;
use super::{Rules, RulesError, SubtractionSet};
use crate::Game;

/// The memory of a position in which the pass has been used.
const USED: u32 = 1;

/// Take a number from a finite set, or use the one pass of the whole game: `pass:1,3,4`.
///
/// A heap without a move allows no pass. With `:always`, every heap above 0 does. As a [`Game`], a
/// position is a [`State`] that remembers whether the pass has been used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    set: SubtractionSet,
    always: bool,
}

impl Pass {
    fn parse(text: &str) -> Result<Rules, RulesError> {
        let (set, always) = match text.rsplit_once(':') {
            Some((set, word)) if word.trim().eq_ignore_ascii_case("always") => (set, true),
            Some(_) => {
                let cause = "a game with a pass is written pass:1,3,4 or pass:1,3,4:always";
                return Err(RulesError::Unknown(cause.into()));
            }
            None => (text, false),
        };
        Ok(Rules::Pass(Self { set: set.parse()?, always }))
    }
}

impl Ruleset for Pass {
    const PREFIXES: &'static [Prefix] = &[("pass", Self::parse)];

    fn title(&self) -> String {
        let from = if self.always { " from any heap above 0" } else { "" };
        format!("Subtraction game {} with one pass{from}", self.set)
    }

    fn nature(&self) -> Nature {
        Nature { memory: Memory::Pass, ..Nature::of_finite_set(self.set.largest()) }
    }

    fn memories(&self) -> Vec<u32> {
        vec![0, USED]
    }
}

impl Game for Pass {
    type Position = u64;

    fn options(&self, &position: &u64, mut visit: impl FnMut(&[u64])) {
        let State { heap, memory } = position.into();
        self.set
            .options(&heap.into(), |left| visit(&[State { heap: left[0] as u32, memory }.into()]));
        let least_heap = if self.always { 1 } else { self.set.smallest() };
        if memory != USED && u64::from(heap) >= least_heap {
            visit(&[State { heap, memory: USED }.into()]);
        }
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("pass:")?;
        write_bare(&self.set, f)?;
        f.write_str(if self.always { ":always" } else { "" })
    }
}
