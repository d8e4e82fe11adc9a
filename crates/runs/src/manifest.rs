//! The file that says what a folder is about.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sprague_text::write_file;

use crate::error::naming;
use crate::{FolderError, Shard};

pub(crate) const FILE: &str = "manifest.json";
/// The latest format. It differs from format 1 only in that a `/` in its question is exact, so a
/// question without one is still saved as format 1.
const FORMAT: u32 = 2;

static BUILD: OnceLock<&str> = OnceLock::new();

/// The question that a folder answers, and which part of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The release that started the computation.
    program: String,
    question: Box<RawValue>,
    shard: Shard,
    labels: Vec<String>,
    checksum: u32,
    /// The commit that the program was built from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    build: Option<String>,
    /// The same question as format 1 writes it, if this is format 2.
    #[serde(skip)]
    released: Option<Box<RawValue>>,
}

/// What a folder has in the manifest's place.
pub(crate) enum Found {
    Nothing,
    Damaged,
    Whole(Manifest),
}

impl Manifest {
    /// Two computations are the same if their questions serialise alike, so pass a normalised one.
    pub fn new(question: &impl Serialize, shard: Shard) -> Result<Self, FolderError> {
        let question = to_raw_value(question).map_err(io::Error::from)?;
        let program = concat!("sprague ", env!("CARGO_PKG_VERSION")).into();
        let (labels, build) =
            (Vec::new(), BUILD.get().filter(|build| !build.is_empty()).map(|&build| build.into()));
        let (format, checksum, released) = (1, 0, None);
        Ok(Self { format, program, question, shard, labels, checksum, build, released }.sealed())
    }

    /// Names the exact build of this program, once, in the manifests that it writes.
    pub fn name_build(build: &'static str) {
        BUILD.get_or_init(|| build);
    }

    /// Adds the user's own words for parts of the question. They do not tell computations apart.
    #[must_use]
    pub fn with_labels(self, labels: Vec<String>) -> Self {
        Self { labels, ..self }.sealed()
    }

    /// Marks a question that divides. In format 1 a `/` rounded down, so a folder of that format
    /// holds this question only if it has the JSON `released`.
    pub fn with_exact_division(self, released: Option<String>) -> Result<Self, FolderError> {
        let released = released.map(RawValue::from_string).transpose().map_err(io::Error::from)?;
        Ok(Self { format: 2, released, ..self }.sealed())
    }

    /// Whether a `/` in the question is exact. Otherwise it rounds down.
    pub fn has_exact_division(&self) -> bool {
        self.format >= 2
    }

    /// This manifest, and then the same computation in format 1, if that differs.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = Self> {
        let released = self.released.clone().map(|question| {
            let labels = self.labels.iter().map(|label| label.replace("//", "/")).collect();
            Self { format: 1, question, labels, released: None, ..self.clone() }.sealed()
        });
        [self.clone()].into_iter().chain(released)
    }

    /// The manifest of the computation in `folder`.
    pub fn read(folder: &Path) -> Result<Self, FolderError> {
        let cause = match Self::find(folder)? {
            Found::Whole(manifest) => return Ok(manifest),
            Found::Damaged => "has a damaged manifest; repeat its command to repair it",
            Found::Nothing if folder.exists() => "is not a run folder: it has no manifest.json",
            Found::Nothing => "does not exist",
        };
        Err(FolderError::refused(folder, cause))
    }

    /// The question, if it is a `Q`.
    pub fn question<Q: DeserializeOwned>(&self) -> Option<Q> {
        serde_json::from_str(self.question.get()).ok()
    }

    /// The question as it is stored.
    pub fn question_json(&self) -> &str {
        self.question.get()
    }

    /// Which part of the computation the folder holds.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// What [`with_labels`](Self::with_labels) was given.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Whether a `stored` manifest is about this question, if perhaps about another part of it.
    pub fn recognises(&self, stored: &Self) -> bool {
        let own = if stored.format == self.format {
            Some(&self.question)
        } else {
            self.released.as_ref()
        };
        own.is_some_and(|question| question.get() == stored.question.get())
    }

    /// Starts the checksum of every record, so that no record passes for one of another computation.
    pub(crate) fn identity(&self) -> u32 {
        let format = if self.format > 1 { format!(" {}", self.format) } else { String::new() };
        crc32fast::hash(format!("{} {}{format}", self.question.get(), self.shard).as_bytes())
    }

    fn sealed(self) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.identity());
        self.labels.iter().for_each(|label| hasher.update(label.as_bytes()));
        Self { checksum: hasher.finalize(), ..self }
    }

    pub(crate) fn find(folder: &Path) -> Result<Found, FolderError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
            Err(_) if !folder.is_dir() => {
                return Err(FolderError::refused(folder, "is not a folder"));
            }
            bytes => bytes.map_err(naming("read", &path))?,
        };
        if let Ok(Version { format }) = serde_json::from_slice(&bytes)
            && format > FORMAT
        {
            let cause = format!("has format {format}, which needs a newer release of sprague");
            return Err(FolderError::refused(folder, cause));
        }
        Ok(match serde_json::from_slice::<Self>(&bytes) {
            Ok(manifest) if manifest.clone().sealed().checksum == manifest.checksum => {
                Found::Whole(manifest)
            }
            _ => Found::Damaged,
        })
    }

    pub(crate) fn write(&self, folder: &Path) -> io::Result<()> {
        write_file(folder.join(FILE), (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }
}
