//! A table in every format.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sprague_report::{Cell, Exact, TableFormat, TableWriter};

use super::{Rank, Table};
use crate::Report;

struct Row<'a>(&'a [String], &'a [Cell]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(Some(self.0.len()))?;
        for (name, cell) in self.0.iter().zip(self.1) {
            match (cell, Rank::from(cell)) {
                (Cell::Empty, _) => fields.serialize_entry(name, &()),
                (Cell::Integer(whole), _) => fields.serialize_entry(name, &Exact(whole)),
                (Cell::Number(text), _) if !text.contains('/') => {
                    fields.serialize_entry(name, &text.parse::<f64>().ok())
                }
                (_, Rank::Set(moves)) => fields.serialize_entry(name, &moves),
                _ => fields.serialize_entry(name, &cell.to_string()),
            }?;
        }
        fields.end()
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            columns: &'a [String],
            rows: Vec<Row<'a>>,
        }
        let rows = self.rows.iter().map(|cells| Row(&self.header, cells)).collect();
        Json { columns: &self.header, rows }.serialize(serializer)
    }
}

impl Report for Table {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let lacks_decimals = |name: &str| {
            let column = self.header.iter().position(|heading| heading == name).unwrap_or(0);
            let is_fraction =
                |row: &Vec<Cell>| matches!(&row[column], Cell::Number(text) if text.contains('/'));
            self.rows.iter().any(is_fraction) && !self.header.contains(&format!("{name}_decimal"))
        };
        table.header_with_fractions(&self.header, lacks_decimals)?;
        self.rows.iter().try_for_each(|row| table.row(row))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let unsuited = |cause: String| io::Error::new(io::ErrorKind::Unsupported, cause);
        let terms = self.rows.iter().map(|row| match &row[..] {
            [Cell::Integer(index), Cell::Integer(term)] => Ok((index, term)),
            _ => Err(unsuited(
                "a b-file takes two columns of whole numbers, with no empty cell".into(),
            )),
        });
        let terms = terms.collect::<io::Result<Vec<_>>>()?;
        if let Some(pair) = terms.windows(2).find(|pair| *pair[1].0 != pair[0].0 + 1) {
            let (before, after) = (pair[0].0, pair[1].0);
            return Err(unsuited(format!(
                "the indices of a b-file count up by one, but {after} follows {before}"
            )));
        }
        terms.iter().try_for_each(|(index, term)| writeln!(out, "{index} {term}"))
    }
}
