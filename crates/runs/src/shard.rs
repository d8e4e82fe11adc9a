//! One of several parts of a computation.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sprague_text::{parse_number, quote};

use crate::FolderError;

/// Part I of N, written `I/N` with I from 0. It holds the chunks whose number is I modulo N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The only part of a computation that is not split.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most parts that a computation may have.
    pub const MOST: u32 = 1_000_000;

    /// Part `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, FolderError> {
        let cause = match count {
            0 => "there must be at least one shard".into(),
            _ if count > Self::MOST => format!("there can be at most {} shards", Self::MOST),
            _ if index >= count => {
                format!("there is no shard {index}/{count}: they count from 0 to {}", count - 1)
            }
            _ => return Ok(Self { index, count }),
        };
        Err(FolderError::Invalid(cause))
    }

    /// Which part this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts the computation has.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This part's items, in order, when `length` items are cut into chunks of `chunk`.
    pub fn ranges(self, length: u64, chunk: u64) -> impl Iterator<Item = Range<u64>> + Clone {
        let chunk = if self == Self::WHOLE { length } else { chunk }.max(1);
        let chunks = (self.index.into()..length.div_ceil(chunk)).step_by(self.count as usize);
        chunks.map(move |number| number * chunk..(number * chunk).saturating_add(chunk).min(length))
    }

    /// The first item of this shard from `item` on, if there were no end to the items.
    pub fn first_from(self, item: u64, chunk: u64) -> u64 {
        let (chunk, count) = (chunk.max(1), u64::from(self.count));
        match (u64::from(self.index) + count - item / chunk % count) % count {
            0 => item,
            skipped => (item / chunk).saturating_add(skipped).saturating_mul(chunk),
        }
    }

    /// Which of `count` parts holds all of `items`, if one does.
    pub fn holding(items: &Range<u64>, count: u32, chunk: u64) -> Option<Self> {
        let [first, last] =
            [items.start, items.end.checked_sub(1)?].map(|item| item / chunk.max(1));
        let index = first.checked_rem(count.into())? as u32;
        (first == last || count == 1).then_some(Self { index, count })
    }

    /// How many items [`ranges`](Self::ranges) holds.
    pub fn share(self, length: u64, chunk: u64) -> u64 {
        let (chunk, index, count) = (chunk.max(1), u64::from(self.index), u64::from(self.count));
        let (whole, rest) = (length / chunk, length % chunk);
        let chunks = whole / count + u64::from(index < whole % count);
        chunks * chunk + if whole % count == index { rest } else { 0 }
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = FolderError;

    fn from_str(text: &str) -> Result<Self, FolderError> {
        match text.split_once('/').map(|(index, count)| (parse_number(index), parse_number(count)))
        {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(FolderError::Invalid(format!("{} is not a shard such as 0/16", quote(text)))),
        }
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = FolderError;

    fn try_from(text: String) -> Result<Self, FolderError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(index: u32, count: u32, length: u64) -> Vec<u64> {
        Shard::new(index, count).unwrap().ranges(length, 7).flatten().collect()
    }

    #[test]
    fn the_first_item_from_a_place_is_the_next_in_its_ranges() {
        for (index, count) in [(0, 1), (1, 2), (3, 4), (0, 5)] {
            let (shard, all) = (Shard::new(index, count).unwrap(), items(index, count, 200));
            for item in 0..100 {
                assert_eq!(Some(&shard.first_from(item, 7)), all.iter().find(|&&own| own >= item));
            }
        }
    }

    #[test]
    fn a_shard_is_the_union_of_its_halves() {
        for length in [0, 1, 7, 20, 56, 100] {
            for (index, count) in [(0, 1), (1, 2), (3, 4), (0, 5)] {
                let mut halves = items(index, 2 * count, length);
                halves.extend(items(index + count, 2 * count, length));
                halves.sort_unstable();
                assert_eq!(items(index, count, length), halves);
                assert_eq!(Shard::new(index, count).unwrap().share(length, 7), halves.len() as u64);
            }
        }
    }

    #[test]
    fn shards_count_from_zero() {
        assert!("4/4".parse::<Shard>().unwrap_err().to_string().contains("from 0 to 3"));
        assert!("0/0".parse::<Shard>().is_err() && "3".parse::<Shard>().is_err());
    }
}
