//! Playing against Bob, one move at a time.

use sprague_core::games::{PutnamGame, Walk};
use sprague_core::{Game, Progress};
use sprague_graphgame::{PairingCheck, PutnamSolution, pairing_partner};

use crate::request::{Error, Result};

/// A game against Bob, as far as it has gone.
#[derive(Clone, Debug)]
pub struct Match {
    game: PutnamGame,
    /// `None` in the original game, where Bob's pairing needs no graph.
    solution: Option<PutnamSolution>,
    walk: Walk,
}

impl Match {
    /// The `game` before Alice's first move.
    pub fn new(game: PutnamGame, progress: &dyn Progress) -> Result<Self> {
        let is_paired = game.is_original() && game.digits() <= PairingCheck::MOST_DIGITS;
        let solution = (!is_paired).then(|| PutnamSolution::new(game, progress)).transpose()?;
        Ok(Self { game, solution, walk: Walk::new(game.start()) })
    }

    /// The latest string.
    pub fn position(&self) -> String {
        self.game.label(self.walk.token())
    }

    /// The strings that Alice may move to, in ascending order.
    pub fn options(&self) -> Vec<String> {
        let mut options = Vec::new();
        self.game.options(&self.walk, |next| options.push(self.game.label(next[0].token())));
        options.sort();
        options
    }

    /// The string that `text` spells, or why Alice cannot move to it.
    pub fn legal_move(&self, text: &str) -> Result<u64> {
        let (string, mut is_near) = (self.game.parse(text)?, false);
        self.game.neighbours(self.walk.token(), |next| is_near |= next == string);
        let (from, to) = (self.position(), self.game.label(string));
        if !is_near {
            Err(Error::new(format!("{to} does not differ from {from} by 1 in one digit")))
        } else if self.walk.has_visited(string) {
            Err(Error::new(format!("{to} has been seen before")))
        } else {
            Ok(string)
        }
    }

    /// Makes a [legal move](Self::legal_move) for Alice, and returns Bob's answer if he has one.
    pub fn play(&mut self, string: u64, progress: &dyn Progress) -> Result<Option<String>> {
        let walk = self.walk.step(string).ok_or_else(|| Error::new("the move is not legal"))?;
        let answer = match &self.solution {
            Some(solution) => solution.answer(&walk, progress)?,
            None => pairing_partner(self.game, string),
        };
        self.walk = answer.and_then(|answer| walk.step(answer)).unwrap_or(walk);
        Ok(answer.map(|answer| self.game.label(answer)))
    }
}
