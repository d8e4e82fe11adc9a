//! The commands about sweeps.
