//! The one table: a header and rows of text, as programs, spreadsheets and papers write them.
//!
//! A [`Document`] finds the header from the shape of the first rows. A [`Table`] then streams the
//! rows below it in blocks, which threads split in parallel. A cell stays text until a reader uses
//! it as a number or a game.

mod block;
mod document;
mod fields;
mod header;
mod json;
mod markup;
mod rows;
mod shape;

pub use block::Row;
pub use document::Document;
pub use fields::{HeldRow, split_fields};
pub use header::{Header, column_key};
pub use rows::Table;
