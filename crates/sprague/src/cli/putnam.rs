//! `sprague putnam`, which can also play against the user at the terminal.

use std::io::{self, BufRead, Write};

use super::context::Context;
use crate::Status;
use crate::commands::Job;
use crate::commands::putnam::{Match, Putnam};
use crate::core::Silent;
use crate::request::{Result, given, refuse_beside};

/// Solve the game of Putnam 2025 A3: build its graph, find the winner, and check Bob's strategy
#[derive(clap::Args)]
#[command(
    about = "Solve the game of Putnam 2025 A3: build its graph, find the winner, and check Bob's strategy",
    after_help = "\
The graph is built up to 14 digits in base 3. From 15 to 24 the explicit pairing is checked on
every string instead, in constant memory.

Examples:
  sprague putnam 4 --symmetry --centrality
  sprague putnam 1..10 --format latex
  sprague putnam 4 --start 0120
  sprague putnam 4 --export graph.dot
  sprague putnam 2 --play"
)]
pub(super) struct Args {
    #[command(flatten)]
    request: Putnam,
    /// Play as Alice against Bob
    #[arg(long)]
    play: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let Self { request, play } = self;
        if !play {
            return context.answer(&context.host(|host| Box::new(request).reply(host))?);
        }
        refuse_beside("play", given!(request: centrality, symmetry, export, export_format))?;
        let game = request.only_game("play")?;
        let game = context.host(|host| Match::new(game, host.progress()))?;
        converse(game, io::stdin().lock(), &mut io::stdout())?;
        Ok(Status::Done)
    }
}

/// Reads Alice's moves, one a line, until the game ends or she quits. An illegal move is explained
/// and asked for again.
fn converse(mut game: Match, moves: impl BufRead, out: &mut dyn Write) -> Result<()> {
    let mut lines = moves.lines();
    writeln!(
        out,
        "You are Alice. Change one digit by 1, to a string not seen before; `quit` stops."
    )?;
    while !game.options().is_empty() {
        writeln!(out, "Your move from {} ({}):", game.position(), game.options().join(", "))?;
        out.flush()?;
        let line = lines.next().transpose()?.unwrap_or_else(|| "quit".into());
        if ["quit", "q", "exit"].contains(&line.trim()) {
            return Ok(writeln!(out, "The game is left unfinished.")?);
        }
        match game.legal_move(&line) {
            Err(cause) => writeln!(out, "{cause}.")?,
            Ok(string) => match game.play(string, &Silent)? {
                Some(answer) => writeln!(out, "Bob plays {answer}.")?,
                None => {
                    return Ok(writeln!(
                        out,
                        "Bob has no move from {}. You win.",
                        game.position()
                    )?);
                }
            },
        }
    }
    Ok(writeln!(out, "You have no move from {}. Bob wins.", game.position())?)
}
