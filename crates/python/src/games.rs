//! The stones, the Putnam game, vector games and voting.

use std::num::NonZeroU64;

use anyhow::{Result, ensure};
use pyo3::prelude::*;
use sprague::core::games::{PutnamGame, StoneGame, VectorGame};
use sprague::games::{
    PutnamAnalysis, PutnamOptions, PutnamTable, StonePlay, StoneTable, VectorBoard, VectorLines,
    VectorPosition, Vote, VotingSurvey, WythoffPairs,
};
use sprague::graphgame::{PutnamSolution, Vertex};
use sprague::vector::{Board, Direction, Line};
use sprague::voting::Profile;

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::columns::{Column, admit};
use crate::errors::bad;
use crate::input::{Input, Several, Span, parsed, text};

const USUAL_SIDE: u64 = 100;

#[pyfunction]
pub(crate) fn stones(mut a: Arguments) -> PyResult<Answer> {
    let first = NonZeroU64::new(a.or("first", 10)?)
        .ok_or_else(|| bad("first", "a move takes at least one stone"))?;
    let game = StoneGame { first, step: a.or("step", 1)? };
    match a.need("n")? {
        Span::One(pile) => a.answer(move |_| Ok(StonePlay::new(game, pile))),
        Span::Range(piles) => a.table(move |_| Ok(StoneTable::new(game, piles)?)),
    }
}

impl Arguments<'_> {
    /// What makes the Putnam game with so many digits.
    fn putnam_games(&mut self) -> PyResult<impl Fn(u32) -> Result<PutnamGame> + use<>> {
        let (base, start) = (self.or("base", 3)?, self.get::<String>("start")?);
        Ok(move |digits| {
            let game = PutnamGame::new(digits, base)?;
            Ok(start.as_ref().map_or(Ok(game), |start| game.starting_at(start))?)
        })
    }

    pub(crate) fn putnam_game(&mut self) -> PyResult<PutnamGame> {
        self.putnam_games()?(self.need("n")?).map_err(|cause| self.fault(cause))
    }
}

#[pyfunction]
pub(crate) fn putnam(mut a: Arguments) -> PyResult<Answer> {
    let game = a.putnam_games()?;
    match a.need("n")? {
        Span::One(digits) => {
            let mut options = PutnamOptions::default();
            (options.centrality, options.symmetry) = (a.flag("centrality")?, a.flag("symmetry")?);
            a.answer(move |watch| Ok(PutnamAnalysis::new(game(digits)?, options, watch)?))
        }
        Span::Range(lengths) => a.table(move |watch| {
            Ok(PutnamTable::new(&lengths.map(game).collect::<Result<Vec<_>>>()?, watch)?)
        }),
    }
}

type Edges = Vec<(Vertex, Vertex)>;

/// The strings, the edges, and the edges of a maximum matching.
#[pyfunction]
pub(crate) fn putnam_graph(mut a: Arguments) -> PyResult<(Vec<String>, Edges, Edges)> {
    let game = a.putnam_game()?;
    a.solve(move |watch| {
        let solution = PutnamSolution::new(game, watch)?;
        let (states, matching) = (solution.graph(), solution.matching());
        let labels = states.graph().vertices().map(|v| states.label(v));
        Ok((labels.collect(), states.graph().edges().collect(), matching.edges().collect()))
    })
}

impl Input for VectorGame {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if text(value).is_some() {
            parsed(value)
        } else {
            Ok(Self::new(Vec::<Vec<u64>>::read(value)?)?)
        }
    }
}

impl Arguments<'_> {
    /// The `size` of a board: one number for all sides, or one for each.
    pub(crate) fn sides(&mut self, dimensions: usize) -> PyResult<Vec<u64>> {
        let sides = |size: &Bound<PyAny>| {
            let Several(sides) = Several::read(size)?;
            ensure!([1, dimensions].contains(&sides.len()), "the board has {dimensions} sides");
            Ok(sides.repeat(dimensions / sides.len()))
        };
        Ok(self.with("size", sides)?.unwrap_or_else(|| vec![USUAL_SIDE; dimensions]))
    }
}

#[pyfunction]
pub(crate) fn vector(mut a: Arguments) -> PyResult<Answer> {
    let (game, measure) = (a.need::<VectorGame>("moves")?, a.measure()?);
    let (name, direction) = match a.one_of(&["position", "row", "column"]) {
        Ok("position") => {
            let position: Vec<u64> = a.need("position")?;
            game.admit(&position).map_err(|cause| bad("position", cause))?;
            return a.answer(move |watch| Ok(VectorPosition::new(game, position, measure, watch)?));
        }
        Ok("row") => ("row", Direction::Row),
        Ok(_) => ("column", Direction::Column),
        Err(_) => {
            let size = a.sides(game.dimensions())?;
            return a.answer(move |watch| Ok(VectorBoard::count(game, size, watch)?));
        }
    };
    let (lines, limit) = (a.need(name)?, a.or("limit", Line::USUAL_LIMIT)?);
    a.table(move |watch| Ok(VectorLines::new(game, direction, lines, measure, limit, watch)?))
}

/// The sides of the board, and its values with x changing fastest.
#[pyfunction]
pub(crate) fn vector_values(mut a: Arguments) -> PyResult<(Vec<u64>, Column)> {
    let (game, measure) = (a.need::<VectorGame>("moves")?, a.measure()?);
    let size = a.sides(game.dimensions())?;
    a.solve(move |watch| {
        let cells = size.iter().fold(1u128, |cells, &side| cells.saturating_mul(side.into()));
        admit(cells)?;
        let board = Board::new(&game, &size, measure, watch)?;
        Ok((size, Column::of(cells, board.values().iter().map(|&value| u32::from(value)), watch)?))
    })
}

#[pyfunction]
pub(crate) fn wythoff_pairs(mut a: Arguments) -> PyResult<Answer> {
    let (indices, misere) = (a.need("indices")?, a.flag("misere")?);
    a.table(move |_| Ok(WythoffPairs::new(indices, misere)?))
}

#[pyfunction]
pub(crate) fn voting(mut a: Arguments) -> PyResult<Answer> {
    let turns: Vec<usize> = a.need("turns")?;
    if a.path("profile").is_some() {
        let source = a.source("profile")?;
        return a.answer(move |_| Ok(Vote::new(&Profile::read(source)?, turns)?));
    }
    if let Some(rankings) = a.get::<Vec<_>>("profile")? {
        return a.answer(move |_| Ok(Vote::new(&Profile::new(&rankings)?, turns)?));
    }
    let voters = a.or("voters", turns.iter().copied().max().unwrap_or(0))?;
    let (size, sample) =
        ((voters, a.or("candidates", turns.len() + 1)?), (a.get("sample")?, a.or("rng", 0)?));
    a.answer(move |watch| Ok(VotingSurvey::new(size, turns, sample, watch)?))
}
