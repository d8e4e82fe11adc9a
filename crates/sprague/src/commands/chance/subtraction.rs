//! `chance subtraction`: subtraction games whose moves are drawn at random.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
use sprague_core::{Progress, Refusal, SubtractionSet};
use sprague_games::chance::{
    ChanceError, Limit, Precision, WinningChances, limit_table, winning_chances,
};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted};

use super::numbers::{no_bfile, polynomial, write_chances, write_chances_as_text};
use crate::groups::{PrecisionArgs, RulesArg, finite_moves};
use crate::request::{Reply, Result, given, refuse_beside, refuse_without};
use crate::streamed::Streamed;
use crate::{Host, Report, Request, Status};

/// How many moves the recurrence shows in text.
const LISTED: usize = 12;

/// A subtraction game with random moves: the mover's chances, their recurrence and their limit
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague chance subtraction 3,5 --heaps 0..20
  sprague chance subtraction 1,3,4 --heaps 0..1e6 --float --format csv
  sprague chance subtraction --max 9 --size 2          a table of limits")
)]
pub struct ChanceSubtraction {
    /// The moves, such as 1,3,4
    #[cfg_attr(feature = "cli", arg(value_name = "SET"))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub moves: Vec<RulesArg>,
    /// The heaps, both ends included [default: 0..20]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<u64>))]
    pub heaps: Option<RangeInclusive<u64>>,
    /// Give the limit of every set whose largest move is at most N, and test that its
    /// characteristic roots are simple
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub max: Option<u64>,
    /// Only the sets with this many moves
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = sprague_text::parse_number::<u64>))]
    pub size: Option<u64>,
    /// Fractions or floats.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub precision: PrecisionArgs,
}

impl Request for ChanceSubtraction {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let precision = self.precision;
        if let Some(largest) = self.max {
            refuse_beside("max", given!(self: moves, heaps).chain(given!(precision: floats)))?;
            return Ok(Reply::new(LimitTable::new(largest, self.size, host.progress())?));
        }
        refuse_without("max", given!(self: size))?;
        let (set, heaps) = (finite_moves(&self.moves, host)?, self.heaps.unwrap_or(0..=20));
        Ok(Reply::new(RandomSubtraction::new(set, heaps, precision.into(), host.progress())?))
    }
}

/// The chance that the mover wins from each of some heaps, its recurrence, and its limit.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomSubtraction {
    /// The moves.
    pub set: SubtractionSet,
    /// The first heap.
    pub first: u64,
    /// The chances from there on.
    pub chances: WinningChances,
    /// The limit, or why it is out of reach.
    pub limit: Result<Limit, Refusal>,
}

impl RandomSubtraction {
    /// Solves `heaps`.
    pub fn new(
        set: SubtractionSet,
        heaps: RangeInclusive<u64>,
        precision: Precision,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let first = *heaps.start();
        let chances = winning_chances(&set, heaps, precision, progress)?;
        let limit = Limit::new(&set, progress);
        progress.advance(0)?;
        Ok(Self { set, first, chances, limit })
    }

    /// The characteristic polynomial of a(n) - 1/2.
    fn characteristic(&self) -> String {
        let (moves, largest) = (self.set.moves(), self.set.largest());
        let share = if moves.len() == 1 { "1".into() } else { format!("1/{}", moves.len()) };
        let lower = moves.iter().map(|taken| (largest - taken, share.clone()));
        polynomial([(largest, "1".into())].into_iter().chain(lower))
    }
}

#[derive(Serialize)]
struct LimitFields<'a> {
    set: &'a SubtractionSet,
    gcd: Option<u64>,
    period: Option<u128>,
    alpha: Option<String>,
    /// One value if the chances converge, and otherwise one for each half of the cycle.
    limit: Option<Vec<String>>,
}

impl<'a> LimitFields<'a> {
    fn new(set: &'a SubtractionSet, limit: Option<&Limit>) -> Self {
        let values = |limit: &Limit| {
            limit
                .values()
                .iter()
                .take(limit.period().min(2) as usize)
                .map(ToString::to_string)
                .collect()
        };
        Self {
            set,
            gcd: limit.map(|limit| limit.gcd),
            period: limit.map(Limit::period),
            alpha: limit.map(|limit| limit.alpha.to_string()),
            limit: limit.map(values),
        }
    }
}

impl Serialize for RandomSubtraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, V> {
            #[serde(flatten)]
            limit: LimitFields<'a>,
            polynomial: String,
            error: f64,
            first: u64,
            values: V,
        }
        Fields {
            limit: LimitFields::new(&self.set, self.limit.as_ref().ok()),
            polynomial: self.characteristic(),
            error: self.chances.error(),
            first: self.first,
            values: Streamed(self.chances.iter()),
        }
        .serialize(serializer)
    }
}

impl Report for RandomSubtraction {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let moves = self.set.moves();
        writeln!(
            out,
            "Randomised subtraction game {}: a(n) is the chance that the mover wins.",
            self.set
        )?;
        let options = abridged(moves.iter().map(|taken| format!("a(n-{taken})")), " + ", LISTED);
        let mean = if moves.len() == 1 { options } else { format!("({options})/{}", moves.len()) };
        writeln!(out, "From n = {} on, a(n) = 1 - {mean}.", self.set.largest())?;
        if moves.len() <= LISTED {
            writeln!(
                out,
                "The characteristic polynomial of a(n) - 1/2 is {}.",
                self.characteristic()
            )?;
        }
        match &self.limit {
            Ok(limit) if limit.period() == 1 => writeln!(out, "a(n) tends to 1/2.")?,
            Ok(limit) => {
                let ([even, odd], gcd) = (limit.values(), limit.gcd);
                let index = if gcd == 1 { "n".into() } else { format!("floor(n/{gcd})") };
                writeln!(
                    out,
                    "a(n) tends to {even} for even {index}, and to {odd} for odd {index}."
                )?;
            }
            Err(cause) => writeln!(out, "Undecided: {cause}.")?,
        }
        write_chances_as_text(["heap", "chance"], self.first, self.chances.iter(), out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_chances(["heap", "chance"], self.first, self.chances.iter(), table)
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }

    fn status(&self) -> Status {
        if self.limit.is_ok() { Status::Done } else { Status::Undecided }
    }
}

/// The limits of many sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitTable {
    /// Each set with its limit.
    pub rows: Vec<(SubtractionSet, Limit)>,
    /// For each set, whether the roots of its characteristic polynomial are simple, as Capitelli and
    /// Somma conjecture. It is empty where that would take minutes.
    pub simple_roots: Vec<bool>,
}

/// The sum of the squares of the largest moves up to which the roots are tested.
const MOST_WORK_ON_ROOTS: u64 = 20_000_000_000;

/// Of |S| x^M + the sum of x^(M - s), where M is the largest move.
fn has_simple_roots(set: &SubtractionSet) -> bool {
    let mut coefficients = vec![0; set.largest() as usize + 1];
    set.moves().iter().for_each(|s| coefficients[(set.largest() - s) as usize] = 1);
    coefficients[set.largest() as usize] = set.moves().len() as i64;
    sprague_algebra::roots::are_simple(&coefficients)
}

impl LimitTable {
    /// Solves every set whose moves are at most `largest`, or those with `size` moves.
    pub fn new(
        largest: u64,
        size: Option<u64>,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        let rows = limit_table(largest, size, progress)?;
        let work: u64 = rows.iter().map(|row| row.0.largest().pow(2)).sum();
        let tested = if work <= MOST_WORK_ON_ROOTS { &rows[..] } else { &[] };
        progress.start(Some(tested.len() as u128), "polynomials");
        let test =
            |row: &(SubtractionSet, Limit)| progress.advance(1).map(|()| has_simple_roots(&row.0));
        let simple_roots = tested.par_iter().map(test).collect::<Result<_, _>>()?;
        Ok(Self { rows, simple_roots })
    }
}

impl Serialize for LimitTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            #[serde(flatten)]
            fields: LimitFields<'a>,
            simple_roots: Option<bool>,
        }
        let rows = self.rows.iter().enumerate().map(|(index, (set, limit))| Row {
            fields: LimitFields::new(set, Some(limit)),
            simple_roots: self.simple_roots.get(index).copied(),
        });
        serializer.collect_map([("rows", Streamed(rows))])
    }
}

impl Report for LimitTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Randomised subtraction games: the limits of the mover's chance, for even and odd floor(n/gcd)."
        )?;
        self.write_table_as(TableFormat::Text, out)?;
        let (sets, repeated) = (
            counted(self.rows.len(), "set"),
            self.simple_roots.iter().filter(|&&simple| !simple).count(),
        );
        write!(out, "Capitelli and Somma's conjecture that the characteristic roots are simple ")?;
        match repeated {
            _ if self.simple_roots.is_empty() => writeln!(out, "is not tested at this size."),
            0 => writeln!(out, "holds for these {sets}."),
            _ => writeln!(out, "FAILS for {repeated} of these {sets}."),
        }
    }

    fn status(&self) -> Status {
        if self.simple_roots.contains(&false) { Status::Failed } else { Status::Done }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let header = ["set", "gcd", "period", "alpha", "even", "odd", "simple_roots"];
        table.header_with_fractions(&header, |name| header[3..6].contains(&name))?;
        self.rows.iter().enumerate().try_for_each(|(index, (set, limit))| {
            let [even, odd] = limit.values().map(Cell::number);
            let simple = self.simple_roots.get(index).copied();
            table.row(&[
                Cell::Set(set.spaced()),
                limit.gcd.into(),
                limit.period().into(),
                Cell::number(&limit.alpha),
                even,
                odd,
                simple.into(),
            ])
        })
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }
}
