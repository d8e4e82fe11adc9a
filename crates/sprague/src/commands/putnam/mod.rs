//! `putnam`: the counts, the winner, the checks of Bob's strategy, and the state graph of the game
//! of Putnam 2025 A3.

mod analysis;
mod graph;
mod play;
mod report;
mod summary;
mod text;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use sprague_core::games::PutnamGame;
use sprague_graphgame::{GraphFormat, PutnamGraph, write_graph};
use sprague_text::Advice;

pub use analysis::{PutnamAnalysis, PutnamOptions};
pub use graph::{PutnamStates, StateGraph};
pub use play::Match;
pub use summary::{PutnamSummary, PutnamTable};

use crate::groups::PutnamArgs;
use crate::request::{Error, Printed, Reply, Result, Span, given, parsed, refuse_without};
use crate::{Format, Host, Report, Request};

/// Solves one Putnam game, or one for each length of a range.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct Putnam {
    /// The length of the strings, or a range of lengths for a table
    #[cfg_attr(feature = "cli", arg(value_parser = crate::groups::parse_span::<u32>, allow_negative_numbers = true))]
    pub n: Span<u32>,
    /// The variant of the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub variant: PutnamArgs,
    /// Compute the closeness of each vertex, up to 60,000 vertices
    #[cfg_attr(feature = "cli", arg(long))]
    pub centrality: bool,
    /// Compute the automorphism group, up to 200,000 vertices
    #[cfg_attr(feature = "cli", arg(long))]
    pub symmetry: bool,
    /// Write the graph: .csv or .txt and .dot with the matching, or .g6, .s6, .dimacs
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub export: Option<PathBuf>,
    /// The format of the export [default: by its extension; edges for `-`]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", value_parser = crate::groups::format_names()))]
    #[serde(deserialize_with = "parsed")]
    pub export_format: Option<GraphFormat>,
}

impl Putnam {
    /// The game, for the `argument` that needs just one.
    pub(crate) fn only_game(&self, argument: &'static str) -> Result<PutnamGame> {
        let Span::One(digits) = self.n else {
            let refusal =
                Advice::default().argument(argument).words(" needs one length, not a range");
            return Err(Error::from(refusal).about(argument));
        };
        self.variant.game(digits)
    }

    fn export(&self, path: &Path, options: PutnamOptions, host: &dyn Host) -> Result<Reply> {
        let is_printed = path == "-";
        let by_path = GraphFormat::of_path(path).or(is_printed.then_some(GraphFormat::EdgeList));
        let format = self.export_format.or(by_path).ok_or_else(|| {
            Error::new(format!("{} does not end in .csv, .dot, .g6 or the like", path.display()))
                .advising(Advice::new("add ").argument("export_format"))
        })?;
        let game = self.only_game("export")?;
        PutnamGraph::admit(game)?;
        let mut file = host.files()?.create(path)?;
        let analysis = PutnamAnalysis::new(game, options, host.progress())?;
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
        Ok(if is_printed { Reply::new(Printed(analysis.status())) } else { Reply::new(analysis) })
    }
}

impl Request for Putnam {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let options = PutnamOptions { centrality: self.centrality, symmetry: self.symmetry };
        if let Some(path) = &self.export {
            return self.export(path, options, host);
        }
        refuse_without("export", given!(self: export_format))?;
        let lengths = match (given!(self: centrality, symmetry).next(), &self.n) {
            (None, Span::Range(lengths)) => lengths.clone(),
            (None, &Span::One(digits)) if host.format() == Some(Format::Bfile) => digits..=digits,
            (analysis, _) => {
                let game = self.only_game(analysis.unwrap_or("n"))?;
                return Ok(Reply::new(PutnamAnalysis::new(game, options, host.progress())?));
            }
        };
        let games = lengths.map(|digits| self.variant.game(digits)).collect::<Result<Vec<_>>>()?;
        Ok(Reply::new(PutnamTable::new(&games, host.progress())?))
    }
}
