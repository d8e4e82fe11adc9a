//! Adjacency lists, as networkx writes them: a vertex, then its neighbours.

use sprague_text::{ReadError, Source, split_fields};

use super::Fault;
use crate::LabelledGraph;
use crate::labelled::{Builder, push_edge};

pub(super) fn read(mut source: Source) -> Result<LabelledGraph, ReadError> {
    let mut builder = Builder::default();
    while let Some(line) = source.next_content()? {
        read_line(&line.text, &mut builder).map_err(|cause| source.error_at(line.number, cause))?;
    }
    if builder.names.is_empty() {
        return Err(source.error("there is no graph"));
    }
    builder.finish().map_err(|cause| source.error(cause))
}

fn read_line(text: &str, builder: &mut Builder) -> Result<(), Fault> {
    let is_quoted = text.contains('"');
    let text = if is_quoted { text } else { text.split(" #").next().unwrap_or(text) };
    let mut labels = split_fields(text, b' ');
    if !is_quoted {
        // People type `1: 2, 3`.
        labels[0] = labels[0].replacen(':', ",", usize::from(labels[0].ends_with(':')));
        let split = |label: &String| {
            [b';', b','].iter().fold(vec![label.clone()], |labels, &mark| {
                labels.iter().flat_map(|label| split_fields(label, mark)).collect()
            })
        };
        labels = labels
            .iter()
            .flat_map(split)
            .filter(|label| !label.is_empty() && label != ":")
            .collect();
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
