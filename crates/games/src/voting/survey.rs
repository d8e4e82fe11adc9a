//! An election over all profiles, or over a sample of them.

use std::cmp::Ordering;

use dashu_ratio::RBig;
use rayon::prelude::*;
use sprague_core::{Cancelled, Progress};

use super::Election;
use crate::chance::ChanceError;
use crate::chance::error::{require, within};
use crate::draws::Draws;

/// The most entries of rankings that are gone through, which takes a minute or so.
const MOST_WORK: f64 = 1e10;
const PROFILES_A_REPORT: u64 = 1 << 12;

/// The worst cases and the averages of an election, with all rankings equally likely. Of a sample,
/// the worst cases are lower bounds and the averages are estimates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// How many profiles were looked at. The first voter's ranking is fixed, which loses nothing.
    pub profiles: u64,
    /// The largest ratio of the best Borda score to the strategic winner's.
    pub price_of_anarchy: RBig,
    /// The largest ratio of the sincere winner's score to the strategic winner's.
    pub sincerity_ratio: RBig,
    /// The first profile that reaches each of the two: for each voter, the candidates from 1.
    pub worst_profiles: [Vec<Vec<u8>>; 2],
    /// The share of profiles in which both winners are the same.
    pub agreement: RBig,
    /// The mean score of the strategic winner.
    pub mean_score: RBig,
    /// The share of profiles in which that score is the best.
    pub optimal: RBig,
}

/// A ratio of two scores, and the number of its profile.
#[derive(Clone, Copy)]
struct Worst([u32; 2], u64);

#[derive(Clone, Copy)]
struct Tally {
    worst: [Worst; 2],
    /// Three totals: the profiles in which both winners agree, the strategic winner's scores, and
    /// the profiles in which that score is the best.
    sums: [u64; 3],
}

impl Tally {
    const EMPTY: Self = Self { worst: [Worst([0, 1], 0); 2], sums: [0; 3] };

    /// Adds the totals of `later`, whose profiles come after these.
    fn join(self, later: Self) -> Self {
        let worse = |first: Worst, second: Worst| match (first.0[0] * second.0[1])
            .cmp(&(second.0[0] * first.0[1]))
        {
            Ordering::Less => second,
            _ => first,
        };
        Self {
            worst: [0, 1].map(|ratio| worse(self.worst[ratio], later.worst[ratio])),
            sums: [0, 1, 2].map(|sum| self.sums[sum] + later.sums[sum]),
        }
    }
}

impl Election {
    /// How many profiles there are with the first ranking fixed, unless they are too many to survey.
    pub fn profiles(&self) -> Option<u64> {
        let count =
            (1..=self.candidates as u64).product::<u64>().checked_pow(self.voters as u32 - 1)?;
        (self.work(count) <= MOST_WORK).then_some(count)
    }

    fn work(&self, profiles: u64) -> f64 {
        profiles as f64 * (self.voters * self.candidates) as f64
    }

    /// Goes through all profiles in parallel, or through a `sample`. That is given by its size, and
    /// by the number that chooses the random draws.
    pub fn survey(
        &self,
        sample: Option<(u64, u64)>,
        progress: &dyn Progress,
    ) -> Result<Survey, ChanceError> {
        let profiles = sample.map(|sample| sample.0).or(self.profiles()).unwrap_or(u64::MAX);
        require(profiles > 0, "a sample needs a profile")?;
        within(
            self.work(profiles),
            MOST_WORK,
            "there are too many profiles",
            "the product of the numbers of profiles, voters and candidates may be at most 10^10",
        )?;
        let rng = sample.map(|sample| sample.1);
        progress.start(Some(profiles.into()), "profiles");
        let chunk = |chunk: u64| {
            let numbers = chunk * PROFILES_A_REPORT..profiles.min((chunk + 1) * PROFILES_A_REPORT);
            progress.advance(numbers.end - numbers.start)?;
            let mut rankings = Vec::new();
            let tallies = numbers.map(|number| {
                self.fill(number, rng, &mut rankings);
                self.tally(number, &rankings)
            });
            Ok::<_, Cancelled>(tallies.fold(Tally::EMPTY, Tally::join))
        };
        let chunks = (0..profiles.div_ceil(PROFILES_A_REPORT)).into_par_iter();
        let Tally { worst, sums } =
            chunks.map(chunk).try_reduce(|| Tally::EMPTY, |a, b| Ok(a.join(b)))?;
        let [price_of_anarchy, sincerity_ratio] =
            worst.map(|Worst([above, below], _)| RBig::from_parts(above.into(), below.into()));
        let [agreement, mean_score, optimal] =
            sums.map(|sum| RBig::from_parts(sum.into(), profiles.into()));
        let worst_profiles = worst.map(|Worst(_, number)| {
            let mut rankings = Vec::new();
            self.fill(number, rng, &mut rankings);
            rankings
                .chunks(self.candidates)
                .map(|ranking| ranking.iter().map(|c| c + 1).collect())
                .collect()
        });
        Ok(Survey {
            profiles,
            price_of_anarchy,
            sincerity_ratio,
            worst_profiles,
            agreement,
            mean_score,
            optimal,
        })
    }

    /// Shuffles each ranking but the first, by the digits of `number` or by draws.
    fn fill(&self, mut number: u64, rng: Option<u64>, rankings: &mut Vec<u8>) {
        let mut draws = rng.map(|rng| Draws::new(rng, number));
        let mut choose = |choices: usize| {
            let digit = (number % choices as u64) as usize;
            number /= choices as u64;
            draws.as_mut().map_or(digit, |draws| draws.below(choices))
        };
        rankings.clear();
        rankings.extend((0..self.voters).flat_map(|_| 0..self.candidates as u8));
        for ranking in rankings.chunks_mut(self.candidates).skip(1) {
            (1..self.candidates).for_each(|place| ranking.swap(place, choose(place + 1)));
        }
    }

    fn tally(&self, number: u64, rankings: &[u8]) -> Tally {
        let ([sincere, strategic], scores) = (self.winners(rankings), self.scores(rankings));
        // A voter who has a turn never lets her least liked candidate win, so this score is not 0.
        let (score, best) = (scores[strategic], scores.into_iter().fold(0, u32::max));
        Tally {
            worst: [best, scores[sincere]].map(|above| Worst([above, score], number)),
            sums: [(sincere == strategic).into(), score.into(), (score == best).into()],
        }
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;

    use super::*;

    #[test]
    fn the_figures_are_those_of_brute_force() {
        for (voters, turns, figures) in [
            (2, &[1, 2][..], "1 1 5/6 19/6 1"),
            (2, &[1, 1, 2], "4/3 5/4 3/4 19/4 7/8"),
            (2, &[1, 2, 2], "4/3 1 3/4 29/6 23/24"),
            (2, &[1, 2, 1, 2], "5/4 6/5 47/60 261/40 11/12"),
            (2, &[1, 2, 2, 1], "5/4 1 1 98/15 37/40"),
            (2, &[1, 1, 1, 2, 2, 2, 2], "10/7 5/4 25/56 117/10 4777/5760"),
            (3, &[1, 2, 3], "2 7/4 11/16 155/24 145/192"),
            (3, &[1, 2, 3, 1], "9/4 9/5 8/9 521/60 10247/14400"),
            (4, &[1, 2, 3], "3 5/2 11/16 191/24 1027/1536"),
        ] {
            let found = Election::new(voters, turns.len() + 1, turns)
                .unwrap()
                .survey(None, &Silent)
                .unwrap();
            let found = [
                found.price_of_anarchy,
                found.sincerity_ratio,
                found.agreement,
                found.mean_score,
                found.optimal,
            ];
            assert_eq!(found.map(|figure| figure.to_string()).join(" "), figures);
        }
    }

    #[test]
    fn reversing_the_turns_is_backward_induction() {
        let (mut rng, mut rankings) = (fastrand::Rng::with_seed(1), Vec::new());
        for number in 0..2000 {
            let (voters, candidates) = (rng.usize(1..6), rng.usize(2..9));
            let turns: Vec<_> = (1..candidates).map(|_| rng.usize(1..=voters)).collect();
            let election = Election::new(voters, candidates, &turns).unwrap();
            election.fill(number, Some(1), &mut rankings);
            assert_eq!(election.winners(&rankings)[1], election.backward_induction(&rankings));
        }
    }

    #[test]
    fn a_sample_estimates_the_averages() {
        let sample =
            Election::new(3, 4, &[1, 2, 3]).unwrap().survey(Some((40_000, 7)), &Silent).unwrap();
        assert!((sample.agreement.to_f64().value() - 11.0 / 16.0).abs() < 0.01);
    }
}
