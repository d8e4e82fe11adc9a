//! The finite sets of a list of any length, for a sweep.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sprague_text::{ReadError, quote};

use super::spool::{BYTES_IN_MEMORY, Packed, Spool};
use super::{Listed, ListedRules};
use crate::{Convention, Measure, SubtractionSet};

/// This many sets are unpacked at a time where all of them are needed.
const SETS_AT_ONCE: u64 = 1 << 12;

/// Finite sets in an order. A long list lies in a temporary file, which the clones share. In JSON it
/// is a list of lists of moves.
#[derive(Clone, Debug)]
pub struct SetList {
    spool: Arc<Spool<0>>,
    sizes: Sizes,
}

/// The fewest and the most moves of a set.
#[derive(Clone, Copy, Debug)]
struct Sizes(usize, usize);

impl Default for Sizes {
    fn default() -> Self {
        Self(usize::MAX, 0)
    }
}

impl Sizes {
    fn widen(&mut self, Self(fewest, most): Self) {
        *self = Self(self.0.min(fewest), self.1.max(most));
    }
}

#[derive(Default)]
struct Block {
    sets: Packed<0>,
    sizes: Sizes,
    /// The first line that asks another question than the sweep does.
    overruled: Option<u64>,
}

impl Block {
    fn push(&mut self, set: &SubtractionSet) {
        self.sets.push([], set.moves());
        self.sizes.widen(Sizes(set.moves().len(), set.moves().len()));
    }
}

impl SetList {
    /// Reads `list` on every core. If a row has another kind or convention than the one that is
    /// `asked`, the file's log says so.
    pub fn read(mut list: ListedRules, asked: (&Convention, Measure)) -> Result<Self, ReadError> {
        let add = |block: &mut Block, listed: Listed| {
            block.push(listed.rules.as_set().ok_or_else(|| {
                let rules = quote(&listed.rules.to_string());
                format!("a sweep takes finite sets of at most 2^22 moves, not {rules}")
            })?);
            if !listed.agrees_with(asked) {
                block.overruled.get_or_insert(listed.line);
            }
            Ok(())
        };
        let (mut spool, mut all) = (Spool::new(BYTES_IN_MEMORY), Block::default());
        let file = list.source().name().to_owned();
        list.fold_blocks(add, |block| {
            all.sizes.widen(block.sizes);
            all.overruled = all.overruled.or(block.overruled);
            spool.append(&block.sets).map_err(|cause| ReadError::new(&file, None, cause))
        })?;
        if let Some(line) = all.overruled {
            let asked = asked.0.describe(asked.1);
            list.source().note(format!(
                "line {line} names another kind or convention, but every set was solved for {asked}"
            ));
        }
        Ok(Self { spool: spool.into(), sizes: all.sizes })
    }

    /// How many sets there are.
    pub fn len(&self) -> u64 {
        self.spool.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The fewest and the most moves that a set has.
    pub fn sizes(&self) -> (usize, usize) {
        (self.sizes.0, self.sizes.1)
    }

    /// Shows `visit` the ascending moves of each set at these `places`, which lie in the list.
    pub fn for_each(&self, places: Range<u64>, mut visit: impl FnMut(&[u64])) -> io::Result<()> {
        self.spool.for_each(places, |[], moves| visit(moves))
    }

    /// All sets, a stretch at a time.
    fn stretches(&self) -> impl Iterator<Item = io::Result<Vec<Vec<u64>>>> {
        (0..self.len()).step_by(SETS_AT_ONCE as usize).map(|first| {
            let (places, mut sets) = (first..self.len().min(first + SETS_AT_ONCE), Vec::new());
            self.for_each(places, |moves| sets.push(moves.into())).map(|()| sets)
        })
    }
}

impl FromIterator<SubtractionSet> for SetList {
    fn from_iter<I: IntoIterator<Item = SubtractionSet>>(sets: I) -> Self {
        let mut block = Block::default();
        sets.into_iter().for_each(|set| block.push(&set));
        Self { spool: Spool::of(&block.sets).into(), sizes: block.sizes }
    }
}

/// A list whose file cannot be read equals no other.
impl PartialEq for SetList {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.stretches().zip(other.stretches());
        self.len() == other.len() && pairs.all(|pair| matches!(pair, (Ok(a), Ok(b)) if a == b))
    }
}

impl Eq for SetList {}

impl Serialize for SetList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len() as usize))?;
        for sets in self.stretches() {
            sets.map_err(S::Error::custom)?
                .iter()
                .try_for_each(|set| list.serialize_element(set))?;
        }
        list.end()
    }
}

impl<'de> Deserialize<'de> for SetList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<SubtractionSet>::deserialize(deserializer).map(Self::from_iter)
    }
}
