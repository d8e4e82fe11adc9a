//! Adjacency lists, as networkx writes them: a vertex, then its neighbours.

use sprague_text::{ReadError, Source, split_fields};

use super::{Fault, LINES_SEARCHED};
use crate::LabelledGraph;
use crate::labelled::{Builder, push_edge};

pub(super) fn read(mut source: Source) -> Result<LabelledGraph, ReadError> {
    // One delimiter serves the whole file, so that labels may hold the others.
    let mut delimiter = b' ';
    for ahead in 0..LINES_SEARCHED {
        let Some(line) = source.peek(ahead)?.filter(|_| delimiter == b' ') else { break };
        let splits = |mark: &u8| {
            line.has_content()
                && split_fields(&line.text, *mark).len() > 1
                && !line.text.starts_with('"')
        };
        delimiter = b"\t,;".iter().copied().find(splits).unwrap_or(b' ');
    }
    let mut builder = Builder::default();
    while let Some(line) = source.next_content()? {
        read_line(&line.text, delimiter, &mut builder)
            .map_err(|cause| source.error_at(line.number, cause))?;
    }
    if builder.names.is_empty() {
        return Err(source.error("there is no graph"));
    }
    builder.finish().map_err(|cause| source.error(cause))
}

fn read_line(text: &str, delimiter: u8, builder: &mut Builder) -> Result<(), Fault> {
    let is_quoted = text.contains('"');
    let text = if is_quoted { text } else { text.split(" #").next().unwrap_or(text) };
    // People type `1: 2, 3`.
    let is_typed = |(vertex, rest): &(&str, &str)| {
        !is_quoted
            && (vertex.trim().parse::<u64>().is_ok()
                || !rest.starts_with(|c: char| !c.is_whitespace()))
    };
    let mut labels = match text.split_once(':').filter(is_typed) {
        Some((vertex, rest)) => {
            [vec![vertex.trim().into()], split_fields(rest, delimiter)].concat()
        }
        None => split_fields(text, delimiter),
    };
    labels.retain(|label| !label.is_empty());
    let is_several = |label: &String| {
        label.contains(' ') && label.split(' ').all(|word| word.parse::<u64>().is_ok())
    };
    if !is_quoted && labels.iter().any(is_several) {
        return Err("this line mixes separators; use one kind in the whole file".into());
    }
    if labels.iter().any(|label| label == "{}" || label.starts_with("{'")) {
        return Err(
            "this is networkx's multiline adjacency list, which is not read; use `write_adjlist`"
                .into(),
        );
    }
    if !is_quoted && labels.iter().any(|label| label.starts_with('[') || label == "->") {
        return Err("expected a vertex and its neighbours, without brackets or arrows".into());
    }
    let Some((vertex, neighbours)) = labels.split_first() else { return Ok(()) };
    let u = builder.vertex(vertex)?;
    for neighbour in neighbours {
        let edge = (u, builder.vertex(neighbour)?);
        push_edge(&mut builder.edges, edge)?;
    }
    Ok(())
}
