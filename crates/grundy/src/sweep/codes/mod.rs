//! Sweeps over take-and-break codes.
//!
//! Most codes show their period within a few hundred heaps, and a few never do. So all are searched
//! to a low limit first, and only those left go on to the next.

mod pattern;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sprague_core::{Answer, Cancelled, Measure, Periodicity, Progress, Question, Rules};
use sprague_runs::{Folder, Manifest, RunError, Shard};

use super::SweepError;
use super::schedule::lock;
use super::shards::{self, Sharded};
use crate::{Settings, Solver};
use pattern::Pattern;

/// The heaps of the rounds before the last. Codes that are not octal cost far more a heap, and have
/// only the first.
const EARLY_ROUNDS: [u128; 3] = [1 << 8, 1 << 12, 1 << 16];

/// The periods of every code of a pattern, in normal play.
///
/// ```
/// use sprague_core::{Measure, Silent};
/// use sprague_grundy::Settings;
/// use sprague_grundy::sweep::CodeSweep;
///
/// let found = CodeSweep::new("0.7x", Measure::Nim)?.run(
///     None,
///     Settings::default().with_limit(1000),
///     &Silent,
/// )?;
/// let (kayles, answer) = &found.games[7];
/// assert_eq!((kayles.as_str(), answer.proved().unwrap().period), ("0.77", 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CodeSweep {
    asked: Asked,
    pattern: Pattern,
    shard: Shard,
}

/// The question, as a manifest holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Asked {
    codes: String,
    kind: Measure,
}

/// What a [`CodeSweep`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classified {
    /// The pattern.
    pub codes: String,
    /// What repeats.
    pub measure: Measure,
    /// Each game's code and answer, in the order of the digits.
    pub games: Vec<(String, Answer)>,
    /// How many codes of the pattern are no game, such as `0.000`.
    pub skipped: u64,
}

/// What has been tried on one code: its record in the journal.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Attempt {
    proved: Option<Periodicity>,
    searched: u128,
    /// The highest limit in heaps.
    limit: u128,
    /// Whether it was searched without one, for the usual time.
    had_usual_limit: bool,
    /// Whether it has been through a last round.
    is_final: bool,
}

type Attempts = BTreeMap<u64, Attempt>;

impl Attempt {
    fn is_settled(&self) -> bool {
        self.proved.is_some() || self.is_final
    }

    fn gains_from(&self, limit: Option<u128>) -> bool {
        let is_higher = |limit| limit > self.limit.max(self.searched);
        self.proved.is_none() && limit.map_or(!self.had_usual_limit, is_higher)
    }

    fn record(&mut self, answer: Answer, limit: Option<u128>) {
        match answer {
            Answer::Proved(found) => self.proved = Some(found),
            Answer::Undecided { searched } => self.searched = self.searched.max(searched),
        }
        self.limit = self.limit.max(limit.unwrap_or(0));
        self.had_usual_limit |= limit.is_none();
    }
}

impl CodeSweep {
    /// The sweep over a `pattern` of up to 2^20 codes, in which `x` stands for any octal digit, and
    /// `h` for any hexadecimal one.
    pub fn new(pattern: &str, measure: Measure) -> Result<Self, SweepError> {
        let codes = Pattern::normalised(pattern);
        let pattern = Pattern::new(&codes)?;
        Ok(Self { asked: Asked { codes, kind: measure }, pattern, shard: Shard::WHOLE })
    }

    /// Only this part of the codes.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// The sweep of codes that `folder` holds, if it holds one, with its shard.
    pub fn of_folder(folder: &Path) -> Option<Self> {
        let manifest = Manifest::read(folder).ok()?;
        let Asked { codes, kind } = manifest.question()?;
        Some(Self::new(&codes, kind).ok()?.with_shard(manifest.shard()))
    }

    /// Searches the codes in parallel. A `folder` keeps each result as it comes, so the same call
    /// resumes, and a higher limit tries the undecided codes again.
    pub fn run(
        &self,
        folder: Option<&Path>,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Classified, SweepError> {
        let manifest = self.manifest(self.shard)?;
        let folder = folder.map(|path| Folder::open(path, &manifest)).transpose()?;
        let mut attempts = folder.as_ref().map(load).transpose()?.unwrap_or_default();
        let search = Search { sweep: self, settings, folder: folder.map(Mutex::new), progress };
        let is_early = |&heaps: &u128| settings.limit.is_none_or(|limit| heaps < limit);
        let mut rounds = EARLY_ROUNDS.into_iter().filter(is_early).map(Some).chain([None]);
        let searched = rounds.try_for_each(|early| search.round(early, &mut attempts));
        let synced = search.folder.iter().try_for_each(|folder| lock(folder).sync());
        searched?;
        synced?;
        Ok(self.classified(self.shard, &attempts))
    }

    /// As [`Plan::unfinished_shards`](super::Plan::unfinished_shards).
    pub fn unfinished_shards(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError> {
        shards::unfinished(self, folder, count, settings)
    }

    /// As [`Plan::whole_manifest`](super::Plan::whole_manifest).
    pub fn whole_manifest(&self) -> Result<Manifest, RunError> {
        self.manifest(Shard::WHOLE)
    }

    /// Starts this sweep's `folder` if it is new, and holds it locked.
    pub fn open(&self, folder: &Path) -> Result<Folder, SweepError> {
        Ok(Folder::open(folder, &self.manifest(self.shard)?)?)
    }

    /// Joins the shards of this sweep in `parts` into one run in `out`, as [`merge`](super::merge).
    pub fn merge(
        &self,
        parts: &[PathBuf],
        out: &Path,
        progress: &dyn Progress,
    ) -> Result<Classified, SweepError> {
        Ok(self.classified(Shard::WHOLE, &load(&shards::join(self, parts, out, progress)?)?))
    }

    fn indices(&self, shard: Shard) -> impl Iterator<Item = u64> {
        shard.ranges(self.pattern.length(), 1).flatten()
    }

    fn classified(&self, shard: Shard, attempts: &Attempts) -> Classified {
        let games = attempts.iter().filter_map(|(&index, attempt)| {
            let undecided = Answer::Undecided { searched: attempt.searched };
            let answer = attempt.proved.map_or(undecided, Answer::Proved);
            Some((self.pattern.game(index)?.to_string(), answer))
        });
        let games: Vec<_> = games.collect();
        let skipped = shard.share(self.pattern.length(), 1).saturating_sub(games.len() as u64);
        Classified { codes: self.asked.codes.clone(), measure: self.asked.kind, games, skipped }
    }
}

impl Sharded for CodeSweep {
    fn manifest(&self, shard: Shard) -> Result<Manifest, RunError> {
        Manifest::new(&self.asked, shard)
    }

    fn is_finished(&self, folder: &Folder) -> Result<bool, SweepError> {
        let attempts = load(folder)?;
        Ok(self.indices(folder.manifest().shard()).all(|index| {
            attempts.get(&index).is_some_and(Attempt::is_settled)
                || self.pattern.game(index).is_none()
        }))
    }

    fn has_retries(&self, folder: &Folder, settings: Settings) -> Result<bool, SweepError> {
        Ok(load(folder)?.values().any(|attempt| attempt.gains_from(settings.limit)))
    }
}

fn load(folder: &Folder) -> Result<Attempts, SweepError> {
    let attempts = folder.finished().entries().map(|entry| {
        let attempt = serde_json::from_slice(&folder.read(entry)?).map_err(|error| {
            RunError::refused(folder.path(), format!("has a record of an unknown form: {error}"))
        })?;
        Ok((entry.items().start, attempt))
    });
    attempts.collect()
}

struct Search<'a> {
    sweep: &'a CodeSweep,
    settings: Settings,
    folder: Option<Mutex<Folder>>,
    progress: &'a dyn Progress,
}

impl Search<'_> {
    /// Searches each open code to the `early` limit, or in the last round to that of the settings.
    fn round(&self, early: Option<u128>, attempts: &mut Attempts) -> Result<(), SweepError> {
        let limit = early.or(self.settings.limit);
        let due = self.sweep.indices(self.sweep.shard).filter_map(|index| {
            let attempt = attempts.get(&index).copied().unwrap_or_default();
            let is_due = attempt.gains_from(limit) || early.is_none() && !attempt.is_settled();
            let rules = is_due.then(|| self.sweep.pattern.game(index))??;
            let takes_part = early <= Some(EARLY_ROUNDS[0]) || matches!(rules, Rules::Octal(_));
            takes_part.then_some((index, rules, attempt))
        });
        let due: Vec<_> = due.collect();
        self.progress.start(Some(due.len() as u128), "codes");
        let tried = due.into_par_iter().with_max_len(1).map(|(index, rules, mut attempt)| {
            let question = Question::new(rules).with_measure(self.sweep.asked.kind);
            let mut solver = Solver::new(self.settings.with_limit(limit));
            attempt.record(solver.period(&question, &Uncounted(self.progress))?, limit);
            attempt.is_final |= early.is_none();
            if let Some(folder) = &self.folder {
                let record = serde_json::to_vec(&attempt).map_err(io::Error::from)?;
                lock(folder).append(index..index + 1, &[&record])?;
            }
            self.progress.advance(1)?;
            Ok((index, attempt))
        });
        attempts.extend(tried.collect::<Result<Vec<_>, SweepError>>()?);
        Ok(())
    }
}

/// Lets the user stop the search of one code, whose heaps are not what the meter counts.
struct Uncounted<'a>(&'a dyn Progress);

impl Progress for Uncounted<'_> {
    fn advance(&self, _heaps: u64) -> Result<(), Cancelled> {
        self.0.advance(0)
    }
}
