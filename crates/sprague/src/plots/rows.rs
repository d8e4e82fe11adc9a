//! The arguments of the plots that draw the columns of a table.

use serde::Deserialize;

use crate::Host;
use crate::dataset::{Data, Dataset};
use crate::groups::{ConventionArgs, SearchArgs, SpaceArgs};
use crate::request::{Result, given, refuse_beside};

/// The rows to draw: those of a table, or of a sweep that is run for the figure.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct RowsArgs {
    /// A table with a header, a run folder, a b-file, or - for standard input; or give the sets
    /// to sweep instead
    #[cfg_attr(feature = "cli", arg(value_name = "TABLE"))]
    pub source: Option<Data>,
    /// Draw only the rows for which this holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub r#where: Option<String>,
    /// The sets to sweep.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub space: SpaceArgs,
    /// What is asked about them.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit for each.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl RowsArgs {
    pub(super) fn open(self, host: &dyn Host) -> Result<Dataset> {
        let table = if let Some(source) = self.source {
            refuse_beside("source", given!(self: space, convention, search))?;
            Dataset::open(source, host).map_err(|error| error.about("source"))?
        } else {
            Dataset::from_sweep(self.space.sweep(&self.convention, host)?, self.search.settings())
        };
        Ok(table.filtered(self.r#where))
    }
}

/// Which axes are logarithmic.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct LogArgs {
    /// Make the horizontal axis logarithmic
    #[cfg_attr(feature = "cli", arg(long))]
    pub log_x: bool,
    /// Make the vertical axis logarithmic
    #[cfg_attr(feature = "cli", arg(long))]
    pub log_y: bool,
    /// Make both axes logarithmic
    #[cfg_attr(feature = "cli", arg(long))]
    pub log: bool,
}

impl LogArgs {
    /// Whether the horizontal and the vertical axis are logarithmic.
    pub(super) fn axes(self) -> (bool, bool) {
        (self.log_x || self.log, self.log_y || self.log)
    }
}
