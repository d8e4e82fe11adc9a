//! `sprague oeis`.

use std::path::PathBuf;

use crate::Status;
use crate::oeis::{self, Catalogue, Coincidence, Comparison, Matches};
use crate::text::{BFile, parse_integer, parse_number};
use anyhow::{Result, ensure};

use crate::cli::context::Context;

/// Compute a sequence of the OEIS, compare it with a b-file, or find it from its terms
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("task").args(["id", "list", "find"]).required(true),
    after_help = "\
Examples:
  sprague oeis A224327 --terms 1000 > b224327.txt
  sprague oeis A224327 --compare b224327.txt
  sprague oeis A224327 --verify
  sprague oeis --find 212,805,2910,10199
  sprague oeis --list"
)]
pub(crate) struct Args {
    /// The A-number
    id: Option<String>,
    /// How many terms to write, compare, verify or search
    #[arg(long, value_name = "N", value_parser = parse_number::<usize>, conflicts_with = "list")]
    terms: Option<usize>,
    /// Compare with this b-file, list of terms or entry in the internal format, and name the first mismatch
    #[arg(long, value_name = "BFILE", conflicts_with_all = ["list", "find"])]
    compare: Option<PathBuf>,
    /// For A224327: the formula, the Putnam graph's edges and a count of the matrices, side by side
    #[arg(long, conflicts_with_all = ["compare", "list", "find"])]
    verify: bool,
    /// List the entries that can be computed
    #[arg(long)]
    list: bool,
    /// Find the entries that have these terms in a row
    #[arg(long, value_name = "TERMS", num_args = 1.., allow_negative_numbers = true)]
    find: Option<Vec<String>>,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        ensure!(self.terms != Some(0), "--terms must be at least 1");
        if let Some(words) = &self.find {
            let words = words
                .iter()
                .flat_map(|word| word.split(|c: char| c.is_whitespace() || ",;{}[]()".contains(c)));
            let terms = words
                .filter(|word| !["", "..."].contains(word))
                .map(parse_integer)
                .collect::<Result<Vec<_>, _>>()?;
            ensure!(!terms.is_empty(), "--find needs terms, such as 212,805,2910");
            return context.print(&context.watch(|meter| Matches::new(&terms, self.terms, meter))?);
        }
        let Some(entry) = self.id.as_deref().map(oeis::entry).transpose()? else {
            return context.print(&Catalogue::default());
        };
        if let Some(path) = &self.compare {
            let file = BFile::read(context.files.open(path)?, Some(entry.offset))?;
            context.print(&context.watch(|meter| Comparison::new(entry, &file, self.terms, meter))?)
        } else if self.verify {
            ensure!(
                entry.id == Coincidence::ID,
                "only {} has --verify; use --compare",
                Coincidence::ID
            );
            let terms = self.terms.unwrap_or(Coincidence::USUAL_TERMS);
            context.print(&context.watch(|meter| Coincidence::new(terms, meter))?)
        } else {
            let terms = self.terms.unwrap_or(entry.usual_terms);
            context.print(&context.watch(|meter| entry.terms(terms, meter))?)
        }
    }
}
