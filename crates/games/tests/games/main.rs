//! Each game against published values and against its definition.

mod chance;
mod vector;
