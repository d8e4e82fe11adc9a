//! One type for sweeps of sets and sweeps of codes, and one for their results. This is the only
//! place that decides which of the two kinds a run folder holds.

use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use sprague_core::Progress;
use sprague_runs::{Manifest, Shard};
use sprague_text::OutputFile;

use super::collect::RowsOut;
use super::saved::Saved;
use super::{Classified, CodeSweep, Plan, Summary, Sweep, SweepError};
use crate::Settings;

/// A sweep of sets or of codes that is ready to start.
#[derive(Debug)]
pub enum AnySweep {
    /// Of subtraction sets.
    Sets(Box<Plan>),
    /// Of take-and-break codes.
    Codes(CodeSweep),
}

/// The results of an [`AnySweep`]. Its JSON is the `summary.json` of a run folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// The question in its normal form, and the figures.
    Sets(Box<Sweep>, Box<Summary>),
    /// The answer for each code.
    Codes(Classified),
}

impl From<Plan> for AnySweep {
    fn from(plan: Plan) -> Self {
        Self::Sets(plan.into())
    }
}

impl AnySweep {
    /// The sweep that `folder` holds, with its shard.
    pub fn of_folder(folder: &Path) -> Result<Self, SweepError> {
        let manifest = Manifest::read(folder)?;
        match CodeSweep::of_manifest(&manifest) {
            Some(codes) => codes.map(Self::Codes),
            None => Plan::of_manifest(&manifest, folder).map(Self::from),
        }
    }

    /// Whether `folder` holds a sweep of codes. This is quicker than compiling its question.
    pub fn holds_codes(folder: &Path) -> bool {
        Manifest::read(folder).is_ok_and(|manifest| CodeSweep::of_manifest(&manifest).is_some())
    }

    /// Refuses a limit that is higher than the search of some game can go.
    pub fn check_limit(&self, settings: Settings) -> Result<(), SweepError> {
        match self {
            Self::Sets(_) => Ok(()),
            Self::Codes(codes) => codes.check_limit(settings),
        }
    }

    /// The same sweep for one part of its games.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        match self {
            Self::Sets(plan) => plan.with_shard(shard).into(),
            Self::Codes(codes) => Self::Codes(codes.with_shard(shard)),
        }
    }

    /// Which part of the games this is.
    pub fn shard(&self) -> Shard {
        match self {
            Self::Sets(plan) => plan.shard,
            Self::Codes(codes) => codes.shard,
        }
    }

    /// Whether its run folder has a row for each game. A sweep of codes always has.
    pub fn has_rows(&self) -> bool {
        match self {
            Self::Sets(plan) => plan.sweep.rows,
            Self::Codes(_) => true,
        }
    }

    /// Solves the games without a folder. `rows` gets a row for each, and `undecided` for each that
    /// is undecided.
    pub fn solve(
        &self,
        settings: Settings,
        rows: Option<&mut OutputFile>,
        undecided: Option<&mut OutputFile>,
        progress: &dyn Progress,
    ) -> Result<Found, SweepError> {
        match self {
            Self::Sets(plan) => {
                let list = undecided.map(|file| file as &mut (dyn Write + Send));
                let summary = plan.run_into(settings, rows.map(RowsOut::File), list, progress)?;
                Ok(plan.found(summary))
            }
            Self::Codes(codes) => {
                let found = codes.run(settings, progress)?;
                rows.map_or(Ok(()), |rows| found.write_rows(rows))?;
                undecided.map_or(Ok(()), |list| found.write_undecided(list))?;
                Ok(Found::Codes(found))
            }
        }
    }

    pub(super) fn saved(&self) -> &dyn Saved {
        match self {
            Self::Sets(plan) => &**plan,
            Self::Codes(codes) => codes,
        }
    }
}

impl Plan {
    /// The results of this plan, which gave `summary`.
    pub fn found(&self, summary: Summary) -> Found {
        Found::Sets(self.sweep.clone().into(), summary.into())
    }
}

impl Found {
    /// How many games are undecided.
    pub fn undecided(&self) -> u64 {
        match self {
            Self::Sets(_, summary) => summary.totals.undecided,
            Self::Codes(codes) => codes.undecided().count() as u64,
        }
    }

    /// Whether a game is undecided here that `earlier` results of the same sweep have decided.
    pub(super) fn knows_less_than(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Sets(_, now), Self::Sets(_, earlier)) => now.knows_less_than(earlier),
            (Self::Codes(now), Self::Codes(earlier)) => {
                let mut pairs = now.games.iter().zip(&earlier.games);
                pairs.any(|(now, earlier)| {
                    now.answer.proved().is_none() && earlier.answer.proved().is_some()
                })
            }
            _ => false,
        }
    }

    pub(super) fn to_json(&self) -> io::Result<Vec<u8>> {
        Ok([serde_json::to_vec(self)?, b"\n".into()].concat())
    }
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sets(_, summary) => summary.serialize(serializer),
            Self::Codes(codes) => codes.serialize(serializer),
        }
    }
}
