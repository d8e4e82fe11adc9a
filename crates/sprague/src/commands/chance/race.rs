//! `chance race`: two players add random steps to their piles, until one reaches its target.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_ratio::RBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sprague_core::{Progress, Refusal};
use sprague_games::chance::{ChanceError, Number, Race, RaceOptions, RaceSolution, Turns};
use sprague_report::{Cell, TableFormat, TableWriter};
use sprague_text::{Advice, NumberError, parse_number};

use super::numbers::{cell, no_bfile, polynomial, worded, write_chances_as_text};
use crate::groups::{PrecisionArgs, RaceArgs};
use crate::request::{Error, Reply, Result, Span, Value, given};
use crate::{Host, Report, Request, Status};

/// A series is undecided if its error, which is relative above 1, is more than this.
const USUAL_ERROR: f64 = 1e-6;
/// Text leaves out a longer generating function.
const LONGEST_FUNCTION: usize = 1000;
const MOST_ROWS: u64 = 10_000;
const COLUMNS: [&str; 5] = ["first_wins", "second_wins", "nobody_wins", "mean", "variance"];

/// Two players add random steps to their own piles, and the first to reach a target wins
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Without a floor and with a negative step the answers are series, given with a true error bound.

Examples:
  sprague chance race --steps 1,2 --target 1..10
  sprague chance race --steps 1,2 --target 3,2
  sprague chance race --steps -1,1 --target 2
  sprague chance race --steps 1,-1 --probability 2/3 --target 3 --floor --start 1")
)]
pub struct ChanceRace {
    /// The steps and the piles.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub rules: RaceArgs,
    /// What a pile must reach: N, or N,M for the first and the second player, or a range for a table
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", alias = "targets"))]
    pub target: Targets,
    /// The second player's target, if `target` is only the first's.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub second_target: Option<u64>,
    /// Give the distribution of the number of turns up to this many [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = parse_number::<usize>))]
    pub turns: Option<usize>,
    /// With --format csv or latex, write that distribution in place of the winning chances
    #[cfg_attr(feature = "cli", arg(long))]
    pub law: bool,
    /// Sum each series until its error is below this [default: as low as rounding and --limit allow]
    #[cfg_attr(feature = "cli", arg(long, value_name = "E"))]
    pub tolerance: Option<f64>,
    /// Stop a series after this much work. A unit is one update of the chance of one pile size
    /// [default: 4*10^9]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse_number::<u64>))]
    pub limit: Option<u64>,
    /// Fractions or floats.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub precision: PrecisionArgs,
}

/// What the piles must reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Targets {
    /// The same for both players: in one race, or in a race for each number of a range.
    Shared(Span<u64>),
    /// The first player's and the second's.
    Each([u64; 2]),
}

impl FromStr for Targets {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        match text.split_once(',') {
            Some((first, second)) => Ok(Self::Each([parse_number(first)?, parse_number(second)?])),
            None => text.parse().map(Self::Shared),
        }
    }
}

impl<'de> Deserialize<'de> for Targets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Text(text) => text.parse().map_err(de::Error::custom),
            span => span.read().map(Self::Shared).map_err(de::Error::custom),
        }
    }
}

impl Request for ChanceRace {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (usual, tolerance, progress) =
            (RaceOptions::default(), self.tolerance, host.progress());
        if !tolerance.is_none_or(|error| error > 0.0) {
            return Err(Error::new("the tolerance must be positive").about("tolerance"));
        }
        let options = RaceOptions {
            turns: self.turns.unwrap_or(usual.turns),
            precision: self.precision.into(),
            limit: self.limit.unwrap_or(usual.limit),
            ..usual
        };
        let targets = match (&self.target, given!(self: second_target, law).next()) {
            (&Targets::Shared(Span::One(first)), _) => [first, self.second_target.unwrap_or(first)],
            (&Targets::Each(targets), None | Some("law")) => targets,
            (Targets::Shared(Span::Range(targets)), None) => {
                let race = self.rules.race([0; 2])?;
                return Ok(Reply::new(RaceTable::new(
                    &race,
                    targets.clone(),
                    &options,
                    tolerance,
                    progress,
                )?));
            }
            (_, Some(argument)) => {
                let refusal =
                    Advice::default().argument(argument).words(" needs one number as the target");
                return Err(Error::from(refusal).about(argument));
            }
        };
        let mut result = RaceResult::new(self.rules.race(targets)?, &options, tolerance, progress)?;
        result.distribution_as_table = self.law;
        Ok(Reply::new(result))
    }
}

/// One race. Its table is one row, or the distribution of the number of turns.
#[derive(Clone, Debug, PartialEq)]
pub struct RaceResult {
    /// The rules.
    pub race: Race,
    /// The chances and the turns.
    pub solution: RaceSolution,
    /// Whether the table is the distribution.
    pub distribution_as_table: bool,
    most_error: f64,
}

impl RaceResult {
    /// Solves `race`. A series whose error stays above the `tolerance`, or without one above
    /// 10^-6, counts as undecided.
    pub fn new(
        race: Race,
        options: &RaceOptions,
        tolerance: Option<f64>,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        let mut options = *options;
        options.tolerance = tolerance.unwrap_or(options.tolerance);
        let solution = race.solve(&options, progress)?;
        Ok(Self {
            race,
            solution,
            distribution_as_table: false,
            most_error: tolerance.unwrap_or(USUAL_ERROR),
        })
    }

    fn numbers(&self) -> [&Number; 5] {
        let (all, first) = (&self.solution, &self.solution.turns[0]);
        [&all.first_wins, &all.second_wins, &all.nobody_wins, &first.mean, &first.variance]
    }

    fn write_rules(&self, out: &mut dyn Write) -> io::Result<()> {
        let Race { steps: [a, b], probability, start, floor, .. } = &self.race;
        let floor = if *floor { "a floor at 0" } else { "no floor" };
        writeln!(
            out,
            "Pile race from {start} with {floor}: a turn adds {a} with chance {probability}, and otherwise {b}."
        )
    }
}

fn write_turns(turns: &Turns, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nThe turns that one pile needs to reach {}:", turns.target)?;
    if turns.finishes != RBig::ONE.into() {
        writeln!(out, "  finite with chance {}", worded(&turns.finishes))?;
    }
    writeln!(out, "  mean {}\n  variance {}", worded(&turns.mean), worded(&turns.variance))?;
    if let Some(function) = &turns.generating_function {
        let [above, below] = [&function.numerator, &function.denominator].map(|coefficients| {
            let terms = (0..).zip(coefficients).filter(|(_, coefficient)| !coefficient.is_zero());
            polynomial(terms.map(|(power, coefficient)| (power, coefficient.to_string())))
        });
        if above.len() + below.len() <= LONGEST_FUNCTION {
            writeln!(out, "  generating function ({above}) / ({below})")?;
        } else {
            writeln!(out, "  generating function too long to print; the JSON has it")?;
        }
    }
    if turns.distribution.is_empty() {
        return Ok(());
    }
    write_chances_as_text(["turns", "chance"], 1, turns.distribution.iter().cloned(), out)
}

/// Rounded upwards, so that it is still a bound.
fn error_cell(number: &Number) -> Cell {
    let error = Some(number.error().unwrap_or(0.0)).filter(|error| error.is_finite());
    error.map(|error| Cell::Number(format!("{:.1e}", 1.06 * error))).into()
}

/// A row for each race. Where a column holds series, the next has their errors.
fn write_races(races: &[RaceResult], table: &mut TableWriter) -> io::Result<()> {
    let has_errors =
        |column: usize| races.iter().any(|race| race.numbers()[column].error().is_some());
    let has_errors = [0, 1, 2, 3, 4].map(has_errors);
    let mut header = vec!["first_target".to_owned(), "second_target".into()];
    for (name, has_errors) in COLUMNS.into_iter().zip(has_errors) {
        header.push(name.into());
        header.extend(has_errors.then(|| format!("{name}_error")));
    }
    table.header_with_fractions(&header, |name| COLUMNS.contains(&name))?;
    races.iter().try_for_each(|race| {
        let mut cells = race.race.targets.map(Cell::from).to_vec();
        for (number, has_errors) in race.numbers().into_iter().zip(has_errors) {
            cells.push(cell(number));
            cells.extend(has_errors.then(|| error_cell(number)));
        }
        table.row(&cells)
    })
}

impl Serialize for RaceResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            steps: [i64; 2],
            probability: String,
            targets: [u64; 2],
            start: u64,
            floor: bool,
            #[serde(flatten)]
            solution: &'a RaceSolution,
        }
        let Race { steps, ref probability, targets, start, floor } = self.race;
        Fields {
            steps,
            probability: probability.to_string(),
            targets,
            start,
            floor,
            solution: &self.solution,
        }
        .serialize(serializer)
    }
}

impl Report for RaceResult {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rules(out)?;
        let RaceSolution { first_wins, second_wins, nobody_wins, turns, .. } = &self.solution;
        let [first, second] = self.race.targets;
        writeln!(
            out,
            "The first player needs {first}, and wins with chance {}.",
            worded(first_wins)
        )?;
        writeln!(
            out,
            "The second player needs {second}, and wins with chance {}.",
            worded(second_wins)
        )?;
        writeln!(out, "Nobody wins with chance {}.", worded(nobody_wins))?;
        if self.status() == Status::Undecided {
            writeln!(
                out,
                "Undecided: a series stopped with an error above {:e}.",
                self.most_error
            )?;
        }
        turns.iter().try_for_each(|turns| write_turns(turns, out))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        if !self.distribution_as_table {
            return write_races(std::slice::from_ref(self), table);
        }
        table.header_with_fractions(&["target", "turns", "chance"], |name| name == "chance")?;
        self.solution.turns.iter().try_for_each(|Turns { target, distribution, .. }| {
            (1u64..).zip(distribution).try_for_each(|(turn, chance)| {
                table.row(&[(*target).into(), turn.into(), cell(chance)])
            })
        })
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }

    fn status(&self) -> Status {
        let turns = self
            .solution
            .turns
            .iter()
            .flat_map(|turns| [&turns.finishes, &turns.mean, &turns.variance]);
        let is_close = |number: &Number| {
            number.error().is_none_or(|error| error <= self.most_error * number.to_f64().max(1.0))
        };
        if self.numbers().into_iter().chain(turns).all(is_close) {
            Status::Done
        } else {
            Status::Undecided
        }
    }
}

/// The same race to each of some targets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RaceTable {
    /// The races, from the lowest target.
    pub rows: Vec<RaceResult>,
}

impl RaceTable {
    /// Solves `race` with each of `targets` for both players, as [`RaceResult::new`] does.
    pub fn new(
        race: &Race,
        targets: RangeInclusive<u64>,
        options: &RaceOptions,
        tolerance: Option<f64>,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        if targets.end().saturating_sub(*targets.start()) >= MOST_ROWS {
            return Err(Refusal::too_large(
                "the range is too long",
                "a table has at most 10,000 targets",
            )
            .into());
        }
        // The highest first, so that a refusal comes before any work.
        let solve = |target| {
            RaceResult::new(
                Race { targets: [target; 2], ..race.clone() },
                options,
                tolerance,
                progress,
            )
        };
        let mut rows = targets.rev().map(solve).collect::<Result<Vec<_>, _>>()?;
        rows.reverse();
        Ok(Self { rows })
    }
}

impl Report for RaceTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows.iter().take(1).try_for_each(|first| first.write_rules(out))?;
        let mut table = TableWriter::new(TableFormat::Text, out);
        table.header(&[&["target"], &COLUMNS[..]].concat())?;
        for row in &self.rows {
            table.row(
                &[&[row.race.targets[0].into()], &row.numbers().map(Cell::number)[..]].concat(),
            )?;
        }
        table.finish()
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_races(&self.rows, table)
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }

    fn status(&self) -> Status {
        self.rows.iter().map(Report::status).max().unwrap_or_default()
    }
}
