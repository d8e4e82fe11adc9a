//! `sprague putnam`.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::core::games::PutnamGame;
use crate::games::{PutnamAnalysis, PutnamOptions, PutnamTable, play_putnam};
use crate::graphgame::{GraphFormat, PutnamGraph, PutnamSolution, write_graph};
use crate::text::{parse_number, parse_range};
use crate::{Format, Report, Status};
use anyhow::{Context as _, Result, ensure};

use super::graph_input::FormatName;
use crate::cli::context::Context;

/// The game of Putnam 2025 A3: its state graph, its winner, and Bob's strategy verified
#[derive(clap::Args)]
#[command(after_help = "\
The graph is built up to 14 digits in base 3. From 15 to 24 the explicit pairing is checked on
every string instead, in constant memory.

Examples:
  sprague putnam 4 --symmetry --centrality
  sprague putnam 1..10 --format latex
  sprague putnam 4 --start 0120
  sprague putnam 4 --export graph.dot
  sprague putnam 2 --play")]
pub(crate) struct Args {
    #[command(flatten)]
    question: Question,
    /// Compute the closeness of each vertex, up to 60,000 vertices
    #[arg(long)]
    centrality: bool,
    /// Compute the automorphism group, up to 200,000 vertices
    #[arg(long)]
    symmetry: bool,
    /// Write the graph: .csv or .txt and .dot with the matching, or .g6, .s6, .dimacs
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The format of the export [default: by its extension; an edge list for `-`]
    #[arg(long, value_enum, value_name = "FORMAT", requires = "export")]
    export_format: Option<FormatName>,
    /// Play as Alice against Bob
    #[arg(long, conflicts_with_all = ["centrality", "symmetry", "export"])]
    play: bool,
}

/// The arguments that say which games to solve.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Question {
    /// The length of the strings, or a range of lengths for a table
    #[arg(value_name = "N", value_parser = parse_range::<u32>, allow_negative_numbers = true)]
    digits: RangeInclusive<u32>,
    /// Use the digits 0..K-1, for K from 2 to 36
    #[arg(long, value_name = "K", default_value = "3", value_parser = parse_number::<u32>)]
    base: u32,
    /// The first string [default: all zeros]
    #[arg(long, value_name = "S")]
    start: Option<String>,
}

impl Question {
    fn games(&self) -> Result<Vec<PutnamGame>> {
        let game = |digits| {
            let game = PutnamGame::new(digits, self.base)?;
            Ok(self.start.as_ref().map_or(Ok(game), |start| game.starting_at(start))?)
        };
        self.digits.clone().map(game).collect()
    }

    /// The one game that is asked about.
    pub(crate) fn game(&self) -> Result<PutnamGame> {
        ensure!(self.digits.start() == self.digits.end(), "this needs one length N, not a range");
        Ok(self.games()?[0])
    }

    pub(crate) fn solve(
        &self,
        options: PutnamOptions,
        context: &Context,
    ) -> Result<PutnamAnalysis> {
        let game = self.game()?;
        Ok(context.watch(|meter| PutnamAnalysis::new(game, options, meter))?)
    }
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let mut options = PutnamOptions::default();
        (options.centrality, options.symmetry) = (self.centrality, self.symmetry);
        let games = self.question.games()?;
        if self.play {
            let game = self.question.game()?;
            let solution = context.watch(|meter| PutnamSolution::new(game, meter))?;
            play_putnam(&solution, io::stdin().lock(), &mut io::stdout())?;
            Ok(Status::Done)
        } else if let Some(path) = &self.export {
            self.export(path, options, context)
        } else if options == PutnamOptions::default()
            && (games.len() > 1 || context.format == Format::Bfile)
        {
            context.print(&context.watch(|meter| PutnamTable::new(&games, meter))?)
        } else {
            context.print(&self.question.solve(options, context)?)
        }
    }

    fn export(&self, path: &Path, options: PutnamOptions, context: &Context) -> Result<Status> {
        let to_standard_output = path == Path::new("-");
        let by_path =
            GraphFormat::of_path(path).or(to_standard_output.then_some(GraphFormat::EdgeList));
        let format = self.export_format.map(Into::into).or(by_path).with_context(|| {
            let path = path.display();
            format!(
                "{path} does not end in .csv, .dot, .g6, .graphml or the like; add --export-format"
            )
        })?;
        PutnamGraph::admit(self.question.game()?)?;
        let mut file = context.files.create(path)?;
        let analysis = self.question.solve(options, context)?;
        if let Some(solution) = &analysis.solution {
            let states = solution.graph();
            write_graph(
                states.graph(),
                |v| states.label(v),
                solution.matching(),
                format,
                &mut file,
            )?;
        }
        file.finish()?;
        if to_standard_output { Ok(analysis.status()) } else { context.print(&analysis) }
    }
}
