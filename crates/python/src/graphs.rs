//! A file of graphs as an iterator, which no request can be: it stays open between calls.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::graphgame::{GraphFile, LabelledGraph, Reading, Vertex};
use sprague::groups::GraphArgs;
use sprague::request::{Error, Result};

use crate::errors::{exception, warn};
use crate::{values, work};

/// The labels, the edges or arcs by the places of their ends, and what the reader dropped.
type Listed = (Vec<String>, Vec<(Vertex, Vertex)>, Vec<String>);

/// The graphs of a file, read a batch at a time.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Graphs(Arc<Mutex<(GraphFile, VecDeque<LabelledGraph>)>>);

#[pymethods]
impl Graphs {
    #[new]
    fn new(locals: &Bound<PyDict>, directed: bool) -> PyResult<Self> {
        let mut arguments = values::arguments(locals)?;
        let open = move |watch: &work::Watch| -> Result<_> {
            let (graph, input) = (arguments.take("graph").read()?, arguments.read::<GraphArgs>()?);
            let file =
                if directed { input.open_directed(graph, watch) } else { input.open(graph, watch) };
            Ok((file?, watch.files.notes()))
        };
        let (file, notes) =
            work::run(locals.py(), None, open)?.0.map_err(|error| refusal(&error))?;
        notes.iter().try_for_each(|note| warn(locals.py(), note))?;
        Ok(Self(Arc::new((file, VecDeque::new()).into())))
    }

    fn next(&self, py: Python) -> PyResult<Option<Listed>> {
        let graphs = self.0.clone();
        let read = move |_: &_| -> Result<_> {
            let (file, batch) = &mut *graphs.lock().unwrap_or_else(PoisonError::into_inner);
            if batch.is_empty() {
                batch.extend(file.next_batch()?);
            }
            Ok(batch.pop_front().as_ref().map(listed))
        };
        work::run(py, None, read)?.0.map_err(|error| refusal(&error))
    }
}

fn refusal(error: &Error) -> PyErr {
    exception(error, "graph")
}

/// Repeated edges stay in the list, since each game has its own way with them.
fn listed(graph: &LabelledGraph) -> Listed {
    let labels = graph.graph().vertices().map(|v| graph.label(v).into()).collect();
    let edges = match graph.arcs() {
        [] => graph.graph().edges().chain(graph.repeats().iter().copied()).collect(),
        arcs => arcs.into(),
    };
    (labels, edges, Reading { dropped_repeats: 0, ..graph.reading().clone() }.warnings())
}
