//! The flags that say which sets a sweep is about.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::core::{Convention, Measure, SubtractionSet};
use crate::grundy::sweep::{Sample, Space, Sweep};
use crate::heaps::ListedRules;
use crate::text::{NumberError, parse_number, parse_range};
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::solving::ConventionArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Sets")]
#[command(group(clap::ArgGroup::new("space").required(true)))]
pub(crate) struct SpaceArgs {
    /// All sets whose largest move is at most N
    #[arg(long, group = "space", value_name = "N", value_parser = parse_number::<u64>)]
    max: Option<u64>,
    /// All sets whose largest move is N, or in A..B
    #[arg(long, group = "space", value_name = "N|A..B", value_parser = parse_range::<u64>)]
    largest: Option<RangeInclusive<u64>>,
    /// How many moves those sets have, or `any` [default: 3]
    #[arg(long, value_name = "K", value_parser = parse_size, conflicts_with_all = ["family", "file", "all_seeds"])]
    size: Option<Size>,
    /// Only the sets that hold max(S) - s for each other move s
    #[arg(long, conflicts_with_all = ["family", "file", "all_seeds"])]
    symmetric: bool,
    /// A family, such as 'n,4n,12n+1,16n+1'
    #[arg(
        long,
        group = "space",
        value_name = "MOVES",
        requires = "parameters",
        allow_hyphen_values = true
    )]
    family: Option<String>,
    /// A parameter of the family: n=1..26, or 'a=5..m-1 step 2' after m. May be repeated
    #[arg(long = "for", value_name = "NAME=A..B", conflicts_with_all = ["max", "largest", "file", "all_seeds"])]
    parameters: Vec<String>,
    /// The sets in a file: one a line, or a table with a column `set` or `s1,s2,...`
    #[arg(long, group = "space", value_name = "FILE")]
    file: Option<PathBuf>,
    /// One set under every seed (outcomes)
    #[arg(long, group = "space", value_name = "SET", conflicts_with = "convention")]
    all_seeds: Option<SubtractionSet>,
    /// Only N sets, drawn uniformly and independently
    #[arg(long, value_name = "N", value_parser = parse_number::<u64>)]
    sample: Option<u64>,
    /// The seed of the sample [default: 0]
    #[arg(long, value_name = "S", requires = "sample", value_parser = parse_number::<u64>)]
    rng: Option<u64>,
}

#[derive(Clone, Copy)]
struct Size(Option<usize>);

fn parse_size(text: &str) -> Result<Size, NumberError> {
    Ok(Size(if text == "any" { None } else { Some(parse_number(text)?) }))
}

impl SpaceArgs {
    pub(crate) fn sweep(&self, asked: &ConventionArgs, context: &Context) -> Result<Sweep> {
        let (convention, measure) = (asked.convention(), asked.measure());
        let space = if let Some(moves) = &self.family {
            Space::Family { moves: moves.clone(), parameters: self.parameters.clone() }
        } else if let Some(file) = &self.file {
            Space::Listed(listed(file, (&convention, measure), context)?)
        } else if let Some(set) = &self.all_seeds {
            Space::Seeds(set.clone())
        } else {
            let largest = self.largest.clone().unwrap_or(1..=self.max.unwrap_or(0)).into_inner();
            let size = self.size.map_or(Some(3), |size| size.0);
            Space::Sets { size, largest, symmetric: self.symmetric }
        };
        let mut sweep = Sweep::new(space);
        (sweep.convention, sweep.measure) = (convention, measure);
        sweep.sample = self.sample.map(|count| Sample { count, rng: self.rng.unwrap_or(0) });
        Ok(sweep)
    }
}

fn listed(
    file: &Path,
    asked: (&Convention, Measure),
    context: &Context,
) -> Result<crate::core::lists::SetList> {
    Ok(crate::core::lists::SetList::read(ListedRules::new(context.files.open(file)?)?, asked)?)
}
