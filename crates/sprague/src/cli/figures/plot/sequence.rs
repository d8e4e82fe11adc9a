//! `sprague plot sequence`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::Status;
use crate::core::Rules;
use crate::grundy::Solver;
use crate::plots::{self as plot, SequenceView};
use crate::text::{parse_number, parse_range};
use anyhow::{Context as _, Result, ensure};

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// The values of a game in rows, with the preperiod set apart; or the terms in a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot sequence 2,5,7 --out sequence.svg
  sprague plot sequence 73,182,254 --outcome --out drift.png
  sprague plot sequence squares --heaps 0..9999 --wrap 100 --out squares.pdf
  sprague plot sequence --file b002188.txt --out terms.svg")]
pub(super) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required_unless_present = "file", allow_negative_numbers = true)]
    rules: Vec<String>,
    /// Draw a b-file or a column of a table instead, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "outcome", "convention", "limit"])]
    file: Option<PathBuf>,
    /// The column or expression with the terms [default: value, or the last of two columns]
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    column: Option<String>,
    /// The column with their indices [default: n, heap, or the number of the row from 0]
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    by: Option<String>,
    /// Draw these heaps and look for no period [default: the preperiod and the period]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u128>)]
    heaps: Option<RangeInclusive<u128>>,
    /// The heaps in a row [default: the period; for a long sequence, where rows are most alike]
    #[arg(long, value_name = "N", value_parser = row_length)]
    wrap: Option<NonZeroU64>,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn row_length(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(parse_number(text)?).context("a row holds at least one heap")
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut view = SequenceView::default();
        (view.heaps, view.wrap) = (self.heaps, self.wrap);
        let is_file = |word: &&String| {
            Path::new(word).exists()
                && Rules::parse_with(word, |path| context.files.open(path)).is_err()
        };
        let named = self.rules.first().filter(is_file).filter(|_| self.rules.len() == 1);
        if let Some(file) = self.file.as_deref().or(named.map(Path::new)) {
            let (table, columns) = (
                crate::dataset::Dataset::open(
                    std::ffi::OsString::from(file).into(),
                    &context.files,
                )?,
                (self.column.as_deref(), self.by.as_deref()),
            );
            return self.figure.draw(context, |meter| plot::terms(table, columns, &view, meter));
        }
        ensure!(self.column.is_none() && self.by.is_none(), "--column and --by go with --file");
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        self.figure.draw(context, |meter| plot::sequence(solver, &question, &view, meter))
    }
}
