//! The losing pairs of Wythoff's game, as a result.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use dashu_base::BitTest;
use dashu_int::UBig;
use serde::Serialize;
use sprague_core::{Convention, Refusal};
use sprague_games::vector::wythoff_pair;
use sprague_report::{Exact, TableFormat, TableWriter};

use crate::Report;

/// The most pairs that are listed at once, if each index takes one word.
const MOST_PAIRS: usize = 1_000_000;

/// Some losing positions, with the smaller heap first. As a b-file it gives the smaller heaps.
#[derive(Clone, Debug, Serialize)]
pub struct WythoffPairs {
    convention: Convention,
    pairs: Vec<Pair>,
}

#[derive(Clone, Debug, Serialize)]
struct Pair {
    index: Exact<UBig>,
    x: Exact<UBig>,
    y: Exact<UBig>,
}

impl WythoffPairs {
    /// The pairs with these `indices`, which count from 0.
    pub fn new(indices: RangeInclusive<UBig>, misere: bool) -> Result<Self, Refusal> {
        let (mut index, last) = indices.into_inner();
        let most = MOST_PAIRS / last.bit_len().div_ceil(64).max(1);
        if last >= &index + most {
            let works = format!("{most} pairs of that size are listed at a time");
            return Err(Refusal::too_large("the range of pairs is too long", works));
        }
        let mut pairs = Vec::new();
        while index <= last {
            let [x, y] = wythoff_pair(&index, misere).map(Exact);
            pairs.push(Pair { index: Exact(index.clone()), x, y });
            index += 1u8;
        }
        Ok(Self { convention: if misere { Convention::Misere } else { Convention::Normal }, pairs })
    }
}

impl Report for WythoffPairs {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Wythoff's game, {} play: the mover loses (x,y) and (y,x).",
            self.convention
        )?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["index", "x", "y"])?;
        self.pairs.iter().try_for_each(|Pair { index, x, y }| {
            table.row(&[index, x, y].map(|number| number.0.clone().into()))
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.pairs.iter().try_for_each(|pair| writeln!(out, "{} {}", pair.index.0, pair.x.0))
    }
}
