//! `chance dice` and `chance leader`: dice removal and leader election, which both go on until nothing is left.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sprague_core::{Progress, Refusal};
use sprague_games::chance::{
    ChanceError, Election, Number, Rounds, RoundsOptions, StepDistribution, dice_rounds,
    elect_leader,
};
use sprague_report::{Cell, TableFormat, TableWriter, counted};
use sprague_text::Advice;

use super::numbers::{cell, no_bfile, worded, write_chances, write_chances_as_text};
use crate::groups::{PrecisionArgs, WalkArgs};
use crate::request::{Error, Reply, Result, Span};
use crate::{Host, Report, Request};

const MOST_ROWS: u64 = 10_000;

/// Dice removal: roll the k dice that remain, and remove those that show k. Gives the number of
/// rounds until none is left
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague chance dice 6
  sprague chance dice 1..20 --faces 20 --moments 4 --format csv
  sprague chance dice 1e5 --faces 1e5 --float")
)]
pub struct ChanceDice {
    /// The number of dice, or a range for a table of moments
    #[cfg_attr(feature = "cli", arg(value_parser = crate::groups::parse_span::<u64>))]
    pub n: Span<u64>,
    /// The faces of a die, at least as many as there are dice [default: 6]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", alias = "sides", value_parser = sprague_text::parse_number::<u64>))]
    pub faces: Option<u64>,
    /// What to compute.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub wanted: RoundsArgs,
}

impl Request for ChanceDice {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.wanted.solve(RoundsGame::Dice { faces: self.faces.unwrap_or(6) }, self.n, false, host)
    }
}

/// Leader election: in each round, only the players that a random walk visits stay. Gives the
/// number of rounds until nobody is left
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague chance leader 4                          each player tosses a fair coin
  sprague chance leader 10 --steps 1:1/3,2:2/3
  sprague chance leader 10 --rounds 3 --left       how many are left after 3 rounds
  sprague chance leader 5000 --coin 0.9 --float")
)]
pub struct ChanceLeader {
    /// The number of players, or a range for a table of moments
    #[cfg_attr(feature = "cli", arg(value_name = "M", value_parser = crate::groups::parse_span::<u64>))]
    pub n: Span<u64>,
    /// The steps of the walk.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walk: WalkArgs,
    /// Show the distribution of the number of players left after --rounds
    #[cfg_attr(feature = "cli", arg(long))]
    pub left: bool,
    /// What to compute.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub wanted: RoundsArgs,
}

impl Request for ChanceLeader {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.wanted.solve(
            RoundsGame::Leader { steps: self.walk.distribution()? },
            self.n,
            self.left,
            host,
        )
    }
}

/// How much of the distribution of the number of rounds is wanted.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None)) ]
pub struct RoundsArgs {
    /// Give the distribution up to this many rounds [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = sprague_text::parse_number::<usize>))]
    pub rounds: Option<usize>,
    /// Give the moments up to this power, from 2 to 12 [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub moments: Option<usize>,
    /// Fractions or floats.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub precision: PrecisionArgs,
}

impl RoundsArgs {
    fn solve(
        self,
        game: RoundsGame,
        n: Span<u64>,
        shows_left: bool,
        host: &dyn Host,
    ) -> Result<Reply> {
        let usual = RoundsOptions::default();
        let options = RoundsOptions {
            rounds: self.rounds.unwrap_or(usual.rounds),
            moments: self.moments.unwrap_or(usual.moments),
            precision: self.precision.into(),
        };
        match n {
            Span::One(count) => {
                let result = RoundsResult::new(game, count, &options, host.progress())?;
                Ok(Reply::new(RoundsResult { shows_left, ..result }))
            }
            Span::Range(_) if shows_left => {
                let refusal = Advice::default()
                    .argument("left")
                    .words(" needs one number of players, not a range");
                Err(Error::from(refusal).about("left"))
            }
            Span::Range(counts) => {
                Ok(Reply::new(RoundsTable::new(&game, counts, &options, host.progress())?))
            }
        }
    }
}

/// A game that removes some of n things in each round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum RoundsGame {
    /// Roll the k dice that remain, and remove those that show k.
    Dice {
        /// How many faces a die has.
        faces: u64,
    },
    /// The players that a random walk visits stay.
    Leader {
        /// The distribution of its steps.
        #[serde(serialize_with = "as_text")]
        steps: StepDistribution,
    },
}

fn as_text<S: serde::Serializer>(
    steps: &StepDistribution,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(steps)
}

impl RoundsGame {
    fn write_rules(&self, n: &str, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Dice { faces } => {
                let dice = if n == "1" { "die" } else { "dice" };
                writeln!(out, "Dice removal with {n} {dice} of {}.", counted(faces, "face"))
            }
            Self::Leader { steps: StepDistribution::Geometric(stays) } => {
                writeln!(
                    out,
                    "Leader election among {n} players, each of whom stays with chance {stays}."
                )
            }
            Self::Leader { steps } => writeln!(
                out,
                "Leader election among {n} players, by a walk with the steps {steps}."
            ),
        }
    }
}

/// The rounds of one game. Its table is their distribution, or that of the players left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundsResult {
    /// The game.
    #[serde(flatten)]
    pub game: RoundsGame,
    /// How many dice or players there are at first.
    pub n: u64,
    /// The distribution and the moments.
    #[serde(flatten)]
    pub rounds: Rounds,
    /// In an election, the chances that 0, 1, ... players are left after the last round of the
    /// distribution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Vec<Number>>,
    /// Whether those are shown in place of the distribution.
    #[serde(skip)]
    pub shows_left: bool,
}

impl RoundsResult {
    /// Solves `game` from `n` dice or players.
    pub fn new(
        game: RoundsGame,
        n: u64,
        options: &RoundsOptions,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        let (rounds, left) = match &game {
            RoundsGame::Dice { faces } => (dice_rounds(n, *faces, options, progress)?, None),
            RoundsGame::Leader { steps } => {
                let Election { rounds, left, .. } = elect_leader(n, steps, options, progress)?;
                (rounds, Some(left))
            }
        };
        Ok(Self { game, n, rounds, left, shows_left: false })
    }

    fn shown_left(&self) -> Option<&[Number]> {
        self.left.as_deref().filter(|_| self.shows_left)
    }
}

impl Report for RoundsResult {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Rounds { mean, variance, moments, distribution, beyond, .. } = &self.rounds;
        self.game.write_rules(&self.n.to_string(), out)?;
        writeln!(
            out,
            "The rounds until none is left:\n  mean {}\n  variance {}",
            worded(mean),
            worded(variance)
        )?;
        for (power, moment) in (1..).zip(moments).skip(1).filter(|_| moments.len() > 2) {
            writeln!(out, "  moment {power}: {}", worded(moment))?;
        }
        writeln!(out, "  more than {} with chance {}", distribution.len(), worded(beyond))?;
        match self.shown_left() {
            Some(left) => write_chances_as_text(["left", "chance"], 0, left.iter().cloned(), out),
            None if distribution.is_empty() => Ok(()),
            None => {
                write_chances_as_text(["rounds", "chance"], 1, distribution.iter().cloned(), out)
            }
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        match self.shown_left() {
            Some(left) => write_chances(["left", "chance"], 0, left.iter().cloned(), table),
            None => write_chances(
                ["rounds", "chance"],
                1,
                self.rounds.distribution.iter().cloned(),
                table,
            ),
        }
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }
}

/// The moments of the rounds, for each number of dice or players in a range.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundsTable {
    /// The games, from the smallest. They have no distributions.
    pub rows: Vec<RoundsResult>,
}

impl RoundsTable {
    /// Solves `game` from each of `counts`.
    pub fn new(
        game: &RoundsGame,
        counts: RangeInclusive<u64>,
        options: &RoundsOptions,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        if counts.end().saturating_sub(*counts.start()) >= MOST_ROWS {
            return Err(Refusal::too_large(
                "the range is too long",
                "a table has at most 10,000 rows",
            )
            .into());
        }
        let mut options = *options;
        options.rounds = 0;
        let solve = |n| {
            Ok(RoundsResult {
                left: None,
                ..RoundsResult::new(game.clone(), n, &options, progress)?
            })
        };
        // The largest first, so that a refusal comes before any work.
        let mut rows = counts.rev().map(solve).collect::<Result<Vec<_>, ChanceError>>()?;
        rows.reverse();
        Ok(Self { rows })
    }
}

impl Report for RoundsTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows.iter().take(1).try_for_each(|first| first.game.write_rules("n", out))?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let highest = self.rows.first().map_or(0, |row| row.rounds.moments.len());
        let names = ["n", "mean", "variance"].map(String::from).into_iter();
        let names: Vec<_> =
            names.chain((2..=highest).map(|power| format!("moment{power}"))).collect();
        table.header_with_fractions(&names, |name| name != "n")?;
        self.rows.iter().try_for_each(|RoundsResult { n, rounds, .. }| {
            let numbers = [&rounds.mean, &rounds.variance].into_iter().chain(&rounds.moments[1..]);
            table.row(&[Cell::from(*n)].into_iter().chain(numbers.map(cell)).collect::<Vec<_>>())
        })
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }
}
