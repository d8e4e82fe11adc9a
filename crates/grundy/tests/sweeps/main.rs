//! Sweeps: their spaces, their figures against the plain solver, and their folders.

mod expressions;
mod figures;
mod folders;
mod growth;
mod panics;
mod spaces;
mod table;
