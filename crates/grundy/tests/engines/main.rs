//! Every engine, on every back end, against the plain solver.

mod finite;
mod play;
mod rulesets;
mod strategies;
