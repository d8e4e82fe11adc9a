//! Games on graphs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use pyo3::prelude::*;
use sprague::core::games::Kayles;
use sprague::games::{
    BurnOffCounts, BurnOffLaw, BurnOffPlay, ConnectedGraph, ConnectedGrowth, ConnectedStar,
    Geography, GeographyOptions, Nimber, NimberGame,
};
use sprague::graphgame::{
    GraphError, GraphFile, GraphFormat, GraphOptions, KaylesSolution, LabelledGraph,
};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::errors::bad;
use crate::input::{Input, expected};

/// A graph with a label for each vertex.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Graph(Arc<LabelledGraph>);

#[pymethods]
impl Graph {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 makes the list")]
    fn new(labels: Vec<String>, arcs: Vec<(u32, u32)>, directed: bool) -> PyResult<Self> {
        let graph = LabelledGraph::from_arcs(&labels, arcs, directed);
        Ok(Self(graph.map_err(|cause| bad("graph", cause))?.into()))
    }

    #[getter]
    fn labels(&self) -> Vec<String> {
        self.0.graph().vertices().map(|v| self.0.label(v).into()).collect()
    }

    /// The arcs if their directions were kept, and else the edges, by the places of their ends.
    #[getter]
    fn arcs(&self) -> Vec<(u32, u32)> {
        if self.0.arcs().is_empty() {
            self.0.graph().edges().collect()
        } else {
            self.0.arcs().into()
        }
    }
}

/// The graphs of a file, read a batch at a time.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Graphs(Mutex<(GraphFile, VecDeque<LabelledGraph>)>);

#[pymethods]
impl Graphs {
    #[new]
    fn new(mut arguments: Arguments) -> PyResult<Self> {
        let (source, mut options) = (arguments.source("graph")?, GraphOptions::default());
        options.keep_directions = arguments.flag("directed")?;
        options.ignore_directions = !options.keep_directions && arguments.flag("undirected")?;
        let format = |name: &Bound<PyAny>| {
            let format = match String::read(name)?.as_str() {
                "counted" => Some(GraphFormat::Counted),
                extension => GraphFormat::of_path(format!("graph.{extension}").as_ref()),
            };
            format.ok_or_else(|| {
                expected("counted, or an extension such as edges, g6 or adjlist", name)
            })
        };
        options.format = arguments.with("format", format)?;
        let file = arguments.solve(move |_| {
            GraphFile::read(source, options).map_err(|error| match error {
                GraphError::Directed(_) => anyhow!("{error}; `undirected` ignores the directions"),
                GraphError::Doubtful(_) => {
                    anyhow!("{error}; `format` of `read_graphs` says what the file is")
                }
                _ => error.into(),
            })
        })?;
        Ok(Self((file, VecDeque::new()).into()))
    }

    fn next(slf: &Bound<Self>) -> PyResult<Option<Graph>> {
        let graphs = slf.clone().unbind();
        let read = move |_: &_| {
            let (file, batch) = &mut *graphs.get().0.lock().unwrap_or_else(PoisonError::into_inner);
            if batch.is_empty() {
                batch.extend(file.next_batch()?);
            }
            Ok(batch.pop_front().map(|graph| Graph(graph.into())))
        };
        crate::work::run(slf.py(), None, read)?
            .0
            .map_err(|cause: sprague::text::ReadError| bad("graph", cause))
    }
}

impl Arguments<'_> {
    /// The `graph`. What was dropped from it or assumed about it becomes a warning.
    pub(crate) fn graph(&mut self) -> PyResult<LabelledGraph> {
        let Graph(graph) = self.need("graph")?;
        graph.notes().iter().try_for_each(|note| crate::arguments::warn(self.py, note))?;
        Ok(Arc::unwrap_or_clone(graph))
    }
}

impl Input for Graph {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        Ok(Self(value.cast::<Self>().map_err(PyErr::from)?.get().0.clone()))
    }
}

#[pyfunction]
pub(crate) fn geography(mut a: Arguments) -> PyResult<Answer> {
    let (graph, mut options) = (a.graph()?, GeographyOptions::default());
    (options.start, options.by_vertex) = (a.get("start")?, a.flag("by_vertex")?);
    a.answer(move |watch| Ok(Geography::new(graph, &options, watch)?))
}

#[pyfunction]
pub(crate) fn nimber(mut a: Arguments) -> PyResult<Answer> {
    let rules = match a.need::<String>("game")?.replace('_', "-").as_str() {
        "token" => None,
        "node-kayles" => Some(Kayles::Node),
        "arc-kayles" | "cram" => Some(Kayles::Arc),
        _ => return Err(bad("game", "the games are token, node-kayles and arc-kayles")),
    };
    let (game, grid) = match rules {
        Some(rules) => {
            let limit = a.or("limit", KaylesSolution::USUAL_LIMIT)?;
            (NimberGame::Kayles { rules, limit }, a.get::<[u64; 2]>("grid")?)
        }
        None => (NimberGame::Token { start: a.get("start")? }, None),
    };
    let graph = match grid {
        Some([rows, columns]) => {
            LabelledGraph::grid(rows, columns).map_err(|cause| bad("grid", cause))?
        }
        None => a.graph()?,
    };
    a.answer(move |watch| Ok(Nimber::new(graph, &game, watch)?))
}

#[pyfunction]
pub(crate) fn connected(mut a: Arguments) -> PyResult<Answer> {
    let (set, grows) = (a.need("moves")?, a.flag("grow")?);
    let terms = if grows { a.get("terms")? } else { None };
    let listed = move |mut growth: ConnectedGrowth| {
        growth.terms = terms;
        Ok(growth)
    };
    if a.one_of(&["graph", "star"])? == "star" {
        let branches: Vec<u64> = a.need("star")?;
        if grows {
            return a.answer(move |watch| listed(ConnectedGrowth::of_star(set, &branches, watch)?));
        }
        return a.answer(move |watch| Ok(ConnectedStar::new(set, branches, watch)?));
    }
    let graph = a.graph()?;
    if grows {
        let root = graph.vertex(&a.need::<String>("at")?).map_err(|cause| bad("at", cause))?;
        return a
            .answer(move |watch| listed(ConnectedGrowth::at_vertex(set, &graph, root, watch)?));
    }
    a.answer(move |watch| Ok(ConnectedGraph::new(set, &graph, watch)?))
}

#[pyfunction]
pub(crate) fn burn_off(mut a: Arguments) -> PyResult<Answer> {
    let graph = a.graph()?;
    if a.has("chips") || a.has("seeds") {
        let (chips, seeds) = (a.get("chips")?, a.or("seeds", Vec::new())?);
        a.answer(move |_| Ok(BurnOffPlay::from_counts(&graph, chips, &seeds)?))
    } else if a.flag("count")? {
        a.answer(move |_| Ok(BurnOffCounts::new(graph.graph())?))
    } else {
        let enumerate = a.flag("verify")?;
        a.answer(move |watch| Ok(BurnOffLaw::new(graph.graph(), enumerate, watch)?))
    }
}
