//! A game against Bob.

use std::io::{self, Write};

use sprague_core::games::{PutnamGame, Walk};
use sprague_core::{Game, Player, Silent};
use sprague_graphgame::PutnamSolution;

/// Lets Alice play the strings that `moves` holds, one a line, while Bob answers on `out`. An
/// illegal move is explained and asked for again. It returns the winner, unless Alice quits.
pub fn play_putnam(
    solution: &PutnamSolution,
    moves: impl io::BufRead,
    out: &mut dyn Write,
) -> io::Result<Option<Player>> {
    let game = solution.graph().game();
    let mut walk = Walk::new(game.start());
    let mut lines = moves.lines();
    writeln!(
        out,
        "You are Alice. Change one digit by 1, to a string not seen before; `quit` stops."
    )?;
    loop {
        let mut options = Vec::new();
        game.options(&walk, |next| options.push(game.label(next[0].token())));
        options.sort();
        if options.is_empty() {
            writeln!(out, "You have no move from {}. Bob wins.", game.label(walk.token()))?;
            return Ok(Some(Player::Second));
        }
        writeln!(out, "Your move from {} ({}):", game.label(walk.token()), options.join(", "))?;
        out.flush()?;
        let line = lines.next().transpose()?.unwrap_or_else(|| "quit".into());
        if ["quit", "q", "exit"].contains(&line.trim()) {
            writeln!(out, "The game is left unfinished.")?;
            return Ok(None);
        }
        walk = match alice_moves(game, &walk, &line) {
            Ok(next) => next,
            Err(cause) => {
                writeln!(out, "{cause}.")?;
                continue;
            }
        };
        let answer = solution.answer(&walk, &Silent).map_err(io::Error::other)?;
        let Some(answered) = answer.and_then(|string| walk.step(string)) else {
            writeln!(out, "Bob has no move from {}. You win.", game.label(walk.token()))?;
            return Ok(Some(Player::First));
        };
        walk = answered;
        writeln!(out, "Bob plays {}.", game.label(walk.token()))?;
    }
}

fn alice_moves(game: PutnamGame, walk: &Walk, text: &str) -> Result<Walk, String> {
    let string = game.parse(text).map_err(|cause| cause.to_string())?;
    let mut is_near = false;
    game.neighbours(walk.token(), |next| is_near |= next == string);
    let (from, to) = (game.label(walk.token()), game.label(string));
    if !is_near {
        return Err(format!("{to} does not differ from {from} by 1 in one digit"));
    }
    walk.step(string).ok_or_else(|| format!("{to} has been seen before"))
}
