//! `fit` and `plot`.

mod chance;
mod drawing;
mod files;
mod fit;
mod graphs;
mod heaps;
mod papers;
mod tables;
mod vector;
mod zooms;
