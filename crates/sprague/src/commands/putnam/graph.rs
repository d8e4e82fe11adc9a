//! `putnam-graph`: the state graph as data, for a program that draws or studies it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague_graphgame::{PutnamSolution, Vertex};
use sprague_report::{Cell, TableFormat, TableWriter};

use crate::groups::PutnamArgs;
use crate::request::Result;
use crate::{Host, Report, Request};

/// Builds and matches the graph of the strings other than the start.
#[derive(Clone, Debug, Deserialize)]
pub struct PutnamStates {
    /// The length of the strings.
    pub n: u32,
    /// The variant of the game.
    pub variant: PutnamArgs,
}

impl Request for PutnamStates {
    type Report = StateGraph;

    fn run(self, host: &dyn Host) -> Result<StateGraph> {
        let solution = PutnamSolution::new(self.variant.game(self.n)?, host.progress())?;
        let (states, matching) = (solution.graph(), solution.matching());
        Ok(StateGraph {
            strings: states.graph().vertices().map(|v| states.label(v)).collect(),
            edges: states.graph().edges().collect(),
            matching: matching.edges().collect(),
        })
    }
}

/// The state graph. An edge is a pair of places among the `strings`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StateGraph {
    /// The vertices.
    pub strings: Vec<String>,
    /// The moves between them.
    pub edges: Vec<(Vertex, Vertex)>,
    /// The edges of a maximum matching.
    pub matching: Vec<(Vertex, Vertex)>,
}

impl Report for StateGraph {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["source", "target"])?;
        let string = |v: Vertex| Cell::text(&self.strings[v as usize]);
        self.edges.iter().try_for_each(|&(u, v)| table.row(&[string(u), string(v)]))
    }
}
