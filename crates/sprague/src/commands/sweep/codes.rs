//! What a sweep of take-and-break codes found, in words and as a table.

use std::io::{self, Write};

use serde::Serialize;
use sprague_core::Convention;
use sprague_grundy::sweep::{Classified, ProvedCode};
use sprague_report::{Cell, TableWriter, abridged, counted, grouped};

use super::wording;
use crate::{Report, Status};

/// How many undecided codes a sentence names. JSON and the rows have them all.
const NAMED: usize = 20;

/// The counts and records of a sweep of codes. Its table has a row for each code.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct CodeFindings<'a>(pub(super) &'a Classified);

impl Report for CodeFindings<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Classified { codes, measure, shard, games, skipped, .. } = self.0;
        let open: Vec<_> = self.0.undecided().collect();
        writeln!(out, "The codes {codes}: {}.", Convention::Normal.describe(*measure))?;
        shard.iter().try_for_each(|shard| writeln!(out, "Shard {shard}"))?;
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
        for (name, records) in ["period", "preperiod"].into_iter().zip(self.0.longest()) {
            if !records.is_empty() {
                writeln!(out, "Longest {name}:")?;
            }
            for ProvedCode { set, preperiod, period, saltus } in records {
                let [preperiod, period] = [preperiod, period].map(grouped);
                write!(out, "  {set}, with preperiod {preperiod} and period {period}")?;
                saltus.iter().try_for_each(|saltus| write!(out, ", and saltus {saltus}"))?;
                writeln!(out)?;
            }
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let header = self.0.column_names();
        table.header(header)?;
        self.0.games.iter().try_for_each(|game| {
            let found = game.answer.proved();
            let row = [
                Cell::text(&game.code),
                self.0.measure.name().into(),
                Cell::text(Convention::Normal),
                found.map(|found| found.preperiod).into(),
                found.map(|found| found.period).into(),
                game.answer.status().into(),
                found.map(|_| game.saltus).into(),
            ];
            table.row(&row[..header.len()])
        })
    }

    fn beside_table(&self) -> Vec<String> {
        self.0.shard.iter().copied().map(wording::only_shard).collect()
    }

    fn status(&self) -> Status {
        if self.0.undecided().next().is_none() { Status::Done } else { Status::Undecided }
    }
}
