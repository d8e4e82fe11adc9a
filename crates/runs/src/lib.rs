//! Resumable run folders: manifest, lock, journal, shards and the Slurm script. This crate knows
//! no game: work is a range of numbered items, and its result is bytes.
//!
//! ```
//! use sprague_runs::{Folder, Manifest, Shard};
//!
//! let path = tempfile::tempdir()?;
//! let manifest = Manifest::new(&"squares below 100", Shard::WHOLE)?;
//! Folder::open(path.path(), &manifest)?.append(0..4, &[b"0 1 4 9"])?;
//!
//! let resumed = Folder::open(path.path(), &manifest)?;
//! assert_eq!(resumed.finished().missing(0..10), [4..10]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod folder;
mod journal;
mod lease;
mod manifest;
mod shard;
mod slurm;

pub use error::FolderError;
pub use folder::Folder;
pub use journal::{Entry, Finished};
pub use manifest::Manifest;
pub use shard::Shard;
pub use slurm::Submission;
