//! Graph files.

mod adjacency;
mod counted;
mod declared;
mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod format;
mod gml;
mod graphml;
mod matrix_market;
mod nauty;
mod numbered;
mod refused;
mod write;

use std::path::Path;

use rayon::prelude::*;
use sprague_text::{Line, ReadError, Source};

pub use format::GraphFormat;
pub use write::write_graph;

use crate::LabelledGraph;

/// How many lines at the top of a file may show its format.
const LINES_SEARCHED: usize = 1000;
/// A batch of a stream ends when its vertices and bytes add up to this.
const BATCH_WEIGHT: u64 = 1 << 17;
const UNDIRECTED: &str =
    "this makes the graph undirected, but the game needs arcs, such as `a -> b`";

/// What a user can say about a graph file, to settle a doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphOptions {
    /// Without one, the extension and the content must leave no doubt.
    pub format: Option<GraphFormat>,
    /// Read each arc of a directed graph as an edge.
    pub ignore_directions: bool,
    /// Read a directed graph, with its [arcs](LabelledGraph::arcs), and refuse an undirected one.
    pub keep_directions: bool,
}

/// Why a graph file is not read, by what would help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    /// The graph is directed, which [`GraphOptions::ignore_directions`] allows.
    #[error(transparent)]
    Directed(ReadError),
    /// The file reads in two ways, of which [`GraphOptions::format`] chooses one.
    #[error(transparent)]
    Doubtful(ReadError),
    /// Any other fault.
    #[error(transparent)]
    Faulty(#[from] ReadError),
}

/// What a file says of directions, which a reader notes before it reads on. A bare pair says nothing.
#[derive(Clone, Copy, Default)]
struct Directions {
    /// The first line that gives an edge a direction.
    arc: Option<u64>,
    /// The first line that denies it one.
    edge: Option<u64>,
}

impl Directions {
    fn note(&mut self, line: u64, has_arc: bool, has_edge: bool) {
        self.arc = self.arc.or(has_arc.then_some(line));
        self.edge = self.edge.or(has_edge.then_some(line));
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
    /// Opens a file, or standard input for `-`. Without a `format` it goes by the extension, if
    /// that names one other than an edge list, and then by the content.
    pub fn open(path: impl AsRef<Path>, format: Option<GraphFormat>) -> Result<Self, ReadError> {
        let source = Source::open(path)?;
        let format = if format.is_some() { format } else { GraphFormat::named_by(&source)? };
        Self::new(source, format)
    }

    /// Reads from `source`. Without a `format` it goes by the content.
    pub fn new(source: Source, format: Option<GraphFormat>) -> Result<Self, ReadError> {
        use GraphError::{Directed, Doubtful, Faulty};
        Self::load(source, GraphOptions { format, ..GraphOptions::default() })
            .map_err(|(Directed(error) | Doubtful(error) | Faulty(error))| error)
    }

    /// Reads from `source`, whose name stands for the path of [`open`](Self::open).
    pub fn read(source: Source, mut options: GraphOptions) -> Result<Self, GraphError> {
        if options.format.is_none() {
            options.format = GraphFormat::named_by(&source).map_err(GraphError::Doubtful)?;
        }
        Self::load(source, options)
    }

    fn load(mut source: Source, options: GraphOptions) -> Result<Self, GraphError> {
        let name = source.name().to_owned();
        let format = options.format.map_or_else(|| GraphFormat::of_content(&mut source), Ok)?;
        let directions = &mut format.declared_directions(&mut source)?;
        let one = |graph| vec![graph];
        let graphs = match format {
            GraphFormat::Graph6 | GraphFormat::Sparse6 => {
                return Ok(Self { name, content: Content::Stream(source.into()), options });
            }
            GraphFormat::EdgeList => {
                edge_list::read(source, options.format.is_some(), directions).map(one)
            }
            GraphFormat::Dimacs | GraphFormat::Pace => Ok(one(dimacs::read(source, directions)?)),
            GraphFormat::Counted => counted::read(source).map(one).map_err(GraphError::Doubtful),
            GraphFormat::MatrixMarket => Ok(one(matrix_market::read(source, directions)?)),
            GraphFormat::AdjacencyList => Ok(one(adjacency::read(source)?)),
            GraphFormat::Dot => Ok(dot::read(source, directions)?),
            GraphFormat::Gml => Ok(gml::read(source, directions)?),
            GraphFormat::GraphMl => Ok(graphml::read(source, directions)?),
        };
        let Directions { arc, edge } = *directions;
        if options.keep_directions && edge.is_some() {
            return Err(ReadError::new(name, edge, UNDIRECTED).into());
        }
        if arc.is_some() && !options.ignore_directions && !options.keep_directions {
            let cause = "this makes the graph directed, but the games need an undirected one";
            return Err(GraphError::Directed(ReadError::new(name, arc, cause)));
        }
        let mut graphs = graphs?;
        if graphs.is_empty() {
            return Err(ReadError::new(name, None, "there is no graph").into());
        }
        let note = if options.keep_directions {
            arc.is_none().then_some("read each pair as an arc from its first vertex to its second")
        } else {
            graphs.iter_mut().for_each(LabelledGraph::forget_directions);
            arc.map(|_| "ignored the directions")
        };
        graphs[0].notes.extend(note.map(Into::into));
        Ok(Self { name, content: Content::Whole(graphs), options })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next graphs in order, decoded in parallel; none at the end of the file.
    pub fn next_batch(&mut self) -> Result<Vec<LabelledGraph>, ReadError> {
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
            let graph = nauty::decode(nauty::code(&line.text).unwrap_or_default(), self.options);
            graph.map_err(|cause| ReadError::new(&self.name, Some(line.number), cause))
        };
        // Collected in two steps, so that the error is always that of the earliest line.
        let graphs: Vec<_> = lines.into_par_iter().map(decode).collect();
        graphs.into_iter().collect()
    }

    /// The graph of a file that must hold exactly one.
    pub fn only_graph(mut self) -> Result<LabelledGraph, ReadError> {
        let mut graphs = self.next_batch()?;
        let cause = match graphs.pop() {
            Some(graph) if graphs.is_empty() && self.next_batch()?.is_empty() => return Ok(graph),
            Some(_) => "there are several graphs, but this needs a file with one",
            None => "there is no graph",
        };
        Err(ReadError::new(self.name, None, cause))
    }
}

/// Why a line cannot be read. The reader adds the file and the line.
type Fault = Box<dyn std::error::Error + Send + Sync>;
