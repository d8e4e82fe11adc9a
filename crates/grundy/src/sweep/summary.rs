//! What a sweep found.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sprague_core::{Convention, Measure, SubtractionSet};
use sprague_runs::Shard;
use sprague_text::Ratio;

use crate::saved::released::with_floor_division;

/// A set with its proved preperiod and period. Of sets that tie, the first is the witness.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// The moves.
    pub set: SubtractionSet,
    /// The least preperiod.
    pub preperiod: u128,
    /// The least period.
    pub period: u128,
    /// Its place in the space, which settles ties while a sweep runs. A summary has 0 here.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) index: u64,
    /// The values of a family's parameters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<i128>,
    /// Its seed, in a sweep over all seeds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convention: Option<Convention>,
    /// The value by which the set is ranked, if the sweep ranks by an expression.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "rank_in_json")]
    pub value: Option<Ratio>,
    /// In a counterexample, the variable of each `all` that fails, with its first failing value.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub at: BTreeMap<String, i128>,
}

/// A whole rank is a JSON integer, and any other is a string such as `"22/7"`.
mod rank_in_json {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_json::value::RawValue;
    use sprague_text::Ratio;

    #[expect(clippy::ref_option, reason = "serde passes the field")]
    pub(super) fn serialize<S: Serializer>(
        rank: &Option<Ratio>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        match rank.map(Ratio::whole) {
            Some(Ok(whole)) => whole.serialize(out),
            _ => rank.map(|ratio| ratio.to_string()).serialize(out),
        }
    }

    /// Reads the rank from its JSON text, since serde would hand a visitor an integer above 2^64 as
    /// a float.
    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        json: D,
    ) -> Result<Option<Ratio>, D::Error> {
        let text = Option::<Box<RawValue>>::deserialize(json)?;
        text.map(|text| text.get().trim_matches('"').parse().map_err(Error::custom)).transpose()
    }
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

/// A set that the limit left undecided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The moves.
    pub set: SubtractionSet,
    /// Its place in the space, from 0.
    pub index: u64,
    /// Its seed, in a sweep over all seeds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convention: Option<Convention>,
}

/// The counts, sums and records of all the sets, or of those with one largest move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The largest move that these sets share. Above 65,536 it is the end of a range of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest: Option<u64>,
    /// The start of that range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest_from: Option<u64>,
    /// How many sets there are, including the undecided ones.
    pub sets: u64,
    /// How many are undecided. They are in none of the figures below.
    pub undecided: u64,
    /// How many have preperiod 0.
    pub purely_periodic: u64,
    /// The sum of the preperiods.
    pub sum_preperiod: u128,
    /// The sum of the periods.
    pub sum_period: u128,
    /// The first set with the longest period.
    pub longest_period: Option<Witness>,
    /// The first set with the longest preperiod.
    pub longest_preperiod: Option<Witness>,
}

/// The result of one check.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The check as it was typed.
    pub name: String,
    /// On how many sets it was evaluated: all but the undecided.
    pub tested: u64,
    /// For how many of them it is false.
    pub failed: u64,
    /// The first of those.
    pub counterexample: Option<Witness>,
    /// How many of the tested sets meet its hypothesis, which all do if it has none. It is unknown
    /// for work that the first release saved.
    #[serde(default)]
    pub hypothesis_met: Option<u64>,
}

/// For how many three-move sets each sum of two moves is the least period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairSums {
    /// The period is a + b.
    #[serde(rename = "a+b")]
    pub ab: u64,
    /// The period is a + c.
    #[serde(rename = "a+c")]
    pub ac: u64,
    /// The period is b + c.
    #[serde(rename = "b+c")]
    pub bc: u64,
    /// It is none of the three.
    pub other: u64,
}

/// How many sets have a value in `from..=to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bin {
    /// The least value.
    pub from: i128,
    /// The greatest value.
    pub to: i128,
    /// The number of sets.
    pub sets: u64,
}

/// The distribution of a number over the decided sets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// The expression.
    pub of: String,
    /// The bins that are not empty, in ascending order.
    pub bins: Vec<Bin>,
}

/// What `/` means in the expressions of a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Division {
    /// `/` gives a ratio, and `//` rounds down.
    Exact,
}

/// The result of a sweep. Its JSON is the `summary.json` of a run folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Nim-values or outcomes.
    pub kind: Measure,
    /// The convention as it prints, or `seeds` if each set has a seed of its own.
    pub convention: String,
    /// The part of the space, if it is not the whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Present if the question has a `/` or a `//`. In the first release `/` rounded down, and its
    /// summaries lack this field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub division: Option<Division>,
    /// The figures of all sets together.
    #[serde(flatten, skip_deserializing)]
    pub totals: Totals,
    /// How many members of a family were no set.
    pub skipped: u64,
    /// How many sets a filter left out.
    pub filtered: u64,
    /// One result for each check.
    pub checks: Vec<CheckResult>,
    /// Present if any decided set has three moves.
    pub pair_sums: Option<PairSums>,
    /// The sets with the longest periods or the highest rank, as many as were asked for.
    pub top: Vec<Witness>,
    /// Likewise for the preperiods.
    pub top_preperiods: Vec<Witness>,
    /// The first hundred undecided sets.
    pub undecided_sets: Vec<Case>,
    /// The periods and the preperiods by powers of two, then each expression value by value.
    pub histograms: Vec<Histogram>,
    /// The figures for each largest move, in ascending order.
    pub by_largest: Vec<Totals>,
}

impl Summary {
    /// Reads a summary back. Unlike its `Deserialize` form, this has the totals too.
    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        // Serde cannot read 128-bit numbers through a flattened field.
        let mut summary =
            Self { totals: serde_json::from_slice(json)?, ..serde_json::from_slice(json)? };
        if summary.division.is_none() {
            let checks = summary.checks.iter_mut().map(|check| &mut check.name);
            for text in checks.chain(summary.histograms.iter_mut().map(|counted| &mut counted.of)) {
                *text = with_floor_division(text);
            }
        }
        Ok(summary)
    }

    /// Every set whose figures the summary states, each once, in order of its moves.
    pub fn witnesses(&self) -> Vec<&Witness> {
        let groups = [&self.totals].into_iter().chain(&self.by_largest);
        let records = groups.flat_map(|group| [&group.longest_period, &group.longest_preperiod]);
        let counterexamples = self.checks.iter().map(|check| &check.counterexample);
        let listed = self.top.iter().chain(&self.top_preperiods);
        let mut all: Vec<_> = records.chain(counterexamples).flatten().chain(listed).collect();
        all.sort_by_cached_key(|witness| {
            let moves = witness.set.moves().iter().rev().copied().collect::<Vec<_>>();
            (moves, witness.convention.as_ref().map(Convention::to_string), &witness.parameters)
        });
        all.dedup_by(|x, y| {
            (&x.set, &x.convention, &x.parameters, x.preperiod, x.period)
                == (&y.set, &y.convention, &y.parameters, y.preperiod, y.period)
        });
        all
    }

    /// The ways in which the figures of this summary contradict each other.
    pub(super) fn contradictions(&self) -> Vec<String> {
        let mut found = Vec::new();
        let counts = |totals: &Totals| {
            let Totals { sets, undecided, purely_periodic, sum_preperiod, sum_period, .. } =
                *totals;
            [sets.into(), undecided.into(), purely_periodic.into(), sum_preperiod, sum_period]
        };
        let add = |sums: [u128; 5], group| {
            std::array::from_fn(|which| sums[which].saturating_add(counts(group)[which]))
        };
        if self.by_largest.iter().fold([0; 5], add) != counts(&self.totals) {
            found.push("the totals are not the sums of those for each largest move".into());
        }
        let decided = self.totals.sets.saturating_sub(self.totals.undecided);
        for check in &self.checks {
            if check.tested != decided
                || check.failed > decided
                || (check.failed > 0) != check.counterexample.is_some()
            {
                found.push(format!(
                    "the counts of the check {} do not fit its counterexample, or the totals",
                    check.name
                ));
            }
        }
        found
    }

    /// How many places of the space it accounts for.
    pub(super) fn places(&self) -> u128 {
        u128::from(self.totals.sets) + u128::from(self.skipped) + u128::from(self.filtered)
    }

    /// Whether this shows a set to be undecided that an `earlier` summary of the same sweep had decided.
    pub(super) fn knows_less_than(&self, earlier: &Self) -> bool {
        let counts: BTreeMap<_, _> =
            earlier.by_largest.iter().map(|group| (group.largest, group.undecided)).collect();
        let has_more = |group: &Totals| group.undecided > *counts.get(&group.largest).unwrap_or(&0);
        let named = &earlier.undecided_sets;
        let names_all = named.len() as u64 == earlier.totals.undecided;
        let was_decided = |case: &Case| match named.binary_search_by_key(&case.index, |n| n.index) {
            Ok(_) => false,
            Err(place) => names_all || place < named.len(),
        };
        self.by_largest.iter().any(has_more) || self.undecided_sets.iter().any(was_decided)
    }

    pub(super) fn without_indices(mut self) -> Self {
        let groups = [&mut self.totals].into_iter().chain(&mut self.by_largest);
        let records =
            groups.flat_map(|group| [&mut group.longest_period, &mut group.longest_preperiod]);
        let counterexamples = self.checks.iter_mut().map(|check| &mut check.counterexample);
        let listed = self.top.iter_mut().chain(&mut self.top_preperiods);
        for witness in records.chain(counterexamples).flatten().chain(listed) {
            witness.index = 0;
        }
        self
    }
}

/// Prints `{2, 5, 7}`, and the seed if the set has its own.
impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.set.fmt(f)?;
        self.convention.iter().try_for_each(|seed| write!(f, " {seed}"))
    }
}
