//! The one solver of one-heap games. It runs the stages that the schedule gives for each question.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use sprague_core::{
    AllBut, Answer, Convention, Measure, Octal, Periodicity, Progress, Question, Repeat, Rules,
    SubtractionSet,
};

use crate::all_but::AllButSolver;
use crate::finite::{Case, FiniteSolver, Period, Resumption};
use crate::misere_heaps::MisereHeaps;
use crate::octal::OctalSolver;
use crate::schedule::{self, Goal, Outline, Schedule, Stage, Unit, is_searched, schedule};
use crate::sequence::FirstHeaps;
use crate::stepwise::Stepwise;
use crate::{Bound, Checkpoint, Sequence, Settings, SolveError, division, infinite};

/// Answers questions about one-heap games. Reusing one saves it from allocating again, and from
/// computing a game again for the next question about it.
#[derive(Debug)]
pub struct Solver {
    settings: Settings,
    finite: FiniteSolver,
    octal: Option<(Octal, OctalSolver)>,
    all_but: Option<((AllBut, Convention), AllButSolver)>,
    stepwise: Option<Stepwise>,
    misere: Option<MisereHeaps>,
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
            misere: None,
            proved: None,
        }
    }

    /// The settings that this solver was made with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn stepwise(&self) -> Option<&Stepwise> {
        self.stepwise.as_ref()
    }

    /// The bound on searches of this game, unless no engine takes it.
    pub fn bound(&self, question: &Question) -> Option<Bound> {
        schedule(question, Goal::Heaps(0), self.settings).ok().map(|schedule| schedule.bound)
    }

    /// Refuses a limit that is higher than a search of this one game can go. A search itself only
    /// stops there, since the games of a list share one limit.
    ///
    /// Finite sets and octal games take any limit, because most have a period long before it.
    pub fn check_limit(&self, question: &Question) -> Result<(), SolveError> {
        let takes_any = question.rules.largest_move().is_some()
            || (matches!(question.rules, Rules::Octal(_)) && !is_searched(question));
        match self.bound(question) {
            Some(bound) if !takes_any => bound.check(self.settings.limit),
            _ => Ok(()),
        }
    }

    /// The least preperiod and period, proved, or else how far the search went. The values of an
    /// all-but game, and of some codes, also grow by a [saltus](Sequence::saltus) with each period.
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
            _ if is_searched(question) => {
                Some("Guy and Smith's proof needs values that add, which misere values do not")
            }
            _ => None,
        }
    }

    /// How many heaps of this game are computed in about a second at most.
    pub fn usual_heaps(question: &Question) -> u128 {
        schedule::usual_heaps(question)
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
        let schedule = schedule(question, Goal::Period, self.settings)?;
        if question.rules.largest_move().is_some() {
            let resumption = Resumption { state: checkpoint, save };
            let answer = self.finite_period(question, &schedule, resumption, progress)?;
            self.proved = answer.proved().map(|cycle| (question.clone(), cycle));
            return Ok(answer);
        }
        if Self::obstacle(question).is_some() {
            return Ok(Answer::Undecided { searched: 0 });
        }
        let cycle = self.search(question, &schedule, u128::MAX, progress)?.cycle(question.measure);
        let undecided = Answer::Undecided { searched: self.heaps_held(question) };
        Ok(cycle.map_or(undecided, Answer::Proved))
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
        let checked = match proved.filter(|_| question.rules.largest_move().is_some()) {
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
        question.check()?;
        let heaps = question.heaps(*heaps.start()..=*heaps.end().max(heaps.start()))?;
        let last = *heaps.end();
        let schedule = schedule(question, Goal::Heaps(last + 1), self.settings)?;
        let sequence = match (schedule.stages[0], &question.rules) {
            (Stage::Intervals { .. } | Stage::SetValues, _) => {
                return self.finite_sequence(question, &schedule, heaps, period, progress);
            }
            (Stage::Sumsets { heaps }, _) if last >= heaps => return Err(SolveError::beyond(last)),
            (Stage::Sumsets { .. }, Rules::Infinite(set)) => {
                let values = infinite::values(set, question, last as u64, self.settings, progress)?;
                Sequence::from_packed(0, values)
            }
            (Stage::Division { heaps: most }, Rules::Division(game)) => {
                division::sequence(game, question, heaps, most, progress)?
            }
            (Stage::MisereSearch { positions }, _) => match &mut self.misere {
                Some(held) if held.covers(question, &heaps) => held.sequence()?,
                slot => {
                    let held = slot.insert(MisereHeaps::new(question, *heaps.start()));
                    held.search(last, positions, progress)?;
                    held.sequence()?
                }
            },
            _ => self.search(question, &schedule, last, progress)?.sequence(question.measure)?,
        };
        sequence.check_fits(last)?;
        if sequence.covers(last) { Ok(sequence) } else { Err(SolveError::beyond(last)) }
    }

    /// How far the solver's latest search of this game got, even if it was cancelled: the first
    /// heap that it did not compute, or 0 if there was no search. A [sequence](Self::sequence) up
    /// to there takes no more work.
    pub fn heaps_held(&self, question: &Question) -> u128 {
        let misere = question.convention == Convention::Misere;
        let held = match &question.rules {
            _ if is_searched(question) => {
                self.misere.as_ref().filter(|held| held.question == *question).map(MisereHeaps::end)
            }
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

    fn finite_period(
        &mut self,
        question: &Question,
        Schedule { stages, bound }: &Schedule,
        resumption: Resumption,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        let mut stages = &stages[..];
        // This stage comes before the moves are listed, which it nearly always makes unnecessary.
        if let [Stage::Intervals { runs }, rest @ ..] = stages {
            let ends = interval_ends(&question.rules);
            let answer = self.finite.solve_intervals(&case(&ends, question), *runs, progress)?;
            let window = u128::from(ends[ends.len() - 1]);
            match (answer, bound.limit.filter(|_| bound.unit == Unit::Heap)) {
                (Answer::Proved(found), Some(limit))
                    if found.preperiod + found.period + window > limit =>
                {
                    return Ok(Answer::Undecided { searched: limit });
                }
                (Answer::Undecided { .. }, _) if !rest.is_empty() => stages = rest,
                _ => return Ok(answer),
            }
        }
        let set = listed(&question.rules)?;
        let case = case(set.moves(), question);
        let outline = Outline::of_moves(case.moves, case.start.scales(), case.measure);
        self.finite.run_stages(&case, &outline, (stages, bound.unit), Some(resumption), progress)
    }

    fn finite_sequence(
        &mut self,
        question: &Question,
        schedule: &Schedule,
        heaps: RangeInclusive<u128>,
        period: Period,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        for stage in &schedule.stages {
            let Stage::Intervals { runs } = *stage else {
                let set = listed(&question.rules)?;
                return self.finite.sequence(&case(set.moves(), question), heaps, period, progress);
            };
            let ends = interval_ends(&question.rules);
            let found =
                self.finite.interval_sequence(&case(&ends, question), &heaps, runs, progress)?;
            if let Some(sequence) = found {
                return Ok(sequence);
            }
        }
        Err(SolveError::beyond(heaps.end()))
    }

    /// Runs the stage of an engine that computes heap after heap, until `last` or a period. The
    /// engine keeps its heaps for the next question about the same game.
    fn search(
        &mut self,
        question: &Question,
        schedule: &Schedule,
        last: u128,
        progress: &dyn Progress,
    ) -> Result<&dyn FirstHeaps, SolveError> {
        let (measure, settings) = (question.measure, self.settings);
        match (schedule.stages[0], &question.rules) {
            (Stage::Octal { heaps, steps }, Rules::Octal(game)) => {
                let misere = question.convention == Convention::Misere;
                self.octal.take_if(|(known, solver)| known != game || solver.is_misere() != misere);
                let new = || (game.clone(), OctalSolver::new(game, misere, settings.backend));
                let (_, solver) = self.octal.get_or_insert_with(new);
                solver.search(heaps as usize, steps, progress)?;
                if last >= schedule.bound.most && solver.cycle(measure).is_none() {
                    schedule.bound.check(settings.limit)?;
                }
                Ok(solver)
            }
            (Stage::AllBut { heaps }, Rules::AllBut(game)) => {
                let key = (game.clone(), question.convention.clone());
                self.all_but.take_if(|(known, _)| *known != key);
                let new = || (key, AllButSolver::new(game, &question.convention));
                let (_, solver) = self.all_but.get_or_insert_with(new);
                let needed =
                    if measure == Measure::Nim { heaps } else { solver.heaps_for_outcomes() };
                solver.search(heaps.min(needed) as usize, progress)?;
                Ok(solver)
            }
            (Stage::Stepwise { method, heaps, steps }, _) => {
                self.stepwise.take_if(|solver| !solver.answers(question));
                let solver = self.stepwise.get_or_insert_with(|| Stepwise::new(question, method));
                solver.search(heaps as usize, steps, progress)?;
                Ok(solver)
            }
            _ => Err(no_engine()),
        }
    }
}

fn case<'a>(moves: &'a [u64], question: &'a Question) -> Case<'a> {
    Case { moves, start: (&question.convention).into(), measure: question.measure }
}

/// The first and the last move of each interval of a finite set.
fn interval_ends(rules: &Rules) -> Vec<u64> {
    let intervals = rules.intervals().into_iter().flatten();
    intervals.flat_map(|interval| [*interval.start(), *interval.end()]).collect()
}

/// The moves of a finite set. Those of long intervals are listed for one search, and not kept.
fn listed(rules: &Rules) -> Result<Cow<'_, SubtractionSet>, SolveError> {
    match rules {
        Rules::Intervals(set) => set.list().map(Cow::Owned),
        _ => rules.as_set().map(Cow::Borrowed),
    }
    .ok_or_else(no_engine)
}

pub(crate) fn no_engine() -> SolveError {
    SolveError::Unsupported("no engine takes these rules".into())
}
