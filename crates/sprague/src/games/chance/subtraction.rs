//! Randomised subtraction games.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_chance::{ChanceError, Limit, Precision, WinningChances, limit_table, winning_chances};
use sprague_core::{Progress, Refusal, SubtractionSet};
use sprague_report::{Cell, TableFormat, TableWriter, abridged};

use super::{no_bfile, polynomial, write_chances, write_chances_as_text};
use crate::games::streamed::Streamed;
use crate::{Report, Status};

/// How many moves the recurrence shows in text.
const LISTED: usize = 12;

/// The chance that the mover wins from each of some heaps, its recurrence, and its limit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct LimitTable {
    /// Each set with its limit.
    pub rows: Vec<(SubtractionSet, Limit)>,
}

impl LimitTable {
    /// Solves every set whose moves are at most `largest`, or those with `size` moves.
    pub fn new(
        largest: u64,
        size: Option<u64>,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        Ok(Self { rows: limit_table(largest, size, progress)? })
    }
}

impl Serialize for LimitTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.rows.iter().map(|(set, limit)| LimitFields::new(set, Some(limit)));
        serializer.collect_map([("rows", Streamed(rows))])
    }
}

impl Report for LimitTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Randomised subtraction games: the limits of the mover's chance, for even and odd floor(n/gcd)."
        )?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let header = ["set", "gcd", "period", "alpha", "even", "odd"];
        table.header_with_fractions(&header, |name| header[3..].contains(&name))?;
        self.rows.iter().try_for_each(|(set, limit)| {
            let [even, odd] = limit.values().map(Cell::number);
            table.row(&[
                Cell::Set(set.spaced()),
                limit.gcd.into(),
                limit.period().into(),
                Cell::number(&limit.alpha),
                even,
                odd,
            ])
        })
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }
}
