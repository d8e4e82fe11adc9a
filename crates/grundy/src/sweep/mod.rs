//! Parallel sweeps over many finite sets.
