//! The subtraction benchmark.

fn main() {}
