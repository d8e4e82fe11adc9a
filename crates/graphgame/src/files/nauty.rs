//! graph6, sparse6 and digraph6, the formats of nauty: bits go six to a printable byte.

use std::io::{self, Write};

use sprague_text::quote;

use super::{
    DIRECTED, Fault, GraphFormat, GraphOptions, IGNORED_DIRECTIONS, Orientation, UNDIRECTED,
};
use crate::labelled::{Labels, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

const BIAS: u8 = 63;
const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// The graph on a line, without a header. nauty's own messages, as in `>A geng`, hold none.
pub(super) fn code(line: &str) -> Option<&str> {
    let line = line.trim();
    let code = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line);
    (!code.is_empty() && !code.starts_with(">A ") && !code.starts_with(">Z ")).then_some(code)
}

/// Whether a file's first line can be nothing but one of nauty's.
pub(super) fn is_certain(line: &str) -> bool {
    let is_code = |text: &str| text.bytes().all(|byte| (BIAS..=126).contains(&byte));
    if code(line) != Some(line) {
        return true;
    }
    match line.strip_prefix([':', ';', '&']) {
        Some(rest) => is_code(rest),
        None => {
            is_code(line)
                && split_order(line.as_bytes())
                    .is_some_and(|(n, rest)| graph6_length(n) == rest.len() as u128)
        }
    }
}

/// The number of vertices that a line declares.
pub(super) fn order(code: &str) -> Option<u64> {
    Some(split_order(code.trim_start_matches([':', '&']).as_bytes())?.0)
}

fn split_order(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match bytes {
        [126, 126, rest @ ..] => rest.split_at_checked(6)?,
        [126, rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    let order = digits.iter().fold(0, |n, byte| n << 6 | u64::from(byte.wrapping_sub(BIAS) & 63));
    Some((order, rest))
}

fn graph6_length(order: u64) -> u128 {
    (u128::from(order) * u128::from(order.saturating_sub(1)) / 2).div_ceil(6)
}

/// The width of a vertex number in sparse6.
fn vertex_bits(order: u64) -> u32 {
    u64::BITS - order.saturating_sub(1).leading_zeros()
}

pub(super) fn decode(code: &str, options: GraphOptions) -> Result<LabelledGraph, Fault> {
    let (name, body) = match code.split_at_checked(1) {
        Some((";", _)) => {
            return Err("incremental sparse6 is not read; convert it with `copyg -s`".into());
        }
        Some(("&", _)) if options.orientation == Orientation::Undirected => {
            return Err(format!("this is digraph6, {DIRECTED}").into());
        }
        Some(("&", body)) => ("digraph6", body),
        _ if options.orientation == Orientation::Directed => return Err(UNDIRECTED.into()),
        Some((":", body)) => ("sparse6", body),
        _ => ("graph6", code),
    };
    if let Some(stray) = body.chars().find(|c| !('?'..='~').contains(c)) {
        let stray = quote(&stray.to_string());
        return Err(format!("{} is not {name}, which never holds {stray}", quote(code)).into());
    }
    let (order, bytes) = split_order(body.as_bytes())
        .ok_or_else(|| format!("the {name} line ends within its number of vertices"))?;
    let bits =
        bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - BIAS) >> bit & 1 == 1));
    let is_directed = name == "digraph6";
    let length =
        if is_directed { u128::from(order).pow(2).div_ceil(6) } else { graph6_length(order) };
    let edges = if name == "sparse6" {
        Graph::admit(order, 0)?;
        sparse6_edges(order, bits)?
    } else if length == bytes.len() as u128 && is_directed {
        let vertices = || 0..order as Vertex;
        chosen(vertices().flat_map(|u| vertices().map(move |v| (u, v))), bits)?
    } else if length == bytes.len() as u128 {
        chosen(pairs(order as Vertex), bits)?
    } else {
        let expected = length + (body.len() - bytes.len()) as u128;
        let found = body.len();
        return Err(format!(
            "a {name} line for {order} vertices has {expected} characters, but {} has {found}",
            quote(code)
        )
        .into());
    };
    let mut graph = LabelledGraph::new(order as usize, edges, Labels::NumberedFrom(0))?;
    graph.reading.format =
        Some(if name == "sparse6" { GraphFormat::Sparse6 } else { GraphFormat::Graph6 });
    if options.orientation != Orientation::Directed {
        graph.forget_directions();
        graph.reading.choices.extend(is_directed.then(|| IGNORED_DIRECTIONS.into()));
    }
    Ok(graph)
}

/// The upper triangle of the adjacency matrix, column by column.
fn pairs(order: Vertex) -> impl Iterator<Item = (Vertex, Vertex)> {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v)))
}

/// The `pairs` whose bit is set.
fn chosen(
    pairs: impl Iterator<Item = (Vertex, Vertex)>,
    mut bits: impl Iterator<Item = bool>,
) -> Result<Vec<(Vertex, Vertex)>, Fault> {
    let mut edges = Vec::with_capacity(64);
    for pair in pairs {
        if bits.next() == Some(true) {
            push_edge(&mut edges, pair)?;
        }
    }
    if bits.any(|padding| padding) {
        return Err(
            "the graph6 line is not padded with zeros, so it is damaged or not graph6".into()
        );
    }
    Ok(edges)
}

fn sparse6_edges(
    order: u64,
    mut bits: impl Iterator<Item = bool>,
) -> Result<Vec<(Vertex, Vertex)>, Fault> {
    let (mut edges, mut v) = (Vec::new(), 0);
    while let Some(advance) = bits.next()
        && let Some(x) =
            (0..vertex_bits(order)).try_fold(0, |x, _| Some(x << 1 | u64::from(bits.next()?)))
    {
        v += u64::from(advance);
        if x > v {
            v = x;
        } else if v < order {
            push_edge(&mut edges, (x as Vertex, v as Vertex))?;
        }
    }
    Ok(edges)
}

/// Packs bits into printable bytes.
#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
    /// The bits of the next byte, and how many there are.
    pending: u8,
    filled: u32,
}

impl Packer {
    fn push(&mut self, value: u64, width: u32) {
        for bit in (0..width).rev() {
            self.pending = self.pending << 1 | (value >> bit & 1) as u8;
            self.filled += 1;
            if self.filled == 6 {
                self.bytes.push(self.pending + BIAS);
                (self.pending, self.filled) = (0, 0);
            }
        }
    }

    fn push_order(&mut self, order: u64) {
        let (marks, width) = match order {
            0..=62 => (0, 6),
            63..=258047 => (6, 18),
            _ => (12, 36),
        };
        self.push(u64::MAX, marks);
        self.push(order, width);
    }

    fn room(&self) -> u32 {
        (6 - self.filled) % 6
    }

    fn drain(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }
}

pub(super) fn write_graph6(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let mut packer = Packer::default();
    packer.push_order(graph.order() as u64);
    for v in graph.vertices() {
        let mut neighbours = graph.neighbours(v).iter().peekable();
        (0..v).for_each(|u| packer.push(neighbours.next_if_eq(&&u).is_some().into(), 1));
        packer.drain(out)?;
    }
    packer.push(0, packer.room());
    packer.drain(out)?;
    writeln!(out)
}

pub(super) fn write_sparse6(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let order = graph.order() as u64;
    let width = vertex_bits(order);
    let (mut packer, mut current) = (Packer::default(), 0);
    write!(out, ":")?;
    packer.push_order(order);
    for v in graph.vertices() {
        for &u in graph.neighbours(v).iter().take_while(|&&u| u < v) {
            if v > current + 1 {
                packer.push(1 << width | u64::from(v), width + 1);
            }
            packer.push(u64::from(v == current + 1) << width | u64::from(u), width + 1);
            current = v;
        }
        packer.drain(out)?;
    }
    // Padding with ones alone would be read as a loop at the last vertex.
    if order == 1 << width && u64::from(current) + 2 == order && packer.room() > width {
        packer.push(0, 1);
    }
    packer.push(u64::MAX, packer.room());
    packer.drain(out)?;
    writeln!(out)
}
