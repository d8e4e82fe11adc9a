//! The one solver of one-heap games, which picks an engine for each question.

use std::ops::RangeInclusive;

use sprague_core::{
    AllBut, Answer, Convention, Measure, Octal, Periodicity, Progress, Question, Repeat, Rules,
};

use crate::all_but::{self, AllButSolver};
use crate::finite::{Case, FiniteSolver, HUGE_FROM, Period, Resumption};
use crate::misere::{MisereSearch, Valuation};
use crate::octal::{self, OctalSolver};
use crate::sequence::Packed;
use crate::stepwise::{Reach, Stepwise};
use crate::{Checkpoint, Engine, Sequence, Settings, SolveError, division, infinite};

/// A set is played by its intervals if they have so many moves on average.
const MOVES_AN_INTERVAL: usize = 16;

/// Answers questions about one-heap games. Reusing one saves it from allocating again, and from
/// computing a game again for the next question about it.
#[derive(Debug)]
pub struct Solver {
    settings: Settings,
    finite: FiniteSolver,
    octal: Option<(Octal, OctalSolver)>,
    all_but: Option<((AllBut, Convention), AllButSolver)>,
    stepwise: Option<Stepwise>,
    /// The latest period of a finite set that this solver proved, which needs no second proof.
    proved: Option<(Question, Periodicity)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Solver {
    /// A solver with these settings.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            finite: FiniteSolver::new(settings),
            octal: None,
            all_but: None,
            stepwise: None,
            proved: None,
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// The least preperiod and period, proved, or else how far the search went. The values of an
    /// all-but game also grow by a [saltus](Sequence::saltus) with each period.
    ///
    /// For a question that has an [obstacle](Self::obstacle) nothing is searched.
    pub fn period(
        &mut self,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        self.resume_period(question, &mut Checkpoint::default(), &mut |_| {}, progress)
    }

    /// Why no search, however long, proves a period of this game, if none does.
    pub fn obstacle(question: &Question) -> Option<&'static str> {
        match question.rules.nature().repeat {
            Repeat::Nothing(reason) => Some(reason),
            _ if question.rules.splits() && question.convention == Convention::Misere => {
                Some("Guy and Smith's proof needs values that add, which misere values do not")
            }
            _ => None,
        }
    }

    /// How many heaps of this game are computed in about a second at most.
    pub fn usual_heaps(question: &Question) -> u128 {
        match &question.rules {
            rules if rules.splits() && question.convention == Convention::Misere => {
                if rules.nature().options_degree > 1 { 20 } else { 32 }
            }
            rules if is_stepwise(rules) => Reach::of(question).usual,
            _ => 1 << 18,
        }
    }

    /// As [`period`](Self::period), going on from a checkpoint of the same question.
    ///
    /// A long search of a finite set keeps `checkpoint` up to date, also when it is cancelled, and
    /// shows it to `save` many times a second.
    pub fn resume_period(
        &mut self,
        question: &Question,
        checkpoint: &mut Checkpoint,
        save: &mut dyn FnMut(&Checkpoint),
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        self.check(question)?;
        let (cycle, searched) = match &question.rules {
            Rules::Subtraction(_) | Rules::Intervals(_) => {
                let resumption = Resumption { state: checkpoint, save };
                let answer = self.finite_period(question, resumption, progress)?;
                self.proved = answer.proved().map(|cycle| (question.clone(), cycle));
                return Ok(answer);
            }
            _ if Self::obstacle(question).is_some() => (None, 0),
            Rules::Octal(game) => {
                let solver = self.search_octal(game, question, u128::MAX, progress)?;
                (solver.cycle(question.measure), solver.heaps())
            }
            Rules::AllBut(game) => {
                let solver = self.search_all_but(game, question, u128::MAX, progress)?;
                let cycle = match question.measure {
                    Measure::Outcome => solver.outcomes()?.periodicity(),
                    Measure::Nim => solver.cycle(),
                };
                (cycle, solver.heaps())
            }
            _ => {
                let solver = self.search_stepwise(question, u128::MAX, progress)?;
                (solver.cycle(question.measure), solver.heaps())
            }
        };
        Ok(cycle.map_or(Answer::Undecided { searched }, Answer::Proved))
    }

    /// The values of those of `heaps` that the game has. Far heaps are reached through a proved
    /// period.
    pub fn sequence(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        self.sequence_with_period(question, heaps, None, progress)
    }

    /// As [`sequence`](Self::sequence), for a game whose least preperiod and period the caller has.
    ///
    /// If this solver has just [proved](Self::period) them, that spares it the search. Otherwise it
    /// proves them again before it relies on them, and they are an error if they are wrong.
    pub fn sequence_with_period(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        proved: Option<Periodicity>,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        let is_own =
            |cycle| self.proved.as_ref().is_some_and(|own| own.1 == cycle && own.0 == *question);
        let checked = match proved.filter(|_| question.rules.as_set().is_some()) {
            Some(cycle) if is_own(cycle) => Some(cycle),
            // Heaps before the end of the first period are computed outright, with no need of it.
            Some(cycle)
                if cycle.period > 0
                    && heaps.end().saturating_add(1)
                        < cycle.preperiod.saturating_add(cycle.period) =>
            {
                return self.sequence_trusting(question, heaps, Period::Unneeded, progress);
            }
            Some(cycle) if self.period(question, progress)?.proved() == Some(cycle) => Some(cycle),
            Some(Periodicity { preperiod, period }) => {
                return Err(SolveError::Unsupported(format!(
                    "the preperiod {preperiod} and the period {period} are not what a search within the limit proves of this game"
                )));
            }
            None => None,
        };
        self.sequence_trusting(question, heaps, checked.into(), progress)
    }

    /// As [`sequence_with_period`](Self::sequence_with_period), for a period from this crate.
    pub(crate) fn sequence_trusting(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        period: Period,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        self.check(question)?;
        let heaps = question.heaps(*heaps.start()..=*heaps.end().max(heaps.start()))?;
        let (last, limit) = (*heaps.end(), self.settings.limit);
        let beyond_limit = || SolveError::BeyondLimit { heap: last.to_string() };
        let sequence = match &question.rules {
            Rules::Subtraction(_) | Rules::Intervals(_) => {
                if let Some((ends, runs)) = self.by_intervals(question) {
                    let found = self.finite.interval_sequence(
                        &case(&ends, question),
                        &heaps,
                        runs,
                        progress,
                    )?;
                    if found.is_some() || question.rules.as_set().is_none() {
                        return found.ok_or_else(beyond_limit);
                    }
                }
                let set = question.rules.as_set().ok_or_else(no_engine)?;
                return self.finite.sequence(&case(set.moves(), question), heaps, period, progress);
            }
            Rules::Infinite(_) if last > infinite::LAST_HEAP => {
                let cause = "an infinite set has no proved period, and its heaps go up to 2^31 - 1";
                return Err(SolveError::TooLarge(cause.into()));
            }
            Rules::Infinite(_)
                if last >= 1 << 29 && self.settings.engine == Engine::Convolution =>
            {
                return Err(SolveError::TooLarge("convolution takes at most 2^29 heaps".into()));
            }
            Rules::Infinite(_) if limit.is_some_and(|limit| last >= limit) => {
                return Err(beyond_limit());
            }
            Rules::Infinite(set) => Sequence::from_packed(
                0,
                infinite::values(set, question, last as u64, self.settings, progress)?,
            ),
            Rules::Division(game) => division::sequence(game, question, heaps, limit, progress)?,
            rules if rules.splits() && question.convention == Convention::Misere => {
                search_misere(question, heaps, limit, progress)?.ok_or_else(beyond_limit)?
            }
            Rules::Octal(game) if !game.allows_equal_parts() && last >= octal::MOST_HEAPS => {
                let cause = "Grundy's game has no proved period, and its heaps go up to 2^29 - 1";
                return Err(SolveError::TooLarge(cause.into()));
            }
            Rules::Octal(game) => {
                self.search_octal(game, question, last + 1, progress)?.sequence(question.measure)?
            }
            Rules::AllBut(game) => {
                let solver = self.search_all_but(game, question, last + 1, progress)?;
                if question.measure == Measure::Nim {
                    solver.nim_values()?
                } else {
                    solver.outcomes()?
                }
            }
            _ => self.search_stepwise(question, last + 1, progress)?.sequence(question.measure)?,
        };
        sequence.check_fits(last)?;
        if sequence.covers(last) { Ok(sequence) } else { Err(beyond_limit()) }
    }

    /// How many first heaps of this game the solver still holds from its latest search, even one
    /// that was cancelled. Their [sequence](Self::sequence) takes no further work.
    pub fn heaps_held(&self, question: &Question) -> u128 {
        let misere = question.convention == Convention::Misere;
        let held = match &question.rules {
            Rules::Octal(game) => (self.octal.as_ref())
                .filter(|(known, solver)| known == game && solver.is_misere() == misere)
                .map(|(_, solver)| solver.heaps()),
            Rules::AllBut(game) => (self.all_but.as_ref())
                .filter(|(known, _)| (&known.0, &known.1) == (game, &question.convention))
                .map(|(_, solver)| solver.heaps()),
            _ => self
                .stepwise
                .as_ref()
                .filter(|solver| solver.answers(question))
                .map(Stepwise::heaps),
        };
        held.unwrap_or(0)
    }

    /// The ends of the intervals of moves, if those are long enough to count, and how many runs to
    /// try with them.
    fn by_intervals(&self, question: &Question) -> Option<(Vec<u64>, u64)> {
        let moves = question.rules.as_set().map_or(usize::MAX, |set| set.moves().len());
        let is_free = matches!(self.settings.engine, Engine::Auto | Engine::Runs);
        let intervals =
            (is_free && moves >= MOVES_AN_INTERVAL).then(|| question.rules.intervals())??;
        let ends = intervals.iter().flat_map(|interval| [*interval.start(), *interval.end()]);
        // A run costs what some heaps do when they are counted one by one.
        let is_dense = question.measure == Measure::Nim
            && question.rules.as_set().is_some()
            && *intervals[0].start() < 8
            && *intervals[intervals.len() - 1].end() <= HUGE_FROM;
        let runs = if is_dense && self.settings.engine == Engine::Auto {
            1 << 6
        } else {
            self.finite.run_limit()
        };
        (moves / MOVES_AN_INTERVAL >= intervals.len()).then(|| (ends.collect(), runs))
    }

    fn finite_period(
        &mut self,
        question: &Question,
        resumption: Resumption,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        if let Some((ends, runs)) = self.by_intervals(question) {
            let (largest, limit) = (ends[ends.len() - 1], self.finite.heap_limit());
            let counts_heaps = largest <= HUGE_FROM && self.settings.engine == Engine::Auto;
            match self.finite.solve_intervals(&case(&ends, question), runs, progress)? {
                Answer::Proved(found)
                    if counts_heaps
                        && found.preperiod + found.period + u128::from(largest) > limit =>
                {
                    return Ok(Answer::Undecided { searched: limit });
                }
                Answer::Undecided { .. }
                    if question.rules.as_set().is_some()
                        && (largest <= HUGE_FROM || self.settings.engine == Engine::Auto) => {}
                answer => return Ok(answer),
            }
        }
        let set = question.rules.as_set().ok_or_else(no_engine)?;
        self.finite.solve(&case(set.moves(), question), Some(resumption), progress)
    }

    /// Checks the question, and that a forced engine takes its rules.
    pub(crate) fn check(&self, question: &Question) -> Result<(), SolveError> {
        question.check()?;
        let engine = self.settings.engine;
        let takes = match (engine, &question.rules) {
            (Engine::Auto, _) | (Engine::Sieve | Engine::Convolution, Rules::Infinite(_)) => {
                return Ok(());
            }
            (Engine::Sieve | Engine::Convolution, _) => "infinite",
            (_, Rules::Subtraction(_)) | (Engine::Runs, Rules::Intervals(_)) => return Ok(()),
            (_, Rules::Intervals(_)) => "shorter",
            _ => "finite",
        };
        Err(SolveError::Unsupported(format!(
            "the engine `{engine}` takes {takes} subtraction sets only"
        )))
    }

    /// Computes `heaps` heaps if the limit allows, or fewer if they prove a period.
    fn search_octal(
        &mut self,
        game: &Octal,
        question: &Question,
        heaps: u128,
        progress: &dyn Progress,
    ) -> Result<&OctalSolver, SolveError> {
        let misere = question.convention == Convention::Misere;
        self.octal.take_if(|(known, solver)| known != game || solver.is_misere() != misere);
        let new = || (game.clone(), OctalSolver::new(game, misere, self.settings.backend));
        let (_, solver) = self.octal.get_or_insert_with(new);
        let (limit, steps) = match self.settings.limit {
            // Most periods are short, and a limit that is meant as none at all does no harm to them.
            Some(limit) if heaps.min(limit) > octal::MOST_HEAPS => {
                solver.search(
                    octal::MOST_HEAPS as usize,
                    octal::STEPS_FOR_A_PERIOD / 8,
                    progress,
                )?;
                let cause = "an octal game is computed to 2^29 heaps at most, so the limit can be no higher";
                solver.cycle(question.measure).ok_or_else(|| SolveError::TooLarge(cause.into()))?;
                return Ok(solver);
            }
            Some(limit) => (limit, u64::MAX),
            None if heaps <= octal::MOST_HEAPS => (heaps, octal::STEPS_FOR_VALUES),
            None => (heaps, octal::STEPS_FOR_A_PERIOD),
        };
        solver.search(heaps.min(limit).min(octal::MOST_HEAPS) as usize, steps, progress)?;
        Ok(solver)
    }

    /// Computes `heaps` heaps if the limit allows, or fewer if they prove a period.
    fn search_all_but(
        &mut self,
        game: &AllBut,
        question: &Question,
        heaps: u128,
        progress: &dyn Progress,
    ) -> Result<&AllButSolver, SolveError> {
        let key = (game.clone(), question.convention.clone());
        self.all_but.take_if(|(known, _)| *known != key);
        let (_, solver) = self
            .all_but
            .get_or_insert_with(|| (key, AllButSolver::new(game, &question.convention)));
        let limit = self.settings.limit.unwrap_or(solver.default_limit());
        let heaps = match question.measure {
            Measure::Nim => heaps,
            Measure::Outcome => heaps.min(solver.heaps_for_outcomes()),
        };
        solver.search(heaps.min(limit).min(all_but::MOST_HEAPS) as usize, progress)?;
        Ok(solver)
    }

    /// Computes `heaps` heaps if the limit allows, or fewer if they prove a period.
    pub(crate) fn search_stepwise(
        &mut self,
        question: &Question,
        heaps: u128,
        progress: &dyn Progress,
    ) -> Result<&Stepwise, SolveError> {
        let (most, limit) = (Reach::of(question).most, self.settings.limit);
        if heaps > most && Self::obstacle(question).is_some() {
            return Err(SolveError::TooLarge(format!(
                "this game has no proved period, and its heaps go up to {}",
                most - 1
            )));
        }
        self.stepwise.take_if(|solver| !solver.answers(question));
        let solver = self.stepwise.get_or_insert_with(|| Stepwise::new(question));
        let is_brief = limit.is_none() && heaps > most;
        solver.search(heaps.min(limit.unwrap_or(most)).min(most) as usize, is_brief, progress)?;
        Ok(solver)
    }
}

/// Whether these rules go heap by heap through [`Stepwise`], having no solver of their own.
pub(crate) fn is_stepwise(rules: &Rules) -> bool {
    use Rules::{AllBut, Division, Infinite, Intervals, Octal, Subtraction};
    !matches!(
        rules,
        Subtraction(_) | Intervals(_) | Infinite(_) | AllBut(_) | Division(_) | Octal(_)
    )
}

fn case<'a>(moves: &'a [u64], question: &'a Question) -> Case<'a> {
    Case { moves, start: (&question.convention).into(), measure: question.measure }
}

pub(crate) fn no_engine() -> SolveError {
    SolveError::Unsupported("no engine takes these rules".into())
}

/// The misere values of single heaps of a game that splits, or `None` past the limit.
fn search_misere(
    question: &Question,
    heaps: RangeInclusive<u128>,
    limit: Option<u128>,
    progress: &dyn Progress,
) -> Result<Option<Sequence>, SolveError> {
    let (first, last) = heaps.into_inner();
    let last = u64::try_from(last).unwrap_or(u64::MAX);
    let Some(mut search) = MisereSearch::new(
        &[(&question.rules, last)],
        Valuation::Of(question.measure),
        limit,
        progress,
    )?
    else {
        return Ok(None);
    };
    let values = (first as u64..=last).map(|heap| search.value(&[(0, heap)]).transpose());
    let Some(values) = values.collect::<Option<Result<Vec<_>, _>>>().transpose()? else {
        return Ok(None);
    };
    let packed = Packed::from_values(&values, |value| question.measure.of(value.into()))?;
    Ok(Some(Sequence::from_packed(first, packed)))
}
