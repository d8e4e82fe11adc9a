//! DIMACS: `c` comments, `p edge N M`, then `e U V` for each edge, with vertices from 1.

use sprague_text::{ReadError, Source, parse_number, quote};

use super::Fault;
use crate::labelled::{Labels, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

/// The `p` line.
struct Problem {
    line: u64,
    order: u64,
    size: u64,
}

pub(super) fn read(mut source: Source) -> Result<LabelledGraph, ReadError> {
    let (mut problem, mut edges) = (None, Vec::new());
    while let Some(line) = source.next_content()? {
        read_line(&line.text, line.number, &mut problem, &mut edges)
            .map_err(|cause| source.error_at(line.number, cause))?;
    }
    let Problem { line, order, size } =
        problem.ok_or_else(|| source.error("there is no `p edge N M` line"))?;
    let graph = LabelledGraph::new(order as usize, &edges, Labels::NumberedFrom(1))
        .map_err(|cause| source.error(cause))?;
    // Published files list an edge once or twice, and count it once or twice.
    if ![edges.len(), graph.graph().size(), 2 * edges.len()].contains(&(size as usize)) {
        let cause = format!("the file declares {size} edges, but has {}", edges.len());
        return Err(source.error_at(line, cause));
    }
    Ok(graph)
}

fn read_line(
    text: &str,
    line: u64,
    problem: &mut Option<Problem>,
    edges: &mut Vec<(Vertex, Vertex)>,
) -> Result<(), Fault> {
    let words: Vec<_> = text.split_whitespace().collect();
    match (&words[..], &*problem) {
        // An `n` line gives a vertex a weight, which no game here has.
        (["c" | "C" | "n" | "N", ..], _) => {}
        (["p" | "P", _, order, size], None) => {
            let (order, size) = (parse_number(order)?, parse_number(size)?);
            Graph::admit(order, size)?;
            *problem = Some(Problem { line, order, size });
        }
        (["p" | "P", ..], Some(_)) => return Err("this is a second `p` line".into()),
        (["e" | "E", u, v] | ["e" | "E", u, v, _], Some(Problem { order, .. })) => {
            let vertex = |word: &str| match parse_number::<u64>(word)? {
                v if (1..=*order).contains(&v) => Ok(v as Vertex - 1),
                v => {
                    Err(Fault::from(format!("there is no vertex {v}; they run from 1 to {order}")))
                }
            };
            push_edge(edges, (vertex(u)?, vertex(v)?))?;
        }
        (["a" | "A", ..], _) => {
            return Err("this is an arc, but the games need an undirected graph".into());
        }
        (_, None) => return Err(format!("expected `p edge N M`, found {}", quote(text)).into()),
        (_, Some(_)) => return Err(format!("expected `e U V`, found {}", quote(text)).into()),
    }
    Ok(())
}
