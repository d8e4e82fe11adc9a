//! `fit` and `plot`.

mod drawing;
mod files;
mod fit;
mod graphs;
mod heaps;
mod tables;
