//! The commands about heaps.
