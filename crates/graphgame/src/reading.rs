//! How a graph was read, which can change an answer and so is part of it.

use serde::Serialize;

use crate::GraphFormat;

/// The format in which a graph was read, and all that was chosen or dropped on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// The format, unless the graph did not come as a text.
    pub format: Option<GraphFormat>,
    /// A sentence for each choice within the format, such as how the vertices are numbered.
    pub choices: Vec<String>,
    /// How many edges were dropped because they join a vertex to itself.
    pub dropped_loops: usize,
    /// How many edges were dropped because an earlier one joins the same vertices.
    pub dropped_repeats: usize,
    /// What else was left out, or looks like a slip.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Reading {
    /// The format and the choices, in sentences.
    pub fn description(&self) -> Option<String> {
        let format = self.format.map(|format| format!("Read as {}.", format.description()));
        let sentences: Vec<_> = format.into_iter().chain(self.choices.iter().cloned()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The dropped edges and the [`notes`](Self::notes), which a user must see in every format.
    pub fn warnings(&self) -> Vec<String> {
        let counts = [(self.dropped_loops, "loop"), (self.dropped_repeats, "repeated edge")];
        let dropped = counts.into_iter().filter(|&(count, _)| count > 0);
        let dropped = dropped.map(|(count, what)| {
            format!("dropped {count} {what}{}", if count == 1 { "" } else { "s" })
        });
        dropped.chain(self.notes.iter().cloned()).collect()
    }
}
