//! A graph with its matching and its winning starts.

use sprague_core::Progress;
use sprague_graphgame::{GallaiEdmonds, Graph, LabelledGraph, Matching, Point, layout};
use sprague_report::figure::{Edge, Figure, Ink, Network, Vertex};
use sprague_report::{Cell, counted, grouped};

use super::Plot;
use crate::groups::{GraphArg, GraphArgs};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::Result;
use crate::{Host, Request};
use serde::Deserialize;

/// A graph of up to 1000 vertices, with a maximum matching and the winning starts
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot geography graph.dot --out geography.svg
  echo DQc | sprague plot geography - --out path.pdf --width 6cm")
)]
pub struct PlotGeography {
    /// A file with one graph, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub graph: GraphArg,
    /// How to read it.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: GraphArgs,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotGeography {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let graph = self.input.read(self.graph, host)?;
        let notes = graph.reading().warnings();
        self.figure.draw(host, || Ok(geography(graph, host.progress())?.noting(notes)))
    }
}

/// The vertices of `graph` at `places`, and its edges with those of `matching` marked.
pub(super) fn network(
    graph: &Graph,
    places: &[Point],
    matching: Option<&Matching>,
    describe: impl Fn(sprague_graphgame::Vertex) -> (String, usize),
) -> Network {
    let vertex = |(v, &[x, y]): (_, &Point)| {
        let (label, class) = describe(v);
        Vertex { at: (x, y), label, class }
    };
    let edge = |(u, v)| Edge {
        ends: (u as usize, v as usize),
        marked: matching.is_some_and(|matching| matching.mate(u) == Some(v)),
    };
    Network::new(
        graph.vertices().zip(places).map(vertex).collect(),
        graph.edges().map(edge).collect(),
    )
}

/// `80 vertices, 212 edges`.
pub(super) fn counts(order: usize, size: usize) -> String {
    let vertices = if order == 1 { "vertex" } else { "vertices" };
    format!("{} {vertices}, {}", grouped(order), counted(size, "edge"))
}

/// The legend's name for the edges of `matching`.
pub(super) fn matching_name(matching: &Matching) -> String {
    let kind = if matching.is_perfect() { "perfect" } else { "maximum" };
    format!("{kind} matching ({})", counted(matching.size(), "edge"))
}

/// Vertex geography on a graph of at most 1000 vertices: a maximum matching, and who wins from
/// each start.
fn geography(labelled: LabelledGraph, progress: &dyn Progress) -> Result<Plot> {
    let graph = labelled.graph();
    let places = layout(graph)?;
    let solved = GallaiEdmonds::new(graph, progress)?;
    let wins = solved.winning_starts().count();
    let describe = |v| (labelled.label(v).into(), usize::from(solved.winning_move(v).is_some()));
    let network = network(graph, &places, Some(solved.matching()), describe)
        .with_classes(vec![
            (format!("losing start ({})", graph.order() - wins), Ink::Black),
            (format!("winning start ({wins})"), Ink::Pale),
        ])
        .with_edge_names("other edge", matching_name(solved.matching()));
    let figure = Figure::new(format!("Vertex geography: {}", counts(graph.order(), graph.size())))
        .with(network);
    Ok(Plot::new(figure, move |table| {
        table.header(&["vertex", "x", "y", "winning_start", "matched_to"])?;
        labelled.graph().vertices().zip(&places).try_for_each(|(v, place)| {
            let [x, y] = place.map(|coordinate| Cell::number(format!("{coordinate:.4}")));
            let mate = solved.matching().mate(v).map(|mate| Cell::text(labelled.label(mate)));
            let wins = solved.winning_move(v).is_some();
            table.row(&[Cell::text(labelled.label(v)), x, y, wins.into(), mate.into()])
        })
    }))
}
