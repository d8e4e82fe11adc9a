//! The file that says what a folder is about.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sprague_text::write_file;

use crate::error::naming;
use crate::{RunError, Shard};

pub(crate) const FILE: &str = "manifest.json";
/// The version of the folder's layout. Every later release opens this one.
const FORMAT: u32 = 1;

static BUILD: OnceLock<&str> = OnceLock::new();

/// The question that a folder answers, and which part of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The release that started the run.
    program: String,
    question: Box<RawValue>,
    shard: Shard,
    labels: Vec<String>,
    checksum: u32,
    /// The commit that the program was built from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    build: Option<String>,
}

/// What a folder has in the manifest's place.
pub(crate) enum Found {
    Nothing,
    Damaged,
    Whole(Manifest),
}

impl Manifest {
    /// Two runs are the same if their questions serialise alike, so pass a normalised one.
    pub fn new(question: &impl Serialize, shard: Shard) -> Result<Self, RunError> {
        let question = to_raw_value(question).map_err(io::Error::from)?;
        let program = concat!("sprague ", env!("CARGO_PKG_VERSION")).into();
        let (labels, build) =
            (Vec::new(), BUILD.get().filter(|build| !build.is_empty()).map(|&build| build.into()));
        Ok(Self { format: FORMAT, program, question, shard, labels, checksum: 0, build }.sealed())
    }

    /// Names the exact build of this program, once, in the manifests that it writes.
    pub fn name_build(build: &'static str) {
        BUILD.get_or_init(|| build);
    }

    /// Adds the user's own words for parts of the question. They do not tell runs apart.
    #[must_use]
    pub fn with_labels(self, labels: Vec<String>) -> Self {
        Self { labels, ..self }.sealed()
    }

    /// The manifest of the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self, RunError> {
        let cause = match Self::find(folder)? {
            Found::Whole(manifest) => return Ok(manifest),
            Found::Damaged => "has a damaged manifest; repeat its command to repair it",
            Found::Nothing if folder.exists() => "is not a run folder: it has no manifest.json",
            Found::Nothing => "does not exist",
        };
        Err(RunError::refused(folder, cause))
    }

    /// The question, if it is a `Q`.
    pub fn question<Q: DeserializeOwned>(&self) -> Option<Q> {
        serde_json::from_str(self.question.get()).ok()
    }

    /// Which part of the run the folder holds.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// What [`with_labels`](Self::with_labels) was given.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Whether both are about the same question, if perhaps not the same part of it.
    pub fn has_question_of(&self, other: &Self) -> bool {
        self.question.get() == other.question.get()
    }

    /// Starts the checksum of every record, so that no record passes for one of another run.
    pub(crate) fn identity(&self) -> u32 {
        crc32fast::hash(format!("{} {}", self.question.get(), self.shard).as_bytes())
    }

    fn sealed(self) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.identity());
        self.labels.iter().for_each(|label| hasher.update(label.as_bytes()));
        Self { checksum: hasher.finalize(), ..self }
    }

    pub(crate) fn find(folder: &Path) -> Result<Found, RunError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
            Err(_) if !folder.is_dir() => return Err(RunError::refused(folder, "is not a folder")),
            bytes => bytes.map_err(naming("read", &path))?,
        };
        if let Ok(Version { format }) = serde_json::from_slice(&bytes)
            && format > FORMAT
        {
            let cause = format!("has format {format}, which needs a newer release of sprague");
            return Err(RunError::refused(folder, cause));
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
