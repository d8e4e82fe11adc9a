//! Comparing the figures of a saved summary with those of a recomputed one.

use crate::sweep::Summary;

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
