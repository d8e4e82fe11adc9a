//! DIMACS: `c` comments, `p edge N M`, then `e U V` for each edge, with vertices from 1. The PACE
//! challenges leave out the `e`.

use sprague_text::{Line, ReadError, Source, quote};

use super::numbered::Numbered;
use super::{Directions, Fault};
use crate::LabelledGraph;

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<LabelledGraph, ReadError> {
    let mut problem = None;
    while let Some(line) = source.next_content()? {
        read_line(&line, &mut problem, directions)
            .map_err(|cause| source.error_at(line.number, cause))?;
    }
    let (line, read) = problem.ok_or_else(|| source.error("there is no `p edge N M` line"))?;
    let (declared, listed) = (read.size, read.edges.len());
    let graph = read.finish().map_err(|cause| source.error(cause))?;
    // Published files list an edge once or twice, and count it once or twice.
    if ![listed, graph.graph().size(), 2 * listed].contains(&(declared as usize)) {
        return Err(
            source.error_at(line, format!("the file declares {declared} edges, but has {listed}"))
        );
    }
    Ok(graph)
}

fn read_line(
    line: &Line,
    problem: &mut Option<(u64, Numbered)>,
    directions: &mut Directions,
) -> Result<(), Fault> {
    match (&line.text.split_whitespace().collect::<Vec<_>>()[..], &mut *problem) {
        // An `n` line gives a vertex a weight, which no game here has.
        (["c" | "C" | "n" | "N", ..], _) => {}
        (["p" | "P", "cnf" | "hs", ..], _) => {
            return Err("this is a formula or a set system, not a graph".into());
        }
        (["p" | "P", _, order, size], None) => {
            *problem = Some((line.number, Numbered::new(order, size)?));
        }
        (["p" | "P", ..], Some(_)) => return Err("this is a second `p` line".into()),
        (["a" | "A", u, v] | ["a" | "A", u, v, _], Some((_, graph))) => {
            directions.arc.get_or_insert(line.number);
            graph.add(u, v)?;
        }
        (["e" | "E", u, v] | ["e" | "E", u, v, _] | [u, v], Some((_, graph))) => {
            directions.edge.get_or_insert(line.number);
            graph.add(u, v)?;
        }
        (_, None) => {
            return Err(format!("expected `p edge N M`, found {}", quote(&line.text)).into());
        }
        (_, Some(_)) => return Err(format!("expected `e U V`, found {}", quote(&line.text)).into()),
    }
    Ok(())
}
