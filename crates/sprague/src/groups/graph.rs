//! The arguments that give a graph, and say how to read it.

use std::ffi::OsString;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_graphgame::{
    GraphFile, GraphFormat, GraphOptions, LabelledGraph, Multigraph, Orientation,
};
use sprague_text::{Advice, quote};

use crate::Host;
use crate::host::Input;
use crate::request::{Arguments, Error, Given, Result, Value, given, parsed};

#[cfg(feature = "cli")]
pub(crate) const GRAPH_HELP: &str =
    "A graph file: a list of edges or any --input-format; `-` is standard input";

/// A graph as the user gave it.
///
/// In [`Arguments`] it is any [`Input`], or a mapping with the fields of [`ListedGraph`].
#[derive(Clone, Debug)]
pub enum GraphArg {
    /// A graph file, by its path or its content.
    File(Input),
    /// The vertices and the edges themselves.
    Listed(ListedGraph),
}

/// A graph by the labels of its vertices, as in `{"edges": [["a", "b"], ["b", 3]]}`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ListedGraph {
    /// Labels in the order that results should have. Those that are on an edge may be left out.
    pub vertices: Vec<String>,
    /// The ends of each edge.
    pub edges: Vec<[String; 2]>,
    /// Whether the edges are arcs. If this is left out, they are what the game needs.
    pub directed: Option<bool>,
    /// What a reader dropped, if the graph came from a file.
    pub notes: Vec<String>,
}

impl From<OsString> for GraphArg {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

impl<'de> Deserialize<'de> for GraphArg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let graph = match Value::deserialize(deserializer)? {
            Value::Map(fields) if fields.iter().all(|(name, _)| name != "text") => {
                Arguments::from_iter(fields).read().map(Self::Listed)
            }
            file => file.read().map(Self::File),
        };
        graph.map_err(de::Error::custom)
    }
}

/// How to read a graph.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct GraphArgs {
    /// The format of the graph file [default: by its extension or its first lines, else edges]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", value_parser = format_names()))]
    #[serde(deserialize_with = "parsed")]
    pub input_format: Option<GraphFormat>,
    /// Take each arc of a directed graph as an edge
    #[cfg_attr(feature = "cli", arg(long, alias = "ignore-directions"))]
    pub undirected: bool,
}

/// The graph formats as the values of a flag.
#[cfg(feature = "cli")]
pub(crate) fn format_names() -> impl clap::builder::TypedValueParser<Value = GraphFormat> {
    use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
    let value = |names: &'static [&str]| PossibleValue::new(names[0]).aliases(&names[1..]);
    PossibleValuesParser::new(GraphFormat::ALL.map(GraphFormat::names).map(value))
        .try_map(|name| name.parse::<GraphFormat>())
}

impl GraphArgs {
    /// The undirected graphs that `graph` holds.
    pub fn open(self, graph: GraphArg, host: &dyn Host) -> Result<GraphFile> {
        let orientation =
            if self.undirected { Orientation::Ignored } else { Orientation::Undirected };
        self.open_as(orientation, graph, host).map_err(|error| error.about("graph"))
    }

    /// The directed graphs that `graph` holds.
    pub fn open_directed(self, graph: GraphArg, host: &dyn Host) -> Result<GraphFile> {
        if self.undirected {
            let refusal = Advice::new("this game follows the arcs, so it has no use for ");
            return Err(Error::from(refusal.argument("undirected")).about("undirected"));
        }
        self.open_as(Orientation::Directed, graph, host).map_err(|error| error.about("graph"))
    }

    /// The one undirected graph that `graph` must hold.
    pub fn read(self, graph: GraphArg, host: &dyn Host) -> Result<LabelledGraph> {
        self.open(graph, host)?.only_graph().map_err(|error| Error::from(error).about("graph"))
    }

    fn open_as(
        self,
        orientation: Orientation,
        graph: GraphArg,
        host: &dyn Host,
    ) -> Result<GraphFile> {
        match graph {
            GraphArg::File(input) => {
                let options = GraphOptions { format: self.input_format, orientation };
                Ok(GraphFile::read(input.open(host)?, options)?)
            }
            GraphArg::Listed(_) if self.input_format.is_some() => {
                Err(Error::new("only a file has a format").about("input_format"))
            }
            GraphArg::Listed(ListedGraph { vertices, edges, directed, notes }) => {
                let mut graph =
                    LabelledGraph::from_labels(&vertices, &edges, directed, orientation)?;
                graph.add_warnings(notes);
                Ok(graph.into())
            }
        }
    }
}

impl Given for GraphArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        given!(self: input_format, undirected).next()
    }
}

/// What it means that a graph has an edge more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum RepeatedEdges {
    /// They are parallel edges, and each counts
    Count,
    /// They are one edge, as in a file that lists it at both ends
    Merge,
}

/// How to read a graph for a game in which parallel edges count.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct MultigraphArgs {
    /// The format and the directions.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: GraphArgs,
    /// What an edge that is listed more than once means [default: refuse the graph]
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "HOW"))]
    pub repeated_edges: Option<RepeatedEdges>,
}

impl MultigraphArgs {
    /// The one graph that `graph` must hold: with its labels, and with its parallel edges.
    pub fn read(self, graph: GraphArg, host: &dyn Host) -> Result<(LabelledGraph, Multigraph)> {
        let mut graph = self.input.read(graph, host)?;
        let multigraph = match (self.repeated_edges, graph.repeats().first()) {
            (Some(RepeatedEdges::Count), _) => graph.keep_repeats()?,
            (None, Some(&(u, v))) => {
                let [u, v] = [u, v].map(|end| quote(&graph.label(end)));
                let cause = format!(
                    "the edge between {u} and {v} is listed more than once, and parallel edges \
                     change this game"
                );
                let advice = Advice::default()
                    .setting("repeated_edges", "count")
                    .words(" keeps them all, and ")
                    .setting("repeated_edges", "merge")
                    .words(" keeps one");
                return Err(Error::new(cause).advising(advice).about("graph"));
            }
            _ => graph.graph().clone().into(),
        };
        Ok((graph, multigraph))
    }
}
