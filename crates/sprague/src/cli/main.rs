//! The `sprague` command: one file a subcommand, each a thin layer over the library.

mod completions;
mod context;
mod figures;
mod files;
mod games;
mod heaps;
mod meter;
mod signals;
mod solving;
mod sweeps;
mod theorems;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use sprague::Status;

use context::{Context, GlobalArgs};

/// A research toolkit for impartial games: nim-sequences, proved periods and parallel sweeps
#[derive(Parser)]
#[command(
    name = "sprague",
    version = concat!(env!("CARGO_PKG_VERSION"), env!("SPRAGUE_BUILD")),
    max_term_width = 100,
    after_help = "\
Examples:
  sprague period 2,5,7
  sprague sweep --max 256 --check ward
  sprague prove --family 2,5,c --for c=6..
  sprague putnam 4
  sprague plot period-map --largest 512 --out map.pdf
  sprague help sweep

Exit status: 0 done; 1 a check failed; 2 bad input or an I/O error; 3 something is undecided;
130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Heaps(heaps::Command),
    #[command(flatten)]
    Sweeps(sweeps::Command),
    #[command(flatten)]
    Theorems(theorems::Command),
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Figures(figures::Command),
    Completions(completions::Args),
}

impl Command {
    fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Heaps(command) => command.run(context),
            Self::Sweeps(command) => command.run(context),
            Self::Theorems(command) => command.run(context),
            Self::Games(command) => command.run(context),
            Self::Figures(command) => command.run(context),
            Self::Completions(args) => args.run(),
        }
    }
}

fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    sprague::runs::Manifest::name_build(env!("SPRAGUE_BUILD").trim_matches([' ', '(', ')']));
    let outcome = Context::new(&global).and_then(|context| {
        let outcome = command.run(&context);
        meter::clear();
        context.files.report(context.quiet);
        outcome
    });
    let status = match outcome {
        Ok(Status::Failed) if !global.job => 1,
        Ok(Status::Undecided) if !global.job => 3,
        Ok(_) => 0,
        Err(error) => report_error(&error),
    };
    if signals::interrupted() {
        signals::end();
    }
    ExitCode::from(status)
}

fn report_error(error: &anyhow::Error) -> u8 {
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(context::is_closed_pipe) {
        return 0;
    }
    // With standard error gone too, the exit status is all that is left to say.
    let _ =
        writeln!(io::stderr(), "{}{error}", if signals::interrupted() { "" } else { "error: " });
    2
}
