//! Guessing the formula behind a list of terms. What comes out is a conjecture.
//!
//! ```
//! use sprague_algebra::fit::Search;
//!
//! // The first term is an exception, and the fifth is missing.
//! let terms = [(1, 9), (2, 3), (3, 6), (4, 10), (6, 21), (7, 28), (8, 36)];
//! let terms = terms.into_iter().map(|(n, term)| (n, term.into())).collect();
//! let found = Search::default().fit(&terms, || Ok::<_, sprague_algebra::fit::FitError>(()))?.unwrap();
//! assert_eq!(found.formula(100).unwrap().written("n"), "(n^2+n)/2");
//! assert_eq!((found.from(), found.confirmed(), found.exceptions()), (2, 3, &[1][..]));
//! # Ok::<(), sprague_algebra::fit::FitError>(())
//! ```

mod joint;
mod line;
mod notation;
mod polynomial;
mod power_law;
mod search;

pub use joint::{JointConjecture, JointPolynomial};
pub use line::Line;
pub use notation::Notation;
pub use polynomial::Polynomial;
pub use power_law::PowerLaw;
pub use search::{Conjecture, FitError, Search};
