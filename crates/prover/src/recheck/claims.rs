//! Claimed preperiods and periods, from a table or from a sweep's summary.

use sprague_core::lists::GameColumns;
use sprague_core::{Convention, Measure, Question, QuestionError};
use sprague_grundy::sweep::Summary;
use sprague_text::{
    Document, Header, ReadError, Row, Source, Table, is_missing, parse_table_number, quote,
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
    table: Table,
    columns: Columns,
}

struct Columns {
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
    /// Reads the header. `convention` and `measure` stand in where a row does not say. The log of
    /// the source names the columns that are not checked.
    pub fn new(
        source: Source,
        convention: Convention,
        measure: Measure,
    ) -> Result<Self, ReadError> {
        Self::of_document(Document::read(source)?, convention, measure)
    }

    /// As [`new`](Self::new), for a table that may never have been text.
    pub fn of_document(
        document: Document,
        convention: Convention,
        measure: Measure,
    ) -> Result<Self, ReadError> {
        let is_header = |header: &Header| {
            GameColumns::are_in(header)
                && header.keys().iter().any(|key| PERIOD.contains(&subject(key)))
        };
        let table = document.table(is_header)?.map_err(|source| {
            source.error("there is no header with `set` (or `s1`, `s2`, ...) and `period`")
        })?;
        let (header, keys) = (table.header(), table.header().keys());
        let find = |names: &[&str]| {
            let spellings = names.iter().flat_map(|name| {
                [*name]
                    .into_iter()
                    .chain(keys.iter().map(String::as_str).filter(move |key| subject(key) == *name))
            });
            header.column_among(&spellings.collect::<Vec<_>>())
        };
        let figures = [find(&PREPERIOD)?, find(&PERIOD)?, find(&["saltus"])?];
        if let (None, Some(unread)) =
            (figures[0], keys.iter().position(|key| key.contains(PREPERIOD[0])))
        {
            let name = quote(&header.names()[unread]);
            return Err(header.error(format!(
                "the column {name} would go unchecked; call it `preperiod`, or delete it"
            )));
        }
        let columns =
            Columns { games: GameColumns::find(header)?, figures, usual: (convention, measure) };
        columns.note_unchecked(&table);
        Ok(Self { table, columns })
    }

    /// Reads the claims on every core, a few thousand at a time. For each such block a thread calls `add`
    /// with its claims, and the calling thread hands the results to `take` in order.
    pub fn fold_blocks<T: Default + Send, E: From<ReadError>>(
        mut self,
        add: impl Fn(&mut T, Claim) + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let add = |block: &mut T, row: &Row| self.columns.claim(row).map(|claim| add(block, claim));
        self.table.fold_blocks(T::default, add, take)
    }
}

impl Columns {
    fn note_unchecked(&self, table: &Table) {
        let header = table.header();
        let used = self.games.used(header);
        // `status` says only whether the row has figures. In a sweep's own rows, the columns before
        // the moves are the parameters of its family, which claim nothing.
        let place = |key| header.keys().iter().position(|known| known == key);
        let parameters = place("status").and(place("s1")).unwrap_or(0);
        let is_unchecked = |&column: &usize| {
            column >= parameters
                && !used.contains(&column)
                && !self.figures.contains(&Some(column))
                && header.keys()[column] != "status"
        };
        let unchecked = header.content().into_iter().filter(is_unchecked);
        let names: Vec<_> = unchecked.map(|column| quote(&header.names()[column])).collect();
        match &names[..] {
            [] => {}
            [name] => table.source().note(format!("the column {name} is not checked")),
            _ => table.source().note(format!("the columns {} are not checked", names.join(", "))),
        }
        if self.figures[0].is_none() {
            table.source().note("there is no column `preperiod`, so only periods are checked");
        }
    }

    fn claim(&self, row: &Row) -> Result<Claim, String> {
        let question = self.games.game(row)?.question_or((&self.usual.0, self.usual.1));
        let cells = self.figures.map(|column| column.map_or("", |column| &row[column]));
        // Programs write -1 where their search found nothing.
        let is_unknown = cells.iter().any(|cell| ["-1", "-1.0", "\u{2212}1"].contains(cell));
        let figure = |name: &str, cell: &str| {
            let figure = (!is_unknown && !is_missing(cell)).then(|| parse_table_number(cell));
            figure.transpose().map_err(|cause| format!("the {name} {cause}"))
        };
        Ok(Claim {
            line: Some(row.line),
            question: question.map_err(|cause| cause.to_string())?,
            preperiod: figure("preperiod", cells[0])?,
            period: figure("period", cells[1])?,
            saltus: figure("saltus", cells[2])?,
        })
    }
}
