//! The commands about heaps.

mod complexity;
mod losing;
mod period;
mod play;
mod values;

use crate::core::Question;
use crate::grundy::{SolveError, Solver};
use crate::heaps::Undecided;
use crate::{Report, Status};
use anyhow::Result;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Period(period::Args),
    Values(values::Args),
    Losing(losing::Args),
    Play(play::Args),
    Complexity(complexity::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Period(args) => args.run(context),
            Self::Values(args) => args.run(context),
            Self::Play(args) => args.run(context),
            Self::Complexity(args) => args.run(context),
            Self::Losing(args) => args.run(context),
        }
    }
}

/// Prints an answer. A heap beyond the search is an answer too: undecided. The `solver` can say what
/// stopped a search of that one game.
fn print(
    context: &Context,
    (question, solver): (&Question, Option<&Solver>),
    answer: Result<impl Report, SolveError>,
) -> Result<Status> {
    match answer {
        Err(SolveError::BeyondLimit { position: heap }) => context.print(
            &solver.into_iter().fold(Undecided::heap(question, &heap), Undecided::stopped_by),
        ),
        answer => context.print(&answer?),
    }
}
