//! Claimed preperiods and periods, from a table or from a sweep's summary.

use sprague_core::lists::GameColumns;
use sprague_core::{Convention, Measure, Question, QuestionError};
use sprague_grundy::sweep::Summary;
use sprague_text::{
    Header, ReadError, Record, Records, Source, column_key, is_missing, parse_table_number, quote,
};

/// The names that papers give the two columns, the most telling first.
const PERIOD: [&str; 3] = ["period", "per", "p"];
const PREPERIOD: [&str; 3] = ["preperiod", "pre", "q"];

/// That a game has this least period, and perhaps this least preperiod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The line of the table that it stands on.
    pub line: Option<u64>,
    /// The game and its sequence.
    pub question: Question,
    /// Without one, only the period is checked.
    pub preperiod: Option<u128>,
    /// An undecided row has none, and claims nothing.
    pub period: Option<u128>,
    /// By how much the values rise with each period, if the row says so.
    pub saltus: Option<u128>,
}

impl Claim {
    /// What `summary` says about each of its witnesses.
    pub fn of_witnesses(summary: &Summary) -> Result<Vec<Self>, QuestionError> {
        let claim = |witness: &sprague_grundy::sweep::Witness| {
            let convention =
                witness.convention.clone().map_or_else(|| summary.convention.parse(), Ok)?;
            let question = Question::new(witness.set.clone())
                .with_measure(summary.kind)
                .with_convention(convention);
            Ok(Self {
                line: None,
                question,
                preperiod: Some(witness.preperiod),
                period: Some(witness.period),
                saltus: None,
            })
        };
        summary.witnesses().into_iter().map(claim).collect()
    }
}

/// The claims of a table, streamed. It has columns for the moves and `period`, and perhaps
/// `preperiod`, `saltus`, `kind` and `convention`.
pub struct Claims {
    records: Records,
    games: GameColumns,
    /// The columns `preperiod`, `period` and `saltus`.
    figures: [Option<usize>; 3],
    usual: (Convention, Measure),
}

/// What a column is about, without words that add nothing: `Least period p` is `period`.
fn subject(key: &str) -> &str {
    let before = ["lengthof", "least", "minimal", "smallest", "eventual", "ultimate"];
    let key = before.iter().fold(key, |key, word| key.strip_prefix(word).unwrap_or(key));
    let after = ["ofs", "s", "p", "q", "length"];
    after.iter().fold(key, |key, word| {
        key.strip_suffix(word)
            .filter(|rest| ["period", "length", "per"].iter().any(|end| rest.ends_with(end)))
            .unwrap_or(key)
    })
}

impl Claims {
    /// Reads the header. `convention` and `measure` stand in where a row does not say.
    pub fn new(
        source: Source,
        convention: Convention,
        measure: Measure,
    ) -> Result<Self, ReadError> {
        let is_header = |header: &Header| {
            GameColumns::are_in(header)
                && header.keys.iter().any(|key| PERIOD.contains(&subject(key)))
        };
        let records = Records::find(source, is_header)?.map_err(|source| {
            source.error("there is no header with `set` (or `s1`, `s2`, ...) and `period`")
        })?;
        let keys: Vec<_> = records.header().iter().map(|name| column_key(name)).collect();
        let find = |names: &[&str]| {
            let spellings = names.iter().flat_map(|name| {
                [*name]
                    .into_iter()
                    .chain(keys.iter().map(String::as_str).filter(move |key| subject(key) == *name))
            });
            records.column_among(&spellings.collect::<Vec<_>>())
        };
        let figures = [find(&PREPERIOD)?, find(&PERIOD)?, find(&["saltus"])?];
        if let (None, Some(unread)) =
            (figures[0], keys.iter().position(|key| key.contains(PREPERIOD[0])))
        {
            let name = quote(&records.header()[unread]);
            return Err(records.source().error(format!(
                "the column {name} would go unchecked; call it `preperiod`, or delete it"
            )));
        }
        Ok(Self {
            games: GameColumns::find(&records)?,
            records,
            figures,
            usual: (convention, measure),
        })
    }

    /// Whether the table has a column of preperiods.
    pub fn has_preperiods(&self) -> bool {
        self.figures[0].is_some()
    }

    /// The further columns that seem to be about periods, and are not checked.
    pub fn unchecked_columns(&self) -> impl Iterator<Item = &str> {
        let columns = self.records.header().iter().enumerate();
        let unread = columns.filter(|(column, _)| !self.figures.contains(&Some(*column)));
        unread.map(|(_, name)| name.as_str()).filter(|name| column_key(name).contains(PERIOD[0]))
    }

    fn claim(&mut self, record: &Record) -> Result<Claim, ReadError> {
        let fault = |cause: String| self.records.source().error_at(record.line, cause);
        let question =
            self.games.game(&self.records, record)?.question_or((&self.usual.0, self.usual.1));
        let question = question.map_err(|cause| fault(cause.to_string()))?;
        let figure = |name: &str, column: Option<usize>| {
            let cell = column
                .map(|column| record.fields[column].as_str())
                .filter(|cell| !is_missing(cell));
            cell.map(parse_table_number)
                .transpose()
                .map_err(|cause| fault(format!("the {name} {cause}")))
        };
        let [preperiod, period, saltus] = self.figures;
        let (preperiod, period) = (figure("preperiod", preperiod)?, figure("period", period)?);
        Ok(Claim {
            line: Some(record.line),
            question,
            preperiod,
            period,
            saltus: figure("saltus", saltus)?,
        })
    }
}

impl Iterator for Claims {
    type Item = Result<Claim, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.records.next_record().transpose()?.and_then(|record| self.claim(&record)))
    }
}
