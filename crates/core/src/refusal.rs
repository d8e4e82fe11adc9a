//! Work that is turned down before it starts, or stopped on the way.

use std::fmt::Display;

use crate::Cancelled;

/// Why a well-posed question got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The question is past a documented limit.
    #[error("{asked}; {works}")]
    TooLarge {
        /// What was asked for: `the graph has 70 vertices`.
        asked: String,
        /// What does work: `the limit is 64`.
        works: String,
    },
    /// The question is within the limits, but the system does not grant the memory.
    #[error("this needs about {} MB of memory, which is not available", .bytes.div_ceil(1_000_000))]
    OutOfMemory {
        /// The estimate of what is needed.
        bytes: u64,
    },
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Refusal {
    /// A refusal that says what was `asked` for and what `works` instead.
    pub fn too_large(asked: impl Display, works: impl Display) -> Self {
        Self::TooLarge { asked: asked.to_string(), works: works.to_string() }
    }

    /// Asks the allocator for `bytes` and gives them back untouched, so that under a memory cap
    /// work is refused at its start instead of aborting halfway.
    pub fn unless_memory_for(bytes: u64) -> Result<(), Self> {
        // Asking costs more than a small job does.
        if bytes < 1 << 20 {
            return Ok(());
        }
        let mut probe = Vec::<u8>::new();
        let granted = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
        std::hint::black_box(&probe);
        granted.map_err(|_| Self::OutOfMemory { bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_allocations_are_refused() {
        assert_eq!(Refusal::unless_memory_for(1 << 21), Ok(()));
        let bytes = 1 << 62;
        assert_eq!(Refusal::unless_memory_for(bytes), Err(Refusal::OutOfMemory { bytes }));
    }
}
