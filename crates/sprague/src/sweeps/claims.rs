//! Claimed preperiods and periods, from a table or from a sweep's summary.

use sprague_core::{Convention, Measure, Question, QuestionError};
use sprague_grundy::sweep::Summary;
use sprague_text::{ReadError, Record, Records, Source, parse_table_number};

use crate::heaps::RulesColumns;

/// The names that papers give the two columns, the most telling first.
const PERIOD: [&str; 4] = ["period", "periodlength", "per", "p"];
const PREPERIOD: [&str; 4] = ["preperiod", "preperiodlength", "pre", "q"];

/// That a game has this least period, and perhaps this least preperiod.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The line of the table that it stands on.
    pub line: Option<u64>,
    /// The game and its sequence.
    pub question: Question,
    /// Without one, only the period is checked.
    pub preperiod: Option<u128>,
    /// An undecided row has none, and claims nothing.
    pub period: Option<u128>,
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
            })
        };
        summary.witnesses().into_iter().map(claim).collect()
    }
}

/// The claims of a table, streamed. It has columns for the moves and `period`, and perhaps
/// `preperiod`, `kind` and `convention`.
pub struct Claims {
    records: Records,
    rules: RulesColumns,
    /// The columns `preperiod`, `period`, `kind` and `convention`.
    columns: [Option<usize>; 4],
    convention: Convention,
    measure: Measure,
}

impl Claims {
    /// Reads the header. `convention` and `measure` stand in where a row does not say.
    pub fn new(
        source: Source,
        convention: Convention,
        measure: Measure,
    ) -> Result<Self, ReadError> {
        let is_header = |keys: &[String]| {
            RulesColumns::are_among(keys) && keys.iter().any(|key| PERIOD.contains(&key.as_str()))
        };
        let records = Records::with_header(source, is_header)?.map_err(|source| {
            source.error("there is no header with `set` (or `s1`, `s2`, ...) and `period`")
        })?;
        let find = |names: &[&str]| {
            names.iter().find_map(|name| records.column(name).transpose()).transpose()
        };
        let columns = [find(&PREPERIOD)?, find(&PERIOD)?, find(&["kind"])?, find(&["convention"])?];
        Ok(Self { rules: RulesColumns::find(&records)?, records, columns, convention, measure })
    }

    /// Whether the table has a column of preperiods.
    pub fn has_preperiods(&self) -> bool {
        self.columns[0].is_some()
    }

    fn claim(&self, record: &Record) -> Result<Claim, String> {
        let [preperiod, period, kind, convention] = self.columns.map(|column| {
            let field = record.fields[column?].as_str();
            (!matches!(field, "" | "-" | "--" | "?" | "NA" | "NaN" | "nan")).then_some(field)
        });
        let number = |name, field: Option<&str>| {
            field.map(parse_table_number).transpose().map_err(|cause| format!("the {name} {cause}"))
        };
        let fault = |error: QuestionError| error.to_string();
        let convention =
            convention.map_or(Ok(self.convention.clone()), str::parse).map_err(fault)?;
        let usual =
            if matches!(convention, Convention::Seed(_)) { Measure::Outcome } else { self.measure };
        let question = Question::new(self.rules.rules(record)?)
            .with_measure(kind.map_or(Ok(usual), str::parse).map_err(fault)?)
            .with_convention(convention);
        question.check().map_err(fault)?;
        let (preperiod, period) = (number("preperiod", preperiod)?, number("period", period)?);
        Ok(Claim { line: Some(record.line), question, preperiod, period })
    }
}

impl Iterator for Claims {
    type Item = Result<Claim, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.records.next_record().transpose()?.and_then(|record| {
            self.claim(&record).map_err(|cause| self.records.source().error_at(record.line, cause))
        }))
    }
}
