//! The Putnam game after Alice's moves and Bob's answers, ready to be drawn.

use serde::{Deserialize, Serialize};
use sprague_core::games::PutnamGame;
use sprague_graphgame::{PutnamGraph, pairing_partner};
use sprague_text::quote;

use crate::Host;
use crate::request::{Error, Result};

/// With more digits the strings no longer fit on a screen.
const MOST_DIGITS: u32 = 5;

/// The number of digits, and the strings to which Alice has moved.
#[derive(Deserialize)]
pub(super) struct Game {
    n: u32,
    moves: Vec<String>,
}

/// Strings are given by their places in `strings`.
#[derive(Serialize)]
pub(super) struct Board {
    /// Each string, with its place in the drawing.
    strings: Vec<(String, f64, f64)>,
    /// The ends of each edge, and whether they are one of Bob's pairs.
    edges: Vec<(u64, u64, bool)>,
    /// The number of edges that do not touch the start, which A224327 counts.
    edges_without_start: usize,
    /// The strings so far, from the start on.
    walk: Vec<u64>,
    /// Where Alice can go now. If she can go nowhere, Bob has won.
    open: Vec<u64>,
}

pub(super) fn replay(Game { n, moves }: &Game, host: &dyn Host) -> Result<Board> {
    if !(1..=MOST_DIGITS).contains(n) {
        return Err(Error::new(format!("the board has 1 to {MOST_DIGITS} digits")).about("n"));
    }
    let game = PutnamGame::new(*n, 3)?;
    let neighbours = |string| {
        let mut neighbours = Vec::new();
        game.neighbours(string, |next| neighbours.push(next));
        neighbours
    };
    let open = |walk: &[u64]| {
        let mut open = neighbours(walk[walk.len() - 1]);
        open.retain(|next| !walk.contains(next));
        open
    };
    let mut walk = vec![game.start()];
    for text in moves {
        let alice = game.parse(text).ok().filter(|string| open(&walk).contains(string));
        let illegal = || Error::new(format!("Alice cannot move to {}", quote(text))).about("moves");
        let alice = alice.ok_or_else(illegal)?;
        walk.push(alice);
        walk.extend(pairing_partner(game, alice));
    }
    let graph = PutnamGraph::new(game, host.progress())?;
    let places = (0..).zip(graph.layout_of_strings());
    let edges = (0..game.strings()).flat_map(|from| {
        let later = neighbours(from).into_iter().filter(move |&to| from < to);
        later.map(move |to| (from, to, pairing_partner(game, from) == Some(to)))
    });
    Ok(Board {
        strings: places.map(|(string, [x, y])| (game.label(string), x, y)).collect(),
        edges: edges.collect(),
        edges_without_start: graph.graph().edges().count(),
        open: open(&walk),
        walk,
    })
}
