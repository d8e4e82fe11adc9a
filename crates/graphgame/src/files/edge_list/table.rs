//! Edge lists that are tables, whose header says which two columns hold the ends.

use sprague_text::{Header, ReadError, Source, Table, quote};

use super::super::Directions;
use super::EdgeList;

const ENDS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
const WEIGHTS: [&str; 4] = ["weight", "length", "cost", "distance"];

/// The columns of the two ends: those with the usual names, or the only two beside a weight.
fn end_columns(keys: &[String]) -> Option<[usize; 2]> {
    let column = |name: &str| keys.iter().position(|key| key == name);
    let named = ENDS.iter().find_map(|[u, v]| Some([column(u)?, column(v)?]));
    named.or_else(|| {
        let weight = WEIGHTS.into_iter().find_map(column)?;
        let others = (0..keys.len()).filter(|&other| other != weight && !keys[other].is_empty());
        others.collect::<Vec<_>>().try_into().ok()
    })
}

impl EdgeList {
    /// Reads the file if it has such a header, and otherwise hands it back.
    pub(super) fn read_table(
        &mut self,
        source: Source,
        directions: &mut Directions,
    ) -> Result<Option<Source>, ReadError> {
        let is_header =
            |header: &Header| !header.is_comment() && end_columns(header.keys()).is_some();
        let mut table = match Table::find(source, is_header)? {
            Ok(table) => table,
            Err(source) => return Ok(Some(source)),
        };
        let header = table.header();
        let columns = end_columns(header.keys()).unwrap_or_default();
        let (ends, has_others) =
            (columns.map(|at| header.names()[at].clone()), header.content().len() > 2);
        // Two columns with one name are an error.
        ends.iter().try_for_each(|name| header.column(name).map(drop))?;
        // Gephi's column.
        let kind = header.column("type").ok().flatten();
        table.for_each_row(|row| {
            let [u, v] = columns.map(|column| &row[column]);
            let is = |word| kind.is_some_and(|kind| row[kind].eq_ignore_ascii_case(word));
            directions.note(row.line, is("directed"), is("undirected"));
            let added = match ends.iter().find(|name| [u, v].contains(&name.as_str())) {
                Some(name) => Err(format!(
                    "{} is both a label and a column's name; use a header with other names, such \
                     as `src dst`",
                    quote(name)
                )
                .into()),
                None => self.add(u, v),
            };
            added.map_err(|cause| cause.to_string())
        })?;
        let others = if has_others { " The other columns are ignored." } else { "" };
        let [u, v] = ends.map(|name| quote(&name));
        self.reading.choices.push(format!("The columns {u} and {v} hold the ends.{others}"));
        Ok(None)
    }
}
