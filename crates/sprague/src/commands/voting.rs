//! `voting`: sequential elimination for one profile, or a survey of many.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, de};
use sprague_core::Progress;
use sprague_games::chance::ChanceError;
use sprague_games::voting::{Election, Profile};
use sprague_report::{Cell, TableWriter, abridged, counted};

use crate::host::Input;
use crate::request::{Error, Reply, Result, Value, given, refuse_beside};
use crate::{Host, Report, Request, Status};

/// Where there are too many profiles, this many entries of rankings are drawn.
const USUAL_SAMPLE: u64 = 100_000_000;

/// Find who is elected when sincere or strategic voters strike out candidates in turn
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague voting --voters 3 --candidates 4 --turns 1,2,3
  sprague voting --voters 5 --turns 1,2,3,4,5,1,2,3,4 --sample 10^5 --rng 1
  printf 'a > b > c\\nb > a > c\\n' | sprague voting - --turns 1,2")
)]
pub struct Voting {
    /// A file with a ranking such as `a > b > c` for each voter, or - for standard input [default:
    /// go through all possible rankings]
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub profile: Option<ProfileArg>,
    /// Who strikes out a candidate in each turn, counting the voters from 1
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "LIST", required = true, value_delimiter = ',')
    )]
    pub turns: Vec<usize>,
    /// How many voters there are [default: the highest in --turns]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub voters: Option<usize>,
    /// How many candidates there are [default: one more than the turns]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M"))]
    pub candidates: Option<usize>,
    /// Draw only N profiles [default: all, or up to 10^6 where they are too many]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub sample: Option<u64>,
    /// Choose the random sample; the same number always gives the same profiles [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = sprague_text::parse_number::<u64>))]
    pub rng: Option<u64>,
}

/// The rankings of all voters, as the user gave them.
#[derive(Clone, Debug)]
pub enum ProfileArg {
    /// A file with a line for each voter.
    File(Input),
    /// A list of candidates for each voter, with the best first.
    Rankings(Vec<Vec<String>>),
}

impl From<OsString> for ProfileArg {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

impl<'de> Deserialize<'de> for ProfileArg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let profile = match Value::deserialize(deserializer)? {
            rankings @ Value::List(_) => rankings.read().map(Self::Rankings),
            file => file.read().map(Self::File),
        };
        profile.map_err(de::Error::custom)
    }
}

impl ProfileArg {
    fn read(self, host: &dyn Host) -> Result<Profile> {
        Ok(match self {
            Self::File(input) => Profile::read(input.open(host)?)?,
            Self::Rankings(rankings) => Profile::new(&rankings)?,
        })
    }
}

impl Request for Voting {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let highest = self.turns.iter().copied().max().ok_or_else(|| Error::missing("turns"))?;
        if let Some(profile) = self.profile {
            refuse_beside("profile", given!(self: voters, candidates, sample, rng))?;
            let profile = profile.read(host).map_err(|error| error.about("profile"))?;
            return Ok(Reply::new(Vote::new(&profile, self.turns)?));
        }
        let size =
            (self.voters.unwrap_or(highest), self.candidates.unwrap_or(self.turns.len() + 1));
        let sample = (self.sample, self.rng.unwrap_or(0));
        Ok(Reply::new(VotingSurvey::new(size, self.turns, sample, host.progress())?))
    }
}

fn question(voters: usize, candidates: usize, turns: &[usize]) -> String {
    let (voters, turns) = (counted(voters, "voter"), abridged(turns, ", ", turns.len()));
    format!("Sequential elimination of {candidates} candidates by {voters}, in the turns {turns}")
}

/// The sincere and the strategic winner of one profile.
#[derive(Clone, Debug, Serialize)]
pub struct Vote {
    voters: usize,
    candidates: Vec<String>,
    turns: Vec<usize>,
    sincere: String,
    strategic: String,
    /// The Borda score of each candidate.
    scores: Vec<u32>,
    /// Whether backward induction gives the same strategic winner.
    verified: bool,
}

impl Vote {
    /// The `turns` name voters from 1.
    pub fn new(profile: &Profile, turns: Vec<usize>) -> Result<Self, ChanceError> {
        let ([sincere, strategic, induced], candidates) =
            (profile.winners(&turns)?, profile.candidates().to_vec());
        let (verified, [sincere, strategic]) =
            (strategic == induced, [sincere, induced].map(|place| candidates[place].clone()));
        Ok(Self {
            voters: profile.voters(),
            candidates,
            turns,
            sincere,
            strategic,
            scores: profile.scores(),
            verified,
        })
    }
}

impl Report for Vote {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", question(self.voters, self.candidates.len(), &self.turns))?;
        writeln!(
            out,
            "Sincere voters elect {}, and strategic ones {}.",
            self.sincere, self.strategic
        )?;
        let verdict = if self.verified { "agree" } else { "DISAGREE" };
        writeln!(out, "Backward induction and the reversed turns {verdict} on the latter.")?;
        let scores =
            self.candidates.iter().zip(&self.scores).map(|(name, score)| format!("{name} {score}"));
        writeln!(out, "Borda scores: {}", abridged(scores, ", ", self.scores.len()))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["candidate", "score", "sincere", "strategic"])?;
        self.candidates.iter().zip(&self.scores).try_for_each(|(name, &score)| {
            table.row(&[
                Cell::text(name),
                score.into(),
                (*name == self.sincere).into(),
                (*name == self.strategic).into(),
            ])
        })
    }

    fn status(&self) -> Status {
        if self.verified { Status::Done } else { Status::Failed }
    }
}

/// The worst cases and the averages of an election.
#[derive(Clone, Debug, Serialize)]
pub struct VotingSurvey {
    voters: usize,
    candidates: usize,
    turns: Vec<usize>,
    /// `exact` or `sample`.
    method: &'static str,
    profiles: u64,
    rng: Option<u64>,
    price_of_anarchy: String,
    sincerity_ratio: String,
    agreement: String,
    mean_score: String,
    optimal: String,
    worst_profile: Vec<Vec<u8>>,
    worst_sincerity_profile: Vec<Vec<u8>>,
}

impl VotingSurvey {
    /// Surveys all profiles, or if they are too many or a `sample` is asked for, some that are drawn
    /// as the number `rng` chooses them.
    pub fn new(
        (voters, candidates): (usize, usize),
        turns: Vec<usize>,
        (sample, rng): (Option<u64>, u64),
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        let election = Election::new(voters, candidates, &turns)?;
        let usual = (USUAL_SAMPLE / (voters * candidates) as u64).min(1_000_000);
        let sample = sample.or(election.profiles().is_none().then_some(usual));
        let survey = election.survey(sample.map(|count| (count, rng)), progress)?;
        let [worst_profile, worst_sincerity_profile] = survey.worst_profiles;
        Ok(Self {
            voters,
            candidates,
            turns,
            method: if sample.is_some() { "sample" } else { "exact" },
            profiles: survey.profiles,
            rng: sample.map(|_| rng),
            price_of_anarchy: survey.price_of_anarchy.to_string(),
            sincerity_ratio: survey.sincerity_ratio.to_string(),
            agreement: survey.agreement.to_string(),
            mean_score: survey.mean_score.to_string(),
            optimal: survey.optimal.to_string(),
            worst_profile,
            worst_sincerity_profile,
        })
    }
}

impl Report for VotingSurvey {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", question(self.voters, self.candidates, &self.turns))?;
        let profiles = counted(self.profiles, "profile");
        match self.rng {
            Some(rng) => writeln!(
                out,
                "A sample of {profiles}, drawn with rng = {rng}. The worst cases are lower bounds, and the rest estimates."
            ),
            None => {
                writeln!(out, "Exact, over all {profiles} with the first voter's ranking fixed.")
            }
        }?;
        for (name, ratio, profile) in [
            ("Price of anarchy", &self.price_of_anarchy, &self.worst_profile),
            ("Sincerity ratio", &self.sincerity_ratio, &self.worst_sincerity_profile),
        ] {
            let rankings = profile.iter().map(|ranking| abridged(ranking, ">", ranking.len()));
            writeln!(out, "{name:<28}{ratio}, for {}", abridged(rankings, ", ", 12))?;
        }
        let averages = [
            ("Both winners agree", &self.agreement),
            ("Mean strategic score", &self.mean_score),
            ("That score is the best", &self.optimal),
        ];
        averages.iter().try_for_each(|(name, figure)| writeln!(out, "{name:<28}{figure}"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let names = [
            "voters",
            "candidates",
            "turns",
            "method",
            "profiles",
            "price_of_anarchy",
            "sincerity_ratio",
            "agreement",
            "mean_score",
            "optimal",
        ];
        table.header_with_fractions(&names, |name| names[5..].contains(&name))?;
        let turns = abridged(&self.turns, " ", self.turns.len());
        let question = [
            self.voters.into(),
            self.candidates.into(),
            turns.into(),
            self.method.into(),
            self.profiles.into(),
        ];
        let figures = [
            &self.price_of_anarchy,
            &self.sincerity_ratio,
            &self.agreement,
            &self.mean_score,
            &self.optimal,
        ];
        table.row(&[question, figures.map(Cell::number)].concat())
    }
}
