//! What the games share whose position is the set of vertices that remain.

mod memo;
mod vertex_set;

use sprague_core::Refusal;

pub(crate) use memo::{Known, Memo};
pub(crate) use vertex_set::VertexSet;

use crate::{Graph, Vertex};

/// The most vertices in one component, each of which has a bit in a position.
pub(crate) const MOST_VERTICES: usize = 1024;

/// Evaluates `$body` with `$words` as the fewest words that hold a set of `$order` vertices.
macro_rules! with_words {
    ($order:expr, $words:ident => $body:expr) => {
        match $order {
            0..=64 => {
                const $words: usize = 1;
                $body
            }
            65..=256 => {
                const $words: usize = 4;
                $body
            }
            _ => {
                const $words: usize = $crate::subsets::MOST_VERTICES / 64;
                $body
            }
        }
    };
}
pub(crate) use with_words;

/// The vertices of each component, in ascending order, for a `task` such as `Kayles is solved`.
pub(crate) fn components(graph: &Graph, task: &str) -> Result<Vec<Vec<Vertex>>, Refusal> {
    graph.at_most(1_000_000, task)?;
    let mut components = Vec::new();
    graph.components(|_| true, |vertices| components.push(vertices.to_vec()));
    for vertices in &mut components {
        vertices.sort_unstable();
        if vertices.len() > MOST_VERTICES {
            return Err(Refusal::too_large(
                format!("a component has {} vertices", vertices.len()),
                format!("{task} for at most {MOST_VERTICES}"),
            ));
        }
    }
    Ok(components)
}

/// The neighbours of each of some `vertices`, which are numbered by their place in that list.
pub(crate) fn neighbourhoods<const WORDS: usize>(
    graph: &Graph,
    vertices: &[Vertex],
) -> Vec<VertexSet<WORDS>> {
    let around =
        |&v: &Vertex| (0..vertices.len()).filter(|&w| graph.has_edge(v, vertices[w])).collect();
    vertices.iter().map(around).collect()
}
