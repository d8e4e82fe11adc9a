//! Sequences of the On-Line Encyclopedia of Integer Sequences, computed from their definitions.
//!
//! ```
//! use sprague::core::Silent;
//!
//! let terms = sprague::oeis::entry("A224327")?.terms(4, &Silent)?;
//! assert_eq!(terms.values().last(), Some(212.into()));
//! # Ok::<(), sprague::oeis::OeisError>(())
//! ```

mod compare;
mod entry;
mod error;
mod heaps;
mod idempotent;
mod listing;
mod lookup;
mod searches;

pub use compare::{Comparison, Mismatch};
pub use entry::{Entry, Terms};
pub use error::OeisError;
pub(crate) use idempotent::formula as idempotent_formula;
pub use idempotent::{Coincidence, CoincidenceRow};
pub use lookup::{Catalogue, Found, Matches, entry};

/// The entries, a table for each family of games.
const TABLES: &[&[Entry]] = &[heaps::ENTRIES, idempotent::ENTRIES, searches::ENTRIES];

/// Every entry that can be computed, in the order of their A-numbers.
pub fn entries() -> Vec<&'static Entry> {
    let mut entries: Vec<_> = TABLES.iter().copied().flatten().collect();
    entries.sort_by_key(|entry| entry.id);
    entries
}
