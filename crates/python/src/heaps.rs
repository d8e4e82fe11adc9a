//! Questions about one-heap games.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dashu_int::UBig;
use pyo3::prelude::*;
use serde_content::Value;
use sprague::core::{
    Cancelled, Convention, Measure, Partizan, Progress, Question, Rules, Seed, Silent,
};
use sprague::grundy::{Settings, Solver};
use sprague::heaps::{
    Analysis, Complexity, Field, GameList, Genera, Growth, ListedRules, Losing, Period, Periods,
    Values, Word,
};
use sprague::report::TableWriter;
use sprague::sweeps::resume_period;
use sprague::{Format, Status};

use crate::answer::{Answer, Shown};
use crate::arguments::Arguments;
use crate::columns::Column;
use crate::errors::{UndecidedError, bad};
use crate::input::{Input, Several, expected, items, parsed, text};
use crate::work::guarded;

const USUAL_HEAPS: RangeInclusive<u128> = 0..=99;
const USUAL_MOVES: usize = 1000;
const MOST_GAMES: usize = 10_000_000;
/// A search that is over in this time is not worth another thread.
const MOMENT: Duration = Duration::from_millis(5);

impl Input for Seed {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if text(value).is_some() {
            return parsed(value);
        }
        let bit = |bit: &Bound<PyAny>| match bit.extract::<u8>() {
            Ok(bit @ (0 | 1)) => Ok(bit == 1),
            _ => Err(expected("0 or 1", bit)),
        };
        Ok(Self::new(items(value, 1 << 24, bit)?))
    }
}

impl Arguments<'_> {
    /// Reads `outcome`, and one of `seed`, `misere` and `sink`.
    pub(crate) fn asked(&mut self) -> PyResult<(Convention, Measure)> {
        let measure = self.measure()?;
        Ok(match self.get("seed")? {
            Some(seed) => (Convention::Seed(seed), Measure::Outcome),
            None if self.flag("misere")? => (Convention::Misere, measure),
            None if self.flag("sink")? => (Convention::Sink, measure),
            None => (Convention::Normal, measure),
        })
    }

    pub(crate) fn measure(&mut self) -> PyResult<Measure> {
        Ok(if self.flag("outcome")? { Measure::Outcome } else { Measure::Nim })
    }

    pub(crate) fn question(&mut self) -> PyResult<Question> {
        let (rules, (convention, measure)) = (self.need::<Rules>("rules")?, self.asked()?);
        let question = Question::new(rules).with_convention(convention).with_measure(measure);
        question.check().map_err(|cause| self.fault(cause))?;
        Ok(question)
    }

    pub(crate) fn settings(&mut self) -> PyResult<Settings> {
        Ok(Settings::default().with_limit(self.get::<u128>("limit")?))
    }

    pub(crate) fn solver(&mut self) -> PyResult<Solver> {
        self.settings().map(Solver::new)
    }
}

/// A period whose repeating block is found only if its text is wanted.
struct Brief {
    period: Period,
    question: Question,
    settings: Settings,
}

impl Brief {
    /// The block of a later or longer period can take as long to reach as the proof did.
    const SHOWN_WITHIN: u128 = 1 << 20;

    fn new(
        question: Question,
        settings: Settings,
        folder: Option<PathBuf>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let solver = &mut Solver::new(settings);
        let answer = match folder {
            Some(folder) => resume_period(&folder, &question, settings, progress)?,
            None => solver.period(&question, progress)?,
        };
        let report = if answer.proved().is_some() { Period::brief } else { Period::from_answer };
        Ok(Self { period: report(solver, &question, answer, progress)?, question, settings })
    }
}

impl Shown for Brief {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (answer, solver) = (self.period.answer(), &mut Solver::new(self.settings));
        let is_near = answer
            .proved()
            .is_some_and(|cycle| cycle.preperiod.max(cycle.period) < Self::SHOWN_WITHIN);
        let whole = (is_near && format == Format::Text)
            .then(|| Period::from_answer(solver, &self.question, answer, &Silent).ok());
        whole.flatten().as_ref().unwrap_or(&self.period).write(format, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.period.write_table(table)
    }

    fn fields(&self) -> serde_content::Result<Value<'static>> {
        self.period.fields()
    }

    fn status(&self) -> Status {
        self.period.status()
    }
}

/// Stops work at a deadline.
struct Until(Instant);

impl Progress for Until {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if Instant::now() < self.0 { Ok(()) } else { Err(Cancelled) }
    }
}

#[pyfunction]
pub(crate) fn period(mut a: Arguments) -> PyResult<Answer> {
    let (question, settings, folder) = (a.question()?, a.settings()?, a.get("out")?);
    // Handing a small set to another thread would take longer than solving it.
    let is_small = question.rules.as_set().is_some_and(|set| set.largest() <= 1 << 12);
    if is_small && folder.is_none() {
        a.finish()?;
        let quickly =
            || Brief::new(question.clone(), settings, None, &Until(Instant::now() + MOMENT));
        if let Ok(period) = a.py.detach(|| guarded(quickly))? {
            return Ok(Answer::new(period));
        }
    }
    a.answer(move |watch| Brief::new(question, settings, folder, watch))
}

#[pyfunction]
pub(crate) fn periods(mut a: Arguments) -> PyResult<Answer> {
    let ((convention, measure), settings) = (a.asked()?, a.settings()?);
    let folder = a.get::<PathBuf>("out")?;
    if a.path("games").is_some() {
        let source = a.source("games")?;
        return a.table(move |watch| {
            let list =
                GameList::read(&mut ListedRules::new(source)?, (&convention, measure), watch)?;
            Ok(Periods::of_list(&list, settings, folder.as_deref(), watch)?)
        });
    }
    let question = |rules: &Bound<PyAny>| {
        let question = Question::new(Rules::read(rules)?);
        Ok(question.with_convention(convention.clone()).with_measure(measure))
    };
    let questions = a.with("games", |games| items(games, MOST_GAMES, question))?;
    let list = GameList::new("the list", questions.unwrap_or_default());
    a.table(move |watch| Ok(Periods::of_list(&list, settings, folder.as_deref(), watch)?))
}

#[pyfunction]
pub(crate) fn values(mut a: Arguments) -> PyResult<Column> {
    let (question, mut solver) = (a.question()?, a.solver()?);
    let heaps = a.or("heaps", USUAL_HEAPS)?;
    a.solve(move |watch| {
        // An array that began at a later heap would have every value in the wrong place.
        let first = *question.heaps(heaps.clone())?.start();
        ensure!(first == *heaps.start(), "this game starts at the heap {first}");
        let length = (heaps.end() - heaps.start()).saturating_add(1);
        crate::columns::admit(length)?;
        let values = Values::find(&mut solver, &question, heaps, watch)?;
        if question.rules.is_partizan() {
            let letters = values.values().map(|value| Partizan::LETTERS[value as usize]);
            return Column::of(length, letters, watch);
        }
        Column::of(length, values.values(), watch)
    })
}

#[pyfunction]
pub(crate) fn losing(mut a: Arguments) -> PyResult<Column> {
    let (question, mut solver) = (a.question()?, a.solver()?);
    let heaps = a.or("heaps", USUAL_HEAPS)?;
    a.solve(move |watch| {
        let losing = Losing::find(&mut solver, &question, heaps, watch)?;
        Column::of(losing.count(), losing.heaps(), watch)
    })
}

#[pyfunction]
pub(crate) fn count_losing(mut a: Arguments) -> PyResult<u128> {
    let (question, mut solver, heaps) = (a.question()?, a.solver()?, a.need("heaps")?);
    a.solve(move |watch| Ok(Losing::count_only(&mut solver, &question, heaps, watch)?.count()))
}

#[pyfunction]
pub(crate) fn growth(mut a: Arguments) -> PyResult<Answer> {
    let (question, mut solver, heaps) = (a.question()?, a.solver()?, a.need("heaps")?);
    a.answer(move |watch| Ok(Growth::find(&mut solver, &question, heaps, watch)?))
}

#[pyfunction]
pub(crate) fn genus(mut a: Arguments) -> PyResult<Answer> {
    let (question, mut solver, heaps) = (a.question()?, a.solver()?, a.or("heaps", 0..=19)?);
    a.answer(move |watch| Ok(Genera::find(&mut solver, &question, heaps, watch)?))
}

#[pyfunction]
pub(crate) fn play(mut a: Arguments) -> PyResult<Answer> {
    let (mut solver, most) = (a.solver()?, a.or("moves", USUAL_MOVES)?);
    if let Some(Several(heaps)) = a.get::<Several<UBig>>("heaps")? {
        if heaps.is_empty() {
            return Err(bad("heaps", "there is no heap"));
        }
        let question = a.question()?;
        return a
            .answer(move |watch| Ok(Analysis::find(&mut solver, &question, heaps, most, watch)?));
    }
    let part = |part: &Bound<PyAny>| {
        let (rules, heap): (Bound<PyAny>, Bound<PyAny>) = part
            .extract()
            .map_err(|_| expected("a tuple (rules, heap), as `heaps` is not given", part))?;
        Ok((Rules::read(&rules)?, UBig::read(&heap)?))
    };
    let parts = a.with("rules", |parts| items(parts, MOST_GAMES, part))?.unwrap_or_default();
    let (convention, _) = a.asked()?;
    a.answer(move |watch| {
        ensure!(!parts.is_empty(), "the sum has no heap");
        Ok(Analysis::of_sum(&mut solver, parts, &convention, most, watch)?)
    })
}

#[pyfunction]
pub(crate) fn complexity(mut a: Arguments) -> PyResult<Answer> {
    let read = |field: &Bound<PyAny>| Ok(field.str()?.to_string().parse::<Field>()?);
    let field = a.with("field", read)?.ok_or_else(|| bad("field", "this is needed"))?;
    let is_periodic = a.flag("periodic")?;
    let find = move |word: Word| {
        Ok(Complexity::find(if is_periodic { word.repeated() } else { word }, field)?)
    };
    match a.one_of(&["terms", "file", "rules"])? {
        "terms" => {
            let word = a.need("terms")?;
            a.answer(move |_| find(word))
        }
        "file" => {
            let source = a.source("file")?;
            a.answer(move |_| find(Word::read(source)?))
        }
        _ => {
            let (question, mut solver) = (a.question()?, a.solver()?);
            let heaps = a.get::<RangeInclusive<u128>>("heaps")?;
            a.answer(move |watch| {
                if let Some(heaps) = heaps {
                    field.admit((heaps.end() - heaps.start()).saturating_add(1), is_periodic)?;
                    return find(Word::of_heaps(&mut solver, &question, heaps, watch)?);
                }
                let unproved = || {
                    UndecidedError::new_err(
                        "no period is proved; `heaps` takes a part of the sequence",
                    )
                };
                let word = Word::of_game(&mut solver, &question, is_periodic, watch)?;
                Ok(Complexity::find(word.ok_or_else(unproved)?, field)?)
            })
        }
    }
}

impl Input for Word {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if let Some(text) = text(value) {
            return Ok(Self::parse(&text)?);
        }
        let terms = Vec::read(value)?;
        ensure!(!terms.is_empty(), "there are no terms");
        Ok(Self::of_terms(terms))
    }
}
