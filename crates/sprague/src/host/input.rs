//! An argument that is a file to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::de::{self, Deserialize, Deserializer};
use sprague_text::{ReadError, Source};

use crate::Host;
use crate::request::Value;

/// A file by its path, or by its content for a host that has no files.
///
/// In [`Arguments`](crate::request::Arguments) a path is text, and the content is either bytes or
/// `{"text": "..."}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A path, or `-` for standard input.
    Path(PathBuf),
    /// What the file holds.
    Content(Vec<u8>),
}

impl Input {
    /// Opens it for reading.
    pub fn open(self, host: &dyn Host) -> Result<Source, ReadError> {
        match self {
            Self::Path(path) => host.open(&path),
            Self::Content(bytes) => {
                let source = Source::from_bytes("the data", bytes);
                host.keep_log(source.log());
                Ok(source)
            }
        }
    }

    /// The path, if it was given by one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Content(_) => None,
        }
    }
}

/// The command line gives a path.
impl From<OsString> for Input {
    fn from(path: OsString) -> Self {
        Self::Path(path.into())
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if let Value::Map(entries) = &value
            && let [(name, Value::Text(text))] = &entries[..]
            && name == "text"
        {
            return Ok(Self::Content(text.as_bytes().into()));
        }
        match value {
            Value::Text(path) => Ok(Self::Path(path.into())),
            Value::Bytes(bytes) => Ok(Self::Content(bytes)),
            Value::Null => Err(de::Error::custom("this is needed")),
            other => Err(de::Error::custom(format!("expected a path, not {other}"))),
        }
    }
}
