//! `sprague voting`.

use std::path::PathBuf;

use crate::Status;
use crate::games::{Vote, VotingSurvey};
use crate::text::parse_number;
use crate::voting::Profile;
use anyhow::Result;

use crate::cli::context::Context;

/// Voting by sequential elimination: sincere and strategic winners, and the price of anarchy
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague voting --voters 3 --candidates 4 --turns 1,2,3
  sprague voting --voters 5 --turns 1,2,3,4,5,1,2,3,4 --sample 10^5 --rng 1
  printf 'a > b > c\\nb > a > c\\n' | sprague voting - --turns 1,2")]
pub(crate) struct Args {
    /// One profile: a line such as `a > b > c` for each voter, or - for standard input
    #[arg(conflicts_with_all = ["voters", "candidates", "sample", "rng"])]
    file: Option<PathBuf>,
    /// Who strikes out a candidate in each turn, counting the voters from 1
    #[arg(long, value_name = "LIST", required = true, value_delimiter = ',')]
    turns: Vec<usize>,
    /// How many voters there are [default: the highest in --turns]
    #[arg(long, value_name = "N")]
    voters: Option<usize>,
    /// How many candidates there are [default: one more than the turns]
    #[arg(long, value_name = "M")]
    candidates: Option<usize>,
    /// Draw only N profiles [default: all, or up to 10^6 where they are too many]
    #[arg(long, value_name = "N", value_parser = parse_number::<u64>)]
    sample: Option<u64>,
    /// The seed of a sample [default: 0]
    #[arg(long, value_name = "S", value_parser = parse_number::<u64>)]
    rng: Option<u64>,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        if let Some(file) = &self.file {
            return context
                .print(&Vote::new(&Profile::read(context.files.open(file)?)?, self.turns)?);
        }
        let voters = self.voters.or(self.turns.iter().copied().max()).unwrap_or(0);
        let size = (voters, self.candidates.unwrap_or(self.turns.len() + 1));
        let sample = (self.sample, self.rng.unwrap_or(0));
        context.print(&context.watch(|meter| VotingSurvey::new(size, self.turns, sample, meter))?)
    }
}
