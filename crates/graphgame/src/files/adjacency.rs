//! Adjacency lists: a vertex and its neighbours on each line, as in `a b c` or `1: 2, 3`.

use sprague_text::{ReadError, Source, quote, split_fields};

use super::{Fault, LINES_SEARCHED, is_comment};
use crate::LabelledGraph;
use crate::labelled::{Builder, push_edge};

/// Reads one graph or several. A new graph begins where, after an empty line, the first vertex
/// starts a line again. That is how the House of Graphs writes several graphs.
pub(super) fn read(mut source: Source) -> Result<Vec<LabelledGraph>, ReadError> {
    let delimiter = delimiter(&mut source)?;
    let (mut graphs, mut builder, mut after_gap) = (Vec::new(), Builder::default(), false);
    while let Some(line) = source.next_line()? {
        if is_comment(&line) {
            after_gap |= !line.text.contains(char::is_alphanumeric);
            continue;
        }
        let mut read_line = || -> Result<(), Fault> {
            let labels = labels(&line.text, delimiter)?;
            let Some((vertex, neighbours)) = labels.split_first() else { return Ok(()) };
            if std::mem::take(&mut after_gap) && builder.find(vertex) == Some(0) {
                graphs.push(std::mem::take(&mut builder).finish()?);
            }
            let u = builder.vertex(vertex)?;
            for neighbour in neighbours {
                let edge = (u, builder.vertex(neighbour)?);
                push_edge(&mut builder.edges, edge)?;
            }
            Ok(())
        };
        read_line().map_err(|cause| source.error_at(line.number, cause))?;
    }
    if !builder.names.is_empty() {
        graphs.push(builder.finish().map_err(|cause| source.error(cause))?);
    }
    Ok(graphs)
}

/// One delimiter serves the whole file, so that labels may hold the others.
fn delimiter(source: &mut Source) -> Result<u8, ReadError> {
    for ahead in 0..LINES_SEARCHED {
        let Some(line) = source.peek(ahead)? else { break };
        let splits = |mark: &u8| split_fields(&line.text, *mark).len() > 1;
        let has_labels = !is_comment(line) && !line.text.starts_with('"');
        if let Some(mark) = b"\t,;".iter().copied().find(splits).filter(|_| has_labels) {
            return Ok(mark);
        }
    }
    Ok(b' ')
}

fn labels(text: &str, delimiter: u8) -> Result<Vec<String>, Fault> {
    let is_quoted = text.contains('"');
    let text = if is_quoted { text } else { text.split(" #").next().unwrap_or(text) };
    if !is_quoted && (text.contains("{}") || text.contains("{'")) {
        let cause = "this is networkx's multiline adjacency list, which is not read; save the graph \
                     with `write_adjlist`";
        return Err(cause.into());
    }
    // A colon within a word, as in `10:30am`, belongs to the label unless a number stands before it.
    let ends_vertex = |(vertex, rest): &(&str, &str)| {
        !is_quoted
            && (vertex.trim().parse::<u64>().is_ok()
                || !rest.starts_with(|c: char| !c.is_whitespace()))
    };
    let mut labels = match text.split_once(':').filter(ends_vertex) {
        Some((vertex, rest)) => {
            [vec![vertex.trim().into()], split_fields(rest, delimiter)].concat()
        }
        None => split_fields(text, delimiter),
    };
    labels.retain(|label| !label.is_empty());
    let is_several = |label: &String| {
        label.contains(' ') && label.split(' ').all(|word| word.parse::<u64>().is_ok())
    };
    let is_faulty = |label: &&String| {
        label.starts_with('[') || label.ends_with(':') || *label == "->" || is_several(label)
    };
    match labels.iter().find(is_faulty).filter(|_| !is_quoted) {
        Some(label) => Err(format!(
            "{} is no label; write a vertex and its neighbours with one kind of separator, and \
             without brackets or arrows",
            quote(label)
        )
        .into()),
        None => Ok(labels),
    }
}
