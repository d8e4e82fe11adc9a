//! An argument that is a table.

use std::ffi::OsString;

use serde::de::{self, Deserialize, Deserializer};
use sprague_grundy::Settings;
use sprague_grundy::sweep::Sweep;
use sprague_text::{Document, HeldRow, Source};

use crate::Host;
use crate::host::Input;
use crate::request::{Error, Result, Value};

/// A table: a file or a run folder, its text, its columns as values, or a sweep to be run.
///
/// In [`Arguments`](crate::request::Arguments) it is an [`Input`], or
/// `{"columns": {"n": [1, 2], "period": [3, null]}}`, or `{"sweep": JSON, "limit": N}` with the
/// question of a sweep as its manifest has it.
#[derive(Clone, Debug)]
pub enum Data {
    /// A file or a run folder, or the content of a file.
    File(Input),
    /// The names of the columns, and the rows.
    Columns(Vec<String>, Vec<HeldRow>),
    /// The sets of a sweep, which is run when they are read.
    Sweep(Box<Sweep>, Settings),
}

impl Data {
    /// Opens a file or columns, for a reader that takes no run folder and no sweep.
    pub fn document(self, host: &dyn Host) -> Result<Document> {
        match self {
            Self::File(input) => Ok(Document::read(input.open(host)?)?),
            Self::Columns(names, rows) => {
                let source = Source::from_bytes("the data", []);
                host.keep_log(source.log());
                Ok(Document::held(source, names, rows))
            }
            Self::Sweep(..) => Err(Error::new("this takes a table, not a sweep without rows")),
        }
    }
}

/// The command line gives a path.
impl From<OsString> for Data {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let entries = if let Value::Map(entries) = &value { &entries[..] } else { &[] };
        let data = match entries {
            [(key, Value::Map(columns))] if key == "columns" => of_columns(columns),
            [(key, Value::Text(sweep)), (_, limit)] if key == "sweep" => of_sweep(sweep, limit),
            _ => value.read().map(Self::File),
        };
        data.map_err(de::Error::custom)
    }
}

fn of_sweep(question: &str, limit: &Value) -> Result<Data> {
    let settings = Settings { limit: limit.clone().read()?, ..Settings::default() };
    Ok(Data::Sweep(serde_json::from_str(question)?, settings))
}

/// The rows count as the lines from 2, as they would below a header.
fn of_columns(columns: &[(String, Value)]) -> Result<Data> {
    let cells = |(name, column): &(String, Value)| match column {
        Value::List(cells) => cells.iter().map(cell).collect(),
        other => Err(Error::new(format!("the column {name} must be a list, not {other}"))),
    };
    let cells = columns.iter().map(cells).collect::<Result<Vec<Vec<_>>>>()?;
    let length = cells.first().map_or(0, Vec::len);
    if cells.iter().any(|column| column.len() != length) {
        return Err(Error::new("the columns differ in length"));
    }
    let row = |row: usize| HeldRow::new(row as u64 + 2, cells.iter().map(|column| &column[row]));
    let names = columns.iter().map(|(name, _)| name.clone()).collect();
    Ok(Data::Columns(names, (0..length).map(row).collect()))
}

/// A value as the cell that holds it, with nothing lost. A list of moves is a set.
fn cell(value: &Value) -> Result<String> {
    Ok(match value {
        Value::Null => String::new(),
        Value::Bool(truth) => truth.to_string(),
        Value::Whole(whole) => whole.to_string(),
        Value::Float(float) if float.is_nan() => String::new(),
        // Written out, a float too large to be exact is never taken for a whole number.
        Value::Float(float) if float.fract() == 0.0 => format!("{float:.1}"),
        Value::Float(float) => format!("{float:?}"),
        Value::Text(text) => text.clone(),
        Value::Range(moves) => format!("{}..{}", moves.start(), moves.end()),
        Value::List(moves)
            if moves.iter().all(|it| matches!(it, Value::Whole(_) | Value::Float(_))) =>
        {
            moves.iter().map(cell).collect::<Result<Vec<_>>>()?.join(" ")
        }
        other => return Err(Error::new(format!("a cell cannot hold {other}"))),
    })
}
