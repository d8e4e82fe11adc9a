//! Sweeps over take-and-break codes.
//!
//! Most codes show their period within a few hundred heaps, and a few never do. So all are searched
//! to a low limit first, and only those left go on to the next.

mod classified;
mod pattern;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sprague_core::{Measure, Progress, Question, Rules};
use sprague_runs::{Folder, Manifest, Shard};

use super::SweepError;
use super::saved::{Attempt, load_attempts};
use crate::finite::Uncounted;
use crate::saved::knowledge::Knowledge;
use crate::{Settings, Solver};
pub use classified::{Classified, CodeAnswer, ProvedCode};
use pattern::Pattern;

/// The limits of the rounds before the last, in heaps. Codes that are not octal cost far more for
/// each heap, and take part only in the first of these rounds.
const EARLY_ROUNDS: [u128; 3] = [1 << 8, 1 << 12, 1 << 16];

/// The start of the label in which a manifest records how many longest periods are listed.
pub(super) const TOP_LABEL: &str = "top=";

/// The periods of every code of a pattern, in normal play.
///
/// ```
/// use sprague_core::{Measure, Silent};
/// use sprague_grundy::Settings;
/// use sprague_grundy::sweep::CodeSweep;
///
/// let settings = Settings::default().with_limit(1000);
/// let found = CodeSweep::new("0.7x", Measure::Nim)?.run(settings, &Silent)?;
/// let kayles = &found.games[7];
/// assert_eq!((kayles.code.as_str(), kayles.answer.proved().unwrap().period), ("0.77", 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CodeSweep {
    pub(super) asked: Asked,
    pub(super) pattern: Pattern,
    pub(super) shard: Shard,
    pub(super) top: usize,
}

/// The question, as a manifest holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Asked {
    codes: String,
    kind: Measure,
}

type Attempts = BTreeMap<u64, Attempt>;

impl CodeSweep {
    /// The sweep over a `pattern` of up to 2^20 codes, in which `x` stands for any octal digit, and
    /// `h` for any hexadecimal one.
    pub fn new(pattern: &str, measure: Measure) -> Result<Self, SweepError> {
        let codes = Pattern::normalised(pattern);
        let pattern = Pattern::new(&codes)?;
        Ok(Self { asked: Asked { codes, kind: measure }, pattern, shard: Shard::WHOLE, top: 1 })
    }

    /// Only this part of the codes.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Lists so many of the longest periods and preperiods, and at least one of each. Since the rows
    /// have them all, a sweep may be resumed with another number.
    #[must_use]
    pub fn with_top(self, top: usize) -> Self {
        Self { top: top.max(1), ..self }
    }

    /// Searches the codes in parallel.
    pub fn run(
        &self,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Classified, SweepError> {
        Ok(self.classified(&self.search(None, settings, progress)?))
    }

    pub(super) fn check_limit(&self, settings: Settings) -> Result<(), SweepError> {
        // The last code allows every kind of move that any code of the pattern does. So its search
        // costs the most, and has the strictest limit.
        let last = self.pattern.game(self.pattern.length() - 1);
        let question = last.map(|rules| Question::new(rules).with_measure(self.asked.kind));
        Ok(question.map_or(Ok(()), |question| Solver::new(settings).check_limit(&question))?)
    }

    pub(super) fn of_manifest(manifest: &Manifest) -> Option<Result<Self, SweepError>> {
        let Asked { codes, kind } = manifest.question()?;
        let top = manifest.labels().iter().find_map(|it| it.strip_prefix(TOP_LABEL)?.parse().ok());
        let sweep = Self::new(&codes, kind).map(|sweep| sweep.with_top(top.unwrap_or(1)));
        Some(sweep.map(|sweep| sweep.with_shard(manifest.shard())))
    }

    pub(super) fn indices(&self, shard: Shard) -> impl Iterator<Item = u64> {
        shard.ranges(self.pattern.length(), 1).flatten()
    }

    /// Goes on from what a `folder` knows, and keeps each result there as it comes.
    pub(super) fn search(
        &self,
        folder: Option<&Folder>,
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Attempts, SweepError> {
        let mut attempts = folder.map(load_attempts).transpose()?.unwrap_or_default();
        let is_early = |&heaps: &u128| settings.limit.is_none_or(|limit| heaps < limit);
        for early in EARLY_ROUNDS.into_iter().filter(is_early).map(Some).chain([None]) {
            let limit = early.or(settings.limit);
            let due = self.due(&attempts, limit, early);
            progress.start(Some(due.len() as u128), "codes");
            let tried = due.into_par_iter().with_max_len(1).map(|(index, rules, earlier)| {
                let question = Question::new(rules).with_measure(self.asked.kind);
                let mut solver = Solver::new(settings.with_limit(limit));
                let known = Knowledge::of(solver.period(&question, &Uncounted(progress))?, limit);
                let saltus = if known.proved.is_some() && question.rules.nature().has_saltus() {
                    solver.sequence(&question, 0..=0, &Uncounted(progress))?.saltus()
                } else {
                    0
                };
                let attempt = earlier.joined(Attempt { known, saltus, is_final: early.is_none() });
                folder.map_or(Ok(()), |folder| attempt.save(index, folder))?;
                progress.advance(1)?;
                Ok((index, attempt))
            });
            attempts.extend(tried.collect::<Result<Vec<_>, SweepError>>()?);
        }
        Ok(attempts)
    }

    /// The codes that take part in the round with this `limit`, which is `early` or the last.
    fn due(
        &self,
        attempts: &Attempts,
        limit: Option<u128>,
        early: Option<u128>,
    ) -> Vec<(u64, Rules, Attempt)> {
        let due = self.indices(self.shard).filter_map(|index| {
            let attempt = attempts.get(&index).copied().unwrap_or_default();
            let is_due = attempt.gains_from(limit) || early.is_none() && !attempt.is_settled();
            let rules = is_due.then(|| self.pattern.game(index))??;
            let takes_part = early <= Some(EARLY_ROUNDS[0]) || matches!(rules, Rules::Octal(_));
            takes_part.then_some((index, rules, attempt))
        });
        due.collect()
    }

    pub(super) fn classified(&self, attempts: &Attempts) -> Classified {
        let games = attempts.iter().filter_map(|(&index, attempt)| {
            let code = self.pattern.game(index)?.to_string();
            Some(CodeAnswer { code, answer: attempt.known.answer(), saltus: attempt.saltus })
        });
        self.with_answers(games.collect())
    }

    /// Reads back the rows that a sweep wrote. They must be those of exactly this pattern.
    pub(super) fn read_rows(&self, rows: &str) -> Result<Classified, SweepError> {
        let mut lines = rows.lines().skip(1);
        let codes = self.indices(self.shard).filter_map(|index| self.pattern.game(index));
        let games = codes.zip(2u64..).map(|(rules, number)| {
            let code = rules.to_string();
            let start = classified::row_start(&code, self.asked.kind);
            let answer =
                lines.next().and_then(|line| classified::read_row_end(line.strip_prefix(&start)?));
            let lacking = || format!("line {number} of rows.csv is not the row of {code}");
            let (answer, saltus) = answer.ok_or_else(|| SweepError::Invalid(lacking()))?;
            Ok(CodeAnswer { code, answer, saltus })
        });
        let games = games.collect::<Result<_, SweepError>>()?;
        if lines.next().is_some() {
            return super::error::invalid("rows.csv goes on after the last code of the pattern");
        }
        Ok(self.with_answers(games))
    }

    fn with_answers(&self, games: Vec<CodeAnswer>) -> Classified {
        Classified {
            codes: self.asked.codes.clone(),
            measure: self.asked.kind,
            shard: Some(self.shard).filter(|shard| shard.count() > 1),
            skipped: self.shard.share(self.pattern.length(), 1).saturating_sub(games.len() as u64),
            games,
            top: self.top,
        }
    }
}
