//! The `sprague` command: one file a subcommand, each a thin layer over the library.
//!
//! It is a module so that the Python package can start it too. It is no part of the library's API:
//! it prints, takes over the signals, and may end the process.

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

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::Status;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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

/// A heading, and what adds the commands below it.
type Group = (&'static str, fn(clap::Command) -> clap::Command);

/// The layout of the first page of help, on which clap would list all commands as one.
fn grouped_help() -> String {
    let groups: [Group; 6] = [
        ("Periods and values of one-heap games", heaps::Command::augment_subcommands),
        ("Many games at once", sweeps::Command::augment_subcommands),
        ("Theorems", theorems::Command::augment_subcommands),
        ("Formulas, figures and tables", figures::Command::augment_subcommands),
        ("Other games", games::Command::augment_subcommands),
        ("The shell", |group| {
            group.subcommand(<completions::Args as clap::Args>::augment_args(clap::Command::new(
                "completions",
            )))
        }),
    ];
    let section = |(heading, with_commands): Group| {
        let group = clap::Command::new("").disable_help_subcommand(true).max_term_width(100);
        format!(
            "{heading}:\n{}\n",
            with_commands(group).help_template("{subcommands}").render_help()
        )
    };
    let commands = groups.map(section).concat();
    format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{commands}Options:\n{{options}}{{after-help}}"
    )
}

fn parse(arguments: &[OsString]) -> Cli {
    let mut command = Cli::command();
    // Laying out the help takes longer than most answers do.
    if arguments.get(1).is_none_or(|word| ["help", "-h", "--help"].iter().any(|help| word == help))
    {
        command = command.help_template(grouped_help());
    }
    Cli::from_arg_matches(&command.get_matches_from(arguments)).unwrap_or_else(|error| error.exit())
}

/// Names the commit of this build in the manifests of the runs to come.
pub fn name_build() {
    crate::runs::Manifest::name_build(env!("SPRAGUE_BUILD").trim_matches([' ', '(', ')']));
}

/// Runs the command, once in a process, and returns its exit status. The `launcher` is the file
/// that starts it again, if that is not this process's executable.
pub fn main(arguments: &[OsString], launcher: Option<PathBuf>) -> u8 {
    let Cli { command, global } = parse(arguments);
    name_build();
    let outcome = Context::new(&global, launcher).and_then(|context| {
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
    status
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
