//! Telling the graph formats apart.

use std::path::Path;

use sprague_text::{Line, ReadError, Source};

use super::{Directions, GraphError, LINES_SEARCHED, counted, nauty, refused};

/// The formats of graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The numbers of vertices and edges, then a pair of vertex numbers a line.
    Counted,
    /// `p tw N M`, then a pair a line, as in the PACE challenges. It is read together with DIMACS.
    Pace,
    /// A symmetric matrix in the Matrix Market format.
    MatrixMarket,
    /// A vertex and its neighbours on each line, as networkx writes them.
    AdjacencyList,
    /// The Graph Modelling Language.
    Gml,
    /// The XML format `GraphML`.
    GraphMl,
}

impl GraphFormat {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "edges" | "edgelist" | "el" | "csv" | "tsv" => Self::EdgeList,
            "dot" | "gv" => Self::Dot,
            "dimacs" | "col" | "clq" => Self::Dimacs,
            "g6" | "graph6" | "d6" => Self::Graph6,
            "s6" | "sparse6" => Self::Sparse6,
            "gr" => Self::Pace,
            "mtx" => Self::MatrixMarket,
            "adjlist" => Self::AdjacencyList,
            "gml" => Self::Gml,
            "graphml" => Self::GraphMl,
            _ => return None,
        })
    }

    /// The format that the name of `source` leaves no doubt about.
    pub(super) fn named_by(source: &Source) -> Result<Option<Self>, ReadError> {
        let path = Path::new(source.name());
        refused::by_extension(source, path)?;
        // Other formats go by these extensions too, so the content decides.
        let is_telling =
            |format: &Self| ![Self::EdgeList, Self::Pace, Self::MatrixMarket].contains(format);
        Ok(Self::of_path(path).filter(is_telling))
    }

    pub(super) fn of_content(source: &mut Source) -> Result<Self, GraphError> {
        let (mut lines, mut ahead) = (Vec::new(), 0);
        while ahead < LINES_SEARCHED
            && lines.len() < 3
            && let Some(line) = source.peek(ahead)?
        {
            ahead += 1;
            let text: String =
                line.text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                ["p", _, n, _]
                    if lines.len() < 2 && n.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    return Ok(Self::Dimacs);
                }
                ["%%matrixmarket" | "%matrixmarket", ..] => return Ok(Self::MatrixMarket),
                ["#", "gmt", ..] if lines.is_empty() => return Ok(Self::AdjacencyList),
                ["c", ..] => {}
                _ if !line.has_content() || text.starts_with("//") || text.starts_with('%') => {}
                _ if lines.is_empty() && nauty::is_certain(line.text.trim()) => {
                    return Ok(Self::Graph6);
                }
                _ => lines.push(text),
            }
        }
        let opening = lines.join(" ");
        let is_xml = opening.starts_with("<?xml") || opening.starts_with("<!--");
        refused::by_opening(source, &opening, is_xml)?;
        let keyword = opening.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let brace_first = opening.split('[').next().is_some_and(|before| before.contains('{'));
        // Lines without two labels are no edge list, and the graph6 reader says what is wrong.
        let has_edge = |text: &String| text.contains([' ', '\t', ',', ';', '-']);
        Ok(match keyword {
            _ if is_xml || opening.starts_with("<graphml") => Self::GraphMl,
            _ if opening.starts_with("/*") => Self::Dot,
            "strict" | "graph" | "digraph" if brace_first => Self::Dot,
            "graph" if opening.replace(' ', "").starts_with("graph[") => Self::Gml,
            "creator" | "version" | "comment" if opening.contains('"') => Self::Gml,
            _ if counted::is_certain(&lines) => Self::Counted,
            _ if lines.is_empty()
                || lines.iter().any(has_edge)
                || opening.starts_with(|c: char| c.is_ascii_digit() || c == '"') =>
            {
                refused::lookalikes(source).map_err(GraphError::Doubtful)?;
                Self::EdgeList
            }
            _ => Self::Graph6,
        })
    }

    /// A list has no syntax for directions, so SNAP and KONECT state them in a comment.
    pub(super) fn declared_directions(self, source: &mut Source) -> Result<Directions, ReadError> {
        let mut found = None;
        for ahead in (0..LINES_SEARCHED)
            .filter(|_| [Self::EdgeList, Self::Counted, Self::AdjacencyList].contains(&self))
        {
            let is_preface = |line: &&Line| {
                !line.has_content()
                    || line.text.starts_with(['%', '/'])
                    || line.text.to_lowercase().contains("directed graph")
            };
            let Some(Line { number, text, .. }) = source.peek(ahead)?.filter(is_preface).cloned()
            else {
                break;
            };
            let text = text.to_lowercase();
            let has = |words: [&str; 3]| {
                text.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
            };
            if text.starts_with("% bip") {
                return Err(refused::refusal(
                    source,
                    "a bipartite graph from KONECT, whose two sides share their numbers",
                ));
            } else if has(["undirected", "sym", "false"]) || text.contains("not directed") {
                return Ok(Directions { arc: None, edge: Some(number) });
            }
            found = found.or(has(["directed", "digraph", "asym"]).then_some(number));
        }
        Ok(Directions { arc: found, edge: None })
    }
}
