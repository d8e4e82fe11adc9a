//! A run's own `rows.csv`, which must be just as the run wrote it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sprague_core::{Answer, Periodicity, SubtractionSet};

use crate::sweep::{Plan, SweepError};

pub(super) struct SavedRow {
    pub(super) parameters: Vec<i128>,
    pub(super) set: SubtractionSet,
    pub(super) answer: Answer,
}

pub(super) fn read<'a>(
    plan: &'a Plan,
    path: &Path,
) -> io::Result<impl Iterator<Item = Result<SavedRow, SweepError>> + Send + use<'a>> {
    let lines = BufReader::new(File::open(path)?).split(b'\n').zip(1u64..).skip(1);
    Ok(lines.map(move |(line, number)| {
        let row = parse(plan, &String::from_utf8_lossy(&line?));
        row.ok_or_else(|| {
            SweepError::Invalid(format!("line {number} of rows.csv is no row of this run"))
        })
    }))
}

fn parse(plan: &Plan, line: &str) -> Option<SavedRow> {
    let mut fields = line.trim_end().split(',');
    let parameters = fields.by_ref().take(plan.space.parameter_names().len());
    let parameters = parameters.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let moves = fields.by_ref().take(plan.size.unwrap_or(1)).flat_map(|field| field.split(' '));
    let set =
        SubtractionSet::new(moves.map(|s| s.parse().ok()).collect::<Option<Vec<u64>>>()?).ok()?;
    // The kind and the convention come first.
    let answer = match (fields.nth(2)?, fields.next()?) {
        ("", "") => Answer::Undecided { searched: 0 },
        (preperiod, period) => {
            let (preperiod, period) = (preperiod.parse().ok()?, period.parse().ok()?);
            let is_possible = (1..1 << 126).contains(&period) && preperiod < 1 << 126;
            is_possible.then_some(Answer::Proved(Periodicity { preperiod, period }))?
        }
    };
    Some(SavedRow { parameters, set, answer })
}
