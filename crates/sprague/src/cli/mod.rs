//! The `sprague` command: the terminal as a host of requests.
//!
//! It is a module so that the Python package can start it too. It is no part of the library's API:
//! it prints, takes over the signals, and may end the process.

mod completions;
mod context;
mod figures;
mod flags;
mod meter;
mod putnam;
mod signals;
mod solving;
mod sweeps;
mod threads;

use std::ffi::OsString;
use std::io::{self, Write};

use crate::Status;
use crate::request::Error;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use context::{Context, GlobalArgs};
use flags::FlagNames;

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
128 plus its number after a signal."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

/// The commands that need more than a request: a terminal, a shell or a cluster.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Sweeps(sweeps::Command),
    Putnam(putnam::Args),
    #[command(flatten)]
    Figures(figures::Command),
    Completions(completions::Args),
}

impl Command {
    fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Sweeps(command) => command.run(context),
            Self::Putnam(args) => args.run(context),
            Self::Figures(command) => command.run(context),
            Self::Completions(args) => args.run(),
        }
    }
}

/// All commands and flags.
fn command() -> clap::Command {
    flags::with_requests(Cli::command())
}

impl From<Error> for anyhow::Error {
    fn from(error: Error) -> Self {
        Self::msg(error)
    }
}

fn from_anyhow(error: anyhow::Error) -> Error {
    let error = match error.downcast::<Error>() {
        Ok(error) => return error,
        Err(error) => error,
    };
    let advice = error
        .chain()
        .skip(1)
        .find_map(|cause| cause.downcast_ref::<crate::text::Advice>())
        .cloned();
    let cause = match error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
        None => Error::new(error),
    };
    advice.into_iter().fold(cause, Error::advising)
}

fn run(matches: &ArgMatches, context: &Context) -> Result<Status, Error> {
    let Some(job) = flags::request(matches) else {
        let outcome = match Command::from_arg_matches(matches)? {
            Command::Sweeps(sweeps::Command::Sweep(sweep)) => return sweep.run(context),
            command => command.run(context).map_err(from_anyhow),
        };
        context.files.notes().iter().for_each(|note| context.note(format!("note: {note}")));
        return outcome;
    };
    context.answer(&context.host(|host| job?.reply(host))?)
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
        Err(error) => report_error(&error.to_string()),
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
