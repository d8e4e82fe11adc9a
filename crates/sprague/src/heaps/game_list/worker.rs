//! One thread's work on a list of games.

use std::ops::Range;
use std::sync::mpsc::Sender;

use sprague_core::lists::{Asked, QuestionList};
use sprague_core::{Answer, Cancelled, Convention, Measure, Periodicity, Progress, Question};
use sprague_grundy::{BatchSolver, SavedAnswers, Settings, SolveError, Solver};

use super::output::{Form, Piece};
use super::tasks::{Single, Task, Tasks};
use super::unusable;
use crate::heaps::{ListError, Period};

/// Takes the answers from some place on, or the fault at that place.
type Results = Sender<(u64, Result<Piece, ListError>)>;

pub(super) struct Worker<'a> {
    list: &'a QuestionList,
    tasks: &'a Tasks,
    saved: Option<&'a SavedAnswers>,
    form: Form,
    progress: &'a dyn Progress,
    results: &'a Results,
    solver: Solver,
    batches: BatchSolver,
}

/// Cancels the work on the game at `place` once that is no longer wanted.
struct Turn<'a> {
    place: u64,
    tasks: &'a Tasks,
    progress: &'a dyn Progress,
}

impl Progress for Turn<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.tasks.is_stopped(self.place) { Err(Cancelled) } else { self.progress.advance(0) }
    }
}

/// A set of a page that goes into a batch.
struct Small {
    place: u64,
    line: u64,
    /// Where its moves lie among those of the page.
    moves: Range<usize>,
    asked: &'static (Convention, Measure),
    found: Option<Periodicity>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        list: &'a QuestionList,
        tasks: &'a Tasks,
        (settings, saved, form): (Settings, Option<&'a SavedAnswers>, Form),
        progress: &'a dyn Progress,
        results: &'a Results,
    ) -> Self {
        let (solver, batches) = (Solver::new(settings), BatchSolver::new(settings));
        Self { list, tasks, saved, form, progress, results, solver, batches }
    }

    pub(super) fn run(&mut self) {
        while let Some(task) = self.tasks.next() {
            match task {
                Task::Page(places) => {
                    let mut singles = Vec::new();
                    if let Err(fault) = self.page(places.clone(), &mut singles) {
                        self.send(places.start, Err(fault));
                    }
                    self.tasks.finish_page(singles);
                }
                Task::Single(single) => {
                    let piece = self.single(&single);
                    self.send(single.place, piece);
                }
            }
        }
    }

    fn send(&self, place: u64, piece: Result<Piece, ListError>) {
        let games = piece.as_ref().map_or(0, |piece| piece.games);
        if piece.is_err() || self.progress.advance(games).is_err() {
            self.tasks.stop_at(place + games);
        }
        let _ = self.results.send((place, piece));
    }

    fn turn(&self, place: u64) -> Turn<'a> {
        Turn { place, tasks: self.tasks, progress: self.progress }
    }

    /// Answers the small sets among `places` that are quick, and adds all other games to `singles`.
    fn page(&mut self, places: Range<u64>, singles: &mut Vec<Single>) -> Result<(), ListError> {
        let (mut small, mut all_moves, mut place) = (Vec::new(), Vec::new(), places.start);
        self.list.for_each(places.clone(), |line, asked| {
            match asked {
                // A folder may know the answer already, and keeps each one as it comes.
                Asked::Set(moves, asked) if self.saved.is_none() && BatchSolver::takes(moves) => {
                    let start = all_moves.len();
                    all_moves.extend_from_slice(moves);
                    small.push(Small {
                        place,
                        line,
                        moves: start..all_moves.len(),
                        asked,
                        found: None,
                    });
                }
                _ => singles.push(Single { place, line, question: asked.question() }),
            }
            place += 1;
        })?;
        self.try_batches(&mut small, &all_moves, places.start);

        let (mut first, mut piece) = (places.start, Piece::default());
        for Small { place, line, moves, asked, found } in small {
            let (moves, question) =
                (&all_moves[moves.clone()], Asked::Set(&all_moves[moves], asked));
            let Some(found) = found else {
                singles.push(Single { place, line, question: question.question() });
                continue;
            };
            if place != first + piece.games {
                self.send_unless_empty(first, std::mem::take(&mut piece));
                first = place;
            }
            if !piece.add_proved(self.form, moves, asked, found) {
                let row = self.row((place, line), &question.question(), Answer::Proved(found))?;
                piece.add(self.form, row);
            }
        }
        self.send_unless_empty(first, piece);
        Ok(())
    }

    fn send_unless_empty(&self, place: u64, piece: Piece) {
        if piece.games > 0 {
            self.send(place, Ok(piece));
        }
    }

    /// Runs a batch for each question that is asked. If one fails, its sets meet the fault again alone.
    fn try_batches(&mut self, small: &mut [Small], all_moves: &[u64], first: u64) {
        let (mut tried, turn) = (Vec::new(), self.turn(first));
        while let Some(asked) = small.iter().map(|set| set.asked).find(|it| !tried.contains(it)) {
            let sets = small.iter().filter(|set| set.asked == asked);
            let moves = sets.map(|set| &all_moves[set.moves.clone()]);
            let found = self.batches.periods(moves, asked, &turn).unwrap_or_default();
            for (set, found) in small.iter_mut().filter(|set| set.asked == asked).zip(found) {
                set.found = found;
            }
            tried.push(asked);
        }
    }

    fn single(&mut self, Single { place, line, question }: &Single) -> Result<Piece, ListError> {
        let (known, turn) =
            (self.saved.and_then(|saved| saved.get(*place as usize)), self.turn(*place));
        let answer = known.map_or_else(|| self.solver.period(question, &turn), Ok);
        let answer = answer.map_err(|cause| self.fault(*line, cause))?;
        if let (Some(saved), None) = (self.saved, known) {
            saved.put(*place as usize, answer).map_err(unusable)?;
        }
        let mut piece = Piece::default();
        piece.add(self.form, self.row((*place, *line), question, answer)?);
        Ok(piece)
    }

    fn row(
        &mut self,
        (place, line): (u64, u64),
        question: &Question,
        answer: Answer,
    ) -> Result<Period, ListError> {
        let turn = self.turn(place);
        Period::brief(&mut self.solver, question, answer, &turn)
            .map_err(|cause| self.fault(line, cause))
    }

    fn fault(&self, line: u64, cause: SolveError) -> ListError {
        match cause {
            SolveError::Cancelled(cancelled) => cancelled.into(),
            cause => self.list.error(Some(line), cause).into(),
        }
    }
}

/// A thread that panics must not leave the others waiting for its page.
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.tasks.stop_at(0);
        }
    }
}
