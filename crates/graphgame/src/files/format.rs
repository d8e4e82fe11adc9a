//! Telling the graph formats apart.

use std::path::Path;

use sprague_text::{ReadError, Source};

use super::nauty;

/// How many lines of comments may stand before the one that shows the format.
const LINES_SEARCHED: usize = 1000;

/// The formats of graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// Two labels a line.
    EdgeList,
    /// Undirected Graphviz DOT.
    Dot,
    /// `p edge N M`, then `e U V` lines.
    Dimacs,
    /// nauty's format for dense graphs, one a line. It is read together with sparse6.
    Graph6,
    /// nauty's format for sparse graphs, one a line. It is read together with graph6.
    Sparse6,
}

impl GraphFormat {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "edges" | "edgelist" | "el" | "csv" | "tsv" => Self::EdgeList,
            "dot" | "gv" => Self::Dot,
            "dimacs" | "col" | "clq" => Self::Dimacs,
            "g6" | "graph6" => Self::Graph6,
            "s6" | "sparse6" => Self::Sparse6,
            _ => return None,
        })
    }

    pub(super) fn of_content(source: &mut Source) -> Result<Self, ReadError> {
        let mut lines = Vec::new();
        for ahead in 0..LINES_SEARCHED {
            let Some(line) = source.peek(ahead)?.filter(|_| lines.len() < 2) else {
                break;
            };
            let text = line.text.trim();
            let words: Vec<_> = text.split_whitespace().take(5).map(str::to_lowercase).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["p", _, n, _] if n.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Ok(Self::Dimacs);
                }
                ["c", ..] => {}
                _ if !line.has_content() || text.starts_with("//") => {}
                _ if lines.is_empty() && nauty::is_certain(text) => return Ok(Self::Graph6),
                _ => lines.push(text.chars().take(200).collect::<String>().to_lowercase()),
            }
        }
        let opening = lines.join(" ");
        let keyword = opening.split(|c: char| !c.is_alphanumeric()).next();
        let is_dot = opening.starts_with("/*")
            || matches!(keyword, Some("strict" | "graph" | "digraph")) && opening.contains('{');
        if is_dot {
            return Ok(Self::Dot);
        }
        for (start, name) in [
            ("%%matrixmarket", "Matrix Market"),
            ("<?xml", "XML"),
            ("<graphml", "GraphML"),
            ("graph [", "GML"),
            ("*vertices", "Pajek"),
        ] {
            if opening.starts_with(start) {
                let known = "an edge list, DOT, DIMACS, graph6 or sparse6";
                return Err(source.error(format!("this is {name}; save the graph as {known}")));
            }
        }
        // Lines without two labels are no edge list, and the graph6 reader says what is wrong.
        let has_edge = |text: &String| text.contains([' ', '\t', ',', ';', '-']);
        let is_nauty = !lines.is_empty()
            && !lines.iter().any(has_edge)
            && !opening.starts_with(|c: char| c.is_ascii_digit() || c == '"');
        Ok(if is_nauty { Self::Graph6 } else { Self::EdgeList })
    }
}
