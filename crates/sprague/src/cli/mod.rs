//! The `sprague` command: the terminal as a host of requests.
//!
//! It is a module so that the Python package can start it too. It is no part of the library's API:
//! it prints, takes over the signals, and may end the process.

mod completions;
mod context;
mod explore;
mod flags;
mod meter;
mod putnam;
mod signals;
mod sweeps;
mod threads;

use std::ffi::OsString;
use std::io::{self, Write};

use crate::request::{Error, Result};
use crate::{Format, Status};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use context::{Context, GlobalArgs};
pub(crate) use flags::FlagNames;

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
  sprague explore
  sprague help sweep

Exit status: 0 done; 1 a check failed; 2 bad input or an I/O error; 3 something is undecided;
128 plus its number after a signal."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

/// The commands that need more than a request: a cluster, a terminal, a browser or a shell.
#[derive(Subcommand)]
enum Command {
    Sweep(Box<sweeps::Args>),
    Putnam(putnam::Args),
    Explore(explore::Args),
    Completions(completions::Args),
}

/// All commands and flags.
fn command() -> clap::Command {
    flags::with_requests(Cli::command())
}

fn run(matches: &ArgMatches, context: &Context) -> Result<Status> {
    // A figure has a width in every format.
    let is_figure = matches.subcommand_name() == Some("plot");
    if context.width.is_some() && context.format != Format::Latex && !is_figure {
        return Err(Error::new(
            "--width sets the width of a LaTeX table, so it needs --format latex",
        ));
    }
    if let Some(job) = flags::request(matches) {
        return context.answer(&context.host(|host| job?.reply(host))?);
    }
    match Command::from_arg_matches(matches)? {
        Command::Sweep(args) => args.run(context),
        Command::Putnam(args) => args.run(context),
        Command::Explore(args) => args.run(context),
        Command::Completions(args) => args.run(),
    }
}

/// Names the commit of this build in the manifests of the runs to come.
pub fn name_build() {
    crate::runs::Manifest::name_build(env!("SPRAGUE_BUILD").trim_matches([' ', '(', ')']));
}

/// Runs the command, once in a process, and returns its exit status. The `launcher` is the program
/// and the first arguments that start it again, if that is not this process's executable.
pub fn main(arguments: &[OsString], launcher: Option<Vec<OsString>>) -> u8 {
    let mut command = flags::with_grouped_help(command(), arguments);
    let matches = command.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let global = GlobalArgs::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    name_build();
    let status = match Context::new(&global, FlagNames::of(&command, &matches), launcher) {
        Err(error) => report_error(&FlagNames::default().worded(&error.message())),
        Ok(context) => {
            let outcome = run(&matches, &context);
            meter::clear();
            context.name_further_inputs();
            match outcome {
                Ok(Status::Failed) if !global.job => 1,
                Ok(Status::Undecided) if !global.job => 3,
                Ok(_) => 0,
                Err(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe) => 0,
                Err(error) => {
                    let status = report_error(&context.worded(&error.message()));
                    if error.is_undecided() { 3 } else { status }
                }
            }
        }
    };
    if signals::interrupted() {
        signals::end();
    }
    status
}

fn report_error(error: &str) -> u8 {
    // With standard error gone too, the exit status is all that is left to say.
    let _ =
        writeln!(io::stderr(), "{}{error}", if signals::interrupted() { "" } else { "error: " });
    2
}
