//! `sprague nimber`.

use std::path::PathBuf;

use crate::Status;
use crate::core::Progress;
use crate::core::games::Kayles;
use crate::games::{Nimber, NimberGame, write_nimbers};
use crate::graphgame::{KaylesSolution, LabelledGraph};
use crate::text::parse_number;
use anyhow::{Context as _, Result, ensure};

use super::graph_input::{GraphInput, print_each};
use crate::cli::context::Context;

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    /// Move a token along the arcs of an acyclic digraph
    Token,
    /// Delete a vertex and its neighbours
    NodeKayles,
    /// Delete both ends of an edge; on a grid this is Cram
    #[value(alias = "cram")]
    ArcKayles,
}

/// The nim-value and the winning moves of a token on a digraph, Node Kayles or Arc Kayles
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("board").args(["file", "grid"]).required(true),
    after_help = "\
Examples:
  sprague nimber moves.dot --game token --start a
  sprague nimber --grid 5x7 --game node-kayles
  sprague nimber --grid 5x5 --game arc-kayles        Cram
  nauty-geng 8 | sprague nimber - --game node-kayles --format csv"
)]
pub(crate) struct Args {
    /// A graph file, or any number of graphs in graph6, sparse6 or digraph6; `-` is standard input
    file: Option<PathBuf>,
    /// A grid of so many rows and columns, such as 3x7
    #[arg(long, value_name = "RxC", value_parser = parse_grid, conflicts_with_all = ["input_format", "undirected"])]
    grid: Option<(u64, u64)>,
    /// What a move does
    #[arg(long, value_enum)]
    game: GameName,
    /// The label of the token's vertex [default: the only vertex that no arc enters]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    start: Option<String>,
    /// Give up on a graph after this many steps of Kayles, each one vertex of one option
    #[arg(long, value_name = "STEPS", default_value_t = KaylesSolution::USUAL_LIMIT, value_parser = parse_number::<u64>)]
    limit: u64,
    #[command(flatten)]
    input: GraphInput,
}

fn parse_grid(text: &str) -> Result<(u64, u64)> {
    let (rows, columns) =
        text.split_once(['x', 'X', '\u{d7}', ',']).context("give rows and columns, as in 3x7")?;
    Ok((parse_number(rows)?, parse_number(columns)?))
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let Self { file, grid, game, start, limit, input } = self;
        let is_token = matches!(game, GameName::Token);
        ensure!(is_token || start.is_none(), "--start places a token, and Kayles has none");
        let game = match game {
            GameName::Token => NimberGame::Token { start },
            GameName::NodeKayles => NimberGame::Kayles { rules: Kayles::Node, limit },
            GameName::ArcKayles => NimberGame::Kayles { rules: Kayles::Arc, limit },
        };
        if let Some((rows, columns)) = grid {
            ensure!(!is_token, "a grid has no arcs for a token; `sprague vector` plays on boards");
            let grid = LabelledGraph::grid(rows, columns)?;
            return context.print(&context.watch(|meter| {
                meter.start(None, "steps");
                Nimber::new(grid, &game, meter)
            })?);
        }
        let path = file.context("give a graph file or --grid")?;
        let file = if is_token {
            input.open_directed(&path, context)?
        } else {
            input.open(&path, context)?
        };
        print_each(context, |out, meter| write_nimbers(file, &game, context.format, out, meter))
    }
}
