//! `sprague chance subtraction`.

use std::ops::RangeInclusive;

use crate::Status;
use crate::chance::Precision;
use crate::games::{LimitTable, RandomSubtraction};
use crate::text::{parse_number, parse_range};
use anyhow::Result;

use crate::cli::context::Context;

/// A subtraction game with random moves: the mover's chances, their recurrence and their limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague chance subtraction 3,5 --heaps 0..20
  sprague chance subtraction 1,3,4 --heaps 0..1e6 --float --format csv
  sprague chance subtraction --max 9 --size 2          a table of limits")]
pub(super) struct Args {
    /// The moves, such as 1,3,4
    #[arg(required_unless_present = "max")]
    set: Vec<String>,
    /// The heaps, both ends included
    #[arg(long, value_name = "A..B", default_value = "0..20", value_parser = parse_range::<u64>)]
    heaps: RangeInclusive<u64>,
    /// Give the limit of every set whose largest move is at most N, and test that its
    /// characteristic roots are simple
    #[arg(long, value_name = "N", conflicts_with_all = ["set", "heaps"], value_parser = parse_number::<u64>)]
    max: Option<u64>,
    /// Only the sets with so many moves
    #[arg(long, value_name = "K", requires = "max", conflicts_with = "set", value_parser = parse_number::<u64>)]
    size: Option<u64>,
}

impl Args {
    pub(super) fn run(self, precision: Precision, context: &Context) -> Result<Status> {
        if let Some(largest) = self.max {
            return context
                .print(&context.watch(|meter| LimitTable::new(largest, self.size, meter))?);
        }
        let set = self.set.join(" ").parse()?;
        context.print(
            &context.watch(|meter| RandomSubtraction::new(set, self.heaps, precision, meter))?,
        )
    }
}
