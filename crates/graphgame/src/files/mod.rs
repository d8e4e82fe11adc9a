//! Graph files.
//!
//! The format comes from the user, from the extension, or from a mark that only one format has.
//! Any other file is a list of edges. A file that does not fit its format is refused, and each graph
//! carries a [`Reading`](crate::Reading) that says what was chosen and what was dropped.

mod adjacency;
mod counted;
mod declared;
mod dimacs;
mod directions;
mod dot;
mod dot_tokens;
mod edge_list;
mod format;
mod gml;
mod graphml;
mod matrix;
mod matrix_market;
mod nauty;
mod numbered;
mod refused;
mod write;

use rayon::prelude::*;
use sprague_text::{Advice, Line, ReadError, Source};

use directions::Directions;
pub use format::GraphFormat;
pub use write::write_graph;

use crate::LabelledGraph;

/// How many lines at the top of a file may show its format.
const LINES_SEARCHED: usize = 1000;
/// A batch of a stream ends when its vertices and bytes add up to this.
const BATCH_WEIGHT: u64 = 1 << 17;
const UNDIRECTED: &str =
    "this makes the graph undirected, but the game needs arcs, such as `a -> b`";
pub(crate) const DIRECTED: &str = "but the game needs an undirected graph";
pub(crate) const IGNORED_DIRECTIONS: &str =
    "The graph is directed, and each arc is taken as an edge.";
const IGNORED_WEIGHTS: &str = "ignored the weights";

/// Which kind of graph a game needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// An undirected graph. A directed one is refused.
    #[default]
    Undirected,
    /// An undirected graph. Each arc of a directed one is taken as an edge.
    Ignored,
    /// A directed graph, with its [arcs](LabelledGraph::arcs). An undirected one is refused.
    Directed,
}

impl Orientation {
    /// Refuses a graph of the other kind, or else says what becomes of its `directions`.
    fn admit(self, name: &str, directions: Directions) -> Result<Option<&'static str>, GraphError> {
        match (self, directions.arc, directions.edge) {
            (Self::Directed, _, line @ Some(_)) => {
                Err(ReadError::new(name, line, UNDIRECTED).into())
            }
            (Self::Undirected, line @ Some(_), _) => {
                let cause = format!("this makes the graph directed, {DIRECTED}");
                Err(GraphError::directed(ReadError::new(name, line, cause)))
            }
            (Self::Directed, None, _) => {
                Ok(Some("Each pair is an arc from its first vertex to its second."))
            }
            (Self::Ignored, Some(_), _) => Ok(Some(IGNORED_DIRECTIONS)),
            _ => Ok(None),
        }
    }
}

/// How to read a graph file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphOptions {
    /// Without one, the extension or a mark at the top of the file tells the format.
    pub format: Option<GraphFormat>,
    /// What becomes of directions.
    pub orientation: Orientation,
}

/// Why a graph is not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct GraphError {
    /// What is wrong, and where.
    pub fault: ReadError,
    /// The arguments with which it could be read.
    #[source]
    pub advice: Option<Advice>,
}

impl GraphError {
    pub(crate) fn directed(fault: ReadError) -> Self {
        let advice = Advice::default().argument("undirected").words(" takes each arc as an edge");
        Self { fault, advice: Some(advice) }
    }

    fn unless_another_format(fault: ReadError) -> Self {
        let advice = Advice::default().argument("input_format").words(
            " says what the file is: edges, counted (it starts with `N M`), bipartite (with \
             `L R M`), adjlist or matrix",
        );
        Self { fault, advice: Some(advice) }
    }
}

impl From<ReadError> for GraphError {
    fn from(fault: ReadError) -> Self {
        Self { fault, advice: None }
    }
}

/// The graphs of one file, read batch by batch so that a stream may be endless.
pub struct GraphFile {
    name: String,
    content: Content,
    options: GraphOptions,
}

enum Content {
    /// One graph a line.
    Stream(Box<Source>),
    Whole(Vec<LabelledGraph>),
}

impl GraphFile {
    /// Reads the graphs of `source`. Those in nauty's formats are read only as they are asked for.
    pub fn read(mut source: Source, options: GraphOptions) -> Result<Self, GraphError> {
        let name = source.name().to_owned();
        let format = options.format.map_or_else(|| GraphFormat::of(&mut source), Ok)?;
        let content = match format {
            GraphFormat::Graph6 | GraphFormat::Sparse6 => Content::Stream(source.into()),
            _ => Content::Whole(read_whole(source, format, options)?),
        };
        Ok(Self { name, content, options })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next graphs in order, decoded in parallel; none at the end of the file.
    pub fn next_batch(&mut self) -> Result<Vec<LabelledGraph>, GraphError> {
        let source = match &mut self.content {
            Content::Whole(graphs) => return Ok(std::mem::take(graphs)),
            Content::Stream(source) => source,
        };
        let (mut lines, mut weight) = (Vec::new(), 0);
        while weight < BATCH_WEIGHT
            && let Some(line) = source.next_content()?
        {
            if let Some(code) = nauty::code(&line.text) {
                weight += code.len() as u64 + nauty::order(code).unwrap_or(0);
                lines.push(line);
            }
        }
        let decode = |line: Line| {
            let code = nauty::code(&line.text).unwrap_or_default();
            nauty::decode(code, self.options).map_err(|cause| {
                let fault = ReadError::new(&self.name, Some(line.number), cause);
                let is_unwanted = self.options.orientation == Orientation::Undirected;
                if is_unwanted && code.starts_with('&') {
                    GraphError::directed(fault)
                } else {
                    fault.into()
                }
            })
        };
        // Collected in two steps, so that the error is always that of the earliest line.
        let graphs: Vec<_> = lines.into_par_iter().map(decode).collect();
        graphs.into_iter().collect()
    }

    /// The graph of a file that must hold exactly one.
    pub fn only_graph(mut self) -> Result<LabelledGraph, GraphError> {
        let mut graphs = self.next_batch()?;
        let cause = match graphs.pop() {
            Some(graph) if graphs.is_empty() && self.next_batch()?.is_empty() => return Ok(graph),
            Some(_) => "there are several graphs, but this needs one graph",
            None => "there is no graph",
        };
        Err(ReadError::new(self.name, None, cause).into())
    }
}

impl From<LabelledGraph> for GraphFile {
    /// A file that holds just this graph.
    fn from(graph: LabelledGraph) -> Self {
        let content = Content::Whole(vec![graph]);
        Self { name: "the graph".into(), content, options: GraphOptions::default() }
    }
}

fn read_whole(
    mut source: Source,
    format: GraphFormat,
    options: GraphOptions,
) -> Result<Vec<LabelledGraph>, GraphError> {
    use GraphFormat::{AdjacencyList, Bipartite, Counted, EdgeList};
    let (name, directions) = (source.name().to_owned(), &mut Directions::default());
    if [EdgeList, Counted, Bipartite, AdjacencyList].contains(&format) {
        directions.read_comments(&mut source)?;
    }
    let one = |graph| vec![graph];
    let graphs = match format {
        EdgeList => edge_list::read(source, options.format.is_some(), directions).map(one),
        Counted => counted::read(source).map(one),
        Bipartite => counted::read_bipartite(source).map(one),
        AdjacencyList => adjacency::read(source),
        GraphFormat::Matrix => matrix::read(source, directions),
        GraphFormat::MatrixMarket => matrix_market::read(source, directions).map(one),
        GraphFormat::Dimacs | GraphFormat::Pace => dimacs::read(source, directions).map(one),
        GraphFormat::Dot => dot::read(source, directions),
        GraphFormat::Gml => gml::read(source, directions),
        GraphFormat::GraphMl => graphml::read(source, directions),
        GraphFormat::Graph6 | GraphFormat::Sparse6 => unreachable!("these are read as a stream"),
    };
    let choice = options.orientation.admit(&name, *directions)?;
    let mut graphs = match graphs {
        Ok(graphs) if graphs.is_empty() => Err(ReadError::new(name, None, "there is no graph"))?,
        Err(fault) if format == EdgeList && options.format.is_none() && fault.line.is_some() => {
            return Err(GraphError::unless_another_format(fault));
        }
        graphs => graphs?,
    };
    for graph in &mut graphs {
        graph.reading.format = Some(format);
        graph.reading.choices.extend(choice.map(Into::into));
        if options.orientation != Orientation::Directed {
            if format == AdjacencyList {
                graph.pair_opposite_arcs();
            }
            graph.forget_directions();
        }
    }
    Ok(graphs)
}

/// Whether a line of a list is empty or a comment. Excel's `sep=;` counts as one.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    !line.has_content() || ["%", "//", "sep="].iter().any(|start| text.starts_with(start))
}

/// Why a line cannot be read. The reader adds the file and the line.
pub(crate) type Fault = Box<dyn std::error::Error + Send + Sync>;
