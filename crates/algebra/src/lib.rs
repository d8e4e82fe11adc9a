//! Formula fitting, linear complexity, exact determinants and linear systems.

pub mod complexity;
pub mod fit;
pub mod linear;
