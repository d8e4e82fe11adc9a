//! Adjacency matrices, and files that hold one row of a matrix on each line.

use sprague_core::Refusal;
use sprague_text::{ReadError, Source, quote, without_comment};

use super::{Directions, Fault, IGNORED_WEIGHTS, is_comment};
use crate::labelled::{Builder, Labels, push_edge};
use crate::{LabelledGraph, Vertex};

/// The entries of a matrix that are not 0, each with its row and column.
#[derive(Default)]
pub(super) struct Entries(Vec<((Vertex, Vertex), f64)>);

impl Entries {
    pub(super) fn add(&mut self, row: Vertex, column: Vertex, value: f64) -> Result<(), Refusal> {
        if value == 0.0 { Ok(()) } else { push_edge(&mut self.0, ((row, column), value)) }
    }

    /// A symmetric matrix is an undirected graph, and any other a directed one. In a
    /// skew-symmetric matrix, such as a tournament's, only the positive entries are arcs.
    pub(super) fn graph(
        mut self,
        order: usize,
        labels: Labels,
        line: u64,
        directions: &mut Directions,
    ) -> Result<LabelledGraph, Refusal> {
        self.0.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let is_mirrored = |sign: f64| {
            self.0.iter().all(|&((u, v), value)| {
                let order = |entry: &((Vertex, Vertex), f64)| {
                    entry.0.cmp(&(v, u)).then(entry.1.total_cmp(&(sign * value)))
                };
                self.0.binary_search_by(order).is_ok()
            })
        };
        let (is_symmetric, is_skew) = (is_mirrored(1.0), is_mirrored(-1.0));
        directions.note(line, !is_symmetric, is_symmetric && !self.0.is_empty());
        self.0
            .retain(|&((u, v), value)| if is_symmetric { u <= v } else { !is_skew || value > 0.0 });
        let is_weighted = self.0.iter().any(|(_, value)| value.total_cmp(&1.0).is_ne());
        let arcs = self.0.into_iter().map(|(arc, _)| arc).collect();
        let mut graph = LabelledGraph::new(order, arcs, labels)?;
        if is_skew && !is_symmetric {
            let choice = "The matrix is skew-symmetric, so its positive entries are the arcs.";
            graph.reading.choices.push(choice.into());
        }
        graph.reading.notes.extend(is_weighted.then(|| IGNORED_WEIGHTS.into()));
        Ok(graph)
    }
}

/// An entry of a matrix.
pub(super) fn entry(word: &str) -> Result<f64, Fault> {
    let value = word.parse().ok().filter(|value: &f64| value.is_finite());
    Ok(value.ok_or_else(|| format!("the entry {} is not a number", quote(word)))?)
}

/// A matrix whose rows are being read.
struct Matrix {
    order: usize,
    /// The names of the columns, with which the rows then start too.
    names: Option<Vec<String>>,
    rows: usize,
    entries: Entries,
}

/// Reads one square matrix after another. A first row as wide as the next gives the order, and a
/// narrower one holds the labels.
pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<Vec<LabelledGraph>, ReadError> {
    let (mut graphs, mut open) = (Vec::new(), None);
    while let Some(line) = source.next_line()? {
        let row = if is_comment(&line) { Vec::new() } else { fields(&line.text) };
        if row.is_empty() {
            continue;
        }
        let is_header = open.is_none()
            && source.peek(0)?.is_some_and(|next| fields(&next.text).len() == row.len() + 1);
        let order = row.len();
        let matrix = open.get_or_insert_with(|| {
            let names = is_header.then(|| row.iter().map(ToString::to_string).collect());
            Matrix { order, names, rows: 0, entries: Entries::default() }
        });
        let fault = |cause| source.error_at(line.number, cause);
        if !is_header {
            matrix.add_row(&row).map_err(fault)?;
        }
        if let Some(matrix) = open.take_if(|matrix| matrix.rows == matrix.order) {
            graphs.push(matrix.finish(line.number, directions).map_err(fault)?);
        }
    }
    match open {
        Some(Matrix { order, rows, .. }) => Err(source.error(format!(
            "an adjacency matrix is square, but its {order} columns end after row {rows}"
        ))),
        None => Ok(graphs),
    }
}

/// The entries of a row, which may stand in brackets. In `01100` each digit is one.
fn fields(text: &str) -> Vec<&str> {
    let text = without_comment(text);
    // Labels between commas or tabs may hold spaces.
    let has_delimiter = text.contains([',', '\t']);
    let words = text.split(|c| ",;\t[]{}".contains(c) || (c == ' ' && !has_delimiter));
    let words = words.map(|word| word.trim().trim_matches('"')).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>()[..] {
        [bits] if bits.bytes().all(|bit| b"01".contains(&bit)) => {
            bits.split_inclusive(['0', '1']).collect()
        }
        ref words => words.into(),
    }
}

impl Matrix {
    fn add_row(&mut self, mut row: &[&str]) -> Result<(), Fault> {
        if let Some(name) = self.names.as_ref().map(|names| &names[self.rows]) {
            if row[0] != name {
                return Err(format!("expected the row of {}, as in the header", quote(name)).into());
            }
            row = &row[1..];
        }
        if row.len() != self.order {
            let (found, order) = (row.len(), self.order);
            return Err(format!("this row has {found} entries, but the first has {order}").into());
        }
        for (column, word) in (0..).zip(row) {
            self.entries.add(self.rows as Vertex, column, entry(word)?)?;
        }
        self.rows += 1;
        Ok(())
    }

    fn finish(self, line: u64, directions: &mut Directions) -> Result<LabelledGraph, Fault> {
        let labels = match &self.names {
            Some(names) => {
                Labels::Named(Builder::with_vertices(names)?.names.into_iter().collect())
            }
            None => Labels::NumberedFrom(1),
        };
        Ok(self.entries.graph(self.order, labels, line, directions)?)
    }
}
