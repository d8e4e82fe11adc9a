//! Undirected vertex geography as a result: one graph, or a stream of them.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Player, Progress};
use sprague_graphgame::{GallaiEdmonds, GraphFile, LabelledGraph, Vertex};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted, grouped};

use super::graph_stream::{GraphGameError, GraphRun, SolvedGraph, write_each};
use super::graph_words::{LISTED, spaced, vertices};
use crate::{Format, Report, Status};

/// What is asked of each graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeographyOptions {
    /// The label of a vertex from which to give the winner and a winning move.
    pub start: Option<String>,
    /// Whether a table has a row for each vertex, instead of one for each graph.
    pub by_vertex: bool,
}

/// Solves the graphs of `file` in parallel and writes them in their order, in bounded memory.
/// Several graphs are a table in text, and an array in JSON.
pub fn write_geography(
    file: GraphFile,
    options: &GeographyOptions,
    format: Format,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<GraphRun, GraphGameError> {
    progress.start(None, "graphs");
    write_each(file, |graph| Geography::new(graph, options, progress), format, out, progress)
}

/// Geography on one graph, from every start.
#[derive(Clone, Debug)]
pub struct Geography {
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

impl Geography {
    /// Solves and checks `graph`.
    pub fn new(
        graph: LabelledGraph,
        options: &GeographyOptions,
        progress: &dyn Progress,
    ) -> Result<Self, GraphGameError> {
        let start = options.start.as_deref().map(|label| graph.vertex(label)).transpose()?;
        let structure = GallaiEdmonds::new(graph.graph(), progress)?;
        let verified = structure.verify(graph.graph());
        Ok(Self { graph, structure, start, verified, by_vertex: options.by_vertex })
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

impl SolvedGraph for Geography {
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

impl Serialize for Geography {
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

impl Report for Geography {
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
