//! Single games, from chips that the user gives.

use std::collections::HashSet;
use std::io::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use sprague_core::Refusal;
use sprague_graphgame::{Chips, ChipsError, LabelledGraph, Multigraph, Vertex};
use sprague_report::{Cell, TableWriter, abridged};
use sprague_text::{parse_number, quote};

use crate::Report;
use crate::graphs::words::{LISTED, spaced};
use crate::groups::Numbers;
use crate::request::{Error, Result, Value};

/// The chips before the first game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChipsArg {
    /// Labels with their chips, as in `Paris=2,Lyon=1`. The other vertices have none.
    ByLabel(Vec<(String, u64)>),
    /// A count for each vertex: in ascending order if all labels are integers, and otherwise in the
    /// order of the file.
    InOrder(Vec<u64>),
}

impl FromStr for ChipsArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains('=') {
            return text.parse().map(|Numbers(counts)| Self::InOrder(counts));
        }
        let pair = |pair: &str| {
            let faulty = || format!("expected `label=count`, not {}", quote(pair));
            let (label, count) = pair.rsplit_once('=').ok_or_else(faulty)?;
            Ok((
                label.trim().into(),
                parse_number::<u64>(count).map_err(|cause| cause.to_string())?,
            ))
        };
        text.split_terminator([',', ';']).map(pair).collect::<Result<_, _>>().map(Self::ByLabel)
    }
}

impl<'de> Deserialize<'de> for ChipsArg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chips = match Value::deserialize(deserializer)? {
            Value::Text(text) => text.parse().map_err(Error::new),
            Value::Map(pairs) => {
                (pairs.into_iter().map(|(label, count)| Ok((label, count.read()?))))
                    .collect::<Result<_>>()
                    .map(Self::ByLabel)
            }
            counts => counts.read().map(Self::InOrder),
        };
        chips.map_err(de::Error::custom)
    }
}

impl ChipsArg {
    /// The chips by vertex. The `order` is that of a list of counts.
    fn counts(self, graph: &LabelledGraph, order: &[Vertex]) -> Result<Vec<u64>> {
        let mut counts = vec![0; order.len()];
        match self {
            Self::InOrder(listed) if listed.len() != order.len() => {
                return Err(
                    ChipsError::Length { vertices: order.len(), given: listed.len() }.into()
                );
            }
            Self::InOrder(listed) => {
                order.iter().zip(listed).for_each(|(&v, count)| counts[v as usize] = count);
            }
            Self::ByLabel(pairs) => {
                let mut seen = HashSet::new();
                for (label, count) in pairs {
                    let v = graph.vertex(&label)?;
                    if !seen.insert(v) {
                        return Err(Error::new(format!(
                            "the vertex {} is given twice",
                            quote(&label)
                        )));
                    }
                    counts[v as usize] = count;
                }
            }
        }
        Ok(counts)
    }
}

/// Some games, each from where the last one ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BurnOffPlay {
    /// The vertices, in the order of every list of chips.
    pub labels: Vec<String>,
    /// The chips at first.
    pub chips: Vec<u64>,
    /// Whether those are legal.
    pub legal: bool,
    games: Vec<Played>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Played {
    seed: String,
    length: usize,
    fired: Vec<String>,
    chips: Vec<u64>,
}

impl BurnOffPlay {
    /// Plays the `seeds` in turn on the multigraph `edges`, whose labels are those of `graph`.
    /// Without `chips`, each vertex starts with one for each of its edges.
    pub(super) fn new(
        graph: &LabelledGraph,
        edges: &Multigraph,
        chips: Option<ChipsArg>,
        seeds: &[String],
    ) -> Result<Self> {
        Refusal::unless_memory_for(
            (edges.order() as u64).saturating_mul(64 * (seeds.len() as u64 + 2)),
        )?;
        let order = listed_order(graph);
        let counts = match chips {
            Some(chips) => chips.counts(graph, &order).map_err(|error| error.about("chips"))?,
            None => graph.graph().vertices().map(|v| edges.degree(v) as u64).collect(),
        };
        let mut state = Chips::new(edges, counts).map_err(|fault| match fault {
            ChipsError::NotRelaxed { vertex, .. } => {
                Error::new(format!("at {}: {fault}", quote(&graph.label(vertex)))).about("chips")
            }
            ChipsError::Length { .. } => fault.into(),
        })?;
        let labels =
            |vertices: &[Vertex]| vertices.iter().map(|&v| graph.label(v).into()).collect();
        let ordered = |state: &Chips| order.iter().map(|&v| state.counts()[v as usize]).collect();
        let mut play = Self {
            labels: labels(&order),
            chips: ordered(&state),
            legal: state.is_legal(),
            games: Vec::new(),
        };
        for seed in seeds {
            let fired =
                state.play(graph.vertex(seed).map_err(|error| Error::from(error).about("seeds"))?);
            play.games.push(Played {
                seed: seed.clone(),
                length: fired.len(),
                fired: labels(&fired),
                chips: ordered(&state),
            });
        }
        Ok(play)
    }
}

/// The vertices in ascending order if their labels are numbers, and else in the file's.
fn listed_order(graph: &LabelledGraph) -> Vec<Vertex> {
    let mut order: Vec<_> = graph.graph().vertices().collect();
    if let Some(numbers) =
        order.iter().map(|&v| graph.label(v).parse().ok()).collect::<Option<Vec<i128>>>()
    {
        order.sort_by_key(|&v| numbers[v as usize]);
    }
    order
}

impl Report for BurnOffPlay {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let labels =
            |labels: &[String]| abridged(labels, ", ", LISTED).replace(char::is_control, " ");
        let chips = |chips: &[u64]| abridged(chips, ",", LISTED);
        writeln!(out, "Burn-off chip-firing on the vertices {}.", labels(&self.labels))?;
        writeln!(
            out,
            "The configuration ({}) is {}.",
            chips(&self.chips),
            if self.legal { "legal" } else { "not legal" }
        )?;
        for Played { seed, length, fired, chips: left } in &self.games {
            let fired = if fired.is_empty() { "nothing".into() } else { labels(fired) };
            writeln!(
                out,
                "A chip on {seed} fires {fired}: length {length}, leaving ({}).",
                chips(left)
            )?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let chips = |chips: &[u64]| abridged(chips, " ", chips.len()).into();
        table.header(&["seed", "length", "fired", "chips"])?;
        table.row(&[Cell::Empty, Cell::Empty, Cell::Empty, chips(&self.chips)])?;
        self.games.iter().try_for_each(|game| {
            table.row(&[
                Cell::text(&game.seed),
                game.length.into(),
                spaced(game.fired.iter().map(Into::into)).into(),
                chips(&game.chips),
            ])
        })
    }
}
