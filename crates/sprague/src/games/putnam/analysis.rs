//! One Putnam game with the analysis of its graph.

use std::io::{self, Write};

use dashu::integer::UBig;
use dashu::rational::RBig;
use serde::{Serialize, Serializer};
use sprague_core::games::PutnamGame;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{
    Automorphisms, Closeness, PutnamGraph, PutnamSolution, Vertex, automorphisms, closeness,
};
use sprague_report::{Cell, Exact, TableWriter};

use super::{PutnamSummary, text};
use crate::{Report, Status};

/// What to compute besides the counts and the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PutnamOptions {
    /// The closeness of each vertex.
    pub centrality: bool,
    /// The automorphism group.
    pub symmetry: bool,
}

/// One Putnam game. Its table is one row, or with closeness a row for each vertex.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PutnamAnalysis {
    /// The counts, the winner and the checks.
    pub summary: PutnamSummary,
    /// The graph with its labels, layout and matching, unless it is too large to store.
    pub solution: Option<PutnamSolution>,
    /// Each degree with the number of vertices that have it, if there is a graph.
    pub degrees: Option<Vec<(usize, usize)>>,
    /// The closeness of each vertex, if asked for.
    pub closeness: Option<Vec<Closeness>>,
    /// The automorphism group, if asked for.
    pub automorphisms: Option<Automorphisms>,
}

impl PutnamAnalysis {
    /// Solves, checks and analyses `game`.
    pub fn new(
        game: PutnamGame,
        options: PutnamOptions,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        for (wanted, most, task) in [
            (options.centrality, Closeness::MOST_VERTICES, "closeness is computed"),
            (options.symmetry, Automorphisms::MOST_VERTICES, "automorphisms are found"),
        ] {
            let (vertices, base) = (game.strings() - 1, game.base());
            if wanted && vertices > most as u64 {
                let digits = (most + 1).ilog(base as usize);
                return Err(Refusal::too_large(
                    format!("the graph has {vertices} vertices"),
                    format!("{task} for at most {most}, which is {digits} digits in base {base}"),
                ));
            }
        }
        let (mut summary, solution) = PutnamSummary::with_solution(game, progress)?;
        let graph = solution.as_ref().map(|solution| solution.graph().graph());
        let automorphisms = graph
            .filter(|_| options.symmetry)
            .map(|graph| automorphisms(graph, progress))
            .transpose()?;
        summary.verified &=
            graph.zip(automorphisms.as_ref()).is_none_or(|(graph, group)| group.verify(graph));
        Ok(Self {
            summary,
            degrees: graph.map(sprague_graphgame::Graph::degree_distribution),
            closeness: graph
                .filter(|_| options.centrality)
                .map(|graph| closeness(graph, progress))
                .transpose()?,
            automorphisms,
            solution,
        })
    }

    pub(super) fn states(&self) -> Option<&PutnamGraph> {
        self.solution.as_ref().map(PutnamSolution::graph)
    }

    /// A row for each vertex, if closeness was computed.
    fn vertex_rows(&self) -> Option<Vec<VertexRow>> {
        let (solution, closeness) = self.solution.as_ref().zip(self.closeness.as_ref())?;
        let states = solution.graph();
        let row = |(v, &closeness)| VertexRow {
            vertex: states.label(v),
            degree: states.graph().degree(v),
            partner: solution.matching().mate(v).map(|mate| states.label(mate)),
            closeness: fraction(closeness).to_string(),
        };
        Some((0..).zip(closeness).map(row).collect())
    }
}

pub(super) fn fraction(closeness: Closeness) -> RBig {
    RBig::from_parts(closeness.reached.into(), closeness.distance.max(1).into())
}

/// The cycles of a permutation of the vertices, without its fixed points.
pub(super) fn cycles(states: &PutnamGraph, image: &[Vertex]) -> Vec<Vec<String>> {
    let mut seen = vec![false; image.len()];
    let from = |first: Vertex| {
        let orbit = std::iter::successors(Some(first), |&v| Some(image[v as usize]));
        let fresh = orbit.take_while(|&v| !std::mem::replace(&mut seen[v as usize], true));
        fresh.map(|v| states.label(v)).collect::<Vec<_>>()
    };
    states.graph().vertices().map(from).filter(|cycle| cycle.len() > 1).collect()
}

#[derive(Serialize)]
struct VertexRow {
    vertex: String,
    degree: usize,
    partner: Option<String>,
    closeness: String,
}

#[derive(Serialize)]
struct DegreeRow {
    degree: usize,
    vertices: usize,
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    summary: &'a PutnamSummary,
    degrees: Option<Vec<DegreeRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    automorphisms: Option<Exact<&'a UBig>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generators: Option<Vec<Vec<Vec<String>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    centrality: Option<Vec<VertexRow>>,
}

impl Serialize for PutnamAnalysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let group = self.automorphisms.as_ref();
        let degree_row = |&(degree, vertices)| DegreeRow { degree, vertices };
        Fields {
            summary: &self.summary,
            degrees: self.degrees.as_ref().map(|degrees| degrees.iter().map(degree_row).collect()),
            automorphisms: group.map(|group| Exact(&group.order)),
            generators: group.zip(self.states()).map(|(group, states)| {
                group.generators.iter().map(|image| cycles(states, image)).collect()
            }),
            centrality: self.vertex_rows(),
        }
        .serialize(serializer)
    }
}

impl Report for PutnamAnalysis {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        text::write(self, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        if let Some(rows) = self.vertex_rows() {
            table.header(&["vertex", "degree", "partner", "closeness"])?;
            return rows.into_iter().try_for_each(|row| {
                table.row(&[
                    row.vertex.into(),
                    row.degree.into(),
                    row.partner.into(),
                    Cell::Number(row.closeness),
                ])
            });
        }
        let (mut header, mut cells) = (PutnamSummary::COLUMNS.to_vec(), self.summary.cells());
        if let Some(group) = &self.automorphisms {
            header.push("automorphisms");
            cells.push(group.order.clone().into());
        }
        table.header(&header)?;
        table.row(&cells)
    }

    fn status(&self) -> Status {
        if self.summary.verified { Status::Done } else { Status::Failed }
    }
}
