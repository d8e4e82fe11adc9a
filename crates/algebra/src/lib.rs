//! Formula fitting, linear complexity, exact determinants and linear systems.
//!
//! ```
//! use sprague_algebra::complexity::{Prime, Terms, over_prime};
//!
//! // The Fibonacci numbers obey s(n) - s(n-1) - s(n-2) = 0, here modulo 101.
//! let recurrence = over_prime(Prime::new(101)?, Terms::Word(&[1, 1, 2, 3, 5, 8, 13]), &|| false)?;
//! assert_eq!((recurrence.complexity, recurrence.polynomial), (2, vec![1, 100, 100]));
//! # Ok::<(), sprague_algebra::complexity::ComplexityError>(())
//! ```

pub mod complexity;
pub mod fit;
pub mod linear;
pub mod roots;
