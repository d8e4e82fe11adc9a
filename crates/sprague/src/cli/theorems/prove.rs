//! `sprague prove`.

use crate::Status;
use crate::prover::Family;
use crate::text::parse_number;
use crate::theorems::Theorem;
use anyhow::Result;

use super::proof::{ProofArgs, finite_set};
use crate::cli::context::Context;

/// Prove the least preperiod and period of every member of a family, or of one set
#[derive(clap::Args)]
#[command(after_help = "\
In the sequence, w^e is the word w, e times, and [for j = 0..m: w] is w for each j in turn.

Examples:
  sprague prove --family 2,5,c --for c=6..
  sprague prove --family n+1,2n+3,3n+4 --for n=1.. --format latex
  sprague prove --family 1,4,5n --for n=2.. --certificate proof.json --lean Proof.lean
  sprague prove 2,5,7 --misere --certificate proof.json")]
pub(crate) struct Args {
    /// One finite set, such as 2,5,7
    #[arg(required_unless_present = "family", conflicts_with = "family", num_args = 1.., action = clap::ArgAction::Set)]
    set: Vec<String>,
    /// Moves of the form A n + B, such as 2,5,3n+1
    #[arg(long, value_name = "MOVES", requires = "members", allow_hyphen_values = true)]
    family: Option<String>,
    /// The members, as n=1.. or 'n=5.. step 2'
    #[arg(long = "for", value_name = "n=FIRST..", requires = "family")]
    members: Option<String>,
    /// The most steps of the search for a family [default: 10^8]; for one set, as in `period`
    #[arg(long, value_name = "N", value_parser = parse_number::<u64>)]
    limit: Option<u64>,
    #[command(flatten)]
    proof: ProofArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut prover = self.proof.prover();
        prover.limit = self.limit;
        if let Some((moves, members)) = self.family.zip(self.members) {
            let family = Family::new(&moves, &members)?;
            return self
                .proof
                .publish(context, |meter| Theorem::of_family(&prover, &family, meter));
        }
        let set = finite_set(&self.set, context)?;
        self.proof.publish(context, |meter| Theorem::of_set(&prover, &set, meter))
    }
}
