//! The stone removal game, solved in logarithmic time.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::games::StoneGame;
use sprague_core::{Player, Refusal};
use sprague_report::{Cell, TableFormat, TableWriter, counted, grouped};

use crate::Report;

/// A longer game shows this many moves from each end.
const MOVES_SHOWN: u64 = 15;

/// The one possible play from a pile: nobody ever has a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StonePlay {
    /// The size of the pile.
    pub stones: u64,
    /// The size of the first move.
    pub first: u64,
    /// By how much each move is smaller than the one before.
    pub step: u64,
    /// Alice is `first`.
    pub winner: Player,
    /// How many moves are made.
    pub moves: u64,
    /// How many stones they leave.
    pub left: u64,
}

impl StonePlay {
    /// Plays `game` on a pile of `stones`.
    pub fn new(game: StoneGame, stones: u64) -> Self {
        let (first, step) = (game.first.get(), game.step);
        let mut moves = 0;
        let mut most = if step == 0 { stones } else { first.div_ceil(step) };
        while moves < most {
            let middle = most - (most - moves) / 2;
            if taken(first, step, middle) <= stones.into() {
                moves = middle;
            } else {
                most = middle - 1;
            }
        }
        let left = stones - taken(first, step, moves) as u64;
        Self { stones, first, step, winner: Player::winner(moves % 2 == 1), moves, left }
    }

    /// The size of the move after `made` moves.
    fn due(&self, made: u64) -> u64 {
        self.first.saturating_sub(made.saturating_mul(self.step))
    }

    fn write_rules(&self, out: &mut dyn Write) -> io::Result<()> {
        let later = match self.step {
            0 => "as many".into(),
            step => format!("{} fewer", grouped(step)),
        };
        writeln!(
            out,
            "Stone removal: Alice takes {} first, each later move takes {later}, and who cannot move loses.",
            counted(self.first, "stone"),
        )
    }
}

/// The stones that the first `moves` moves take, all of which must be positive.
fn taken(first: u64, step: u64, moves: u64) -> u128 {
    let fall = moves.saturating_sub(1) * step;
    u128::from(moves) * u128::from(first) - u128::from(moves) * u128::from(fall) / 2
}

/// The name of whoever moves after `made` moves.
fn mover(made: u64) -> &'static str {
    if made.is_multiple_of(2) { "Alice" } else { "Bob" }
}

impl Report for StonePlay {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rules(out)?;
        writeln!(out, "The pile has {}.", counted(self.stones, "stone"))?;
        let head = self.moves.min(MOVES_SHOWN);
        let tail = self.moves.saturating_sub(MOVES_SHOWN).max(head);
        for made in (0..head).chain(tail..self.moves) {
            if made == tail && tail > head {
                writeln!(out, "  ...")?;
            }
            let left = self.stones - taken(self.first, self.step, made + 1) as u64;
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
        serializer.collect_map([("rows", crate::games::streamed::Streamed(self.plays()))])
    }
}

impl Report for StoneTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        StonePlay::new(self.game, 0).write_rules(out)?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_plays(self.plays(), table)
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.plays().try_for_each(|play| writeln!(out, "{} {}", play.stones, play.moves))
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::plain::Search;

    use super::*;

    fn game(first: u64, step: u64) -> StoneGame {
        StoneGame { first: first.try_into().unwrap(), step }
    }

    #[test]
    fn the_closed_form_agrees_with_play_and_search() {
        for game in (1..=13).flat_map(|first| (0..=14).map(move |step| game(first, step))) {
            let mut search = Search::new(&game);
            for stones in 0..=100 {
                let piles: Vec<_> =
                    std::iter::successors(Some(game.start(stones)), |&pile| game.play(pile))
                        .collect();
                let play = StonePlay::new(game, stones);
                assert_eq!(
                    (play.moves + 1, play.left),
                    (piles.len() as u64, piles[piles.len() - 1].stones)
                );
                assert_eq!(play.winner, Player::winner(search.nim_value(&piles[0]) != 0));
            }
        }
    }

    #[test]
    fn the_largest_numbers_do_not_wrap() {
        let most = u64::MAX;
        let moves = |first, step, stones| StonePlay::new(game(first, step), stones).moves;
        assert_eq!(
            [
                moves(1, 0, most),
                moves(most, 0, most),
                moves(most, 1, most),
                moves(most, most, most)
            ],
            [most, 1, 1, 1]
        );
        // 10^9 + ... + 1 is 500,000,000,500,000,000.
        assert_eq!(moves(1_000_000_000, 1, 500_000_000_499_999_999), 999_999_999);
    }
}
