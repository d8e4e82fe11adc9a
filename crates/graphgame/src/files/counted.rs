//! Lists as contests and courses write them: the numbers of vertices and edges, then a pair of
//! vertex numbers a line, from 0 or from 1, perhaps with a weight.

use sprague_text::{ReadError, Source, parse_number, quote, without_comment};

use super::Fault;
use crate::labelled::{Labels, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

fn words(text: &str) -> Vec<&str> {
    without_comment(text).split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect()
}

/// Whether the first `lines` of a file are counts and an edge, and cannot be edges alone.
pub(super) fn is_certain(lines: &[String]) -> bool {
    // pandas starts its header with the empty name of its index.
    let is_header = lines.first().is_some_and(|line| line.starts_with([',', ';']));
    let lines: Vec<_> = lines.iter().map(|line| words(line)).collect();
    let is_whole = |word: &&str| word.parse::<u64>().is_ok();
    let has_shape = match lines.iter().map(Vec::len).collect::<Vec<_>>()[..] {
        [1, 1, 2 | 3] | [2, 3] | [2, 3, 3] => true,
        // A matrix's rows, columns and entries, as Matrix Market has them.
        [3, 2, ..] => lines[0][0] == lines[0][1],
        _ => false,
    };
    has_shape && !is_header && lines.iter().all(|words| words.iter().take(2).all(is_whole))
}

pub(super) fn read(mut source: Source) -> Result<LabelledGraph, ReadError> {
    let (mut counts, mut pairs, mut is_weighted) = (Vec::new(), Vec::new(), None);
    while let Some(line) = source.next_content()? {
        let mut read_line = || -> Result<(), Fault> {
            match (counts.len(), &words(&line.text)[..]) {
                _ if line.text.starts_with('%') || line.text.starts_with("//") => {}
                (0 | 1, [count]) => counts.push(parse_number::<u64>(count)?),
                (0, [order, size]) => counts = vec![parse_number(order)?, parse_number(size)?],
                (0, [order, columns, size]) if order == columns => {
                    counts = vec![parse_number(order)?, parse_number(size)?];
                }
                (1.., [u, v, weight @ ..])
                    if weight.len() < 2
                        && *is_weighted.get_or_insert(weight.len()) == weight.len() =>
                {
                    push_edge(&mut pairs, (parse_number(u)?, parse_number(v)?))?;
                }
                _ => {
                    return Err(format!(
                        "expected counts, then edges of one form, but found {}",
                        quote(&line.text)
                    )
                    .into());
                }
            }
            Ok(())
        };
        read_line().map_err(|cause| source.error_at(line.number, cause))?;
    }
    let order = *counts.first().ok_or_else(|| source.error("there is no graph"))?;
    if let Some(size) = counts.get(1).filter(|&&size| size != pairs.len() as u64) {
        return Err(
            source.error(format!("the file declares {size} edges, but has {}", pairs.len()))
        );
    }
    let mut graph = graph(order, pairs).map_err(|cause| source.error(cause))?;
    graph.notes.extend((is_weighted == Some(1)).then(|| "ignored the third column".into()));
    Ok(graph)
}

/// The graph on `order` vertices, which are numbered from 0 if that occurs in the `pairs`.
pub(super) fn graph(order: u64, mut pairs: Vec<(Vertex, Vertex)>) -> Result<LabelledGraph, Fault> {
    Graph::admit(order, 0)?;
    let first = Vertex::from(pairs.iter().all(|&(u, v)| u.min(v) > 0));
    let last = pairs.iter().map(|&(u, v)| u.max(v)).max();
    if let Some(last) = last.filter(|&last| u64::from(last - first) >= order) {
        return Err(format!(
            "the file declares {order} vertices, but numbers them from {first} to {last}"
        )
        .into());
    }
    for pair in &mut pairs {
        *pair = (pair.0 - first, pair.1 - first);
    }
    let mut graph = LabelledGraph::new(order as usize, pairs, Labels::NumberedFrom(first))?;
    graph.notes.push(format!(
        "read the counts of {order} vertices, numbered from {first}, and their edges"
    ));
    Ok(graph)
}
