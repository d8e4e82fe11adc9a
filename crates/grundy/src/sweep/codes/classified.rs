//! What a sweep of codes found, with its rows and its JSON.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Answer, Convention, Measure, Periodicity};
use sprague_runs::Shard;

const COLUMNS: [&str; 7] = ["set", "kind", "convention", "preperiod", "period", "status", "saltus"];

/// What a [`CodeSweep`](super::CodeSweep) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classified {
    /// The pattern.
    pub codes: String,
    /// What repeats.
    pub measure: Measure,
    /// The part of the pattern, if it is not the whole.
    pub shard: Option<Shard>,
    /// The games, in the order of the digits.
    pub games: Vec<CodeAnswer>,
    /// How many codes of the pattern are no game, such as `0.000`.
    pub skipped: u64,
    /// How many of the longest periods and preperiods are listed.
    pub top: usize,
}

/// What is known about one code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeAnswer {
    /// The code.
    pub code: String,
    /// Its least preperiod and period, if they are proved.
    pub answer: Answer,
    /// What each period adds to the values. It is 0 unless the code is hexadecimal.
    pub saltus: u64,
}

/// A code with its proved preperiod and period.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ProvedCode<'a> {
    /// The code.
    pub set: &'a str,
    /// The least preperiod.
    pub preperiod: u128,
    /// The least period.
    pub period: u128,
    /// What each period adds to the values, unless that is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<u64>,
}

impl Classified {
    /// The codes for which no period is proved.
    pub fn undecided(&self) -> impl Iterator<Item = &str> {
        let open = self.games.iter().filter(|game| game.answer.proved().is_none());
        open.map(|game| game.code.as_str())
    }

    /// The columns of the rows. There is one for the saltus only if some game has one.
    pub fn column_names(&self) -> &'static [&'static str] {
        let rises = self.games.iter().any(|game| game.saltus > 0);
        &COLUMNS[..COLUMNS.len() - usize::from(!rises)]
    }

    /// The `top` games with the longest periods, and those with the longest preperiods.
    pub fn longest(&self) -> [Vec<ProvedCode<'_>>; 2] {
        [0, 1].map(|which| {
            let proved = self.games.iter().filter_map(|CodeAnswer { code, answer, saltus }| {
                let Periodicity { preperiod, period } = answer.proved()?;
                Some(ProvedCode {
                    set: code,
                    preperiod,
                    period,
                    saltus: Some(*saltus).filter(|&s| s > 0),
                })
            });
            let mut proved: Vec<_> = proved.collect();
            proved.sort_by_key(|game| Reverse([game.period, game.preperiod][which]));
            proved.truncate(self.top);
            proved
        })
    }

    pub(in crate::sweep) fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_some(out, |_| true)
    }

    pub(in crate::sweep) fn write_undecided(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_some(out, |answer| answer.proved().is_none())
    }

    fn write_some(&self, out: &mut dyn Write, chosen: fn(&Answer) -> bool) -> io::Result<()> {
        let columns = self.column_names();
        // Each line is written at once, since `out` may be a comparison that takes whole lines.
        out.write_all((columns.join(",") + "\n").as_bytes())?;
        for CodeAnswer { code, answer, saltus } in self.games.iter().filter(|g| chosen(&g.answer)) {
            let cells = match (answer.proved(), columns.len() == COLUMNS.len()) {
                (Some(found), true) => {
                    format!("{},{},proved,{saltus}", found.preperiod, found.period)
                }
                (Some(found), false) => format!("{},{},proved", found.preperiod, found.period),
                (None, true) => ",,undecided,".into(),
                (None, false) => ",,undecided".into(),
            };
            out.write_all(format!("{}{cells}\n", row_start(code, self.measure)).as_bytes())?;
        }
        Ok(())
    }
}

/// A row up to its preperiod.
pub(super) fn row_start(code: &str, measure: Measure) -> String {
    let quote = if code.contains(',') { "\"" } else { "" };
    format!("{quote}{code}{quote},{measure},{},", Convention::Normal)
}

/// The answer and the saltus in the rest of a row.
pub(super) fn read_row_end(cells: &str) -> Option<(Answer, u64)> {
    match cells.split(',').collect::<Vec<_>>()[..] {
        ["", "", "undecided"] | ["", "", "undecided", ""] => {
            Some((Answer::Undecided { searched: 0 }, 0))
        }
        [preperiod, period, "proved", ref saltus @ ..] if saltus.len() <= 1 => {
            let (preperiod, period) = (preperiod.parse().ok()?, period.parse().ok()?);
            let saltus = saltus.first().map_or(Ok(0), |saltus| saltus.parse()).ok()?;
            Some((Answer::Proved(Periodicity { preperiod, period }), saltus))
        }
        _ => None,
    }
}

impl Serialize for Classified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            codes: &'a str,
            kind: Measure,
            convention: Convention,
            #[serde(skip_serializing_if = "Option::is_none")]
            shard: Option<Shard>,
            sets: usize,
            undecided: usize,
            skipped: u64,
            undecided_sets: Vec<&'a str>,
            top_periods: Vec<ProvedCode<'a>>,
            top_preperiods: Vec<ProvedCode<'a>>,
        }
        let undecided_sets: Vec<_> = self.undecided().collect();
        let [top_periods, top_preperiods] = self.longest();
        Fields {
            codes: &self.codes,
            kind: self.measure,
            convention: Convention::Normal,
            shard: self.shard,
            sets: self.games.len(),
            undecided: undecided_sets.len(),
            skipped: self.skipped,
            undecided_sets,
            top_periods,
            top_preperiods,
        }
        .serialize(serializer)
    }
}
