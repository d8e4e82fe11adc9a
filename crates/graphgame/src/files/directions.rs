//! Whether a file holds a directed or an undirected graph.

use sprague_text::{ReadError, Source};

use super::{LINES_SEARCHED, is_comment};

/// What a file has said so far about the directions of its edges. A bare pair of vertices says
/// nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Directions {
    /// The first line that gives an edge a direction.
    pub(super) arc: Option<u64>,
    /// The first line that marks an edge as undirected.
    pub(super) edge: Option<u64>,
}

impl Directions {
    pub(super) fn note(&mut self, line: u64, has_arc: bool, has_edge: bool) {
        self.arc = self.arc.or(has_arc.then_some(line));
        self.edge = self.edge.or(has_edge.then_some(line));
    }

    /// Notes what the comments above a list say. A list has no syntax for directions, so SNAP,
    /// KONECT and others state them there, as in `# Directed graph` or `# directed: false`.
    pub(super) fn read_comments(&mut self, source: &mut Source) -> Result<(), ReadError> {
        for ahead in 0..LINES_SEARCHED {
            let Some(line) = source.peek(ahead)? else { break };
            let text = line.text.to_lowercase();
            // A table may have a title in place of a comment.
            if !is_comment(line) && !text.contains("directed graph") {
                break;
            }
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let words: Vec<_> = [""].into_iter().chain(words).chain([""]).collect();
            for around in words.windows(3) {
                let says_directed = match around[1] {
                    "directed" | "digraph" | "asym" => true,
                    "undirected" | "sym" => false,
                    _ => continue,
                };
                let is_denied = ["not", "non", "un"].contains(&around[0])
                    || ["false", "no", "0"].contains(&around[2]);
                self.note(line.number, says_directed != is_denied, says_directed == is_denied);
            }
        }
        Ok(())
    }
}
