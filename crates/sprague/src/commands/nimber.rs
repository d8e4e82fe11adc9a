//! `nimber`: the nim-value of tokens on a digraph, or of Kayles on a graph.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::games::Kayles;
use sprague_core::{Player, Progress};
use sprague_graphgame::{KaylesSolution, LabelledGraph, TokenSolution, Vertex};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted};
use sprague_text::Advice;

use crate::graphs::words::{LISTED, described, spaced, vertices};
use crate::graphs::{SolvedGraph, solve_each};
use crate::groups::{GraphArg, GraphArgs, Numbers};
use crate::request::{Error, Reply, Result, given, refuse_beside};
use crate::{Host, Report, Request};

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum NimberGame {
    /// Move a token along an arc of an acyclic digraph
    Token,
    /// Delete a vertex and its neighbours
    NodeKayles,
    /// Delete both ends of an edge; on a grid this is Cram
    #[serde(alias = "cram")]
    #[cfg_attr(feature = "cli", value(alias = "cram"))]
    ArcKayles,
}

/// Find the nim-value and the winning moves of tokens on a digraph, Node Kayles or Arc Kayles
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague nimber moves.dot --game token --start a
  sprague nimber moves.dot --game token --start a --start c    two tokens
  sprague nimber --grid 5x7 --game node-kayles
  sprague nimber --grid 5x5 --game arc-kayles                  Cram
  nauty-geng 8 | sprague nimber - --game node-kayles --format csv")
)]
pub struct Nimber {
    /// A graph file, which may hold many graphs, as nauty's do; `-` is standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub graph: Option<GraphArg>,
    /// Play on a grid of this many rows and columns, such as 3x7
    #[cfg_attr(feature = "cli", arg(long, value_name = "RxC"))]
    pub grid: Option<Numbers<u64>>,
    /// What a move does
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub game: NimberGame,
    /// Put a token on the vertex with this label; may be repeated [default: the only vertex that no
    /// arc enters]
    #[cfg_attr(feature = "cli", arg(long, value_name = "V", allow_negative_numbers = true))]
    pub start: Vec<String>,
    /// Give up on a game of Kayles after this many steps. A step is one vertex of one option
    /// [default: 4*10^9]
    #[cfg_attr(feature = "cli", arg(long, value_name = "STEPS", value_parser = sprague_text::parse_number::<u64>))]
    pub limit: Option<u64>,
    /// How to read the graph.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: GraphArgs,
}

impl Request for Nimber {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (kayles, unused) = match self.game {
            NimberGame::Token => (None, given!(self: limit, grid).next()),
            NimberGame::NodeKayles => (Some(Kayles::Node), given!(self: start).next()),
            NimberGame::ArcKayles => (Some(Kayles::Arc), given!(self: start).next()),
        };
        if let Some(argument) = unused {
            let cause = match argument {
                "limit" => " bounds the search of Kayles, and a token needs none",
                "grid" => " has no arcs for a token",
                _ => " places a token, and Kayles has none",
            };
            return Err(
                Error::from(Advice::default().argument(argument).words(cause)).about(argument)
            );
        }
        if self.grid.is_some() {
            refuse_beside("grid", given!(self: graph, input))?;
        }
        let file = match (self.grid, self.graph) {
            (Some(Numbers(sides)), _) => grid(&sides).map_err(|error| error.about("grid"))?.into(),
            (_, Some(graph)) if kayles.is_some() => self.input.open(graph, host)?,
            (_, Some(graph)) => self.input.open_directed(graph, host)?,
            _ => {
                return Err(
                    Error::from(Advice::new("give a graph or ").argument("grid")).about("graph")
                );
            }
        };
        let (limit, progress) =
            (self.limit.unwrap_or(KaylesSolution::USUAL_LIMIT), host.progress());
        progress.start(None, "steps");
        let solve = |graph| match kayles {
            Some(rules) => NimberReport::of_kayles(graph, rules, limit, progress),
            None => NimberReport::of_tokens(graph, &self.start),
        };
        solve_each(file, solve, host)
    }
}

fn grid(sides: &[u64]) -> Result<LabelledGraph> {
    let &[rows, columns] = sides else {
        return Err(Error::new("give rows and columns, as in 3x7"));
    };
    Ok(LabelledGraph::grid(rows, columns)?)
}

/// One of those games on one graph.
#[derive(Clone, Debug)]
pub struct NimberReport {
    graph: LabelledGraph,
    solution: Solution,
}

#[derive(Clone, Debug)]
enum Solution {
    Tokens { values: TokenSolution, starts: Vec<Vertex> },
    Kayles(Kayles, KaylesSolution),
}

impl NimberReport {
    fn of_tokens(graph: LabelledGraph, labels: &[String]) -> Result<Self> {
        let starts = labels.iter().map(|label| graph.vertex(label)).collect::<Result<Vec<_>, _>>();
        let mut starts = starts.map_err(|error| Error::from(error).about("start"))?;
        let values =
            TokenSolution::new(&graph).map_err(|error| Error::from(error).about("graph"))?;
        if starts.is_empty() {
            starts.extend(values.only_source());
        }
        Ok(Self { graph, solution: Solution::Tokens { values, starts } })
    }

    fn of_kayles(
        graph: LabelledGraph,
        rules: Kayles,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let solution = KaylesSolution::new(rules, graph.graph(), limit, progress)?;
        Ok(Self { graph, solution: Solution::Kayles(rules, solution) })
    }

    /// The nim-value, unless the game has tokens and none was placed.
    pub fn value(&self) -> Option<u16> {
        match &self.solution {
            Solution::Tokens { values, starts } => {
                (!starts.is_empty()).then(|| values.value_of(starts))
            }
            Solution::Kayles(_, solution) => Some(solution.value),
        }
    }

    /// The labels of the tokens' vertices, if there are several tokens.
    fn several_starts(&self) -> Option<Vec<Cow<'_, str>>> {
        let Solution::Tokens { starts, .. } = &self.solution else { return None };
        (starts.len() > 1).then(|| starts.iter().map(|&v| self.graph.label(v)).collect())
    }

    /// The winning moves, each as the labels of its one vertex or of the ends of its edge. Among
    /// several tokens a move names its arc, and a lone token's move only the arc's end.
    fn moves(&self) -> Vec<Vec<Cow<'_, str>>> {
        let label = |&v: &Vertex| self.graph.label(v);
        match &self.solution {
            Solution::Tokens { values, starts } => {
                let skipped = usize::from(starts.len() == 1);
                let arcs = values.winning_moves(starts).into_iter();
                arcs.map(|arc| arc[skipped..].iter().map(label).collect()).collect()
            }
            Solution::Kayles(_, solution) => {
                solution.moves.iter().map(|picked| picked.iter().map(label).collect()).collect()
            }
        }
    }

    fn edges(&self) -> usize {
        match self.solution {
            Solution::Tokens { .. } => self.graph.arcs().len(),
            Solution::Kayles(..) => self.graph.graph().size(),
        }
    }

    /// A row for one token on each vertex.
    fn write_starts(
        &self,
        values: &TokenSolution,
        number: u64,
        table: &mut TableWriter,
    ) -> io::Result<()> {
        let label = |v| Cell::text(self.graph.label(v));
        self.graph.graph().vertices().zip(values.values()).try_for_each(|(v, &value)| {
            let winner = Cell::text(Player::winner(value != 0));
            let first = values.winning_moves(&[v]).first().map(|&[_, to]| label(to));
            table.row(&[number.into(), label(v), u32::from(value).into(), winner, first.into()])
        })
    }

    /// Who wins and how, as the end of a sentence.
    fn verdict(&self, value: u16, verb: &str, link: &str) -> String {
        let moves = self.moves();
        let named = abridged(moves.iter().map(|picked| picked.join(link)), " or ", LISTED);
        let means = if value == 0 { String::new() } else { format!(", by {verb} {named}") };
        format!("nim-value is {value}: the {} player wins{means}.", Player::winner(value != 0))
            .replace(char::is_control, " ")
    }
}

impl SolvedGraph for NimberReport {
    fn graph(&self) -> &LabelledGraph {
        &self.graph
    }

    fn header(&self) -> Vec<&'static str> {
        match self.solution {
            Solution::Tokens { .. } => vec!["graph", "start", "value", "winner", "move"],
            Solution::Kayles(..) => vec!["graph", "vertices", "edges", "value", "winner", "move"],
        }
    }

    /// Several tokens have one row, for their sum. Otherwise a token has a row for each start.
    fn write_rows(&self, number: u64, table: &mut TableWriter) -> io::Result<()> {
        let (graph, starts) = (self.graph.graph(), self.several_starts());
        let mut cells = match (&self.solution, starts) {
            (_, Some(starts)) => vec![number.into(), spaced(starts.into_iter()).into()],
            (Solution::Tokens { values, .. }, _) => {
                return self.write_starts(values, number, table);
            }
            (Solution::Kayles(..), _) => {
                vec![number.into(), graph.order().into(), graph.size().into()]
            }
        };
        let (value, first) = (self.value().unwrap_or(0), self.moves().into_iter().next());
        let first = first.map(|labels| spaced(labels.into_iter()));
        cells.extend([
            u32::from(value).into(),
            Cell::text(Player::winner(value != 0)),
            first.into(),
        ]);
        table.row(&cells)
    }
}

/// The value of each vertex, by its label.
struct ByLabel<'a>(&'a LabelledGraph, &'a [u16]);

impl Serialize for ByLabel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.graph().vertices().map(|v| self.0.label(v)).zip(self.1))
    }
}

impl Serialize for NimberReport {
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
            /// The vertex of a lone token.
            start: Option<Cow<'a, str>>,
            starts: Vec<Cow<'a, str>>,
            values: ByLabel<'a>,
        }
        let (game, token) = match &self.solution {
            Solution::Tokens { values, starts } => {
                let starts: Vec<_> = starts.iter().map(|&v| self.graph.label(v)).collect();
                let start = starts.first().filter(|_| starts.len() == 1).cloned();
                (
                    "token",
                    Some(Token { start, starts, values: ByLabel(&self.graph, values.values()) }),
                )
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

impl Report for NimberReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let order = self.graph.graph().order();
        match &self.solution {
            Solution::Tokens { values, starts } => {
                let (arcs, is_sum) = (counted(self.edges(), "arc"), starts.len() > 1);
                let tokens = if is_sum { counted(starts.len(), "token") } else { "A token".into() };
                writeln!(out, "{tokens} on a digraph with {} and {arcs}.", vertices(order))?;
                if let Some(value) = self.value() {
                    let labels =
                        abridged(starts.iter().map(|&v| self.graph.label(v)), " + ", LISTED);
                    let verdict =
                        self.verdict(value, if is_sum { "moving" } else { "moving to" }, " -> ");
                    writeln!(out, "From {} the {verdict}", labels.replace(char::is_control, " "))?;
                }
                writeln!(out)?;
                let mut table = TableWriter::new(TableFormat::Text, out);
                table.header(&self.header())?;
                self.write_starts(values, 1, &mut table)?;
                table.finish()
            }
            Solution::Kayles(rules, solution) => {
                let name = if *rules == Kayles::Node { "Node" } else { "Arc" };
                writeln!(out, "{name} Kayles on {}.", described(order, self.edges()))?;
                writeln!(out, "The {}", self.verdict(solution.value, "picking", " -- "))
            }
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&self.header())?;
        self.write_rows(1, table)
    }
}
