//! The period of each game of a list: `period --file`, and Python's `periods`.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_core::Question;

use crate::groups::{ConventionArgs, RulesArg, SearchArgs};
use crate::heaps::{self, GameList, ListedRules};
use crate::host::Input;
use crate::request::{Printed, Reply, Result, Value};
use crate::{Host, Request};

/// The period of each game of a list, found in parallel.
#[derive(Clone, Debug, Deserialize)]
pub struct Periods {
    /// The games.
    pub games: Games,
    /// A folder that keeps the answers. The same request goes on from there.
    pub out: Option<PathBuf>,
    /// The convention of play, and whether outcomes will do.
    pub convention: ConventionArgs,
    /// The limit of each search.
    pub search: SearchArgs,
}

/// A list of games.
#[derive(Clone, Debug)]
pub enum Games {
    /// One game a line, or a table.
    File(Input),
    /// The rules of each.
    Listed(Vec<RulesArg>),
}

impl<'de> Deserialize<'de> for Games {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let games = match Value::deserialize(deserializer)? {
            list @ (Value::List(_) | Value::Range(_)) => list.read().map(Self::Listed),
            file => file.read().map(Self::File),
        };
        games.map_err(de::Error::custom)
    }
}

impl Request for Periods {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (convention, measure) = (self.convention.convention()?, self.convention.measure());
        let (settings, progress) = (self.search.settings(), host.progress());
        let list = match self.games {
            Games::File(file) => {
                let mut rules = ListedRules::new(file.open(host)?)?;
                GameList::read(&mut rules, (&convention, measure), progress)?
            }
            Games::Listed(games) => {
                let question = |rules| {
                    let question = Question::new(RulesArg::read(&[rules], host)?);
                    Ok(question.with_convention(convention.clone()).with_measure(measure))
                };
                GameList::new(
                    "the list",
                    games.into_iter().map(question).collect::<Result<Vec<_>>>()?,
                )
            }
        };
        let folder = self.out.as_deref();
        folder.map(|_| host.files()).transpose()?;
        // A table of a chosen width is written by the host, once all answers are known.
        let streamed = host.format().filter(|_| host.table_width().is_none());
        let Some((format, mut out)) = streamed.zip(host.stream()) else {
            return Ok(Reply::new(heaps::Periods::of_list(&list, settings, folder, progress)?));
        };
        let status = list.write_answers(settings, folder, (format, &mut out), progress);
        out.flush()?;
        Ok(Reply::new(Printed(status?)))
    }
}
