//! Linear complexity.
