//! Burn-off chip-firing as results: the law of a game's length, and games that are played.

use std::collections::HashSet;
use std::io::{self, Write};

use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{
    Chips, ChipsError, Graph, LabelledGraph, LengthCounts, NoSuchVertex, Vertex,
    legal_configurations,
};
use sprague_report::{Cell, Exact, TableFormat, TableWriter, abridged, counted, grouped};
use sprague_text::{NumberError, parse_number, quote};

use super::graph_words::{described, spaced};
use crate::{Report, Status};

/// Up to this many relaxed configurations, enumeration takes only a moment.
const ENUMERATED_UNASKED: u64 = 200_000;
/// How many labels a sentence lists. The other formats have them all.
const LISTED: usize = 100;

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
    pub fn new(graph: &Graph) -> Result<Self, Refusal> {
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

/// The law of the length of a game in the long run. As a b-file it gives the counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BurnOffLaw {
    /// The graph's counts.
    #[serde(flatten)]
    pub counts: BurnOffCounts,
    /// For each length from 0, how many pairs of a configuration and a seed give it.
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

impl BurnOffLaw {
    /// Counts by determinants, and checks by enumeration if asked to `enumerate` or if that is quick.
    pub fn new(
        graph: &Graph,
        enumerate: bool,
        progress: &dyn Progress,
    ) -> Result<Self, BurnOffError> {
        if graph.order() == 0 {
            return Err(BurnOffError::NoVertex);
        }
        let is_quick = graph.order() <= LengthCounts::MOST_VERTICES
            && LengthCounts::relaxed_configurations(graph) <= ENUMERATED_UNASKED;
        let played = (enumerate || is_quick)
            .then(|| LengthCounts::by_enumeration(graph, progress))
            .transpose()?;
        let law = LengthCounts::new(graph, progress)?;
        let share = |count: UBig| RBig::from_parts(count.into(), law.games()).to_string();
        Ok(Self {
            counts: BurnOffCounts::new(graph)?,
            probabilities: law.lengths.iter().cloned().map(share).collect(),
            mean: share(law.lengths.iter().enumerate().map(|(length, count)| length * count).sum()),
            enumerated: played.is_some(),
            verified: law.verify() && played.is_none_or(|played| played == law),
            lengths: law.lengths.into_iter().map(Exact).collect(),
        })
    }
}

impl Report for BurnOffLaw {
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

/// Why a question about burn-off got no answer.
#[derive(Debug, thiserror::Error)]
pub enum BurnOffError {
    /// The graph is empty.
    #[error("the graph has no vertex to put a chip on")]
    NoVertex,
    /// A label that the graph lacks.
    #[error(transparent)]
    Label(#[from] NoSuchVertex),
    /// A count of chips that is no number.
    #[error("the chips {0}")]
    Number(#[from] NumberError),
    /// Counts that do not fit the graph.
    #[error(transparent)]
    Chips(ChipsError),
    /// A fault at the vertex with this label.
    #[error("at {}: {}", quote(.0), .1)]
    At(String, String),
    /// The question is too large, or the user stopped the work.
    #[error(transparent)]
    Refused(#[from] Refusal),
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
    /// Plays the `seeds` in turn.
    ///
    /// `chips` is `label=count` pairs, the others having none, or a count for each vertex: in
    /// ascending order if all labels are integers, and otherwise in the order of the file. Without
    /// it each vertex has as many chips as neighbours.
    pub fn new(
        graph: &LabelledGraph,
        chips: Option<&str>,
        seeds: &[String],
    ) -> Result<Self, BurnOffError> {
        let counts =
            chips.map(|text| read_counts(graph, &listed_order(graph), text)).transpose()?;
        Self::from_counts(graph, counts, seeds)
    }

    /// As [`new`](Self::new), with a count of chips for each vertex, in the graph's own order.
    pub fn from_counts(
        graph: &LabelledGraph,
        counts: Option<Vec<u64>>,
        seeds: &[String],
    ) -> Result<Self, BurnOffError> {
        let plain = graph.graph();
        Refusal::unless_memory_for(
            (plain.order() as u64).saturating_mul(64 * (seeds.len() as u64 + 2)),
        )?;
        let order = listed_order(graph);
        let counts =
            counts.unwrap_or_else(|| plain.vertices().map(|v| plain.degree(v) as u64).collect());
        let mut state = Chips::new(plain, counts).map_err(|fault| match fault {
            ChipsError::NotRelaxed { vertex, .. } => {
                BurnOffError::At(graph.label(vertex).into(), fault.to_string())
            }
            _ => BurnOffError::Chips(fault),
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
            let fired = state.play(graph.vertex(seed)?);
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

fn read_counts(
    graph: &LabelledGraph,
    order: &[Vertex],
    text: &str,
) -> Result<Vec<u64>, BurnOffError> {
    let mut counts = vec![0; order.len()];
    if text.contains('=') {
        let mut given = HashSet::new();
        for pair in text.split_terminator([',', ';']).map(str::trim) {
            let fault = |cause: &str| BurnOffError::At(pair.into(), cause.into());
            let (label, count) =
                pair.rsplit_once('=').ok_or_else(|| fault("expected `label=count`"))?;
            let v = graph.vertex(label.trim())?;
            counts[v as usize] = parse_number(count)?;
            if !given.insert(v) {
                return Err(fault("the vertex is given twice"));
            }
        }
        return Ok(counts);
    }
    let words: Vec<_> =
        text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|word| !word.is_empty()).collect();
    if words.len() != order.len() {
        return Err(BurnOffError::Chips(ChipsError::Length {
            vertices: order.len(),
            given: words.len(),
        }));
    }
    for (&v, word) in order.iter().zip(words) {
        counts[v as usize] = parse_number(word)?;
    }
    Ok(counts)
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
