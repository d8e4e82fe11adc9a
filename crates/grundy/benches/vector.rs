//! The vector benchmark.

fn main() {}
