//! Whether the first line of a list is an edge, a header, or the sign of another format.

use std::collections::HashSet;

use sprague_text::{column_key, quote};

use super::{EdgeList, labels};
use crate::Vertex;
use crate::labelled::Builder;

impl EdgeList {
    /// The two labels of the first line, if no other line has either of them.
    fn lonely_pair(&self) -> Option<[&str; 2]> {
        let [(0, 1), ref rest @ ..] = self.builder.edges[..] else { return None };
        let mut others = rest.iter().map(|&(u, v)| u.min(v)).chain(self.lone.iter().copied());
        let is_lonely = !rest.is_empty() && others.all(|v| v > 1);
        is_lonely.then(|| [0, 1].map(|v| self.builder.names[v].as_str()))
    }

    /// Removes the first line and returns it, if it is a header. That is two words above labels
    /// that are all numbers, or a pair such as `city1,city2` above labels without that stem.
    pub(super) fn take_header(&mut self) -> Option<String> {
        let pair = self.lonely_pair().filter(|pair| !pair.iter().any(|name| is_number(name)))?;
        let [first, second] = pair.map(column_key);
        let stem = first.strip_suffix('1').filter(|&stem| second.strip_suffix('2') == Some(stem));
        let others = || self.builder.names.iter().skip(2);
        let is_new = |stem| others().all(|name| !column_key(name).starts_with(stem));
        if !others().all(|name| is_number(name)) && !stem.is_some_and(is_new) {
            return None;
        }
        let header = pair.join(" ");
        self.builder.names.drain(..2);
        self.builder.edges = self.builder.edges[1..].iter().map(|&(u, v)| (u - 2, v - 2)).collect();
        self.lone.iter_mut().for_each(|v| *v -= 2);
        Some(header)
    }

    /// Describes another way in which these lines could be read, if there is one. Only the user can
    /// choose between the two.
    pub(super) fn doubt(&self) -> Option<String> {
        let Builder { names, edges } = &self.builder;
        let &(u, v) = edges.first()?;
        let first = [u, v].map(|end| names[end as usize].as_str());
        let third = self.thirds.first().map_or_else(String::new, |third| format!(" {third}"));
        let shown = quote(&format!("{} {}{third}", first[0], first[1]));
        Some(if self.may_start_with_counts() {
            format!("{shown} may be an edge, or the numbers of vertices and edges")
        } else if self.may_start_with_title() {
            format!(
                "{shown} could be a title or an edge; start it with `#`, or put the header \
                 `source target` above it"
            )
        } else if self.may_be_matrix() {
            "this may be an adjacency matrix, or three edges with weights".into()
        } else if self.is_weighted && edges.iter().all(|&(u, _)| names[u as usize] == "e") {
            "this may be DIMACS without its line `p edge N M`".into()
        } else if self.delimiter == Some(b',') && edges.len() == 1 && first[0].starts_with('(') {
            format!("{shown} may be two edges or one; put a list of edges in brackets")
        } else if self.may_be_adjacency_list() {
            "this may be an adjacency list, or edges with weights".into()
        } else {
            return None;
        })
    }

    /// The label as a number. One with leading zeros, such as the string `001`, is only a name.
    fn number(&self, v: Vertex) -> Option<u64> {
        let name = &self.builder.names[v as usize];
        name.parse().ok().filter(|number: &u64| number.to_string() == *name)
    }

    /// Whether the first line is `N M` or `L R M`: M counts the other lines, and the count before M
    /// leaves room for their vertices, from 0 or from 1.
    fn may_start_with_counts(&self) -> bool {
        let [(u, v), ref rest @ ..] = self.builder.edges[..] else { return false };
        let (Some(first), Some(second)) = (self.number(u), self.number(v)) else { return false };
        let counts = |order: u64, size: u64| {
            let fits = |v| self.number(v).is_some_and(|number| number <= order);
            let occurs = |number| {
                rest.iter()
                    .any(|&(u, v)| [u, v].map(|end| self.number(end)).contains(&Some(number)))
            };
            size > 0
                && size == rest.len() as u64
                && rest.iter().all(|&(u, v)| fits(u) && fits(v))
                && !(occurs(0) && occurs(order))
        };
        counts(first, second) || self.thirds.first().is_some_and(|&m| counts(first.max(second), m))
    }

    /// Whether the first line may be a title: its labels occur nowhere else, and are of another
    /// kind than the rest. If all labels are numbers, or all are symbols such as `a` and `v1`, it
    /// is an edge like any other.
    fn may_start_with_title(&self) -> bool {
        let is_symbol = |name: &String| {
            name.starts_with(char::is_alphabetic)
                && name.chars().skip(1).all(|c| c.is_ascii_digit())
        };
        let names = &self.builder.names;
        match self.lonely_pair() {
            None => false,
            // pandas numbers the columns that have no name.
            Some(["0", "1"]) => !names.iter().skip(2).any(|name| is_number(name)),
            Some(["u", "v"]) => true,
            Some(pair) => !pair.into_iter().any(is_number) && !names.iter().all(is_symbol),
        }
    }

    /// Whether there are three lines of three numbers, with a diagonal of 0 or nothing above 1.
    pub(super) fn may_be_matrix(&self) -> bool {
        let (&[top, middle, _], &[_, _, corner]) = (&self.builder.edges[..], &self.thirds[..])
        else {
            return false;
        };
        let digits = |v: Vertex| labels::whole(&self.builder.names[v as usize]);
        let is_bit = |v: usize| matches!(digits(v as Vertex).as_deref(), Some("0" | "1"));
        let is_zero = |v| digits(v).as_deref() == Some("0");
        (0..self.builder.names.len()).all(is_bit)
            || (is_zero(top.0) && is_zero(middle.1) && corner == 0)
    }

    /// Whether each vertex starts one line, and each third field is another vertex.
    fn may_be_adjacency_list(&self) -> bool {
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

fn is_number(label: &str) -> bool {
    labels::whole(label).is_some()
}
