//! Running a sweep for its rows.

use sprague_core::{Silent, SubtractionSet};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Plan, Space, Summary, Sweep};

pub(crate) fn plan(space: Space, change: impl FnOnce(&mut Sweep)) -> Plan {
    let mut sweep = Sweep::new(space);
    change(&mut sweep);
    sweep.plan().unwrap()
}

pub(crate) fn family(moves: &str, parameters: &[&str]) -> Space {
    Space::Family { moves: moves.into(), parameters: texts(parameters) }
}

pub(crate) fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

pub(crate) fn run_with(plan: &Plan, settings: Settings) -> (Summary, String) {
    let mut rows = Vec::new();
    let summary = plan.run(settings, Some(&mut rows), &Silent).unwrap();
    (summary, String::from_utf8(rows).unwrap())
}

pub(crate) fn run(plan: &Plan) -> (Summary, String) {
    run_with(plan, Settings::default())
}

/// Each row's set, and its fields from `kind` on, for a sweep without parameters.
pub(crate) fn parse(rows: &str) -> Vec<(SubtractionSet, Vec<&str>)> {
    let row = |line| {
        let (set, rest) = str::split_at(line, line.find(char::is_alphabetic).unwrap());
        (set.parse().unwrap(), rest.split(',').collect())
    };
    rows.lines().skip(1).map(row).collect()
}

pub(crate) fn sets(plan: &Plan) -> Vec<Vec<u64>> {
    parse(&run(plan).1).into_iter().map(|(set, _)| set.into()).collect()
}
