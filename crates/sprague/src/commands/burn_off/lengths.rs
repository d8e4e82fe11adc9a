//! The number of legal configurations, and the distribution of a game's length.

use std::io::{self, Write};

use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{LengthCounts, Multigraph, legal_configurations};
use sprague_report::{Cell, Exact, TableFormat, TableWriter, counted, grouped};

use crate::graphs::words::described;
use crate::request::{Error, Result};
use crate::{Report, Status};

/// Up to this many relaxed configurations, enumeration takes only a moment.
const ENUMERATED_UNASKED: u64 = 200_000;

/// How many legal configurations a graph has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BurnOffCounts {
    /// The order of the graph.
    pub vertices: usize,
    /// Its size.
    pub edges: usize,
    /// The number of legal configurations.
    pub configurations: Exact<UBig>,
}

impl BurnOffCounts {
    /// Counts them by one determinant.
    pub fn new(graph: &Multigraph) -> Result<Self, Refusal> {
        Ok(Self {
            vertices: graph.order(),
            edges: graph.size(),
            configurations: Exact(legal_configurations(graph)?),
        })
    }
}

impl Report for BurnOffCounts {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Burn-off chip-firing on {}.", described(self.vertices, self.edges))?;
        writeln!(out, "It has {}.", counted(&self.configurations.0, "legal configuration"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["vertices", "edges", "configurations"])?;
        table.row(&[self.vertices.into(), self.edges.into(), self.configurations.0.clone().into()])
    }
}

/// The distribution of the length of a game in the long run. As a b-file it gives the counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BurnOffLengths {
    /// The graph's counts.
    #[serde(flatten)]
    pub counts: BurnOffCounts,
    /// For each length from 0, how many games have it. A game is a configuration with a vertex that
    /// gets the chip.
    pub lengths: Vec<Exact<UBig>>,
    /// The chance of each length.
    pub probabilities: Vec<String>,
    /// The mean length.
    pub mean: String,
    /// Whether every game was also played.
    pub enumerated: bool,
    /// Whether the counts add up to the number of games, and agree with any enumeration.
    pub verified: bool,
}

impl BurnOffLengths {
    /// Counts by determinants, and checks by enumeration if asked to `enumerate` or if that is quick.
    pub fn new(graph: &Multigraph, enumerate: bool, progress: &dyn Progress) -> Result<Self> {
        if graph.order() == 0 {
            return Err(Error::new("the graph has no vertex to put a chip on").about("graph"));
        }
        let is_quick = graph.order() <= LengthCounts::MOST_VERTICES
            && LengthCounts::relaxed_configurations(graph) <= ENUMERATED_UNASKED;
        let played = (enumerate || is_quick)
            .then(|| LengthCounts::by_enumeration(graph, progress))
            .transpose()?;
        let counts = LengthCounts::new(graph, progress)?;
        let share = |count: UBig| RBig::from_parts(count.into(), counts.games()).to_string();
        Ok(Self {
            counts: BurnOffCounts::new(graph)?,
            probabilities: counts.lengths.iter().cloned().map(share).collect(),
            mean: share(
                counts.lengths.iter().enumerate().map(|(length, count)| length * count).sum(),
            ),
            enumerated: played.is_some(),
            verified: counts.verify() && played.is_none_or(|played| played == counts),
            lengths: counts.lengths.into_iter().map(Exact).collect(),
        })
    }
}

impl Report for BurnOffLengths {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.counts.write_text(out)?;
        writeln!(out, "In the long run the mean length of a game is {}.", self.mean)?;
        let games = grouped(&self.counts.configurations.0 * self.counts.vertices);
        let check = if self.enumerated { "agree with playing all" } else { "add up to the" };
        writeln!(
            out,
            "{}: the determinants {check} {games} games.\n",
            if self.verified { "Verified" } else { "FAILED" }
        )?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header_with_fractions(&["length", "games", "probability"], |name| {
            name == "probability"
        })?;
        let mut rows = self.lengths.iter().zip(&self.probabilities).enumerate();
        rows.try_for_each(|(length, (count, chance))| {
            table.row(&[length.into(), count.0.clone().into(), Cell::number(chance)])
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lengths
            .iter()
            .enumerate()
            .try_for_each(|(length, count)| writeln!(out, "{length} {}", count.0))
    }

    fn status(&self) -> Status {
        if self.verified { Status::Done } else { Status::Failed }
    }
}
