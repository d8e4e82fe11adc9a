//! Lists without a header that read as edges, but may be something else.

use std::collections::HashSet;

use sprague_text::{column_key, quote};

use super::super::{Fault, counted};
use super::{EdgeList, labels};
use crate::labelled::Builder;
use crate::{LabelledGraph, Vertex};

/// Names that could as well be labels. They are a header beside a column of weights, or if the
/// other labels are unlike them.
#[rustfmt::skip]
pub(super) const DOUBTFUL_HEADERS: [[&str; 2]; 11] = [
    ["u", "v"], ["a", "b"], ["i", "j"], ["x", "y"], ["v1", "v2"], ["x1", "x2"],
    ["node1", "node2"], ["nodea", "nodeb"], ["vertex1", "vertex2"], ["tail", "head"], ["start", "end"],
];

impl EdgeList {
    /// Decides what the first line is, now that the rest is known, and returns the graph if that
    /// line holds the counts. Unless the user `is_sure` that these are edges, a doubt is an error.
    pub(super) fn settle(&mut self, is_sure: bool) -> Result<Option<LabelledGraph>, Fault> {
        let Builder { names, edges } = &self.builder;
        let [(u, v), ref rest @ ..] = edges[..] else { return Ok(None) };
        let pair = [u, v].map(|end| names[end as usize].clone());
        let shown = quote(&pair.join(" "));
        let stands_apart = u != v
            && !rest.is_empty()
            && rest.iter().all(|&(u, v)| u.min(v) > 1)
            && self.lone.iter().all(|&v| v > 1);
        let may_be_header = stands_apart && pair.iter().all(|name| labels::whole(name).is_none());
        // pandas numbers the columns that have no name.
        let is_default = stands_apart
            && pair == ["0", "1"]
            && names.iter().skip(2).all(|name| labels::whole(name).is_none());
        if is_default || (may_be_header && self.is_header(&pair)) {
            self.notes.push(format!("read {shown} as a header"));
            self.builder.names.drain(..2);
            self.builder.edges =
                self.builder.edges[1..].iter().map(|&(u, v)| (u - 2, v - 2)).collect();
            self.lone.iter_mut().for_each(|v| *v -= 2);
            return Ok(None);
        }
        // Among labels such as `a` and `v1`, a pair of them is an edge like any other.
        let is_symbol = |name: &String| {
            name.chars().skip(1).all(|c| c.is_ascii_digit())
                && name.starts_with(char::is_alphabetic)
        };
        let doubt = match self.as_counted(&pair) {
            _ if is_sure => return Ok(None),
            // As a vertex, the number of edges would lie beyond a gap in the numbers.
            Some((order, pairs)) if pairs.len() as u64 > order + 1 && self.lone.is_empty() => {
                return counted::graph(order, pairs).map(Some);
            }
            Some(_) => format!("{shown} may be an edge, or the numbers of vertices and edges"),
            None if may_be_header && (pair == ["u", "v"] || !names.iter().all(is_symbol)) => {
                format!(
                    "{shown} could be a title or an edge; start it with `#`, or put the header `source target` above it"
                )
            }
            None if self.weighted
                && edges.len() == 3
                && names
                    .iter()
                    .all(|name| matches!(labels::whole(name).as_deref(), Some("0" | "1"))) =>
            {
                "this is an adjacency matrix; write one edge a line".into()
            }
            None if self.weighted && edges.iter().all(|&(u, _)| names[u as usize] == "e") => {
                "this may be DIMACS without its line `p edge N M`".into()
            }
            None if self.delimiter == Some(b',') && rest.is_empty() && pair[0].starts_with('(') => {
                format!("{shown} may be two edges or one; put a list of edges in brackets")
            }
            None if self.is_adjacency_list() => {
                "this may be an adjacency list, or edges with weights".into()
            }
            None => return Ok(None),
        };
        Err(doubt.into())
    }

    /// Whether the `pair` has the names of columns, and the other labels are unlike it.
    fn is_header(&self, pair: &[String; 2]) -> bool {
        let (keys, others) =
            (pair.each_ref().map(|name| column_key(name)), || self.builder.names.iter().skip(2));
        let is_numbered =
            keys[0].strip_suffix('1').is_some_and(|stem| keys[1] == [stem, "2"].concat());
        let stem = keys[0].get(..3).or(keys[0].get(..1).filter(|_| is_numbered));
        (is_numbered || DOUBTFUL_HEADERS.iter().any(|known| *known == keys))
            && (others().all(|name| labels::whole(name).is_some())
                || stem
                    .is_some_and(|stem| others().all(|name| !column_key(name).starts_with(stem))))
    }

    /// The number of vertices and the later edges, if the first `pair` counts those.
    fn as_counted(&self, pair: &[String; 2]) -> Option<(u64, Vec<(Vertex, Vertex)>)> {
        let (order, size): (u64, u64) = (pair[0].parse().ok()?, pair[1].parse().ok()?);
        let Builder { names, edges } = &self.builder;
        (size > 0
            && size == edges.len() as u64 - 1
            && size <= order.saturating_mul(order)
            && !self.weighted)
            .then_some(())?;
        let number = |v: Vertex| {
            names[v as usize].parse::<Vertex>().ok().filter(|&number| u64::from(number) <= order)
        };
        let pairs: Vec<_> = edges[1..]
            .iter()
            .map(|&(u, v)| Some((number(u)?, number(v)?)))
            .collect::<Option<_>>()?;
        let occurs = |number: u64| {
            pairs.iter().any(|&(u, v)| u64::from(u) == number || u64::from(v) == number)
        };
        (!(occurs(0) && occurs(order))).then_some((order, pairs))
    }

    /// Whether each vertex starts one line, and each third field is another vertex.
    fn is_adjacency_list(&self) -> bool {
        let Builder { names, edges } = &self.builder;
        let is_neighbour = |(&(u, v), third): (&(Vertex, Vertex), &u64)| {
            self.builder.find(&third.to_string()).is_some_and(|w| w != u && w != v)
        };
        let starts = || edges.iter().map(|edge| edge.0).chain(self.lone.iter().copied());
        self.thirds.len() == edges.len()
            && starts().count() == names.len()
            && starts().collect::<HashSet<_>>().len() == names.len()
            && edges.iter().zip(&self.thirds).all(is_neighbour)
    }
}
