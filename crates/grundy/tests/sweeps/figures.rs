//! Rows and summaries against the plain solver and published totals.

use sprague_core::{Convention, Measure, Silent, plain};
use sprague_grundy::sweep::{Sample, Space};
use sprague_grundy::{Backend, Engine, Settings};

use crate::table::{parse, plan, run, run_with};

fn agree_with_the_plain_solver(rows: &str) {
    for (set, fields) in parse(rows) {
        let (measure, convention) = (fields[0].parse().unwrap(), fields[1].parse().unwrap());
        let found = plain::period(&set, &convention, measure, 1 << 22).unwrap().proved().unwrap();
        assert_eq!(
            fields[2..4],
            [found.preperiod.to_string(), found.period.to_string()],
            "{set} {fields:?}"
        );
    }
}

#[test]
fn rows_are_right_on_every_back_end_under_every_convention() {
    let questions = ["normal", "misere", "sink"]
        .into_iter()
        .flat_map(|c| [(c, Measure::Nim), (c, Measure::Outcome)]);
    for (convention, measure) in questions.chain([("seed:0110", Measure::Outcome)]) {
        for space in [
            Space::sets(3, 4..=24),
            Space::sets(3, 70..=70),
            Space::sets(None, 4..=11),
            Space::sets(2, 64..=66),
        ] {
            let plan = plan(space, |sweep| {
                (sweep.convention, sweep.measure) = (convention.parse().unwrap(), measure);
            });
            let expected = run(&plan);
            agree_with_the_plain_solver(&expected.1);
            for backend in Backend::available() {
                assert_eq!(
                    run_with(&plan, Settings::default().with_backend(backend)),
                    expected,
                    "{backend}"
                );
            }
        }
    }
}

/// Neighbouring lanes differ in their largest move, their pass and their number of values.
#[test]
fn mixed_packs_of_small_sets_are_right() {
    for convention in [Convention::Normal, Convention::Misere, Convention::Sink] {
        for size in [None, Some(6), Some(27)] {
            let plan = plan(Space::sets(size, 1..=32), |sweep| {
                sweep.convention = convention.clone();
                sweep.sample = Some(Sample { count: 300, rng: 1 });
                sweep.columns.push("top=max_value".into());
            });
            let expected = run(&plan);
            agree_with_the_plain_solver(&expected.1);
            let is_wide = |row: &str| row.rsplit(',').next().unwrap().parse() == Ok(16);
            assert!(size != Some(27) || expected.1.lines().any(is_wide));
            for backend in Backend::available() {
                let settings = Settings::default().with_backend(backend);
                assert!(run_with(&plan, settings) == expected, "{backend} {convention}");
            }
        }
    }
}

/// The planes are themselves tested against the plain solver, and reach larger moves in the time.
#[test]
fn lanes_agree_with_planes_on_larger_moves() {
    for (convention, measure) in [
        (Convention::Normal, Measure::Nim),
        (Convention::Normal, Measure::Outcome),
        (Convention::Misere, Measure::Nim),
    ] {
        for (largest, sample) in
            [(193..=194, None), (500..=2000, Some(Sample { count: 1500, rng: 1 }))]
        {
            let plan = plan(Space::sets(3, largest), |sweep| {
                (sweep.convention, sweep.measure, sweep.sample) =
                    (convention.clone(), measure, sample);
            });
            let expected = run_with(&plan, Settings::default().with_engine(Engine::Planes));
            for backend in Backend::available() {
                let settings =
                    Settings::default().with_engine(Engine::Triples).with_backend(backend);
                assert!(run_with(&plan, settings) == expected, "{backend} {convention} {measure}");
            }
        }
    }
}

#[test]
fn all_seeds_of_a_set() {
    for set in ["2,5,7", "3,7,9,10"] {
        let (summary, rows) = run(&plan(Space::Seeds(set.parse().unwrap()), |_| {}));
        agree_with_the_plain_solver(&rows);
        let seeds =
            parse(&rows).into_iter().map(|row| row.1[1]).collect::<std::collections::BTreeSet<_>>();
        assert_eq!(seeds.len() as u64, 1 << summary.by_largest[0].largest.unwrap());
    }
}

/// Each found by brute force.
#[test]
fn totals_and_records_of_three_moves() {
    for (largest, totals, longest) in [
        (
            1..=64,
            (41_664, 2_800_878, 2_928_973, 27_655),
            [(1843, [19, 45, 64]), (1647, [28, 33, 62])],
        ),
        (
            1..=128,
            (341_376, 73_657_894, 48_730_363, 210_438),
            [(7371, [39, 89, 128]), (7035, [37, 92, 128])],
        ),
        (
            1..=256,
            (2_763_520, 1_758_287_368, 798_346_825, 1_621_922),
            [(29491, [77, 179, 256]), (28329, [73, 182, 254])],
        ),
        (
            1024..=1024,
            (522_753, 3_436_341_975, 818_719_988, 290_911),
            [(471_859, [307, 717, 1024]), (468_219, [293, 732, 1024])],
        ),
    ] {
        let plan = plan(Space::sets(3, largest), |sweep| sweep.checks.push("ward".into()));
        let summary = plan.run(Settings::default(), None, &Silent).unwrap();
        let found = summary.totals;
        assert_eq!(
            (found.sets, found.sum_preperiod, found.sum_period, found.purely_periodic),
            totals
        );
        let (period, preperiod) = (found.longest_period.unwrap(), found.longest_preperiod.unwrap());
        assert_eq!((period.period, period.set.moves()), (longest[0].0, &longest[0].1[..]));
        assert_eq!((preperiod.preperiod, preperiod.set.moves()), (longest[1].0, &longest[1].1[..]));
        assert_eq!((summary.checks[0].tested, summary.checks[0].failed), (totals.0, 0));
    }
}

#[test]
fn the_summary_follows_from_the_rows_on_any_number_of_threads() {
    let plan = plan(Space::sets(3, 1..=50), |sweep| {
        (sweep.top, sweep.histograms) = (25, vec!["period mod 3".into()]);
    });
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(&plan))
    };
    let (summary, rows) = on(1);
    assert!([2, 7].into_iter().all(|threads| on(threads) == (summary.clone(), rows.clone())));

    let mut periods = parse(&rows)
        .into_iter()
        .map(|(set, fields)| (set, fields[3].parse::<u64>().unwrap()))
        .collect::<Vec<_>>();
    let count = |holds: &dyn Fn(&[u64], u64) -> bool| {
        periods.iter().filter(|(set, p)| holds(set.moves(), *p)).count() as u64
    };
    let sums = summary.pair_sums.unwrap();
    assert_eq!(
        [sums.ab, sums.ac, sums.bc],
        [(0, 1), (0, 2), (1, 2)].map(|(x, y)| count(&|s, p| p == s[x] + s[y]))
    );
    assert_eq!(sums.ab + sums.ac + sums.bc + sums.other, summary.totals.sets);
    for bin in &summary.histograms[0].bins {
        assert_eq!(bin.sets, count(&|_, p| (bin.from..=bin.to).contains(&p.into())));
    }
    let residues = summary.histograms[2].bins.iter().map(|bin| bin.sets).collect::<Vec<_>>();
    assert_eq!(residues, [0, 1, 2].map(|residue| count(&|_, p| p % 3 == residue)));
    periods.sort_by_key(|(_, period)| std::cmp::Reverse(*period));
    assert_eq!(
        summary.top.into_iter().map(|w| (w.set, w.period as u64)).collect::<Vec<_>>(),
        periods[..25]
    );
}

#[test]
fn huge_moves_are_binned() {
    let sets = ["3,65536", "1,65537", "2,66000", "5,66001", "1e18", "18446744073709551615"];
    let (summary, _) =
        run(&plan(Space::Listed(sets.iter().map(|set| set.parse().unwrap()).collect()), |_| {}));
    let bins = summary
        .by_largest
        .iter()
        .map(|group| (group.largest_from, group.largest.unwrap(), group.sets))
        .collect::<Vec<_>>();
    assert_eq!(bins[..3], [(None, 65536, 1), (Some(65537), 66000, 2), (Some(66001), 67000, 1)]);
    assert_eq!((bins[3].1, bins[4].1), (10u64.pow(18), u64::MAX));
    assert_eq!(summary.totals.longest_period.unwrap().period, 2 * u128::from(u64::MAX));
}
