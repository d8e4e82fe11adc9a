//! A sweep that has been checked and compiled.

use sprague_core::{Convention, Measure};
use sprague_runs::Shard;
use sprague_text::Type;

use super::error::invalid;
use super::names::{Formula, Names, Quantity};
use super::space::Indexed;
use super::{Space, Sweep, SweepError};
use crate::SolveError;

const MOST_TOP: usize = 100_000;
const MOST_COLUMNS: usize = 64;

/// A [`Sweep`] that is ready to run.
#[derive(Debug)]
pub struct Plan {
    pub(super) sweep: Sweep,
    /// The checks as they were typed.
    pub(super) labels: Vec<String>,
    pub(super) shard: Shard,
    pub(super) space: Indexed,
    pub(super) names: Names,
    /// The filters that need no period come first, and `early_filters` counts them.
    pub(super) filters: Vec<Formula>,
    pub(super) early_filters: usize,
    pub(super) checks: Vec<Formula>,
    /// What each check assumes, if anything.
    pub(super) hypotheses: Vec<Option<Formula>>,
    pub(super) rank: Option<Formula>,
    pub(super) histograms: Vec<Formula>,
    pub(super) keep: Vec<Formula>,
    /// How many moves every set has, if that is fixed.
    pub(super) size: Option<usize>,
}

impl Plan {
    pub(super) fn new(mut sweep: Sweep) -> Result<Self, SweepError> {
        if sweep.top > MOST_TOP || sweep.columns.len() > MOST_COLUMNS {
            return invalid(format!(
                "a sweep has at most {MOST_COLUMNS} columns and {MOST_TOP} top sets"
            ));
        }
        if matches!(sweep.space, Space::Seeds(_)) {
            if sweep.convention != Convention::Normal {
                return invalid("a sweep over all seeds takes no other convention");
            }
            sweep.measure = Measure::Outcome;
        }
        sweep.convention.check(sweep.measure, u64::MAX).map_err(SolveError::from)?;
        let labels = sweep.checks.iter().map(|check| check.trim().into()).collect();
        let space = Indexed::new(&mut sweep.space, sweep.sample)?;
        let (sizes, measure) = (space.sizes(), sweep.measure);
        let mut names = Names::new(space.parameter_names(), sizes, measure)?;
        for column in &mut sweep.columns {
            *column = names.add_column(column, false)?;
        }
        for axis in &mut sweep.axes {
            *axis = names.add_column(axis, true)?;
        }
        let compile = |role, kind, texts: &mut Vec<String>| {
            let formula = |text: &mut String| {
                let formula = names.parse(role, kind, text)?;
                *text = formula.expression.to_string();
                Ok(formula)
            };
            texts.iter_mut().map(formula).collect::<Result<Vec<_>, SweepError>>()
        };
        let condition = Some(Type::Condition);
        let mut filters = compile("the filter", condition, &mut sweep.filters)?;
        let is_late =
            |filter: &Formula| filter.uses.iter().any(|used| used.needs(measure).is_some());
        filters.sort_by_key(is_late);
        let checks = compile("the check", condition, &mut sweep.checks)?;
        let mut rank = Vec::from_iter(sweep.rank.take());
        let ranking = compile("the rank", None, &mut rank)?.pop();
        sweep.rank = rank.pop();
        let plan = Self {
            hypotheses: checks.iter().map(|check| names.hypothesis(check)).collect(),
            rank: ranking,
            early_filters: filters.partition_point(|filter| !is_late(filter)),
            filters,
            checks,
            histograms: compile("the histogram", None, &mut sweep.histograms)?,
            keep: compile("the condition for rows", condition, &mut sweep.keep)?,
            size: (sizes.0 == sizes.1).then_some(sizes.0),
            shard: Shard::WHOLE,
            sweep,
            labels,
            space,
            names,
        };
        plan.check_quantities()?;
        Ok(plan)
    }

    fn check_quantities(&self) -> Result<(), SweepError> {
        let seeded = matches!(self.sweep.convention, Convention::Seed(_)) || self.has_all_seeds();
        let columns = self.names.columns.iter().map(|(_, formula)| formula).chain(&self.rank);
        let formulas = [&self.filters, &self.checks, &self.histograms, &self.keep];
        for &used in formulas.into_iter().flatten().chain(columns).flat_map(|formula| &formula.uses)
        {
            if seeded && used.needs(Measure::Outcome) == Some(Measure::Nim) {
                return invalid("a seed defines outcomes only, but an expression needs nim-values");
            }
            if matches!(used, Quantity::Ward | Quantity::Flammenkamp | Quantity::Manabe)
                && self.size.is_some_and(|size| size != 3)
            {
                return invalid("`ward`, `flammenkamp` and `manabe` are about sets of three moves");
            }
            if used == Quantity::Expandable && self.sweep.convention != Convention::Normal {
                return invalid("`expandable` is defined under normal play only");
            }
        }
        Ok(())
    }

    /// The same plan for one part of the space.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// The question in its normal form, with each expression as it was parsed.
    pub fn sweep(&self) -> &Sweep {
        &self.sweep
    }

    /// How many places of the space this plan goes through, before any filter.
    pub fn length(&self) -> u64 {
        self.shard.share(self.space.length(), self.chunk())
    }

    /// The length of the chunks that shards take in turn. Saved shards depend on this formula.
    ///
    /// The chunks are many enough for thousands of equal shards, yet each is long enough to fill
    /// the vector lanes.
    pub(super) fn chunk(&self) -> u64 {
        let length = self.space.length();
        (length >> 14).max((length >> 10).min(1 << 15)).clamp(1, 1 << 22)
    }

    /// The further columns of the rows, and the axes.
    pub(super) fn columns_and_axes(&self) -> [&[(String, Formula)]; 2] {
        self.names.columns.split_at(self.sweep.columns.len()).into()
    }

    pub(super) fn has_division(&self) -> bool {
        self.sweep.texts().any(|text| text.contains('/'))
    }

    pub(super) fn has_all_seeds(&self) -> bool {
        matches!(self.sweep.space, Space::Seeds(_))
    }
}
