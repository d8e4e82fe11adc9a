//! The flags of the plots that draw the columns of a table.

use std::path::PathBuf;

use anyhow::Result;
use sprague::fit::Dataset;

use super::output::FigureArgs;

#[derive(clap::Args)]
pub(super) struct TableArgs {
    /// A table with a header, a run's folder, a b-file, or - for standard input
    file: PathBuf,
    /// Draw only the rows for which this holds
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl TableArgs {
    pub(super) fn open(self, figure: &FigureArgs) -> Result<Dataset> {
        figure.spare(&self.file)?;
        Ok(Dataset::open(&self.file)?.filtered(self.condition))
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
