//! The stone removal game, solved in logarithmic time.

use serde::Serialize;
use sprague_core::Player;
use sprague_core::games::StoneGame;

/// The one possible play from a pile: nobody ever has a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    pub fn due(&self, made: u64) -> u64 {
        self.first.saturating_sub(made.saturating_mul(self.step))
    }

    /// The size of the pile after `made` moves, or after the last if there are fewer.
    pub fn left_after(&self, made: u64) -> u64 {
        self.stones.saturating_sub(taken(self.first, self.step, made.min(self.moves)) as u64)
    }
}

/// The stones that the first `moves` moves take, all of which must be positive.
fn taken(first: u64, step: u64, moves: u64) -> u128 {
    let fall = moves.saturating_sub(1) * step;
    u128::from(moves) * u128::from(first) - u128::from(moves) * u128::from(fall) / 2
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
