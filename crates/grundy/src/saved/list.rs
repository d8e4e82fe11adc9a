//! The answers to a list of games, kept in a folder as they come.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sprague_core::{Answer, Periodicity, Question};
use sprague_runs::{Folder, FolderError, Manifest, Shard};

use super::knowledge::{DefaultLimit, Effort, Knowledge};
use super::released::as_released;

#[derive(Serialize)]
struct List {
    /// The rules, the kind and the convention of each game.
    periods: Vec<[String; 3]>,
}

impl List {
    fn manifest(&self) -> Result<Manifest, FolderError> {
        let manifest = Manifest::new(self, Shard::WHOLE)?;
        // Elsewhere, as in `subdiv:1/2`, a slash is no division.
        let divides = |rules: &str| {
            rules.contains('/')
                && ["take:", "split:", "moves:"].iter().any(|p| rules.starts_with(p))
        };
        if !self.periods.iter().any(|[rules, ..]| divides(rules)) {
            return Ok(manifest);
        }
        let released = self.periods.iter().cloned().map(|[rules, kind, convention]| {
            Some([if divides(&rules) { as_released(&rules)? } else { rules }, kind, convention])
        });
        let released = released.collect::<Option<_>>().map(|periods| Self { periods });
        let json = released.map(|list| serde_json::to_string(&list)).transpose();
        manifest.with_exact_division(json.map_err(io::Error::from)?)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    Proved(Periodicity),
    Undecided {
        searched: u128,
        limit: Option<u128>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        also_default: bool,
    },
}

impl From<Record> for Knowledge {
    fn from(record: Record) -> Self {
        match record {
            Record::Proved(found) => Self { proved: Some(found), ..Self::default() },
            Record::Undecided { searched, limit, also_default } => {
                Self { proved: None, searched, effort: Effort::from_stored(limit, also_default) }
            }
        }
    }
}

impl From<Knowledge> for Record {
    fn from(Knowledge { proved, searched, effort }: Knowledge) -> Self {
        let (limit, also_default) = effort.to_stored();
        proved.map_or(Self::Undecided { searched, limit, also_default }, Self::Proved)
    }
}

/// A locked folder with a record for each game of a list that has been searched.
pub struct SavedAnswers {
    folder: Folder,
    /// What the folder knew when it was opened, by the index of the game.
    known: HashMap<usize, Knowledge>,
    defaults: Vec<DefaultLimit>,
    limit: Option<u128>,
}

impl SavedAnswers {
    /// Starts or resumes the list of `questions`, which are now searched to `limit`.
    pub fn open<'a>(
        path: &Path,
        questions: impl Iterator<Item = &'a Question>,
        limit: Option<u128>,
    ) -> Result<Self, FolderError> {
        let spelled = |question: &Question| {
            let Question { rules, measure, convention } = question;
            let texts = [rules.to_string(), measure.to_string(), convention.to_string()];
            (texts, DefaultLimit::of(rules))
        };
        let (periods, defaults) = questions.map(spelled).unzip();
        let folder = Folder::open(path, &List { periods }.manifest()?)?;
        let mut known = HashMap::new();
        for entry in folder.finished().entries() {
            let record: Record =
                serde_json::from_slice(&folder.read(entry)?).map_err(io::Error::from)?;
            known.insert(entry.items().start as usize, record.into());
        }
        Ok(Self { folder, known, defaults, limit })
    }

    /// The answer that the folder had for a game, unless the present limit may do better.
    pub fn get(&self, index: usize) -> Option<Answer> {
        let (known, default) = (self.known.get(&index)?, *self.defaults.get(index)?);
        let is_settled = known.proved.is_some() || !known.effort.gains_from(self.limit, default);
        is_settled.then(|| known.answer())
    }

    /// Adds the answer for a game to what the folder knew about it. Threads may do so at once.
    pub fn put(&self, index: usize, answer: Answer) -> Result<(), FolderError> {
        let earlier = self.known.get(&index).copied().unwrap_or_default();
        let record = Record::from(earlier.joined(Knowledge::of(answer, self.limit)));
        let record = serde_json::to_vec(&record).map_err(io::Error::from)?;
        self.folder.append(index as u64..index as u64 + 1, &[&record])
    }

    /// Waits until all answers are on the disk.
    pub fn close(self) -> Result<(), FolderError> {
        self.folder.sync()
    }
}
