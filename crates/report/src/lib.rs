//! Tables and figures from plain data. This crate knows no game.
//!
//! ```
//! use sprague_report::{TableFormat, TableWriter};
//!
//! let mut csv = Vec::new();
//! let mut table = TableWriter::new(TableFormat::Csv, &mut csv);
//! table.header(&["label", "period"])?;
//! table.row(&["=1+1".into(), 22u64.into()])?;
//! table.finish()?;
//! assert_eq!(csv, b"label,period\n'=1+1,22\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod cell;
mod csv_writer;
pub mod figure;
mod json;
pub mod latex;
mod table;
mod words;

pub use cell::Cell;
pub use csv_writer::CsvWriter;
pub use json::{Exact, write_json};
pub use table::{TableFormat, TableWriter};
pub use words::{abridged, counted, grouped};
