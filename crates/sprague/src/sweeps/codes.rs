//! What a sweep of take-and-break codes found, as a result.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use sprague_core::{Convention, Measure, Periodicity};
use sprague_grundy::sweep::{Classified, SavedRun};
use sprague_report::{Cell, TableWriter, abridged, counted, grouped};
use sprague_text::OutputFile;

use crate::{Format, Report, Status};

/// How many undecided codes a sentence names. JSON and the rows have them all.
const NAMED: usize = 20;

/// The counts and records of a sweep of codes. Its table has a row for each code.
#[derive(Clone, Debug)]
pub struct CodeFindings {
    found: Classified,
    top: usize,
}

#[derive(Clone, Copy, Serialize)]
struct Proved<'a> {
    set: &'a str,
    #[serde(flatten)]
    found: Periodicity,
}

impl CodeFindings {
    /// The findings, with the `top` longest periods and preperiods, and at least one of each.
    pub fn new(found: Classified, top: usize) -> Self {
        Self { found, top: top.max(1) }
    }

    /// Writes the summary and the rows into the run's `folder`.
    pub fn publish(&self, folder: &Path) -> io::Result<()> {
        [(SavedRun::ROWS, Format::Csv), (SavedRun::SUMMARY, Format::Json)].into_iter().try_for_each(
            |(name, format)| {
                let mut file = OutputFile::create(folder.join(name))?;
                self.write(format, &mut file)?;
                file.finish()
            },
        )
    }

    fn longest(&self, length: fn(&Periodicity) -> u128) -> Vec<Proved<'_>> {
        let games = self.found.games.iter();
        let mut proved: Vec<_> = games
            .filter_map(|(set, answer)| Some(Proved { set, found: answer.proved()? }))
            .collect();
        proved.sort_by_key(|game| Reverse(length(&game.found)));
        proved.truncate(self.top);
        proved
    }

    fn undecided(&self) -> Vec<&str> {
        let open = self.found.games.iter().filter(|(_, answer)| answer.proved().is_none());
        open.map(|(code, _)| code.as_str()).collect()
    }
}

impl Serialize for CodeFindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            codes: &'a str,
            kind: Measure,
            convention: Convention,
            sets: usize,
            undecided: usize,
            skipped: u64,
            undecided_sets: Vec<&'a str>,
            top_periods: Vec<Proved<'a>>,
            top_preperiods: Vec<Proved<'a>>,
        }
        let undecided_sets = self.undecided();
        Fields {
            codes: &self.found.codes,
            kind: self.found.measure,
            convention: Convention::Normal,
            sets: self.found.games.len(),
            undecided: undecided_sets.len(),
            skipped: self.found.skipped,
            undecided_sets,
            top_periods: self.longest(|found| found.period),
            top_preperiods: self.longest(|found| found.preperiod),
        }
        .serialize(serializer)
    }
}

impl Report for CodeFindings {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Classified { codes, measure, games, skipped, .. }, open) =
            (&self.found, self.undecided());
        writeln!(out, "The codes {codes}: {}.", Convention::Normal.describe(*measure))?;
        write!(out, "{} solved", counted(games.len() - open.len(), "game"))?;
        for (count, fate) in [(open.len() as u64, "undecided"), (*skipped, "skipped as no game")] {
            if count > 0 {
                write!(out, ", {} {fate}", grouped(count))?;
            }
        }
        writeln!(out, ".")?;
        if !open.is_empty() {
            writeln!(out, "No period is proved for {}", abridged(&open, ", ", NAMED))?;
        }
        let [periods, preperiods] =
            [self.longest(|found| found.period), self.longest(|found| found.preperiod)];
        for (name, records) in [("period", periods), ("preperiod", preperiods)] {
            if !records.is_empty() {
                writeln!(out, "Longest {name}:")?;
            }
            for Proved { set, found } in records {
                let [preperiod, period] = [found.preperiod, found.period].map(grouped);
                writeln!(out, "  {set}, with preperiod {preperiod} and period {period}")?;
            }
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["set", "kind", "convention", "preperiod", "period", "status"])?;
        self.found.games.iter().try_for_each(|(code, answer)| {
            table.row(&[
                Cell::text(code),
                self.found.measure.name().into(),
                Cell::text(Convention::Normal),
                answer.proved().map(|found| found.preperiod).into(),
                answer.proved().map(|found| found.period).into(),
                answer.status().into(),
            ])
        })
    }

    fn status(&self) -> Status {
        if self.undecided().is_empty() { Status::Done } else { Status::Undecided }
    }
}
