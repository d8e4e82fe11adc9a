//! Chosen columns and rows of a table or a run, in any format.
//!
//! ```
//! use sprague::core::Silent;
//! use sprague::fit::Dataset;
//! use sprague::table::{Selection, Table};
//! use sprague::text::Source;
//! use sprague::{Format, Report};
//!
//! let rows = Source::from_bytes("rows.csv", "s1,s2,s3,period\n2,4,7,3\n2,5,7,22\n");
//! let mut selection = Selection::default();
//! (selection.columns, selection.sort) = ("set,p=period,p-c".into(), Some("-p".into()));
//! let mut csv = Vec::new();
//! Table::select(Dataset::from_source(rows), &selection, &Silent)?.write(Format::Csv, &mut csv)?;
//! assert_eq!(csv, b"set,p,p-c\n2 5 7,22,15\n2 4 7,3,-4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod rank;
mod report;

pub(crate) use rank::Rank;
use sprague_core::Progress;
use sprague_report::{Cell, grouped};
use sprague_text::quote;

use crate::fit::{DataError, Dataset, Tally, Wanted};

/// So many cells take about 1 GB.
const MOST_CELLS: usize = 20_000_000;

/// Which columns a [`Table`] has, and the order and number of its rows.
#[derive(Clone, Debug)]
pub struct Selection {
    /// [Quantities](Dataset) with commas between them. `NAME=` before one names it, and `*` stands
    /// for all columns, which is the default.
    pub columns: String,
    /// The quantities to sort by. A minus before a name puts the greatest first.
    pub sort: Option<String>,
    /// How many of the first rows to keep.
    pub head: Option<usize>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { columns: "*".into(), sort: None, head: None }
    }
}

/// The cells that a [`Selection`] chose.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
    tally: Tally,
}

/// A row with what it is sorted by.
type Ranked = (Vec<Rank>, Vec<Cell>);

impl Table {
    /// Reads the chosen columns of those rows that meet the condition of `source`.
    pub fn select(
        mut source: Dataset,
        selection: &Selection,
        progress: &dyn Progress,
    ) -> Result<Self, DataError> {
        let listed = Wanted::list(&selection.columns);
        let all =
            if listed.iter().any(|item| item.text == "*") { source.columns()? } else { Vec::new() };
        let mut wanted = Vec::new();
        for item in listed {
            if item.text == "*" {
                wanted.extend(all.iter().map(|name| Wanted::cell(name)));
            } else {
                wanted.push(Wanted { as_cell: true, ..item });
            }
        }
        let header: Vec<String> = wanted.iter().map(|item| item.heading().into()).collect();
        if let Some(twice) =
            (0..header.len()).find(|&place| header[..place].contains(&header[place]))
        {
            return Err(DataError::Other(format!(
                "two columns would be called {}",
                quote(&header[twice])
            )));
        }
        let keys = selection.sort.as_deref().map(Wanted::list).unwrap_or_default();
        let (keys, descending): (Vec<_>, Vec<_>) = keys.into_iter().map(sort_key).unzip();
        wanted.extend(&keys);

        let (mut rows, mut kinds) = (Vec::<Ranked>::new(), vec![None; keys.len()]);
        let head = selection.head.unwrap_or(usize::MAX);
        let tally = source.read_rows(&wanted, progress, |_, _, mut cells| {
            let ranks: Vec<_> = cells.split_off(header.len()).iter().map(Rank::from).collect();
            for ((rank, kind), key) in ranks.iter().zip(&mut kinds).zip(&keys) {
                let is_number = matches!(rank, Rank::Number(_));
                if *rank != Rank::Missing && *kind.get_or_insert(is_number) != is_number {
                    return Err(format!(
                        "{} has both numbers and text, so it has no order",
                        quote(key.text)
                    ));
                }
            }
            rows.push((ranks, cells));
            if rows.len() / 2 > head {
                keep_first(&mut rows, &descending, head);
            }
            if rows.len() * wanted.len() > MOST_CELLS {
                return Err(format!(
                    "a table holds at most {} cells; choose fewer rows",
                    grouped(MOST_CELLS)
                ));
            }
            Ok(())
        })?;
        keep_first(&mut rows, &descending, head);
        Ok(Self { header, rows: rows.into_iter().map(|row| row.1).collect(), tally })
    }

    /// What became of the rows of the source.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

/// The quantity, and whether its greatest value comes first.
fn sort_key(item: Wanted<'_>) -> (Wanted<'_>, bool) {
    let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let name = item.text.strip_prefix('-').filter(is_name);
    (Wanted::cell(name.unwrap_or(item.text)), name.is_some())
}

/// Rows that tie keep their order, and missing cells come last.
fn keep_first(rows: &mut Vec<Ranked>, descending: &[bool], head: usize) {
    let compare = |((a, b), &descends): ((&Rank, &Rank), &bool)| {
        if descends && *a != Rank::Missing && *b != Rank::Missing { b.cmp(a) } else { a.cmp(b) }
    };
    rows.sort_by(|a, b| {
        let mut orders = a.0.iter().zip(&b.0).zip(descending).map(compare);
        orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
    });
    rows.truncate(head);
}
