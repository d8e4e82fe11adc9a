//! DIMACS: `c` comments, `p edge N M`, then `e U V` for each edge, with vertices from 1. The PACE
//! challenges leave out the `e`.

use sprague_text::{Line, ReadError, Source, quote};

use super::numbered::Numbered;
use super::{Directions, Fault, IGNORED_WEIGHTS};
use crate::labelled::{Labels, push_edge};
use crate::{LabelledGraph, Vertex};

#[derive(Default)]
struct Parser {
    /// The number of the `p` line, and its counts.
    problem: Option<(u64, Numbered)>,
    edges: Vec<(Vertex, Vertex)>,
    is_weighted: bool,
}

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<LabelledGraph, ReadError> {
    let mut parser = Parser::default();
    while let Some(line) = source.next_content()? {
        parser.read_line(&line, directions).map_err(|cause| source.error_at(line.number, cause))?;
    }
    let (line, Numbered { order, size }) =
        parser.problem.ok_or_else(|| source.error("there is no `p edge N M` line"))?;
    let listed = parser.edges.len();
    let mut graph = LabelledGraph::new(order as usize, parser.edges, Labels::NumberedFrom(1))
        .map_err(|cause| source.error(cause))?;
    // Published files list an edge once or twice, and count it once or twice.
    if ![listed, graph.graph().size(), 2 * listed].contains(&(size as usize)) {
        return Err(
            source.error_at(line, format!("the file declares {size} edges, but has {listed}"))
        );
    }
    graph.reading.notes.extend(parser.is_weighted.then(|| IGNORED_WEIGHTS.into()));
    Ok(graph)
}

impl Parser {
    fn read_line(&mut self, line: &Line, directions: &mut Directions) -> Result<(), Fault> {
        let words: Vec<_> = line.text.split_whitespace().collect();
        let found = || quote(&line.text);
        match (&words[..], self.problem) {
            (["c" | "C", ..], _) => {}
            // An `n` line gives a vertex a weight.
            (["n" | "N", ..], _) => self.is_weighted = true,
            (["p" | "P", "cnf" | "hs", ..], _) => {
                return Err("this is a formula or a set system, not a graph".into());
            }
            (["p" | "P", _, order, size], None) => {
                self.problem = Some((line.number, Numbered::new(order, size)?));
            }
            (["p" | "P", ..], Some(_)) => return Err("this is a second `p` line".into()),
            (
                ["a" | "A" | "e" | "E", u, v] | ["a" | "A" | "e" | "E", u, v, _] | [u, v],
                Some((_, counts)),
            ) => {
                let is_arc = words[0].eq_ignore_ascii_case("a");
                directions.note(line.number, is_arc, !is_arc);
                self.is_weighted |= words.len() == 4;
                push_edge(&mut self.edges, (counts.vertex(u)?, counts.vertex(v)?))?;
            }
            (_, None) => return Err(format!("expected `p edge N M`, found {}", found()).into()),
            (_, Some(_)) => return Err(format!("expected `e U V`, found {}", found()).into()),
        }
        Ok(())
    }
}
