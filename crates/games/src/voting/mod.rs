//! Voting by sequential elimination (Pavloff, Cazenave and Lang, arXiv 2210.08844).
//!
//! Each voter ranks the candidates. In a fixed sequence of turns a voter strikes one out, and the
//! last one left wins. A sincere voter strikes her least liked, and a strategic one plays a
//! subgame-perfect equilibrium.
//!
//! ```
//! use sprague_games::voting::Election;
//! use sprague_core::Silent;
//!
//! let survey = Election::new(3, 4, &[1, 2, 3])?.survey(None, &Silent)?;
//! assert_eq!(survey.price_of_anarchy.to_string(), "2");
//! assert_eq!(survey.mean_score.to_string(), "155/24");
//! # Ok::<(), sprague_games::chance::ChanceError>(())
//! ```

mod profile;
mod survey;

pub use profile::Profile;
pub use survey::Survey;

use crate::chance::ChanceError;
use crate::chance::error::require;

/// Backward induction has a position for each set of candidates.
const MOST_CANDIDATES: usize = 20;
const MOST_VOTERS: usize = 1000;

/// How many voters and candidates there are, and who strikes out when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Election {
    voters: usize,
    candidates: usize,
    /// Voters, counted from 0.
    turns: Vec<usize>,
}

impl Election {
    /// The `turns` name voters from 1, one for each candidate but the winner.
    pub fn new(voters: usize, candidates: usize, turns: &[usize]) -> Result<Self, ChanceError> {
        require((2..=MOST_CANDIDATES).contains(&candidates), "there are 2 to 20 candidates")?;
        require((1..=MOST_VOTERS).contains(&voters), "there are 1 to 1000 voters")?;
        require(
            turns.len() + 1 == candidates,
            &format!("{candidates} candidates take {} turns", candidates - 1),
        )?;
        require(
            turns.iter().all(|turn| (1..=voters).contains(turn)),
            &format!("a turn names a voter from 1 to {voters}"),
        )?;
        Ok(Self { voters, candidates, turns: turns.iter().map(|turn| turn - 1).collect() })
    }

    /// The ranking of one voter, with the best candidate first. It is cut from the rankings of all
    /// voters, which stand one after another.
    fn ranking<'a>(&self, rankings: &'a [u8], voter: usize) -> &'a [u8] {
        &rankings[voter * self.candidates..][..self.candidates]
    }

    fn sincere_winner<'a>(&self, rankings: &[u8], turns: impl Iterator<Item = &'a usize>) -> usize {
        let strike = |left: u32, &voter: &usize| {
            let least_liked = self
                .ranking(rankings, voter)
                .iter()
                .rfind(|&&candidate| left >> candidate & 1 == 1);
            left & !least_liked.map_or(0, |candidate| 1 << candidate)
        };
        turns.fold((1 << self.candidates) - 1, strike).trailing_zeros() as usize
    }

    /// The sincere and the strategic winner. The latter is the sincere winner of the reversed turns.
    fn winners(&self, rankings: &[u8]) -> [usize; 2] {
        [
            self.sincere_winner(rankings, self.turns.iter()),
            self.sincere_winner(rankings, self.turns.iter().rev()),
        ]
    }

    /// The strategic winner by its definition.
    fn backward_induction(&self, rankings: &[u8]) -> usize {
        let mut winner = vec![0u8; 1 << self.candidates];
        for left in 1..winner.len() {
            let Some(&voter) = self.turns.get(self.candidates - left.count_ones() as usize) else {
                winner[left] = left.trailing_zeros() as u8;
                continue;
            };
            let struck = (0..self.candidates).filter(|candidate| left >> candidate & 1 == 1);
            let reachable =
                struck.fold(0u32, |set, candidate| set | 1 << winner[left ^ 1 << candidate]);
            let best = self
                .ranking(rankings, voter)
                .iter()
                .find(|&&candidate| reachable >> candidate & 1 == 1);
            winner[left] = best.copied().unwrap_or(0);
        }
        winner[winner.len() - 1].into()
    }

    /// The Borda score of each candidate: no point for a last place, and one more for each above it.
    fn scores(&self, rankings: &[u8]) -> [u32; MOST_CANDIDATES] {
        let mut scores = [0; MOST_CANDIDATES];
        for ranking in rankings.chunks(self.candidates) {
            (0..)
                .zip(ranking.iter().rev())
                .for_each(|(points, &candidate)| scores[usize::from(candidate)] += points);
        }
        scores
    }
}
