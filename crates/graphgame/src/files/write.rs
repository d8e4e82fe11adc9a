//! Writing a graph for other programs.

use std::io::{self, Write};

use super::{GraphFormat, nauty};
use crate::{Graph, Matching, Vertex};

/// graph6 takes a bit for each pair of vertices: 300 MB at this order.
const MOST_GRAPH6_VERTICES: usize = 60_000;
/// A matrix takes two bytes for each entry: 200 MB at this order.
const MOST_MATRIX_VERTICES: usize = 10_000;

/// Writes `graph` in `format`.
///
/// An edge list and DOT have the labels and the matching: the first as a third column of 0 or 1,
/// the second as `matched=true` on a thick orange edge. An adjacency list, GML and `GraphML` have
/// the labels. The other formats number the vertices.
pub fn write_graph(
    graph: &Graph,
    label: impl Fn(Vertex) -> String,
    matching: &Matching,
    format: GraphFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_matched = |u, v| matching.mate(u) == Some(v);
    match format {
        GraphFormat::Graph6 => {
            graph
                .at_most(MOST_GRAPH6_VERTICES, "use sparse6, since graph6 is written")
                .map_err(io::Error::other)?;
            nauty::write_graph6(graph, out)
        }
        GraphFormat::Sparse6 => nauty::write_sparse6(graph, out),
        GraphFormat::Matrix => write_matrix(graph, out),
        GraphFormat::Bipartite => Err(io::Error::other("the format `bipartite` is only read")),
        GraphFormat::Dimacs => {
            writeln!(out, "p edge {} {}", graph.order(), graph.size())?;
            graph.edges().try_for_each(|(u, v)| writeln!(out, "e {} {}", u + 1, v + 1))
        }
        GraphFormat::Counted | GraphFormat::Pace | GraphFormat::MatrixMarket => {
            let (order, size) = (graph.order(), graph.size());
            match format {
                GraphFormat::Counted => writeln!(out, "{order}\n{size}"),
                GraphFormat::Pace => writeln!(out, "p tw {order} {size}"),
                _ => writeln!(
                    out,
                    "%%MatrixMarket matrix coordinate pattern symmetric\n{order} {order} {size}"
                ),
            }?;
            graph.edges().try_for_each(|(u, v)| writeln!(out, "{} {}", u.max(v) + 1, u.min(v) + 1))
        }
        GraphFormat::AdjacencyList => graph.vertices().try_for_each(|u| {
            let later = graph.neighbours(u).iter().copied().filter(|&v| v > u);
            let row: Vec<_> = [u].into_iter().chain(later).map(|v| csv_field(label(v))).collect();
            writeln!(out, "{}", row.join(" "))
        }),
        GraphFormat::Gml => write_gml(graph, label, out),
        GraphFormat::GraphMl => write_graphml(graph, label, out),
        GraphFormat::EdgeList => {
            let fields: Vec<_> = graph.vertices().map(|v| csv_field(label(v))).collect();
            writeln!(out, "source,target,matched")?;
            for (u, v) in graph.edges() {
                writeln!(
                    out,
                    "{},{},{}",
                    fields[u as usize],
                    fields[v as usize],
                    u8::from(is_matched(u, v))
                )?;
            }
            let mut isolated = graph.vertices().filter(|&v| graph.degree(v) == 0);
            isolated.try_for_each(|v| writeln!(out, "{},,", fields[v as usize]))
        }
        GraphFormat::Dot => {
            let names: Vec<_> = graph
                .vertices()
                .map(|v| label(v).replace('\\', "\\\\").replace('"', "\\\""))
                .collect();
            writeln!(out, "graph {{")?;
            names.iter().try_for_each(|name| writeln!(out, "  \"{name}\";"))?;
            for (u, v) in graph.edges() {
                let style =
                    if is_matched(u, v) { " [matched=true, color=orange, penwidth=3]" } else { "" };
                writeln!(out, "  \"{}\" -- \"{}\"{style};", names[u as usize], names[v as usize])?;
            }
            writeln!(out, "}}")
        }
    }
}

fn write_matrix(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    graph
        .at_most(MOST_MATRIX_VERTICES, "use mtx, since a matrix is written")
        .map_err(io::Error::other)?;
    graph.vertices().try_for_each(|u| {
        let mut row = vec!["0"; graph.order()];
        graph.neighbours(u).iter().for_each(|&v| row[v as usize] = "1");
        writeln!(out, "{}", row.join(" "))
    })
}

fn write_gml(
    graph: &Graph,
    label: impl Fn(Vertex) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "graph [")?;
    for v in graph.vertices() {
        writeln!(out, "  node [ id {v} label \"{}\" ]", with_entities(&label(v)))?;
    }
    graph.edges().try_for_each(|(u, v)| writeln!(out, "  edge [ source {u} target {v} ]"))?;
    writeln!(out, "]")
}

fn write_graphml(
    graph: &Graph,
    label: impl Fn(Vertex) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ids: Vec<_> = graph.vertices().map(|v| with_entities(&label(v))).collect();
    writeln!(out, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">")?;
    writeln!(out, "<graph edgedefault=\"undirected\">")?;
    ids.iter().try_for_each(|id| writeln!(out, "  <node id=\"{id}\"/>"))?;
    for (u, v) in graph.edges() {
        writeln!(out, "  <edge source=\"{}\" target=\"{}\"/>", ids[u as usize], ids[v as usize])?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn csv_field(label: String) -> String {
    if label.chars().all(char::is_alphanumeric) {
        label
    } else {
        format!("\"{}\"", label.replace('"', "\"\""))
    }
}

/// GML must be ASCII, and shares these entities with XML.
fn with_entities(label: &str) -> String {
    let written = |letter: char| match letter {
        ' '..='~' if !"&<>\"".contains(letter) => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    label.chars().map(written).collect()
}
