//! `geography`: undirected vertex geography from every start, on one graph or on a stream.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::{Player, Progress};
use sprague_graphgame::{GallaiEdmonds, LabelledGraph, Vertex};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted, grouped};

use crate::graphs::words::{LISTED, spaced, vertices};
use crate::graphs::{SolvedGraph, solve_each};
use crate::groups::{GraphArg, GraphArgs};
use crate::request::{Error, Reply, Result};
use crate::{Host, Report, Request, Status};

/// Find the vertices of a graph from which the first player wins vertex geography
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague geography roads.csv --start Paris
  sprague geography graph.dot --by-vertex
  nauty-geng 9 | sprague geography - --format csv")
)]
pub struct Geography {
    /// A graph file, which may hold many graphs, as nauty's do; `-` is standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub graph: GraphArg,
    /// Give the winner and a winning move from the vertex with this label
    #[cfg_attr(feature = "cli", arg(long, value_name = "V", allow_negative_numbers = true))]
    pub start: Option<String>,
    /// Give a row for each start, with its winner and a winning move
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_vertex: bool,
    /// How to read the graph.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: GraphArgs,
}

impl Request for Geography {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (file, progress) = (self.input.open(self.graph, host)?, host.progress());
        progress.start(None, "graphs");
        let solve =
            |graph| GeographyReport::new(graph, self.start.as_deref(), self.by_vertex, progress);
        solve_each(file, solve, host)
    }
}

/// Geography on one graph, from every start.
#[derive(Clone, Debug)]
pub struct GeographyReport {
    /// The graph and its labels.
    pub graph: LabelledGraph,
    /// The matching, the winning starts and moves, and the Tutte-Berge set.
    pub structure: GallaiEdmonds,
    /// The start that was asked about.
    pub start: Option<Vertex>,
    /// Whether the matching and the Tutte-Berge set passed their check.
    pub verified: bool,
    by_vertex: bool,
}

impl GeographyReport {
    /// Solves and checks `graph`. With `by_vertex` the table has a row for each start.
    pub fn new(
        graph: LabelledGraph,
        start: Option<&str>,
        by_vertex: bool,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let start = start.map(|label| graph.vertex(label)).transpose();
        let start = start.map_err(|error| Error::from(error).about("start"))?;
        let structure = GallaiEdmonds::new(graph.graph(), progress)?;
        let verified = structure.verify(graph.graph());
        Ok(Self { graph, structure, start, verified, by_vertex })
    }

    fn labels(&self, vertices: impl Iterator<Item = Vertex>) -> impl Iterator<Item = Cow<'_, str>> {
        vertices.map(|v| self.graph.label(v))
    }

    fn verdict(&self, start: Vertex) -> Verdict<'_> {
        let winning_move = self.structure.winning_move(start);
        Verdict {
            start: self.graph.label(start),
            winner: Player::winner(winning_move.is_some()),
            r#move: winning_move.map(|v| self.graph.label(v)),
        }
    }
}

impl SolvedGraph for GeographyReport {
    fn graph(&self) -> &LabelledGraph {
        &self.graph
    }

    fn header(&self) -> Vec<&'static str> {
        let mut header = vec!["graph"];
        if !self.by_vertex {
            header.extend(["vertices", "edges", "matching", "winning_starts", "verified"]);
        }
        if self.by_vertex || self.start.is_some() {
            header.extend(["start", "winner", "move"]);
        }
        header
    }

    fn write_rows(&self, number: u64, table: &mut TableWriter) -> io::Result<()> {
        let graph = self.graph.graph();
        if self.by_vertex {
            return graph.vertices().try_for_each(|v| {
                let [start, winner, winning_move] = self.verdict(v).cells();
                table.row(&[number.into(), start, winner, winning_move])
            });
        }
        let mut cells = vec![
            number.into(),
            graph.order().into(),
            graph.size().into(),
            self.structure.matching().size().into(),
            spaced(self.labels(self.structure.winning_starts())).into(),
            self.verified.into(),
        ];
        cells.extend(self.start.into_iter().flat_map(|v| self.verdict(v).cells()));
        table.row(&cells)
    }
}

#[derive(Serialize)]
struct Verdict<'a> {
    start: Cow<'a, str>,
    winner: Player,
    r#move: Option<Cow<'a, str>>,
}

impl Verdict<'_> {
    fn cells(self) -> [Cell; 3] {
        [Cell::text(self.start), Cell::text(self.winner), self.r#move.map(Cell::text).into()]
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    vertices: usize,
    edges: usize,
    matching: usize,
    winning_starts: Vec<Cow<'a, str>>,
    matched_pairs: Vec<[Cow<'a, str>; 2]>,
    tutte_berge_set: Vec<Cow<'a, str>>,
    verified: bool,
    #[serde(flatten)]
    verdict: Option<Verdict<'a>>,
}

impl Serialize for GeographyReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let matching = self.structure.matching();
        Fields {
            vertices: self.graph.graph().order(),
            edges: self.graph.graph().size(),
            matching: matching.size(),
            winning_starts: self.labels(self.structure.winning_starts()).collect(),
            matched_pairs: matching
                .edges()
                .map(|(u, v)| [u, v].map(|end| self.graph.label(end)))
                .collect(),
            tutte_berge_set: self.labels(self.structure.barrier()).collect(),
            verified: self.verified,
            verdict: self.start.map(|v| self.verdict(v)),
        }
        .serialize(serializer)
    }
}

impl Report for GeographyReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (graph, structure) = (self.graph.graph(), &self.structure);
        let (order, matching) = (graph.order(), structure.matching().size());
        writeln!(
            out,
            "Vertex geography on a graph with {} and {}.",
            vertices(order),
            counted(graph.size(), "edge")
        )?;
        let listed = |vertices: &mut dyn Iterator<Item = Vertex>| {
            abridged(self.labels(vertices), ", ", LISTED).replace(char::is_control, " ")
        };
        match structure.winning_starts().count() {
            0 => writeln!(out, "The second player wins from every start.")?,
            wins if wins == order => writeln!(out, "The first player wins from every start.")?,
            wins => writeln!(
                out,
                "The first player wins from {} of the {} starts: {}.",
                grouped(wins),
                grouped(order),
                listed(&mut structure.winning_starts())
            )?,
        }
        match self.start.map(|v| self.verdict(v)) {
            Some(Verdict { start, r#move: Some(to), .. }) => {
                writeln!(out, "From {start} the first player wins by moving to {to}.")?;
            }
            Some(Verdict { start, .. }) => writeln!(
                out,
                "From {start} the second player wins: some maximum matching misses it."
            )?,
            None => {}
        }
        writeln!(out, "A maximum matching has {}.", counted(matching, "edge"))?;
        let odd = counted(structure.barrier().count() + order - 2 * matching, "odd component");
        let check = if self.verified { "Verified" } else { "FAILED" };
        writeln!(
            out,
            "{check}: removing the Tutte-Berge set {{{}}} leaves {odd}.",
            listed(&mut structure.barrier())
        )?;
        if self.by_vertex {
            writeln!(out)?;
            self.write_table_as(TableFormat::Text, out)?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&self.header())?;
        self.write_rows(1, table)
    }

    fn status(&self) -> Status {
        if self.verified { Status::Done } else { Status::Failed }
    }
}
