//! A *tally* holds the counts, sums and records of some sets of a sweep. Merging tallies gives
//! exactly the same result in any order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sprague_core::{Convention, Periodicity};
use sprague_text::Ratio;

use super::error::invalid;
use super::members::Members;
use super::summary::{
    Bin, Case, CheckResult, Division, Histogram, PairSums, Summary, Totals, Witness,
};
use super::sums::{SUM_TOO_LARGE, Sums};
use super::{Plan, SweepError};
use crate::finite::{Answers, Scratch};

/// Up to here each largest move has its own totals.
const EXACT_LARGEST: u64 = 1 << 16;
const MOST_HISTOGRAM_VALUES: usize = 1 << 20;
const LISTED_UNDECIDED: usize = 100;

/// Gives the key by which a witness is ranked in a list of records. If the sweep ranks by an
/// expression, the witness's `value` decides, and its period does not count.
type Length = fn(&Witness) -> (Option<Ratio>, u128);
const LENGTHS: [Length; 2] = [
    |witness| (witness.value, if witness.value.is_some() { 0 } else { witness.period }),
    |witness| (None, witness.preperiod),
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) skipped: u64,
    pub(super) filtered: u64,
    groups: BTreeMap<u64, Totals>,
    /// How often each check failed, and where first.
    failures: Vec<(u64, Option<Witness>)>,
    pair_sums: [u64; 4],
    /// For periods and for preperiods: the longest, and the counts by binary digits.
    top: [Vec<Witness>; 2],
    digits: [Vec<u64>; 2],
    values: Vec<BTreeMap<i128, u64>>,
    /// For each check with a hypothesis, how many sets were looked at and how many met it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    hypotheses: BTreeMap<usize, [u64; 2]>,
    /// The undecided sets. A journal stores them apart from the tally, as stretches of places, so
    /// that they can be searched again.
    #[serde(skip)]
    undecided: Vec<Case>,
}

impl Tally {
    /// Counts the sets that have a proved answer. The `top` are chosen by any `ranks`.
    pub(super) fn add(
        &mut self,
        members: &Members,
        answers: &Answers,
        (top, ranks): (usize, Option<&[Option<Ratio>]>),
    ) -> Result<(), SweepError> {
        let batch = &members.batch;
        let mut digits = [[0; 129]; 2];
        let mut first = 0;
        while first < members.len() {
            let range = largest_range(batch.largest(first));
            let end = (first..members.len()).find(|&row| !range.contains(&batch.largest(row)));
            let rows = first..end.unwrap_or(members.len());
            first = rows.end;
            // Most batches need no 128-bit comparisons, which cost as much as solving a small set.
            let sums = if answers.are_all_narrow() {
                Sums::of(rows, &mut digits, |row| Some(answers.narrow(row)?.map(u128::from)))
            } else {
                let both = |found: Periodicity| [found.preperiod, found.period];
                Sums::of(rows, &mut digits, |row| answers.get(row).proved().map(both))
            };
            self.add_group(&range, members, answers, sums?)?;
        }
        for (total, counts) in self.digits.iter_mut().zip(&digits) {
            add_counts(
                total,
                &counts[..counts.iter().rposition(|&n| n > 0).map_or(0, |last| last + 1)],
            );
        }
        self.add_pair_sums(members, answers);
        if top > 0 {
            self.add_top(members, answers, top, ranks);
        }
        Ok(())
    }

    fn add_group(
        &mut self,
        range: &RangeInclusive<u64>,
        members: &Members,
        answers: &Answers,
        Sums { mut totals, longest }: Sums,
    ) -> Result<(), SweepError> {
        if totals.sets == 0 {
            return Ok(());
        }
        let group = self.group(range);
        // Most sets of a sample break no record, and need no witness made.
        let records = [&group.longest_period, &group.longest_preperiod];
        [totals.longest_period, totals.longest_preperiod] = [0, 1].map(|which| {
            let (bound, row) = longest[which];
            let beaten = records[which].as_ref().is_none_or(|old| LENGTHS[which](old).1 < bound);
            beaten.then(|| witness(members, answers, row)).flatten()
        });
        merge_totals(group, totals)
    }

    fn group(&mut self, range: &RangeInclusive<u64>) -> &mut Totals {
        let (from, to) = (*range.start(), *range.end());
        let (largest, largest_from) = (Some(to), (from < to).then_some(from));
        self.groups.entry(to).or_insert_with(|| Totals {
            largest,
            largest_from,
            ..Totals::default()
        })
    }

    fn add_pair_sums(&mut self, members: &Members, answers: &Answers) {
        let (batch, scratch) = (&members.batch, &mut Scratch::default());
        let mut counts = [0; 4];
        let mut count = |row: usize, set: &[u64]| {
            if let (&[a, b, c], Some(Periodicity { period, .. })) = (set, answers.get(row).proved())
            {
                for (count, (x, y)) in counts.iter_mut().zip([(a, b), (a, c), (b, c)]) {
                    *count += u64::from(period == u128::from(x) + u128::from(y));
                }
                counts[3] += 1;
            }
        };
        match batch.triples() {
            Some(sets) => sets.iter().enumerate().for_each(|(row, set)| count(row, set)),
            None => (0..batch.len())
                .filter(|&row| batch.is_triple(row))
                .for_each(|row| count(row, batch.moves(row, scratch))),
        }
        counts[3] -= counts[0] + counts[1] + counts[2];
        self.pair_sums.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }

    fn add_top(
        &mut self,
        members: &Members,
        answers: &Answers,
        top: usize,
        ranks: Option<&[Option<Ratio>]>,
    ) {
        for (which, best) in self.top.iter_mut().enumerate() {
            let bar = best.get(top - 1).map_or((None, 0), LENGTHS[which]);
            let ranks = ranks.filter(|_| which == 0);
            let proved = |row| answers.get(row).proved();
            let rows = match ranks {
                Some(ranks) => greatest(top, members.len(), |row| {
                    ranks[row].filter(|_| ranks[row] >= bar.0 && proved(row).is_some())
                }),
                None => greatest(top, members.len(), |row| {
                    let length = proved(row).map(|found| [found.period, found.preperiod][which]);
                    length.filter(|&length| length >= bar.1)
                }),
            };
            let found = rows.into_iter().filter_map(|row| {
                let value = ranks.and_then(|ranks| ranks[row]);
                Some(Witness { value, ..witness(members, answers, row)? })
            });
            merge_top(best, found, LENGTHS[which], top);
        }
    }

    /// Counts `failed` counterexamples to a check, of which `first` is the first.
    pub(super) fn add_failures(&mut self, check: usize, failed: u64, first: Option<Witness>) {
        if self.failures.len() <= check {
            self.failures.resize(check + 1, (0, None));
        }
        self.failures[check].0 += failed;
        keep_best(&mut self.failures[check].1, first, |_| (None, 0));
    }

    /// Counts the sets that were looked at for the hypothesis of a check, and those that met it.
    pub(super) fn add_hypothesis(&mut self, check: usize, [seen, met]: [u64; 2]) {
        let counts = self.hypotheses.entry(check).or_default();
        *counts = [counts[0] + seen, counts[1] + met];
    }

    pub(super) fn add_value(
        &mut self,
        histogram: usize,
        value: i128,
        sets: u64,
    ) -> Result<(), SweepError> {
        if self.values.len() <= histogram {
            self.values.resize(histogram + 1, BTreeMap::new());
        }
        *self.values[histogram].entry(value).or_default() += sets;
        if self.values[histogram].len() > MOST_HISTOGRAM_VALUES {
            return invalid(
                "a histogram has more than 2^20 values; put them into bins, as `period//100` does",
            );
        }
        Ok(())
    }

    /// Counts all of `members` as undecided.
    pub(super) fn add_undecided(&mut self, members: &Members) {
        for (row, &index) in members.indices.iter().enumerate() {
            let group = self.group(&largest_range(members.batch.largest(row)));
            group.sets += 1;
            group.undecided += 1;
            let place = self.undecided.partition_point(|case| case.index < index);
            if place < LISTED_UNDECIDED {
                let convention = members.seed(row).map(Convention::Seed);
                self.undecided.insert(place, Case { set: members.set(row), index, convention });
                self.undecided.truncate(LISTED_UNDECIDED);
            }
        }
    }

    /// Adds a tally of other sets, all of them decided.
    pub(super) fn merge(&mut self, other: Self, top: usize) -> Result<(), SweepError> {
        self.skipped += other.skipped;
        self.filtered += other.filtered;
        for (largest, totals) in other.groups {
            merge_totals(self.group(&largest_range(largest)), totals)?;
        }
        for (check, (failed, first)) in other.failures.into_iter().enumerate() {
            self.add_failures(check, failed, first);
        }
        other.hypotheses.into_iter().for_each(|(check, counts)| self.add_hypothesis(check, counts));
        self.pair_sums.iter_mut().zip(other.pair_sums).for_each(|(total, count)| *total += count);
        for (which, (best, digits)) in other.top.into_iter().zip(other.digits).enumerate() {
            merge_top(&mut self.top[which], best, LENGTHS[which], top);
            add_counts(&mut self.digits[which], &digits);
        }
        for (histogram, values) in other.values.into_iter().enumerate() {
            values
                .into_iter()
                .try_for_each(|(value, sets)| self.add_value(histogram, value, sets))?;
        }
        Ok(())
    }

    pub(super) fn into_summary(mut self, plan: &Plan) -> Result<Summary, SweepError> {
        let mut totals = Totals::default();
        self.groups.values().try_for_each(|group| merge_totals(&mut totals, group.clone()))?;
        self.failures.resize(plan.checks.len(), (0, None));
        self.values.resize(plan.histograms.len(), BTreeMap::new());
        let tested = totals.sets - totals.undecided;
        let met = |check: usize| {
            let [seen, met] = self.hypotheses.get(&check).copied().unwrap_or_default();
            if plan.hypotheses[check].is_none() {
                Some(tested)
            } else {
                (seen == tested).then_some(met)
            }
        };
        let checks = plan.labels.iter().zip(self.failures).enumerate().map(
            |(check, (name, (failed, counterexample)))| CheckResult {
                name: name.clone(),
                tested,
                failed,
                counterexample,
                hypothesis_met: met(check),
            },
        );
        let by_digits =
            ["period", "preperiod"].into_iter().zip(&self.digits).map(|(of, counts)| {
                let end = |digits: usize| ((1u128 << digits.min(127)) - 1) as i128;
                let bin = |(digits, &sets)| Bin {
                    from: end(digits) - end(digits) / 2,
                    to: end(digits),
                    sets,
                };
                let bins = counts.iter().enumerate().map(bin).filter(|bin| bin.sets > 0);
                Histogram { of: of.into(), bins: bins.collect() }
            });
        let by_value = plan.sweep.histograms.iter().zip(self.values).map(|(of, values)| {
            let bins = values.into_iter().map(|(value, sets)| Bin { from: value, to: value, sets });
            Histogram { of: of.clone(), bins: bins.collect() }
        });
        let ([ab, ac, bc, other], [top, top_preperiods]) = (self.pair_sums, self.top);
        Ok(Summary {
            kind: plan.sweep.measure,
            convention: if plan.has_all_seeds() {
                "seeds".into()
            } else {
                plan.sweep.convention.to_string()
            },
            shard: Some(plan.shard).filter(|shard| shard.count() > 1),
            division: plan.has_division().then_some(Division::Exact),
            totals,
            skipped: self.skipped,
            filtered: self.filtered,
            checks: checks.collect(),
            pair_sums: (self.pair_sums != [0; 4]).then_some(PairSums { ab, ac, bc, other }),
            top,
            top_preperiods,
            undecided_sets: self.undecided,
            histograms: by_digits.chain(by_value).collect(),
            by_largest: self.groups.into_values().collect(),
        })
    }
}

/// The `count` rows with the greatest keys, in no order. Of rows that tie, the first are chosen.
fn greatest<K: Ord>(count: usize, rows: usize, key: impl Fn(usize) -> Option<K>) -> Vec<usize> {
    let mut keyed: Vec<_> = (0..rows).filter_map(|row| Some((Reverse(key(row)?), row))).collect();
    if keyed.len() > count {
        keyed.select_nth_unstable(count);
        keyed.truncate(count);
    }
    keyed.into_iter().map(|(_, row)| row).collect()
}

/// The range of largest moves that share one row of totals with `largest`. Up to 65,536 that is the
/// move alone. Above, it is a range such as 120,001 to 130,000.
fn largest_range(largest: u64) -> RangeInclusive<u64> {
    if largest <= EXACT_LARGEST {
        return largest..=largest;
    }
    let unit = 10u64.pow((largest - 1).ilog10() - 1);
    let before = (largest - 1) / unit * unit;
    before.max(EXACT_LARGEST) + 1..=before.saturating_add(unit)
}

pub(super) fn witness(members: &Members, answers: &Answers, row: usize) -> Option<Witness> {
    let Periodicity { preperiod, period } = answers.get(row).proved()?;
    Some(Witness {
        set: members.set(row),
        preperiod,
        period,
        index: members.indices[row],
        parameters: members.parameters(row).into(),
        convention: members.seed(row).map(Convention::Seed),
        value: None,
        at: BTreeMap::new(),
    })
}

fn merge_totals(totals: &mut Totals, other: Totals) -> Result<(), SweepError> {
    let preperiods = totals.sum_preperiod.checked_add(other.sum_preperiod);
    let Some(sums) = preperiods.zip(totals.sum_period.checked_add(other.sum_period)) else {
        return invalid(SUM_TOO_LARGE);
    };
    (totals.sum_preperiod, totals.sum_period) = sums;
    totals.sets += other.sets;
    totals.undecided += other.undecided;
    totals.purely_periodic += other.purely_periodic;
    keep_best(&mut totals.longest_period, other.longest_period, LENGTHS[0]);
    keep_best(&mut totals.longest_preperiod, other.longest_preperiod, LENGTHS[1]);
    Ok(())
}

fn keep_best(best: &mut Option<Witness>, other: Option<Witness>, length: Length) {
    let both = best.take().into_iter().chain(other);
    *best = both.min_by_key(|witness| (Reverse(length(witness)), witness.index));
}

fn merge_top(
    best: &mut Vec<Witness>,
    others: impl IntoIterator<Item = Witness>,
    length: Length,
    top: usize,
) {
    best.extend(others);
    best.sort_by_key(|witness| (Reverse(length(witness)), witness.index));
    best.truncate(top);
}

fn add_counts(totals: &mut Vec<u64>, counts: &[u64]) {
    totals.resize(totals.len().max(counts.len()), 0);
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}
