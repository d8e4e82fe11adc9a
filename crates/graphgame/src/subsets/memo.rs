//! What is known of each set of vertices.

use foldhash::{HashMap, HashMapExt};
use sprague_core::Refusal;

use super::vertex_set::VertexSet;

/// Up to this order every subset has a byte, which is several times as fast as hashing.
const MOST_DENSE: usize = 30;
/// The bytes of the dense table that hold no value. A value is at most the order.
const UNKNOWN: u8 = 0;
const DISCONNECTED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(crate) enum Known {
    Nothing,
    Disconnected,
    Value(u16),
}

pub(crate) enum Memo<const WORDS: usize> {
    /// Each value plus 1. The system gives zeroed pages only as they are touched.
    Dense(Vec<u8>),
    Sparse(HashMap<VertexSet<WORDS>, u16>),
}

impl<const WORDS: usize> Memo<WORDS> {
    /// The most positions that are solved: 10^8 of one word, in about 2 GB.
    pub(crate) const MOST_POSITIONS: u64 = 100_000_000 / WORDS as u64;

    /// Refuses a search that has solved more `positions` than that.
    pub(crate) fn admit(positions: u64) -> Result<(), Refusal> {
        if positions <= Self::MOST_POSITIONS {
            return Ok(());
        }
        let asked =
            format!("play on this graph reaches more than {} positions", Self::MOST_POSITIONS);
        Err(Refusal::too_large(asked, "that is the limit"))
    }

    pub(crate) fn new(order: usize) -> Self {
        if order <= MOST_DENSE && Refusal::unless_memory_for(1 << order).is_ok() {
            Self::Dense(vec![UNKNOWN; 1 << order])
        } else {
            Self::sparse()
        }
    }

    /// A hash table, for a game that reaches few of the subsets. In a dense table each of them
    /// would touch a page of memory of its own.
    pub(crate) fn sparse() -> Self {
        Self::Sparse(HashMap::new())
    }

    #[inline]
    pub(crate) fn get(&self, position: VertexSet<WORDS>) -> Known {
        match self {
            Self::Dense(table) => match table[position.0[0] as usize] {
                UNKNOWN => Known::Nothing,
                DISCONNECTED => Known::Disconnected,
                stored => Known::Value(u16::from(stored - 1)),
            },
            Self::Sparse(map) => {
                map.get(&position).map_or(Known::Nothing, |&value| Known::Value(value))
            }
        }
    }

    /// Remembers that a set is disconnected. Only the dense table does, where it takes no extra
    /// room.
    pub(crate) fn set_disconnected(&mut self, position: VertexSet<WORDS>) {
        if let Self::Dense(table) = self {
            table[position.0[0] as usize] = DISCONNECTED;
        }
    }

    pub(crate) fn set_value(
        &mut self,
        position: VertexSet<WORDS>,
        value: u16,
    ) -> Result<(), Refusal> {
        match self {
            Self::Dense(table) => table[position.0[0] as usize] = value as u8 + 1,
            Self::Sparse(map) => {
                let bytes = 4 * (map.len() * 8 * (WORDS + 1)) as u64;
                map.try_reserve(1).map_err(|_| Refusal::OutOfMemory { bytes })?;
                map.insert(position, value);
            }
        }
        Ok(())
    }
}
