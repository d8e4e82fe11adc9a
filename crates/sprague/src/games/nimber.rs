//! The nim-value of a token on a digraph, or of Kayles on a graph, as a result.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::games::Kayles;
use sprague_core::{Player, Progress};
use sprague_graphgame::{GraphFile, KaylesSolution, LabelledGraph, TokenSolution, Vertex};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted};

use super::graph_stream::{GraphGameError, GraphRun, SolvedGraph, write_each};
use super::graph_words::{LISTED, described, spaced, vertices};
use crate::{Format, Report};

/// What is played on each graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NimberGame {
    /// A token moves along the [arcs](LabelledGraph::arcs).
    Token {
        /// The label of its vertex; by default the one that no arc enters, if there is just one.
        start: Option<String>,
    },
    /// Vertices are deleted.
    Kayles {
        /// Which ones.
        rules: Kayles,
        /// The most steps for one graph, as [`KaylesSolution::new`] counts them.
        limit: u64,
    },
}

/// Solves the graphs of `file` in parallel and writes them in their order, in bounded memory.
/// Several graphs are a table in text, and an array in JSON.
pub fn write_nimbers(
    file: GraphFile,
    game: &NimberGame,
    format: Format,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<GraphRun, GraphGameError> {
    progress.start(None, "steps");
    write_each(file, |graph| Nimber::new(graph, game, progress), format, out, progress)
}

/// One of those games on one graph.
#[derive(Clone, Debug)]
pub struct Nimber {
    graph: LabelledGraph,
    solution: Solution,
}

#[derive(Clone, Debug)]
enum Solution {
    Token { values: TokenSolution, start: Option<Vertex> },
    Kayles(Kayles, KaylesSolution),
}

impl Nimber {
    /// Solves `graph`.
    pub fn new(
        graph: LabelledGraph,
        game: &NimberGame,
        progress: &dyn Progress,
    ) -> Result<Self, GraphGameError> {
        let solution = match game {
            NimberGame::Token { start } => {
                let start = start.as_deref().map(|label| graph.vertex(label)).transpose()?;
                let values = TokenSolution::new(&graph)?;
                Solution::Token { start: start.or_else(|| values.only_source()), values }
            }
            &NimberGame::Kayles { rules, limit } => {
                Solution::Kayles(rules, KaylesSolution::new(rules, graph.graph(), limit, progress)?)
            }
        };
        Ok(Self { graph, solution })
    }

    /// The nim-value, unless it is that of a token without a start.
    pub fn value(&self) -> Option<u16> {
        match &self.solution {
            Solution::Token { values, start } => start.map(|v| values.values()[v as usize]),
            Solution::Kayles(_, solution) => Some(solution.value),
        }
    }

    /// The winning moves, each as the labels of its one vertex or of the ends of its edge.
    fn moves(&self) -> Vec<Vec<Cow<'_, str>>> {
        let label = |&v: &Vertex| self.graph.label(v);
        match &self.solution {
            Solution::Token { values, start } => {
                let ends = start.iter().flat_map(|&v| values.winning_moves(v));
                ends.map(|v| vec![label(&v)]).collect()
            }
            Solution::Kayles(_, solution) => {
                solution.moves.iter().map(|picked| picked.iter().map(label).collect()).collect()
            }
        }
    }

    fn edges(&self) -> usize {
        match self.solution {
            Solution::Token { .. } => self.graph.arcs().len(),
            Solution::Kayles(..) => self.graph.graph().size(),
        }
    }

    /// Who wins and how, as the end of a sentence.
    fn verdict(&self, value: u16, verb: &str) -> String {
        let moves = self.moves();
        let named = abridged(moves.iter().map(|picked| picked.join(" -- ")), " or ", LISTED);
        let means = if value == 0 { String::new() } else { format!(", by {verb} {named}") };
        format!("nim-value is {value}: the {} player wins{means}.", Player::winner(value != 0))
            .replace(char::is_control, " ")
    }
}

impl SolvedGraph for Nimber {
    fn graph(&self) -> &LabelledGraph {
        &self.graph
    }

    fn header(&self) -> Vec<&'static str> {
        match self.solution {
            Solution::Token { .. } => vec!["graph", "start", "value", "winner", "move"],
            Solution::Kayles(..) => vec!["graph", "vertices", "edges", "value", "winner", "move"],
        }
    }

    fn write_rows(&self, number: u64, table: &mut TableWriter) -> io::Result<()> {
        let (graph, label) = (self.graph.graph(), |&v: &Vertex| self.graph.label(v));
        let winner = |value: u16| Cell::text(Player::winner(value != 0));
        match &self.solution {
            Solution::Token { values, .. } => {
                graph.vertices().zip(values.values()).try_for_each(|(v, &value)| {
                    table.row(&[
                        number.into(),
                        Cell::text(label(&v)),
                        u32::from(value).into(),
                        winner(value),
                        values.winning_moves(v).first().map(label).map(Cell::text).into(),
                    ])
                })
            }
            Solution::Kayles(_, solution) => table.row(&[
                number.into(),
                graph.order().into(),
                graph.size().into(),
                u32::from(solution.value).into(),
                winner(solution.value),
                solution.moves.first().map(|picked| spaced(picked.iter().map(label))).into(),
            ]),
        }
    }
}

/// The value of each vertex, by its label.
struct ByLabel<'a>(&'a LabelledGraph, &'a [u16]);

impl Serialize for ByLabel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.graph().vertices().map(|v| self.0.label(v)).zip(self.1))
    }
}

impl Serialize for Nimber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            game: &'static str,
            vertices: usize,
            edges: usize,
            value: Option<u16>,
            winner: Option<Player>,
            moves: Vec<Vec<Cow<'a, str>>>,
            #[serde(flatten)]
            token: Option<Token<'a>>,
        }
        #[derive(Serialize)]
        struct Token<'a> {
            start: Option<Cow<'a, str>>,
            values: ByLabel<'a>,
        }
        let (game, token) = match &self.solution {
            Solution::Token { values, start } => {
                let start = start.map(|v| self.graph.label(v));
                ("token", Some(Token { start, values: ByLabel(&self.graph, values.values()) }))
            }
            Solution::Kayles(Kayles::Node, _) => ("node-kayles", None),
            Solution::Kayles(Kayles::Arc, _) => ("arc-kayles", None),
        };
        Fields {
            game,
            vertices: self.graph.graph().order(),
            edges: self.edges(),
            value: self.value(),
            winner: self.value().map(|value| Player::winner(value != 0)),
            moves: self.moves(),
            token,
        }
        .serialize(serializer)
    }
}

impl Report for Nimber {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let order = self.graph.graph().order();
        match &self.solution {
            Solution::Token { start, .. } => {
                let arcs = counted(self.edges(), "arc");
                writeln!(out, "A token on a digraph with {} and {arcs}.", vertices(order))?;
                if let Some((start, value)) = start.zip(self.value()) {
                    let start = self.graph.label(start).replace(char::is_control, " ");
                    writeln!(out, "From {start} the {}", self.verdict(value, "moving to"))?;
                }
                writeln!(out)?;
                self.write_table_as(TableFormat::Text, out)
            }
            Solution::Kayles(rules, solution) => {
                let name = if *rules == Kayles::Node { "Node" } else { "Arc" };
                writeln!(out, "{name} Kayles on {}.", described(order, self.edges()))?;
                writeln!(out, "The {}", self.verdict(solution.value, "picking"))
            }
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&self.header())?;
        self.write_rows(1, table)
    }
}
