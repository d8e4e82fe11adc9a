//! `merge`: the shards of a sweep, joined into one run folder.

use std::io;
use std::path::PathBuf;

use serde::Deserialize;
use sprague_grundy::Settings;
use sprague_grundy::sweep::{AnySweep, merge};
use sprague_runs::{Shard, Submission};
use sprague_text::Advice;

use super::sweep::{RowsCopy, StartedCopy, Swept, with_argument};
use crate::request::{Error, Result};
use crate::{Host, Request};

/// Join the shards of a sweep into one run folder
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
If the folder for the whole sweep has results already, none of them is lost.

Examples:
  sprague sweep --max 512 --shard 0/2 --out part0
  sprague sweep --max 512 --shard 1/2 --out part1
  sprague merge part0 part1 --out whole")
)]
pub struct Merge {
    /// The folder of each shard, or the folder of a Slurm sweep
    #[cfg_attr(feature = "cli", arg(value_name = "DIR", required = true))]
    pub parts: Vec<PathBuf>,
    /// The folder for the whole sweep
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub out: PathBuf,
    /// Also copy the rows to this file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub rows: Option<PathBuf>,
}

impl Request for Merge {
    type Report = Swept;

    fn run(self, host: &dyn Host) -> Result<Swept> {
        let files = host.files()?;
        let shards = self.parts.iter().map(|path| Submission::shards_in(path));
        let parts = shards.collect::<io::Result<Vec<_>>>()?.concat();
        let first = parts.first().ok_or_else(|| Error::new("there is no shard").about("parts"))?;
        let sweep = AnySweep::of_folder(first)?.with_shard(Shard::WHOLE);
        if self.rows.is_some() && !sweep.has_rows() {
            let cause = Advice::new("the shards were solved without ").argument("rows");
            return Err(cause.words(", so they have none").into());
        }
        let copy = RowsCopy::new(&self.out, self.rows.as_deref(), files)?;
        let found = merge(&sweep, &parts, &self.out, host.progress()).map_err(with_argument)?;
        copy.start(files)?.map_or(Ok(()), StartedCopy::finish)?;
        Ok(Swept::new(found, Settings::default()).noted_on(host))
    }
}
