//! The graph formats, their names, and how the format of a file is told.

use std::path::Path;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use sprague_text::{ReadError, Source, quote};

use super::{LINES_SEARCHED, is_comment, nauty, refused};

/// The formats of graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphFormat {
    /// Two labels a line.
    EdgeList,
    /// The numbers of vertices and edges, then a pair of vertex numbers a line.
    Counted,
    /// A left and a right vertex a line. The two sides are numbered apart.
    Bipartite,
    /// A vertex and its neighbours on each line.
    AdjacencyList,
    /// The rows of the adjacency matrix.
    Matrix,
    /// An adjacency matrix in the Matrix Market format.
    MatrixMarket,
    /// Graphviz's DOT language.
    Dot,
    /// The Graph Modelling Language.
    Gml,
    /// The XML format `GraphML`.
    GraphMl,
    /// `p edge N M`, then `e U V` lines.
    Dimacs,
    /// `p tw N M`, then a pair a line, as in the PACE challenges. It is read together with DIMACS.
    Pace,
    /// nauty's format for dense graphs, one a line. It is read together with sparse6 and digraph6.
    Graph6,
    /// nauty's format for sparse graphs, one a line. It is read together with graph6.
    Sparse6,
}

impl GraphFormat {
    /// Every format.
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::EdgeList, Self::Counted, Self::Bipartite, Self::AdjacencyList, Self::Matrix,
        Self::MatrixMarket, Self::Dot, Self::Gml, Self::GraphMl, Self::Dimacs, Self::Pace,
        Self::Graph6, Self::Sparse6,
    ];

    /// The name, followed by the other names and the extensions that stand for the format.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::EdgeList => &["edges", "edgelist", "el", "txt", "csv", "tsv"],
            Self::Counted => &["counted"],
            Self::Bipartite => &["bipartite"],
            Self::AdjacencyList => &["adjlist"],
            Self::Matrix => &["matrix", "mat"],
            Self::MatrixMarket => &["mtx", "matrix-market"],
            Self::Dot => &["dot", "gv"],
            Self::Gml => &["gml"],
            Self::GraphMl => &["graphml"],
            Self::Dimacs => &["dimacs", "col", "clq"],
            Self::Pace => &["pace", "gr"],
            Self::Graph6 => &["graph6", "g6", "digraph6", "d6"],
            Self::Sparse6 => &["sparse6", "s6"],
        }
    }

    /// The format in words, to follow "read as".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::EdgeList => "a list of edges",
            Self::Counted => "counts and a list of edges",
            Self::Bipartite => "a bipartite graph whose two sides are numbered apart",
            Self::AdjacencyList => "an adjacency list",
            Self::Matrix => "an adjacency matrix",
            Self::MatrixMarket => "a Matrix Market file",
            Self::Dot => "DOT",
            Self::Gml => "GML",
            Self::GraphMl => "GraphML",
            Self::Dimacs => "DIMACS",
            Self::Pace => "a PACE file",
            Self::Graph6 => "graph6",
            Self::Sparse6 => "sparse6",
        }
    }

    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// The format that the extension names, or else the one whose mark the file opens with.
    /// `.txt` and `.csv` name none, since files of every format have them.
    pub(super) fn of(source: &mut Source) -> Result<Self, ReadError> {
        let path = Path::new(source.name());
        refused::by_extension(source, path)?;
        match Self::of_path(path).filter(|&format| format != Self::EdgeList) {
            Some(format) => Ok(format),
            None => Self::by_mark(source),
        }
    }

    fn by_mark(source: &mut Source) -> Result<Self, ReadError> {
        // The first lines that are no comments, in lower case.
        let mut lines = Vec::new();
        for ahead in 0..LINES_SEARCHED {
            let Some(line) = source.peek(ahead)?.filter(|_| lines.len() < 3) else { break };
            let text: String =
                line.text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
            let is_number = |word: &str| word.parse::<u64>().is_ok();
            match (&text.split_whitespace().collect::<Vec<_>>()[..], lines.len()) {
                (["p", "edge" | "edges" | "col" | "sp", order, _], 0 | 1) if is_number(order) => {
                    return Ok(Self::Dimacs);
                }
                (["p", _, order, _], 0 | 1) if is_number(order) => return Ok(Self::Pace),
                (["%%matrixmarket" | "%matrixmarket", ..], _) => return Ok(Self::MatrixMarket),
                // KONECT and networkx write these comments.
                (["%", "bip", ..], 0) => return Ok(Self::Bipartite),
                (["#", "gmt", ..], 0) => return Ok(Self::AdjacencyList),
                // A comment of DIMACS, or an edge at the vertex `c`.
                (["c", ..], _) => {}
                _ if is_comment(line) => {}
                ([first, ..], 0) if first.strip_suffix(':').is_some_and(is_number) => {
                    return Ok(Self::AdjacencyList);
                }
                (_, 0) if nauty::is_certain(line.text.trim()) => return Ok(Self::Graph6),
                _ => lines.push(text),
            }
        }
        let opening = lines.join(" ");
        let is_xml = opening.starts_with("<?xml") || opening.starts_with("<!--");
        refused::by_opening(source, &opening, is_xml)?;
        let keyword = opening.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let brace_first = opening.split('[').next().is_some_and(|before| before.contains('{'));
        Ok(match keyword {
            _ if is_xml || opening.starts_with("<graphml") => Self::GraphMl,
            _ if opening.starts_with("/*") => Self::Dot,
            "strict" | "graph" | "digraph" if brace_first => Self::Dot,
            "graph" if opening.replace(' ', "").starts_with("graph[") => Self::Gml,
            "creator" | "version" | "comment" if opening.contains('"') => Self::Gml,
            _ => Self::EdgeList,
        })
    }
}

impl FromStr for GraphFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| format.names().contains(&&*name)).ok_or_else(|| {
            let known = Self::ALL.map(|format| format.names()[0]).join(", ");
            format!("{} is no graph format; the formats are {known}", quote(text))
        })
    }
}

impl Serialize for GraphFormat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.names()[0])
    }
}
