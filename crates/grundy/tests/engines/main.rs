//! Every engine, on every back end, against the plain solver.

mod finite;
mod intervals;
mod memory;
mod own_games;
mod play;
mod quotients;
mod rulesets;
mod saltus;
mod strategies;
