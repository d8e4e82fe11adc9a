//! `vector-values`: the values of a board as one column, for a program that makes an array of them.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use sprague_games::vector::Board;
use sprague_report::{TableFormat, TableWriter};

use super::measure;
use crate::groups::{Numbers, VectorArg, board_sides};
use crate::request::Result;
use crate::{Host, Report, Request};

/// Solves every cell of a board.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct VectorValues {
    /// The game.
    pub moves: Vec<VectorArg>,
    /// One number for all sides, or one for each.
    pub size: Option<Numbers<u64>>,
    /// Whether to ask only who wins.
    pub outcome: bool,
}

impl Request for VectorValues {
    type Report = BoardValues;

    fn run(self, host: &dyn Host) -> Result<BoardValues> {
        let game = VectorArg::read(self.moves)?;
        let size = board_sides(self.size, game.dimensions())?;
        Ok(BoardValues(Board::new(&game, &size, measure(self.outcome), host.progress())?))
    }
}

/// Its one field is the `size`, and its table has the values with x changing fastest.
#[derive(Clone, Debug)]
pub struct BoardValues(pub Board);

impl Serialize for BoardValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("size", self.0.size())])
    }
}

impl Report for BoardValues {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["value"])?;
        self.0.values().iter().try_for_each(|&value| table.row(&[u32::from(value).into()]))
    }
}
