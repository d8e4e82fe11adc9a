//! The library against the plain solver, enumeration and published values.

mod burn_off;
mod connected;
mod files;
mod geography;
mod kayles;
mod putnam;
mod samples;
mod structure;
mod token;
