//! Games of chance.

use anyhow::{Result, ensure};
use dashu_ratio::RBig;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::chance::learning::{FiniteGame, Learning};
use sprague::chance::{Precision, Race, RaceOptions, RoundsOptions, StepLaw, parse_probability};
use sprague::games::{
    LearningResult, LimitTable, RaceResult, RaceTable, RandomSubtraction, RoundsGame, RoundsResult,
    RoundsTable,
};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::input::{Input, Span, parsed, text};
use crate::work::Watch;

/// Reads a chance as it prints, so that the float 0.1 is a tenth.
fn probability(value: &Bound<PyAny>) -> Result<RBig> {
    Ok(parse_probability(&value.str()?.to_string())?)
}

impl Input for StepLaw {
    /// Takes equally likely steps, or a dict with the chance of each.
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if text(value).is_some() {
            return parsed(value);
        }
        let weighted =
            |(step, chance)| Ok(format!("{}:{}", u64::read(&step)?, probability(&chance)?));
        let steps: Vec<String> = match value.cast::<PyDict>() {
            Ok(chances) => chances.iter().map(weighted).collect::<Result<_>>()?,
            Err(_) => Vec::<u64>::read(value)?.iter().map(u64::to_string).collect(),
        };
        Ok(steps.join(",").parse()?)
    }
}

impl Arguments<'_> {
    fn precision(&mut self) -> PyResult<Precision> {
        Ok(if self.flag("floats")? { Precision::Float } else { Precision::Exact })
    }

    fn chance_or_half(&mut self, name: &'static str) -> PyResult<RBig> {
        Ok(self.with(name, probability)?.unwrap_or_else(|| RBig::from_parts(1.into(), 2u8.into())))
    }

    /// The rules of a race, whose targets are yet to be set.
    pub(crate) fn race(&mut self) -> PyResult<Race> {
        let (steps, probability) = (self.need("steps")?, self.chance_or_half("probability")?);
        Ok(Race {
            steps,
            probability,
            targets: [0; 2],
            start: self.or("start", 0)?,
            floor: self.flag("floor")?,
        })
    }

    pub(crate) fn dice(&mut self) -> PyResult<RoundsGame> {
        Ok(RoundsGame::Dice { faces: self.or("faces", 6)? })
    }

    pub(crate) fn walk(&mut self) -> PyResult<StepLaw> {
        match self.get("steps")? {
            Some(steps) => Ok(steps),
            None => self.chance_or_half("coin").map(StepLaw::Geometric),
        }
    }

    pub(crate) fn simulation(
        &mut self,
    ) -> PyResult<impl FnOnce(&Watch) -> Result<LearningResult> + use<>> {
        let (source, mut learning) = (self.source("game")?, Learning::default());
        (learning.noise, learning.rate) =
            (self.or("noise", learning.noise)?, self.or("rate", learning.rate)?);
        (learning.time, learning.step) =
            (self.or("time", learning.time)?, self.or("step", learning.step)?);
        (learning.runs, learning.rng) = (self.or("runs", learning.runs)?, self.or("rng", 0)?);
        learning.population = self.flag("population")?;
        Ok(move |watch: &Watch| {
            Ok(LearningResult::new(&FiniteGame::read(source)?, learning, watch)?)
        })
    }
}

#[pyfunction]
pub(crate) fn random_subtraction(mut a: Arguments) -> PyResult<Answer> {
    let (set, heaps, precision) = (a.need("moves")?, a.or("heaps", 0..=20)?, a.precision()?);
    a.answer(move |watch| Ok(RandomSubtraction::new(set, heaps, precision, watch)?))
}

#[pyfunction]
pub(crate) fn limits(mut a: Arguments) -> PyResult<Answer> {
    let (largest, size) = (a.need("max")?, a.get("size")?);
    a.table(move |watch| Ok(LimitTable::new(largest, size, watch)?))
}

#[pyfunction]
pub(crate) fn race(mut a: Arguments) -> PyResult<Answer> {
    let (mut race, mut options) = (a.race()?, RaceOptions::default());
    (options.turns, options.limit) = (a.or("turns", options.turns)?, a.or("limit", options.limit)?);
    options.precision = a.precision()?;
    let tolerance = a.with("tolerance", |error| {
        let error = f64::read(error)?;
        ensure!(error > 0.0, "it must be positive");
        Ok(error)
    })?;
    match a.need("target")? {
        Span::One(target) => {
            race.targets = [target, a.or("second_target", target)?];
            a.answer(move |watch| Ok(RaceResult::new(race, &options, tolerance, watch)?))
        }
        Span::Range(targets) => {
            a.table(move |watch| Ok(RaceTable::new(&race, targets, &options, tolerance, watch)?))
        }
    }
}

#[pyfunction]
pub(crate) fn dice(mut a: Arguments) -> PyResult<Answer> {
    rounds(a.dice()?, a)
}

#[pyfunction]
pub(crate) fn leader(mut a: Arguments) -> PyResult<Answer> {
    rounds(RoundsGame::Leader { steps: a.walk()? }, a)
}

fn rounds(game: RoundsGame, mut a: Arguments) -> PyResult<Answer> {
    let mut options = RoundsOptions::default();
    (options.rounds, options.moments) =
        (a.or("rounds", options.rounds)?, a.or("moments", options.moments)?);
    options.precision = a.precision()?;
    match a.need("n")? {
        Span::One(count) => {
            a.answer(move |watch| Ok(RoundsResult::new(game, count, &options, watch)?))
        }
        Span::Range(counts) => {
            a.table(move |watch| Ok(RoundsTable::new(&game, counts, &options, watch)?))
        }
    }
}

#[pyfunction]
pub(crate) fn learning(mut a: Arguments) -> PyResult<Answer> {
    let simulate = a.simulation()?;
    a.answer(simulate)
}
