//! The commands about figures.
