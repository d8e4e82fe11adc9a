//! Exact formulas for the columns of a table, and the reading of such tables.
//!
//! ```
//! use sprague::core::Silent;
//! use sprague::fit::{Dataset, Fit};
//! use sprague::text::Source;
//!
//! let csv = "n,preperiod\n3,404\n4,719\n5,1124\n6,1619\n7,2204\n8,2879\n";
//! let table = Dataset::from_source(Source::from_bytes("family.csv", csv));
//! let fit = Fit::find(table, "preperiod", "n", &Default::default(), &Silent)?;
//! assert_eq!(fit.formulas(), [Some("45n^2-1".into())]);
//! # Ok::<(), sprague::fit::DataError>(())
//! ```

mod dataset;
mod finding;
mod joint;
mod report;

pub(crate) use dataset::Wanted;
pub use dataset::{DataError, Dataset, Tally};
pub use finding::Fit;
pub use joint::JointFit;
pub use sprague_text::Number;
