//! The answers to a list of games, kept in a folder as they come.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sprague_core::{Answer, Periodicity, Question};
use sprague_runs::{Folder, Manifest, RunError, Shard};

use crate::sweep::released::as_released;

#[derive(Serialize)]
struct List {
    /// The rules, the kind and the convention of each game.
    periods: Vec<[String; 3]>,
}

impl List {
    fn manifest(&self) -> Result<Manifest, RunError> {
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
    Undecided { searched: u128, limit: Option<u128> },
}

/// A locked folder with a record for each game of a list that has been searched.
pub struct SavedAnswers {
    folder: Folder,
    records: Vec<Option<Record>>,
    limit: Option<u128>,
}

impl SavedAnswers {
    /// Starts or resumes the list of `questions`, which are now searched to `limit`.
    pub fn open<'a>(
        path: &Path,
        questions: impl Iterator<Item = &'a Question>,
        limit: Option<u128>,
    ) -> Result<Self, RunError> {
        let spelled = |question: &Question| {
            [
                question.rules.to_string(),
                question.measure.to_string(),
                question.convention.to_string(),
            ]
        };
        let list = List { periods: questions.map(spelled).collect() };
        let folder = Folder::open(path, &list.manifest()?)?;
        let mut records = vec![None; list.periods.len()];
        for entry in folder.finished().entries() {
            if let Some(record) = records.get_mut(entry.items().start as usize) {
                *record =
                    Some(serde_json::from_slice(&folder.read(entry)?).map_err(io::Error::from)?);
            }
        }
        Ok(Self { folder, records, limit })
    }

    /// The answer that the folder had for a game, unless another limit may now do better.
    pub fn get(&self, index: usize) -> Option<Answer> {
        match (*self.records.get(index)?)? {
            Record::Proved(found) => Some(Answer::Proved(found)),
            Record::Undecided { searched, limit } => {
                (limit == self.limit).then_some(Answer::Undecided { searched })
            }
        }
    }

    /// Keeps the answer for a game.
    pub fn put(&mut self, index: usize, answer: Answer) -> Result<(), RunError> {
        let record = match answer {
            Answer::Proved(found) => Record::Proved(found),
            Answer::Undecided { searched } => Record::Undecided { searched, limit: self.limit },
        };
        let record = serde_json::to_vec(&record).map_err(io::Error::from)?;
        self.folder.append(index as u64..index as u64 + 1, &[&record])
    }

    /// Waits until all answers are on the disk.
    pub fn close(mut self) -> Result<(), RunError> {
        self.folder.sync()
    }
}
