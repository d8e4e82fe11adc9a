//! The explorer: a page in the browser, as a third host of requests.
//!
//! The page, in the crate's folder `page`, draws and takes input. Every game is solved here. It may
//! make only the requests that `permitted.rs` lists, and none of them has access to files.

mod answer;
mod board;
mod jobs;
mod permitted;
mod server;
mod tile;
mod turn;

pub(crate) use server::serve;
