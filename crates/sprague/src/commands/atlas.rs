//! `atlas`: the period of whole cones of triples.

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_core::SubtractionSet;
use sprague_text::{Advice, quote};

use crate::groups::{ProofArgs, RulesArg};
use crate::request::{Error, Reply, Result, Value, given, refuse_beside};
use crate::theorems::Theorem;
use crate::{Host, Request};

/// Prove a period for whole cones of triples a < b < c
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague atlas --at 100,130,170 --lean Cone.lean
  sprague atlas --at 0.28,0.71,1
  sprague atlas --cover 0.9 --certificate atlas.json
  sprague atlas --cover 0.5 --format csv > cones.csv")
)]
pub struct Atlas {
    /// The cone of the triples that play like this one; ratios such as 0.28,0.71,1 or 1/4,2/3,1 will do
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B,C", num_args = 1.., action = clap::ArgAction::Set))]
    #[serde(deserialize_with = "triple")]
    pub at: Vec<RulesArg>,
    /// Cones, largest first, until they hold this share of all triples (at most 0.95)
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    pub cover: Option<f64>,
    /// What the theorem is about, and where its proof goes.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub proof: ProofArgs,
}

impl Request for Atlas {
    /// A [`Theorem`], unless its proof took its place on the host's stream.
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (prover, progress, proof) = (&self.proof.prover(), host.progress(), &self.proof);
        if let Some(cover) = self.cover {
            refuse_beside("cover", given!(self: at).chain(given!(proof: lean, full)))?;
            return proof.publish(host, || Theorem::of_atlas(prover, cover, progress));
        }
        if self.at.is_empty() {
            return Err(Error::from(
                Advice::new("give ").argument("at").words(" or ").argument("cover"),
            )
            .about("at"));
        }
        let set = self.set(host).map_err(|error| error.about("at"))?;
        proof.publish(host, || Theorem::of_cone(prover, &set, progress))
    }
}

impl Atlas {
    fn set(&self, host: &dyn Host) -> Result<SubtractionSet> {
        let word = |word: &RulesArg| {
            if let RulesArg::Text(text) = word { text.clone() } else { String::new() }
        };
        let text = self.at.iter().map(word).collect::<Vec<_>>().join(" ");
        if text.replace("..", "").contains(['.', '/']) && !text.contains("set:") {
            return in_these_ratios(&text);
        }
        let rules = RulesArg::read(&self.at, host)?;
        rules.as_set().cloned().ok_or_else(|| Error::new("the atlas holds sets of three moves"))
    }
}

/// The smallest whole numbers that are in the ratios of a list such as `0.28, 2/3, 1`.
fn in_these_ratios(list: &str) -> Result<SubtractionSet> {
    let ratio = |text: &str| {
        let is_plain =
            text.len() <= 40 && text.bytes().all(|x| x.is_ascii_digit() || b"./".contains(&x));
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (whole, decimals) = above.split_once('.').unwrap_or((above, ""));
        let parts =
            format!("{whole}{decimals}").parse::<UBig>().ok().zip(below.parse::<UBig>().ok());
        let parts = parts.filter(|(above, below)| is_plain && !above.is_zero() && !below.is_zero());
        let (above, below) = parts.ok_or_else(|| {
            Error::new(format!("{} is no positive decimal or fraction", quote(text)))
        })?;
        Ok(RBig::from_parts(above.into(), below * UBig::from(10u8).pow(decimals.len())))
    };
    let items = list.split([',', ' ', '{', '}']).filter(|item| !item.is_empty());
    let ratios: Vec<RBig> = items.map(ratio).collect::<Result<_>>()?;
    let Ok([x, y, z]) = <[RBig; 3]>::try_from(ratios) else {
        return Err(Error::new("the atlas holds sets of three moves; write decimals with a point"));
    };
    let ratios = [x / &z, y / &z, RBig::ONE];
    let scale = ratios
        .iter()
        .fold(UBig::ONE, |scale, x| x.denominator() / (&scale).gcd(x.denominator()) * scale);
    let moves: Option<Vec<u64>> =
        ratios.iter().map(|x| (x * &scale).floor().try_into().ok()).collect();
    Ok(SubtractionSet::new(
        moves
            .ok_or_else(|| Error::new("these ratios need moves above 2^64; give fewer decimals"))?,
    )?)
}

/// Reads rules, or a list with floats. A float stands for the shortest decimal that rounds to it.
fn triple<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<RulesArg>, D::Error> {
    let word = |item| match item {
        Value::Float(float) => Ok(RulesArg::Text(float.to_string())),
        Value::Whole(whole) => Ok(RulesArg::Text(whole.to_string())),
        other => other.read().map(RulesArg::Text),
    };
    let words = match Value::deserialize(deserializer)? {
        Value::List(items) => items.into_iter().map(word).collect(),
        other => other.read::<Option<RulesArg>>().map(Vec::from_iter),
    };
    words.map_err(de::Error::custom)
}
