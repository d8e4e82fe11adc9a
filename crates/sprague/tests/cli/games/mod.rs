//! The commands about games beyond one heap.

mod burn_off;
mod chance;
mod connected;
mod formats;
mod geography;
mod nimber;
mod oeis;
mod putnam;
mod stones;
mod vector;
mod voting;
