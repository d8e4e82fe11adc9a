//! A search for one period that can be stopped and resumed.

use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use sprague_core::{Answer, Cancelled, Convention, Measure, Periodicity, Progress, Question};
use sprague_runs::{Folder, FolderError, Manifest, Shard};

use crate::sweep::SweepError;
use crate::{Checkpoint, Settings, Solver};

const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Serialize)]
struct Search<'a> {
    period: String,
    kind: Measure,
    convention: &'a Convention,
    /// Engines store a sequence in different ways.
    engine: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State<C> {
    Searching(C),
    Proved(Periodicity),
}

/// Searches for the period of a finite set, keeping the search in `folder` every few seconds.
/// The same call goes on from there, or returns the answer at once if it was proved.
pub fn resume_period(
    folder: &Path,
    question: &Question,
    settings: Settings,
    progress: &dyn Progress,
) -> Result<Answer, SweepError> {
    let Some(set) = question.rules.as_set() else {
        return Err(SweepError::Invalid(
            "only the search of a finite set of at most 2^22 moves can be saved".into(),
        ));
    };
    let (kind, convention) = (question.measure, &question.convention);
    let search =
        Search { period: set.to_string(), kind, convention, engine: settings.engine.to_string() };
    let mut folder = Folder::open(folder, &Manifest::new(&search, Shard::WHOLE)?)?;
    let record = folder.finished().entries().next().map(|entry| folder.read(entry)).transpose()?;
    let state = record.map(|record| serde_json::from_slice(&record)).transpose();
    let mut checkpoint = match state.map_err(io::Error::from)? {
        Some(State::Proved(found)) => return Ok(Answer::Proved(found)),
        Some(State::Searching(checkpoint)) => checkpoint,
        None => Checkpoint::default(),
    };

    let (mut saved, guarded) = (Instant::now(), Guarded { progress, failure: OnceLock::new() });
    let save_if_due = &mut |checkpoint: &Checkpoint| {
        if saved.elapsed() >= SAVE_INTERVAL {
            saved = Instant::now();
            if let Err(error) = save(&mut folder, &State::Searching(checkpoint)) {
                let _ = guarded.failure.set(error);
            }
        }
    };
    let answer =
        Solver::new(settings).resume_period(question, &mut checkpoint, save_if_due, &guarded);
    guarded.failure.into_inner().map_or(Ok(()), Err)?;
    let proved = answer.as_ref().ok().and_then(Answer::proved);
    save(&mut folder, &proved.map_or(State::Searching(&checkpoint), State::Proved))?;
    Ok(answer?)
}

fn save(folder: &mut Folder, state: &State<&Checkpoint>) -> Result<(), FolderError> {
    folder.replace(0..1, &serde_json::to_vec(state).map_err(io::Error::from)?)
}

/// Stops the search once it cannot be saved, so that nobody relies on a folder that is stale.
struct Guarded<'a> {
    progress: &'a dyn Progress,
    failure: OnceLock<FolderError>,
}

impl Progress for Guarded<'_> {
    fn start(&self, total: Option<u128>, unit: &str) {
        self.progress.start(total, unit);
    }

    fn advance(&self, work: u64) -> Result<(), Cancelled> {
        if self.failure.get().is_some() { Err(Cancelled) } else { self.progress.advance(work) }
    }
}
