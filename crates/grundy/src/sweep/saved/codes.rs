//! The journal of a sweep of codes, which has a record for each code.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sprague_core::{Periodicity, Progress};
use sprague_runs::{Folder, FolderError, Manifest, Shard};

use super::{Saved, SavedSweep, Standing, unknown_record};
use crate::Settings;
use crate::saved::knowledge::{DefaultLimit, Effort, Knowledge};
use crate::sweep::codes::TOP_LABEL;
use crate::sweep::collect::RowsOut;
use crate::sweep::{CodeSweep, Found, SweepError};

/// What has been tried on one code.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Record", into = "Record")]
pub(in crate::sweep) struct Attempt {
    pub(in crate::sweep) known: Knowledge,
    pub(in crate::sweep) saltus: u64,
    /// Whether it has been through a last round, and not only through the early ones.
    pub(in crate::sweep) is_final: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    proved: Option<Periodicity>,
    searched: u128,
    /// The limit that was tried, or 0 if none was given as a number.
    limit: u128,
    had_usual_limit: bool,
    is_final: bool,
    #[serde(default)]
    saltus: u64,
}

impl From<Record> for Attempt {
    fn from(Record { proved, searched, limit, had_usual_limit, is_final, saltus }: Record) -> Self {
        let highest = Some(limit).filter(|&limit| limit > 0);
        let effort = Effort { highest, had_default: had_usual_limit };
        Self { known: Knowledge { proved, searched, effort }, saltus, is_final }
    }
}

impl From<Attempt> for Record {
    fn from(
        Attempt { known: Knowledge { proved, searched, effort }, saltus, is_final }: Attempt,
    ) -> Self {
        let (limit, had_usual_limit) = (effort.highest.unwrap_or(0), effort.had_default);
        Self { proved, searched, limit, had_usual_limit, is_final, saltus }
    }
}

impl Attempt {
    pub(in crate::sweep) fn is_settled(&self) -> bool {
        self.known.proved.is_some() || self.is_final
    }

    pub(in crate::sweep) fn gains_from(&self, limit: Option<u128>) -> bool {
        self.known.proved.is_none()
            && limit.is_none_or(|heaps| heaps > self.known.searched)
            && self.known.effort.gains_from(limit, DefaultLimit::Unknown)
    }

    pub(in crate::sweep) fn joined(self, other: Self) -> Self {
        Self {
            known: self.known.joined(other.known),
            saltus: self.saltus.max(other.saltus),
            is_final: self.is_final || other.is_final,
        }
    }

    pub(in crate::sweep) fn save(&self, index: u64, folder: &Folder) -> Result<(), SweepError> {
        let record = serde_json::to_vec(self).map_err(io::Error::from)?;
        Ok(folder.append(index..index + 1, &[&record])?)
    }
}

/// The attempts in a journal, by the index of their code.
pub(in crate::sweep) fn load_attempts(
    folder: &Folder,
) -> Result<BTreeMap<u64, Attempt>, SweepError> {
    let finished = folder.finished();
    let attempts = finished.entries().map(|entry| {
        let attempt = serde_json::from_slice(&folder.read(entry)?);
        Ok((entry.items().start, attempt.map_err(|error| unknown_record(folder, &error))?))
    });
    attempts.collect()
}

impl Saved for CodeSweep {
    fn manifest(&self, shard: Shard) -> Result<Manifest, FolderError> {
        let labels = (self.top > 1).then(|| format!("{TOP_LABEL}{}", self.top));
        Ok(Manifest::new(&self.asked, shard)?.with_labels(labels.into_iter().collect()))
    }

    fn chunk(&self) -> u64 {
        1
    }

    fn standing(&self, folder: &Folder, settings: Settings) -> Result<Standing, SweepError> {
        let (attempts, mut standing) = (load_attempts(folder)?, Standing::default());
        for index in self.indices(folder.manifest().shard()) {
            match attempts.get(&index).filter(|attempt| attempt.is_settled()) {
                Some(attempt) => {
                    standing.done += 1;
                    standing.undecided += u64::from(attempt.known.proved.is_none());
                    standing.due += u64::from(attempt.gains_from(settings.limit));
                }
                None => standing.missing += u64::from(self.pattern.game(index).is_some()),
            }
        }
        Ok(standing)
    }

    fn complete(
        &self,
        folder: &Folder,
        settings: Settings,
        rows: Option<RowsOut>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        self.search(Some(folder), settings, progress)?;
        self.results(folder, rows, progress)
    }

    fn absorb(
        &self,
        whole: &Folder,
        parts: &[&Path],
        progress: &dyn Progress,
    ) -> Result<(), SweepError> {
        let own = load_attempts(whole)?;
        progress.start(Some(parts.len() as u128), "shards");
        for path in parts {
            for (index, offered) in load_attempts(&Folder::inspect(path)?)? {
                let known = own.get(&index).copied().unwrap_or_default();
                if known.joined(offered) != known {
                    known.joined(offered).save(index, whole)?;
                }
            }
            progress.advance(1)?;
        }
        Ok(())
    }

    fn results(
        &self,
        folder: &Folder,
        rows: Option<RowsOut>,
        _progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        let found = self.classified(&load_attempts(folder)?);
        rows.map_or(Ok(()), |mut rows| found.write_rows(rows.writer()))?;
        Ok(Found::Codes(found))
    }

    fn published(&self, folder: &Path) -> Result<Found, SweepError> {
        self.read_rows(&fs::read_to_string(folder.join(SavedSweep::ROWS))?).map(Found::Codes)
    }
}
