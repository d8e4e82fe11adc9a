//! `sprague atlas`.

use crate::Status;
use crate::theorems::Theorem;
use anyhow::Result;

use super::proof::{ProofArgs, finite_set};
use crate::cli::context::Context;

/// Prove a period for whole cones of triples a < b < c
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague atlas --at 100,130,170 --lean Cone.lean
  sprague atlas --cover 0.9 --certificate atlas.json
  sprague atlas --cover 0.5 --format csv > cones.csv")]
pub(crate) struct Args {
    /// The cone of the triples that play like this one
    #[arg(long, value_name = "A,B,C", required_unless_present = "cover", num_args = 1.., action = clap::ArgAction::Set)]
    at: Vec<String>,
    /// Cones, largest first, until they hold this share of all triples (at most 0.95)
    #[arg(long, value_name = "SHARE", conflicts_with_all = ["at", "lean"])]
    cover: Option<f64>,
    #[command(flatten)]
    proof: ProofArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let prover = self.proof.prover();
        if let Some(cover) = self.cover {
            return self.proof.publish(context, |meter| Theorem::of_atlas(&prover, cover, meter));
        }
        let set = finite_set(&self.at, context)?;
        self.proof.publish(context, |meter| Theorem::of_cone(&prover, &set, meter))
    }
}
