//! `fit`: an exact formula for a column of a table, as a conjecture.

mod joint;
mod report;
mod single;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::IBig;
pub use joint::JointFit;
use serde::Deserialize;
pub use single::SingleFit;
use sprague_algebra::fit::{FitError, Search};
use sprague_core::Progress;
use sprague_text::{Advice, Number, Wanted, quote};

use crate::dataset::{Data, Dataset, Tally};
use crate::request::{Error, Reply, Result};
use crate::{Host, Request};

/// Conjecture an exact formula for a column: a polynomial, or one for each residue class
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
The formula may hold only from some threshold on; the exceptions below it are listed. If nothing
fits, the exit status is 3.

Examples:
  sprague sweep --family 'n,4n,12n+1,16n+1' --for n=1..12 --outcome --rows family.csv
  sprague fit family.csv --column period --by n
  sprague sweep --max 64 --rows rows.csv
  sprague fit rows.csv --column preperiod --by c --where 'a = 2 and b = 5'
  sprague fit rows.csv --by 'b,c' --where 'a = 1 and b mod 2 = 1 and c mod 2 = 0'
  sprague fit b000217.txt")
)]
pub struct Fit {
    /// A table with a header, a run folder, a b-file, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub source: Data,
    /// What to find a formula for: a column, or an expression in the columns [default: period, or
    /// the value of a b-file]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub column: Option<String>,
    /// The variable: a column, or an expression such as k=c//7. Put commas between several variables
    /// [default: n]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub by: Vec<String>,
    /// Use only the rows for which this holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub r#where: Option<String>,
    /// The modulus of the residue classes, or a range to try, up to 1000 [default: 1..120]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<usize>)
    )]
    pub modulus: Option<RangeInclusive<usize>>,
    /// The highest degree to try, up to 64 [default: 12]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "D", value_parser = sprague_text::parse_number::<usize>)
    )]
    pub degree: Option<usize>,
    /// How many terms of each residue class must agree with its formula, besides those that
    /// determine it [default: 3]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "K", value_parser = sprague_text::parse_number::<usize>)
    )]
    pub confirm: Option<usize>,
}

impl Request for Fit {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let by = if self.by.is_empty() { "n".into() } else { self.by.join(",") };
        let variables = Wanted::list(&by);
        if variables.len() > 1 && self.modulus.is_some() {
            let advice = Advice::new("in several variables, choose a residue class with ");
            return Err(Error::from(advice.argument("where")).about("modulus"));
        }
        let usual = Search::default();
        let search = Search {
            moduli: self.modulus.unwrap_or(usual.moduli),
            degree: self.degree.unwrap_or(usual.degree),
            confirm: self.confirm.unwrap_or(usual.confirm),
        };
        search.check()?;
        let table = Dataset::open(self.source, host).map_err(|error| error.about("source"))?;
        let column = self.column.as_deref().unwrap_or(table.main_column()).trim();
        let terms = Terms::read(table.filtered(self.r#where), column, &variables, host.progress())?;
        Ok(match variables[..] {
            [variable] => Reply::new(SingleFit::find(terms, variable, &search, host.progress())?),
            _ => Reply::new(JointFit::find(terms, &by, &search, host.progress())?),
        })
    }
}

/// The values of one column by those of the variables.
struct Terms {
    column: String,
    condition: Option<String>,
    values: BTreeMap<Vec<i128>, IBig>,
    tally: Tally,
}

impl Terms {
    /// All values must be whole, and rows that agree in the `variables` must agree in `column`.
    fn read(
        table: Dataset,
        column: &str,
        variables: &[Wanted],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (condition, mut terms) = (table.condition().map(String::from), BTreeMap::new());
        let (wanted, mut has_conflict) = ([variables, &[Wanted::number(column)]].concat(), false);
        let tally = table.read_rows(&wanted, progress, |line, numbers, _| {
            let at = numbers.drain(..variables.len()).map(Number::into_whole);
            let at = at.collect::<Result<Vec<i128>, _>>()?;
            let term: IBig = numbers.remove(0).into_whole()?;
            let (first_line, first) =
                terms.entry(at.clone()).or_insert_with(|| (line, term.clone()));
            has_conflict = *first != term;
            if has_conflict {
                let values =
                    variables.iter().zip(at).map(|(by, n)| format!("{} = {n}", by.heading()));
                return Err(format!(
                    "{} is {term} here but {first} in line {first_line}, and both rows have {}",
                    quote(column),
                    values.collect::<Vec<_>>().join(", ")
                ));
            }
            if terms.len() > Search::MOST_TERMS {
                return Err(FitError::TooManyTerms.to_string());
            }
            Ok(())
        });
        let tally = tally.map_err(|cause| match Error::from(cause) {
            error if has_conflict => {
                error.advising(Advice::new("choose one row for each with ").argument("where"))
            }
            error => error,
        })?;
        let values = terms.into_iter().map(|(at, (_, term))| (at, term)).collect();
        Ok(Self { column: column.into(), condition, values, tally })
    }
}
