//! The analysis of a Putnam game as a table and as JSON.

use std::io::{self, Write};

use dashu_int::UBig;
use serde::{Serialize, Serializer};
use sprague_report::{Cell, Exact, TableWriter};

use super::analysis::{cycles, fraction};
use super::{PutnamAnalysis, PutnamSummary, text};
use crate::{Report, Status};

impl PutnamAnalysis {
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
            table.header_with_fractions(&["vertex", "degree", "partner", "closeness"], |name| {
                name == "closeness"
            })?;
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
