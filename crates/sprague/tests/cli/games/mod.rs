//! The commands about games beyond one heap.

mod geography;
mod oeis;
mod putnam;
mod stones;
