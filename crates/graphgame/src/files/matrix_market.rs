//! Matrix Market: a banner, the sizes, and the entries of an adjacency matrix.

use sprague_text::{ReadError, Source, parse_number, quote};

use super::matrix::{Entries, entry};
use super::numbered::Numbered;
use super::{Directions, Fault, is_comment};
use crate::labelled::Labels;
use crate::{LabelledGraph, Vertex};

/// The matrix so far.
struct Matrix {
    is_array: bool,
    /// If the file holds one triangle, what an entry is multiplied by to give its mirror image.
    mirror: Option<f64>,
    sizes: Option<Numbered>,
    entries: Entries,
    entries_read: u64,
    /// The row and column of the next entry of an `array`, which goes column by column.
    place: (u64, u64),
}

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<LabelledGraph, ReadError> {
    let banner = source.next_content()?.ok_or_else(|| source.error("there is no graph"))?;
    let mut matrix = Matrix::new(&banner.text).ok_or_else(|| {
        source.error_at(banner.number, "expected `%%MatrixMarket matrix coordinate FIELD SYMMETRY`")
    })?;
    while let Some(line) = source.next_line()? {
        if !is_comment(&line) {
            matrix.read_line(&line.text).map_err(|cause| source.error_at(line.number, cause))?;
        }
    }
    let Matrix { sizes, entries, entries_read, .. } = matrix;
    let Numbered { order, size } =
        sizes.ok_or_else(|| source.error("there is no line of sizes"))?;
    if entries_read != size {
        return Err(
            source.error(format!("the file declares {size} entries, but has {entries_read}"))
        );
    }
    let graph = entries.graph(order as usize, Labels::NumberedFrom(1), banner.number, directions);
    graph.map_err(|cause| source.error(cause))
}

impl Matrix {
    fn new(banner: &str) -> Option<Self> {
        let banner = banner.to_lowercase();
        let [_, "matrix", layout @ ("coordinate" | "array"), _, symmetry] =
            banner.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mirror = match symmetry {
            "general" => None,
            "symmetric" | "hermitian" => Some(1.0),
            "skew-symmetric" => Some(-1.0),
            _ => return None,
        };
        let (is_array, entries) = (layout == "array", Entries::default());
        Some(Self { is_array, mirror, sizes: None, entries, entries_read: 0, place: (0, 0) })
    }

    /// The row at which a column of an array starts. A skew matrix leaves out the diagonal.
    fn top(&self, column: u64) -> u64 {
        self.mirror.map_or(0, |sign| column + u64::from(sign < 0.0))
    }

    fn read_line(&mut self, text: &str) -> Result<(), Fault> {
        let words: Vec<_> = text.split_whitespace().collect();
        match (&words[..], self.sizes) {
            ([rows, columns, size @ ..], None) if size.len() == usize::from(!self.is_array) => {
                let mut sizes = Numbered::new(rows, size.first().unwrap_or(&"0"))?;
                if sizes.order != parse_number::<u64>(columns)? {
                    return Err("the matrix is not square, so it is no adjacency matrix".into());
                }
                if self.is_array {
                    sizes.size =
                        (0..sizes.order).map(|column| sizes.order - self.top(column)).sum();
                }
                (self.sizes, self.place) = (Some(sizes), (self.top(0), 0));
                Ok(())
            }
            (value, Some(Numbered { order, .. })) if self.is_array && value.len() <= 2 => {
                let (row, column) = self.place;
                self.place = if row + 1 < order {
                    (row + 1, column)
                } else {
                    (self.top(column + 1), column + 1)
                };
                self.add(row as Vertex, column as Vertex, value)
            }
            ([row, column, value @ ..], Some(sizes)) if !self.is_array => {
                self.add(sizes.vertex(row)?, sizes.vertex(column)?, value)
            }
            _ => Err(format!("expected the sizes or an entry, found {}", quote(text)).into()),
        }
    }

    /// The entry of a pattern has no `parts`, and a complex one has two.
    fn add(&mut self, row: Vertex, column: Vertex, parts: &[&str]) -> Result<(), Fault> {
        self.entries_read += 1;
        let value = match parts {
            [] => 1.0,
            [real] => entry(real)?,
            [real, imaginary, ..] => entry(real)?.hypot(entry(imaginary)?),
        };
        self.entries.add(row, column, value)?;
        if let Some(sign) = self.mirror.filter(|_| row != column) {
            self.entries.add(column, row, sign * value)?;
        }
        Ok(())
    }
}
