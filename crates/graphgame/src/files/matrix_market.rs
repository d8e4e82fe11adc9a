//! Matrix Market: a banner, the sizes, and the entries of an adjacency matrix.

use sprague_text::{Line, ReadError, Source, parse_number, quote};

use super::numbered::Numbered;
use super::{Directions, Fault};
use crate::labelled::push_edge;
use crate::{LabelledGraph, Vertex};

/// The matrix so far.
struct Matrix {
    graph: Numbered,
    entries: u64,
    /// The row and column of the next entry of an `array`, which goes column by column.
    place: (u64, u64),
}

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<LabelledGraph, ReadError> {
    let banner = source.next_content()?.ok_or_else(|| source.error("there is no graph"))?;
    let (is_array, symmetry) =
        match banner.text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [_, "matrix", layout @ ("coordinate" | "array"), _, symmetry] => {
                (layout == "array", symmetry.to_owned())
            }
            _ => {
                return Err(source.error_at(
                    banner.number,
                    "expected `%%MatrixMarket matrix coordinate FIELD SYMMETRY`",
                ));
            }
        };
    let mut matrix = None;
    while let Some(line) = source.next_content()? {
        read_line(&line, (is_array, &symmetry), &mut matrix)
            .map_err(|cause| source.error_at(line.number, cause))?;
    }
    let Matrix { mut graph, entries, .. } =
        matrix.ok_or_else(|| source.error("there is no line of sizes"))?;
    if entries != graph.size {
        return Err(
            source.error(format!("the file declares {} entries, but has {entries}", graph.size))
        );
    }
    if symmetry == "general" {
        graph.edges.sort_unstable();
        if graph.edges.iter().all(|&(u, v)| graph.edges.binary_search(&(v, u)).is_ok()) {
            graph.edges.retain(|(u, v)| u <= v);
        } else {
            directions.arc = Some(banner.number);
        }
    }
    if directions.arc.is_none() && !graph.edges.is_empty() {
        directions.edge = Some(banner.number);
    }
    graph.finish().map_err(|cause| source.error(cause))
}

fn read_line(
    line: &Line,
    (is_array, symmetry): (bool, &str),
    matrix: &mut Option<Matrix>,
) -> Result<(), Fault> {
    let words: Vec<_> = line.text.split_whitespace().collect();
    // A symmetric array holds its lower triangle, and a skew one leaves out the diagonal too.
    let top = |column: u64| match symmetry {
        "general" => 0,
        "skew-symmetric" => column + 1,
        _ => column,
    };
    match (&words[..], &mut *matrix) {
        _ if line.text.trim_start().starts_with('%') => {}
        ([rows, columns, ..], None)
            if parse_number::<u64>(rows)? != parse_number::<u64>(columns)? =>
        {
            return Err("the matrix is not square, so it is no adjacency matrix".into());
        }
        ([order, _, size @ ..], None) if size.len() == usize::from(!is_array) => {
            let mut graph = Numbered::new(order, size.first().unwrap_or(&"0"))?;
            if is_array {
                graph.size = (0..graph.order).map(|column| graph.order - top(column)).sum();
            }
            *matrix = Some(Matrix { graph, entries: 0, place: (top(0), 0) });
        }
        (value, Some(Matrix { graph, entries, place })) if is_array => {
            let (row, column) = *place;
            *place = if row + 1 < graph.order {
                (row + 1, column)
            } else {
                (top(column + 1), column + 1)
            };
            *entries += 1;
            if *entries <= graph.size && is_nonzero(value)? {
                push_edge(&mut graph.edges, (row as Vertex, column as Vertex))?;
            }
        }
        ([u, v, value @ ..], Some(Matrix { graph, entries, .. })) => {
            *entries += 1;
            if value.is_empty() || is_nonzero(value)? {
                graph.add(u, v)?;
            }
        }
        _ => {
            return Err(
                format!("expected the sizes or an entry, found {}", quote(&line.text)).into()
            );
        }
    }
    Ok(())
}

/// A complex value has two `parts`.
fn is_nonzero(parts: &[&str]) -> Result<bool, Fault> {
    parts.iter().try_fold(false, |found, part| match part.parse::<f64>() {
        Ok(number) => Ok(found || number != 0.0),
        Err(_) => Err(format!("{} is not a number", quote(part)).into()),
    })
}
