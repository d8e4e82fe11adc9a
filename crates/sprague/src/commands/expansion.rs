//! `expansion`: the moves that can be added to a set without changing its nim-sequence.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::Question;
use sprague_grundy::{Expansion as Moves, Solver};
use sprague_report::{Cell, TableWriter, abridged};
use sprague_text::Advice;

use crate::groups::{RulesArg, SearchArgs};
use crate::heaps::label::Label;
use crate::heaps::stream::write_terms;
use crate::request::{Error, Result};
use crate::{Host, Report, Request, Status};

const SHOWN_MOVES: usize = 200;
/// A b-file has at least this many terms of the infinite sequence.
const BFILE_TERMS: usize = 1000;

/// List the moves that can be added to a set without changing its nim-sequence
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague expansion 3,11,15
  sprague expansion 2,5,7 --format json")
)]
pub struct Expansion {
    /// A finite set of moves, such as 2,5,7
    #[cfg_attr(
        feature = "cli",
        arg(value_name = "SET", required = true, allow_negative_numbers = true)
    )]
    #[serde(deserialize_with = "RulesArg::words")]
    pub rules: Vec<RulesArg>,
    /// The limit of the search for the period.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Expansion {
    type Report = ExpansionReport;

    fn run(self, host: &dyn Host) -> Result<ExpansionReport> {
        let rules = RulesArg::read(&self.rules, host)?;
        let set = rules.as_set().ok_or_else(|| {
            Error::new(format!(
                "an expansion adds moves to a finite subtraction set of at most 2^22 moves, which `{rules}` is not"
            ))
        })?;
        let expansion = Solver::new(self.search.settings()).expansion(set, host.progress())?;
        Ok(ExpansionReport { question: Question::new(set.clone()), expansion })
    }
}

/// The expansion of a finite set.
#[derive(Clone, Debug)]
pub struct ExpansionReport {
    question: Question,
    /// The moves, unless the period is undecided.
    pub expansion: Option<Moves>,
}

/// The moves of the first period from `from` on, in ascending order.
fn first_period(expansion: &Moves) -> Vec<u64> {
    let Moves { from, period, .. } = *expansion;
    let least = |residue: &u64| from + (residue + period - from % period) % period;
    let mut moves: Vec<_> = expansion.residues.iter().map(least).collect();
    moves.sort_unstable();
    moves
}

impl Serialize for ExpansionReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            moves: Option<&'a [u64]>,
            from: Option<u64>,
            period: Option<u64>,
            residues: Option<&'a [u64]>,
            expandable: Option<bool>,
            status: &'static str,
        }
        let found = self.expansion.as_ref();
        Json {
            label: Label::new(&self.question),
            moves: found.map(|found| &found.moves[..]),
            from: found.map(|found| found.from),
            period: found.map(|found| found.period),
            residues: found.map(|found| &found.residues[..]),
            expandable: found.map(Moves::is_expandable),
            status: if found.is_some() { "proved" } else { "undecided" },
        }
        .serialize(serializer)
    }
}

impl Report for ExpansionReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        let Some(Moves { moves, from, period, residues, first_new, .. }) = &self.expansion else {
            return writeln!(out, "Undecided: no period is proved.");
        };
        let list = |numbers: &[u64]| abridged(numbers, ", ", SHOWN_MOVES);
        writeln!(out, "These moves leave the sequence unchanged:")?;
        if !moves.is_empty() {
            writeln!(out, "  {}", list(moves))?;
        }
        match (&residues[..], from) {
            ([], _) => {}
            (_, 1) => writeln!(out, "  s = {} (mod {period})", list(residues))?,
            _ => writeln!(out, "  from {from} on, s = {} (mod {period})", list(residues))?,
        }
        match first_new {
            Some(new) => writeln!(
                out,
                "Expandable: {new} is not a move of the set plus a multiple of the period {period}."
            ),
            None => writeln!(
                out,
                "Not expandable: each is a move of the set plus a multiple of the period {period}."
            ),
        }
    }

    /// A row for each move, with the step by which it repeats if it does.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["move", "repeats_every", "status"])?;
        let Some(expansion) = &self.expansion else {
            return table.row(&[Cell::Empty, Cell::Empty, "undecided".into()]);
        };
        let single = expansion.moves.iter().map(|&taken| (taken, None));
        let repeating =
            first_period(expansion).into_iter().map(|taken| (taken, Some(expansion.period)));
        single
            .chain(repeating)
            .try_for_each(|(taken, step)| table.row(&[taken.into(), step.into(), "proved".into()]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(expansion) = &self.expansion else { return writeln!(out, "# undecided") };
        let first = first_period(expansion);
        let terms = BFILE_TERMS.max(expansion.moves.len() + first.len());
        let rest = (0..BFILE_TERMS as u64)
            .flat_map(|k| first.iter().map(move |taken| taken + k * expansion.period));
        write_terms(1, expansion.moves.iter().copied().chain(rest).take(terms), out)
    }

    fn advice(&self) -> Option<Advice> {
        let advice = || Advice::default().command("period").words(" says what stops the search.");
        self.expansion.is_none().then(advice)
    }

    fn status(&self) -> Status {
        if self.expansion.is_some() { Status::Done } else { Status::Undecided }
    }
}
