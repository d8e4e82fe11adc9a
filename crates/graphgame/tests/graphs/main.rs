//! The library against the plain solver, enumeration and published values.

mod files;
mod geography;
mod putnam;
mod samples;
mod structure;
