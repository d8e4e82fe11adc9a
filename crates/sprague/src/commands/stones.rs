//! `stones`: the stone removal game, in which each move takes less than the last.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::Refusal;
use sprague_core::games::StoneGame;
use sprague_games::stones::StonePlay;
use sprague_report::{Cell, TableFormat, TableWriter, counted, grouped};

use crate::request::{Error, Reply, Result, Span};
use crate::{Format, Host, Report, Request};

/// A longer game shows this many moves from each end.
const MOVES_SHOWN: u64 = 15;

/// Say who wins the stone removal game, in which each move takes less than the last
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague stones 30                        walk through the moves
  sprague stones 1..60 --format csv        a table
  sprague stones 1e18 --first 3e9 --step 2")
)]
pub struct Stones {
    /// The size of the pile, or a range of sizes
    #[cfg_attr(feature = "cli", arg(value_parser = crate::groups::parse_span::<u64>, allow_negative_numbers = true))]
    pub n: Span<u64>,
    /// The size of the first move [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = sprague_text::parse_number::<u64>, allow_negative_numbers = true))]
    pub first: Option<u64>,
    /// By how much each move is smaller than the one before [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "D", value_parser = sprague_text::parse_number::<u64>, allow_negative_numbers = true))]
    pub step: Option<u64>,
}

impl Request for Stones {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let first = NonZeroU64::new(self.first.unwrap_or(10)).ok_or_else(|| {
            Error::new("the first move must take at least one stone").about("first")
        })?;
        let game = StoneGame { first, step: self.step.unwrap_or(1) };
        let piles = match self.n {
            Span::Range(piles) => piles,
            Span::One(pile) if host.format() == Some(Format::Bfile) => pile..=pile,
            Span::One(pile) => return Ok(Reply::new(StonePlay::new(game, pile))),
        };
        Ok(Reply::new(StoneTable::new(game, piles)?))
    }
}

fn write_rules(play: &StonePlay, out: &mut dyn Write) -> io::Result<()> {
    let later = match play.step {
        0 => "as many".into(),
        step => format!("{} fewer", grouped(step)),
    };
    writeln!(
        out,
        "Stone removal: Alice takes {} first, each later move takes {later}, and who cannot move loses.",
        counted(play.first, "stone"),
    )
}

/// The name of whoever moves after `made` moves.
fn mover(made: u64) -> &'static str {
    if made.is_multiple_of(2) { "Alice" } else { "Bob" }
}

impl Report for StonePlay {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_rules(self, out)?;
        writeln!(out, "The pile has {}.", counted(self.stones, "stone"))?;
        let head = self.moves.min(MOVES_SHOWN);
        let tail = self.moves.saturating_sub(MOVES_SHOWN).max(head);
        for made in (0..head).chain(tail..self.moves) {
            if made == tail && tail > head {
                writeln!(out, "  ...")?;
            }
            let left = self.left_after(made + 1);
            writeln!(
                out,
                "  {} takes {}, leaving {}.",
                mover(made),
                grouped(self.due(made)),
                grouped(left)
            )?;
        }
        let (loser, winner) = (mover(self.moves), mover(self.moves ^ 1));
        match self.due(self.moves) {
            0 => writeln!(out, "{loser} cannot move: a move takes at least one stone.")?,
            due => writeln!(out, "{loser} cannot take {}.", grouped(due))?,
        }
        writeln!(out, "{winner} wins after {}.", counted(self.moves, "move"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_plays([*self], table)
    }
}

fn write_plays(
    plays: impl IntoIterator<Item = StonePlay>,
    table: &mut TableWriter,
) -> io::Result<()> {
    table.header(&["stones", "winner", "moves", "left"])?;
    plays.into_iter().try_for_each(|play| {
        table.row(&[
            play.stones.into(),
            Cell::text(play.winner),
            play.moves.into(),
            play.left.into(),
        ])
    })
}

/// The plays from a range of piles, computed as they are written. As a b-file it gives the
/// numbers of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoneTable {
    game: StoneGame,
    piles: RangeInclusive<u64>,
}

impl StoneTable {
    /// The most rows that a table may have.
    pub const MOST_ROWS: u64 = 100_000_000;

    /// The table of `game` over `piles`.
    pub fn new(game: StoneGame, piles: RangeInclusive<u64>) -> Result<Self, Refusal> {
        if piles.end().saturating_sub(*piles.start()) >= Self::MOST_ROWS {
            let works = format!("a table has at most {} rows", grouped(Self::MOST_ROWS));
            return Err(Refusal::too_large("the range is too long", works));
        }
        Ok(Self { game, piles })
    }

    /// The play from each pile.
    pub fn plays(&self) -> impl Iterator<Item = StonePlay> + Clone {
        self.piles.clone().map(|stones| StonePlay::new(self.game, stones))
    }
}

impl Serialize for StoneTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("rows", crate::streamed::Streamed(self.plays()))])
    }
}

impl Report for StoneTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_rules(&StonePlay::new(self.game, 0), out)?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_plays(self.plays(), table)
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.plays().try_for_each(|play| writeln!(out, "{} {}", play.stones, play.moves))
    }
}
