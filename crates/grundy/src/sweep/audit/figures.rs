//! The figures of a summary, against each other and against those of another.

use crate::sweep::{Summary, Totals};

/// What cannot all be true in one summary.
pub(super) fn contradictions(summary: &Summary) -> Vec<String> {
    let mut found = Vec::new();
    let counts = |totals: &Totals| {
        let Totals { sets, undecided, purely_periodic, sum_preperiod, sum_period, .. } = *totals;
        [sets.into(), undecided.into(), purely_periodic.into(), sum_preperiod, sum_period]
    };
    let add = |sums: [u128; 5], group| {
        std::array::from_fn(|which| sums[which].saturating_add(counts(group)[which]))
    };
    if summary.by_largest.iter().fold([0; 5], add) != counts(&summary.totals) {
        found.push("the totals are not the sums of those for each largest move".into());
    }
    let decided = summary.totals.sets.saturating_sub(summary.totals.undecided);
    for check in &summary.checks {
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

/// The names of the fields in which `saved` is not the `recomputed` summary.
pub(super) fn differences(saved: &Summary, mut recomputed: Summary) -> Vec<&'static str> {
    // The first release neither counted hypotheses nor said where an `all` fails.
    for (old, new) in saved.checks.iter().zip(&mut recomputed.checks) {
        if old.hypothesis_met.is_none() {
            new.hypothesis_met = None;
        }
        if let (Some(old), Some(new)) = (&old.counterexample, &mut new.counterexample) {
            new.at.retain(|_, _| !old.at.is_empty());
        }
    }
    macro_rules! differing {
        ($($field:ident),*) => {
            [$((stringify!($field), saved.$field != recomputed.$field)),*]
        };
    }
    let fields = differing!(
        kind,
        convention,
        shard,
        totals,
        skipped,
        filtered,
        checks,
        pair_sums,
        top,
        top_preperiods,
        undecided_sets,
        histograms,
        by_largest
    );
    fields.into_iter().filter_map(|(name, differs)| differs.then_some(name)).collect()
}
