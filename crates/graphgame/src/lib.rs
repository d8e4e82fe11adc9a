//! State graphs, matchings and games on graphs.
