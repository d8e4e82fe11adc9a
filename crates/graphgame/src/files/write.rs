//! Writing a graph for other programs.

use std::io::{self, Write};

use super::{GraphFormat, nauty};
use crate::{Graph, Matching, Vertex};

/// graph6 takes a bit for each pair of vertices: 300 MB at this order.
const MOST_GRAPH6_VERTICES: usize = 60_000;

/// Writes `graph` in `format`.
///
/// An edge list and DOT have the labels and the matching: the first as a third column of 0 or 1,
/// the second as `matched=true` on a thick orange edge. The other formats number the vertices.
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
        GraphFormat::Dimacs => {
            writeln!(out, "p edge {} {}", graph.order(), graph.size())?;
            graph.edges().try_for_each(|(u, v)| writeln!(out, "e {} {}", u + 1, v + 1))
        }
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

fn csv_field(label: String) -> String {
    if label.chars().all(char::is_alphanumeric) {
        label
    } else {
        format!("\"{}\"", label.replace('"', "\"\""))
    }
}
