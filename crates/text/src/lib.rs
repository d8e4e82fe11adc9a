//! Reading what people type and save, and writing files safely.
//!
//! Every reader in sprague goes through [`Source`], so all of them accept the same encodings and
//! line endings, and all of their errors name the file and the line.
//!
//! ```
//! use sprague_text::{Source, parse_number, parse_range};
//!
//! assert_eq!(parse_number::<u64>("2^20")?, 1_048_576);
//! assert_eq!(parse_range::<u64>("0..1e3")?, 0..=1000);
//!
//! let mut source = Source::from_bytes("sets.txt", "\u{feff}# moves\r\n2,5,7\r\n");
//! let line = source.next_content()?.unwrap();
//! assert_eq!((line.number, line.text.as_str()), (2, "2,5,7"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod brackets;
mod cell;
mod expression;
mod log;
mod number;
mod output;
mod parallel;
mod query;
mod quote;
mod source;
mod table;
mod terms;

pub use advice::{Advice, Part};
pub use brackets::{CLOSING_BRACKETS, OPENING_BRACKETS, brackets_opened};
pub use cell::{Number, is_missing, parse_table_number, without_numpy, without_thousands};
pub use expression::{
    ArithmeticError, Columns, Expression, Ratio, Scope, SyntaxError, Type, Vocabulary,
    with_floor_signs,
};
pub use log::ReadLog;
pub use number::{NumberError, parse_integer, parse_number, parse_range};
pub use output::{
    OutputFile, ReservedWrite, SharedFile, discard_unfinished_files, is_draft, write_file,
};
pub use parallel::map_in_order;
pub use query::{Games, Gap, Order, Quantity, Query, Rank, Value, Wanted};
pub use quote::{quote, suggestion};
pub use source::{Line, NamedFiles, ReadError, Source, without_comment};
pub use table::{Document, Header, HeldRow, Row, Table, column_key, split_fields};
pub use terms::{BFile, read_terms};
