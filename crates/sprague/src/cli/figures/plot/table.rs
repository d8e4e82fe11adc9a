//! The flags of the plots that draw the columns of a table.

use std::path::PathBuf;

use crate::dataset::Dataset;
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, SearchArgs};
use crate::cli::sweeps::SpaceArgs;

#[derive(clap::Args)]
pub(super) struct TableArgs {
    /// A table with a header, a run's folder, a b-file, or - for standard input; or give the sets
    /// to sweep instead
    #[arg(group = "space", conflicts_with_all = [
        "size", "symmetric", "parameters", "sample", "outcome", "convention", "limit",
    ])]
    table: Option<PathBuf>,
    /// Draw only the rows for which this holds
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    #[command(flatten)]
    space: SpaceArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl TableArgs {
    pub(super) fn open(self, context: &Context) -> Result<Dataset> {
        let table = if let Some(path) = &self.table {
            Dataset::open(path.clone().into_os_string().into(), &context.files)?
        } else {
            let sweep = self.space.sweep(&self.convention, context)?;
            Dataset::from_sweep(sweep, self.search.settings())
        };
        Ok(table.filtered(self.condition))
    }
}

#[derive(clap::Args)]
pub(super) struct LogArgs {
    /// Make the horizontal axis logarithmic
    #[arg(long)]
    log_x: bool,
    /// Make the vertical axis logarithmic
    #[arg(long)]
    log_y: bool,
    /// Make both axes logarithmic
    #[arg(long)]
    log: bool,
}

impl LogArgs {
    /// Whether the horizontal and the vertical axis are logarithmic.
    pub(super) fn axes(&self) -> (bool, bool) {
        (self.log_x || self.log, self.log_y || self.log)
    }
}
