//! What can be wrong with a run folder.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why a computation cannot be started, resumed, merged or submitted.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// The folder does not suit the work. It was left untouched.
    #[error("{} {cause}", .path.display())]
    Refused {
        /// The folder.
        path: PathBuf,
        /// What is wrong, as the rest of a sentence that starts with the folder's name.
        cause: String,
    },
    /// Another process holds the folder.
    #[error("{} is in use by another sprague", .0.display())]
    InUse(PathBuf),
    /// A shard, a set of shards or a submission makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// Reading or writing failed. The message names the file.
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl FolderError {
    /// Refuses the folder `path`; `cause` continues a sentence that starts with its name.
    pub fn refused(path: &Path, cause: impl Display) -> Self {
        Self::Refused { path: path.into(), cause: cause.to_string() }
    }
}

/// Puts the action and the path in front of an error's message.
pub(crate) fn naming(action: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display()))
    }
}
