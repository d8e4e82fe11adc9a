//! `prove`: the least preperiod and period of every member of a family, or of one set.

use serde::Deserialize;
use sprague_core::SubtractionSet;
use sprague_prover::{Family, LawFamily, Prover};
use sprague_text::Advice;

use crate::groups::{ProofArgs, RulesArg, definitions};
use crate::request::{Error, Reply, Result, given, refuse_beside, refuse_without};
use crate::theorems::Theorem;
use crate::{Host, Request};

/// Prove the least preperiod and period of every member of a family, or of one set
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
In the sequence, w^e is the word w, e times, and [for j = 0..m: w] is w for each j in turn.

Examples:
  sprague prove --family 2,5,c --for c=6..
  sprague prove --family n,4n,12n+1,16n+1 --for n=1.. --outcome --format latex
  sprague prove --family a,2a,c --for a=1.. --for c=2a+1..
  sprague prove --family 1,4,5n --for n=2.. --certificate proof.json --lean Proof.lean
  sprague prove 2,5,7 --misere --certificate proof.json")
)]
pub struct Prove {
    /// One finite set, such as 2,5,7
    #[cfg_attr(feature = "cli", arg(value_name = "SET"))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub moves: Vec<RulesArg>,
    /// Moves of the form A n + B, such as 2,5,3n+1; with two parameters, such moves and the second
    /// parameter by itself, such as a,2a,c
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES", allow_hyphen_values = true))]
    pub family: Option<String>,
    /// The values of a parameter, as n=1.. or 'n=5.. step 2'; give it twice for two, as a=1.. and c=2a+1..
    #[cfg_attr(feature = "cli", arg(long = "for", value_name = "n=FIRST.."))]
    #[serde(deserialize_with = "definitions")]
    pub parameters: Vec<String>,
    /// The most steps of the search [default: 10^9 for a family, 10^8 with two parameters]; for one set, as in `period`
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub limit: Option<u64>,
    /// What the theorem is about, and where its proof goes.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub proof: ProofArgs,
}

impl Request for Prove {
    /// A [`Theorem`], unless its proof took its place on the host's stream.
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (prover, progress) =
            (&Prover { limit: self.limit, ..self.proof.prover() }, host.progress());
        let Some(moves) = &self.family else {
            refuse_without("family", given!(self: parameters))?;
            let set = self.set(host)?;
            return self.proof.publish(host, || Theorem::of_set(prover, &set, progress));
        };
        refuse_beside("family", given!(self: moves))?;
        let about_moves = |cause| Error::from(cause).about("moves");
        match &self.parameters[..] {
            [] => Err(Error::missing("parameters")),
            [members] => {
                let family = Family::new(moves, members).map_err(about_moves)?;
                self.proof.publish(host, || Theorem::of_family(prover, &family, progress))
            }
            [first, second] => {
                if self.proof.lean.is_some() {
                    return Err(
                        Error::new("Lean gets no theorem with two parameters").about("lean")
                    );
                }
                let family = LawFamily::new(moves, [first, second]).map_err(about_moves)?;
                self.proof.publish(host, || Theorem::of_law(prover, &family, progress))
            }
            _ => Err(Error::new("a theorem has at most two parameters").about("parameters")),
        }
    }
}

impl Prove {
    fn set(&self, host: &dyn Host) -> Result<SubtractionSet> {
        if self.moves.is_empty() {
            return Err(
                Error::from(Advice::new("give a set, or ").argument("family")).about("moves")
            );
        }
        let rules = RulesArg::read(&self.moves, host)?;
        let refusal = || {
            if rules.intervals().is_none() {
                return Error::new("a theorem is about finite subtraction sets, such as 2,5,7");
            }
            let advice =
                Advice::default().command("period").words(" proves its period without one");
            Error::new(format!("a certificate lists at most 2^22 moves, and {rules} has more"))
                .advising(advice)
        };
        rules.as_set().cloned().ok_or_else(|| refusal().about("moves"))
    }
}
