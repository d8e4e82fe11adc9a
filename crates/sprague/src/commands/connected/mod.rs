//! `connected`: subtraction games whose moves delete connected sets of vertices.

mod report;

use serde::Deserialize;
use sprague_text::Advice;

pub use report::{ConnectedGraph, ConnectedGrowth, ConnectedStar};

use crate::graphs::OnGraph;
use crate::groups::{GraphArg, GraphArgs, Numbers, RulesArg, finite_moves};
use crate::request::{Error, Reply, Result, given, refuse_beside, refuse_without};
use crate::{Host, Request};

/// Solve the game in which a move deletes a connected set of vertices, and leaves the graph connected
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague connected 1,2,3 --graph grid.csv
  sprague connected 1,2,4 --star 300,300,300
  sprague connected 1,2,3 --star 2,2 --grow          the stars S(2,2,k), and their period
  sprague connected 1,2 --graph petersen.g6 --grow --at 0")
)]
pub struct Connected {
    /// How many vertices a move may take, such as 1,2,4
    #[cfg_attr(feature = "cli", arg(value_name = "SET", required = true))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub moves: Vec<RulesArg>,
    /// The graph.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help = crate::groups::GRAPH_HELP))]
    pub graph: Option<GraphArg>,
    /// Play on a centre with paths of these lengths, in place of a graph
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTHS", num_args = 1.., allow_negative_numbers = true))]
    pub star: Option<Vec<Numbers<u64>>>,
    /// Attach a path of 0, 1, 2, ... vertices to the star's centre or to the vertex --at, and prove
    /// the period of the values
    #[cfg_attr(feature = "cli", arg(long))]
    pub grow: bool,
    /// The label of the vertex at which the path grows
    #[cfg_attr(feature = "cli", arg(long, value_name = "V", allow_negative_numbers = true))]
    pub at: Option<String>,
    /// How many of those values to write [default: the preperiod and two periods]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u32>))]
    pub terms: Option<u32>,
    /// How to read the graph.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: GraphArgs,
}

impl Request for Connected {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (set, progress) = (finite_moves(&self.moves, host)?, host.progress());
        if !self.grow {
            refuse_without("grow", given!(self: at, terms))?;
        }
        if let Some(star) = &self.star {
            refuse_beside("star", given!(self: graph, at, input))?;
            let branches: Vec<_> = star.iter().flat_map(|lengths| lengths.0.clone()).collect();
            if branches.is_empty() {
                let cause = "a star needs the lengths of its branches, such as 1,2,3";
                return Err(Error::new(cause).about("star"));
            }
            return Ok(if self.grow {
                Reply::new(ConnectedGrowth::of_star(set, &branches, self.terms, progress)?)
            } else {
                Reply::new(ConnectedStar::new(set, branches, progress)?)
            });
        }
        let needed = || Advice::new("give ").argument("graph").words(" or ").argument("star");
        let graph = self.graph.ok_or_else(|| Error::from(needed()).about("graph"))?;
        let graph = self.input.read(graph, host)?;
        let reading = graph.reading().clone();
        if !self.grow {
            return Ok(OnGraph::reply(ConnectedGraph::new(set, &graph, progress)?, reading));
        }
        let root = graph.vertex(&self.at.ok_or_else(|| Error::missing("at"))?);
        let root = root.map_err(|error| Error::from(error).about("at"))?;
        Ok(OnGraph::reply(
            ConnectedGrowth::at_vertex(set, &graph, root, self.terms, progress)?,
            reading,
        ))
    }
}
