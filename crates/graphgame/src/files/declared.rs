//! Graphs whose file declares each vertex with an id, by which the edges name it.

use sprague_text::{ReadError, Source, quote};

use crate::LabelledGraph;
use crate::labelled::{Builder, push_edge};

/// A graph that is being read. An edge may come before its ends.
#[derive(Default)]
pub(super) struct Declared {
    /// The line, the id and the label of each vertex.
    pub(super) vertices: Vec<(u64, String, Option<String>)>,
    /// The line and the ends of each edge.
    pub(super) edges: Vec<(u64, [String; 2])>,
}

impl Declared {
    /// The vertices go by their labels if each has its own, and otherwise by their ids.
    pub(super) fn finish(self, source: &Source) -> Result<LabelledGraph, ReadError> {
        let mut builder = Builder::default();
        for (place, (line, id, _)) in self.vertices.iter().enumerate() {
            if builder.vertex(id).map_err(|cause| source.error_at(*line, cause))? as usize != place
            {
                return Err(
                    source.error_at(*line, format!("a second vertex has the id {}", quote(id)))
                );
            }
        }
        for (line, ends) in &self.edges {
            let [u, v] = ends.each_ref().map(|id| {
                builder.find(id).ok_or_else(|| {
                    source.error_at(*line, format!("no vertex has the id {}", quote(id)))
                })
            });
            push_edge(&mut builder.edges, (u?, v?))
                .map_err(|cause| source.error_at(*line, cause))?;
        }
        let mut labelled = Builder::default();
        for label in self.vertices.iter().filter_map(|(.., label)| label.as_ref()) {
            labelled.vertex(label).map_err(|cause| source.error(cause))?;
        }
        let has_labels = !labelled.names.is_empty() && labelled.names.len() == builder.names.len();
        if has_labels {
            builder.names = labelled.names;
        }
        let mut graph = builder.finish().map_err(|cause| source.error(cause))?;
        let name = if has_labels { "label" } else { "id" };
        graph.reading.choices.push(format!("Each vertex is called by its {name}."));
        Ok(graph)
    }
}
