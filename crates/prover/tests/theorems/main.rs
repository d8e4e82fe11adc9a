//! Every theorem that is found, against the plain solver on small sets and the engines on large ones.

mod cones;
mod families;
mod laws;
mod oracle;
