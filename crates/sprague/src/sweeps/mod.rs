//! Sweeps, saved runs and their verification.
