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

mod bfile;
mod expression;
mod fields;
mod number;
mod output;
mod quote;
mod records;
mod source;

pub use bfile::{BFile, read_bfile};
pub use expression::{ArithmeticError, Columns, Expression, Scope, SyntaxError, Type, Vocabulary};
pub use fields::split_fields;
pub use number::{
    NumberError, parse_integer, parse_number, parse_range, parse_table_number, without_typesetting,
};
pub use output::{OutputFile, write_file};
pub use quote::{quote, suggestion};
pub use records::{Record, Records, column_key};
pub use source::{Line, ReadError, Source, without_comment};
