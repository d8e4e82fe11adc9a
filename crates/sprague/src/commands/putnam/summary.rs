//! The counts and the verdict of one Putnam game, and a table of several.

use std::io::{self, Write};

use serde::Serialize;
use sprague_core::games::PutnamGame;
use sprague_core::{Player, Progress, Refusal};
use sprague_graphgame::{Matcher, PairingCheck, PutnamGraph, PutnamSolution, check_pairing};
use sprague_report::{Cell, TableFormat, TableWriter};

use crate::oeis::idempotent_formula;
use crate::{Report, Status};

/// What enumerating and matching the strings of one game found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PutnamSummary {
    /// The length of a string.
    pub n: u32,
    /// How many values a digit has.
    pub base: u32,
    /// The first string.
    pub start: String,
    /// The strings other than the start.
    pub vertices: u64,
    /// The moves between them, by enumeration.
    pub edges: u64,
    /// n(2*3^(n-1) - 1), in the original game.
    pub formula: Option<u64>,
    /// The size of a maximum matching.
    pub matching: u64,
    /// Where it came from: `petgraph`, `blossom`, or `pairing` if no graph was stored.
    pub matcher: &'static str,
    /// Alice is `first`.
    pub winner: Player,
    /// Alice's winning first moves.
    pub openings: Vec<String>,
    /// Whether every check that was made passed.
    pub verified: bool,
    /// Whether the matching passed the check of each edge and of its being maximum.
    pub matching_verified: Option<bool>,
    /// Whether the explicit pairing of the original game held on every string, with the same counts.
    pub pairing_verified: Option<bool>,
    /// In how many lines of Alice's play Bob's strategy was followed to the end.
    pub lines_played: Option<u64>,
    /// How many of those Bob lost.
    pub lines_lost: Option<u64>,
}

impl PutnamSummary {
    /// Solves and checks `game`. If it is the original game and its graph is too large, the
    /// explicit pairing alone gives the result.
    pub fn new(game: PutnamGame, progress: &dyn Progress) -> Result<Self, Refusal> {
        Ok(Self::with_solution(game, progress)?.0)
    }

    /// Refuses a game for which there is neither a graph nor a pairing check.
    fn admit(game: PutnamGame) -> Result<(), Refusal> {
        if game.is_original() && game.digits() <= PairingCheck::MOST_DIGITS {
            return Ok(());
        }
        PutnamGraph::admit(game)
    }

    pub(super) fn with_solution(
        game: PutnamGame,
        progress: &dyn Progress,
    ) -> Result<(Self, Option<PutnamSolution>), Refusal> {
        Self::admit(game)?;
        let solution = PutnamGraph::admit(game)
            .ok()
            .map(|()| PutnamSolution::new(game, progress))
            .transpose()?;
        let pairing =
            game.is_original().then(|| check_pairing(game.digits(), progress)).transpose()?;
        let counted = pairing.unwrap_or_default();
        let mut summary = Self {
            n: game.digits(),
            base: game.base(),
            start: game.label(game.start()),
            vertices: counted.vertices,
            edges: counted.edges,
            formula: pairing
                .and_then(|_| idempotent_formula(game.digits().into(), 2).try_into().ok()),
            matching: (counted.vertices - counted.faults) / 2,
            matcher: "pairing",
            winner: Player::Second,
            openings: Vec::new(),
            verified: false,
            matching_verified: None,
            pairing_verified: None,
            lines_played: None,
            lines_lost: None,
        };
        if let Some(solution) = &solution {
            summary.take_from(solution);
        }
        summary.pairing_verified = pairing.map(|pairing| {
            pairing.faults == 0
                && summary.winner == Player::Second
                && (pairing.vertices, pairing.edges) == (summary.vertices, summary.edges)
        });
        summary.verified = summary.matching_verified != Some(false)
            && summary.pairing_verified != Some(false)
            && summary.lines_lost.is_none_or(|lost| lost == 0)
            && summary.formula.is_none_or(|formula| formula == summary.edges);
        Ok((summary, solution))
    }

    fn take_from(&mut self, solution: &PutnamSolution) {
        let (game, graph) = (solution.graph().game(), solution.graph().graph());
        self.vertices = graph.order() as u64;
        self.edges = graph.size() as u64;
        self.matching = solution.matching().size() as u64;
        self.matcher = if solution.matcher() == Matcher::Petgraph { "petgraph" } else { "blossom" };
        self.matching_verified = Some(solution.verify());
        self.winner = solution.winner();
        self.openings = solution.openings().into_iter().map(|string| game.label(string)).collect();
        if self.winner == Player::Second {
            (self.lines_played, self.lines_lost) = solution.play_every_line().unzip();
        }
    }

    pub(super) const COLUMNS: [&str; 8] =
        ["n", "vertices", "edges", "formula", "matching", "matcher", "winner", "verified"];

    pub(super) fn cells(&self) -> Vec<Cell> {
        vec![
            self.n.into(),
            self.vertices.into(),
            self.edges.into(),
            self.formula.into(),
            self.matching.into(),
            self.matcher.into(),
            Cell::text(self.winner),
            self.verified.into(),
        ]
    }
}

/// Several games, a row each. As a b-file it gives the numbers of edges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PutnamTable {
    /// The games in the order given.
    pub rows: Vec<PutnamSummary>,
}

impl PutnamTable {
    /// Solves `games`, unless one of them is too large, which is known before any work.
    pub fn new(games: &[PutnamGame], progress: &dyn Progress) -> Result<Self, Refusal> {
        games.iter().rev().try_for_each(|&game| PutnamSummary::admit(game))?;
        let rows = games.iter().map(|&game| PutnamSummary::new(game, progress));
        Ok(Self { rows: rows.collect::<Result<_, _>>()? })
    }
}

impl Report for PutnamTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(PutnamSummary { base, .. }) = self.rows.first() {
            writeln!(
                out,
                "Putnam game on strings of n digits from 0 to {}; Alice is first, Bob second.",
                base - 1
            )?;
        }
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&PutnamSummary::COLUMNS)?;
        self.rows.iter().try_for_each(|row| table.row(&row.cells()))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| writeln!(out, "{} {}", row.n, row.edges))
    }

    fn status(&self) -> Status {
        if self.rows.iter().all(|row| row.verified) { Status::Done } else { Status::Failed }
    }
}
