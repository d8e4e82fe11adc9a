//! Who wins a sum of heaps, and with which moves.

mod by_quotient;
mod code;
mod listed;
mod misere;
mod nearby;
mod whole;

use dashu_int::{IBig, UBig};
use sprague_core::{
    Convention, Measure, Memory, Player, Progress, Question, QuestionError, Rules, State,
};

use crate::schedule::{Goal, is_stepwise, schedule};
use crate::{SolveError, Solver};
use listed::Listed;
use nearby::Nearby;
use whole::Whole;

const MOST_HEAPS: usize = 100_000;
const MOST_MOVES: usize = 10_000_000;

/// The index of a game, and the size of a heap in that game.
type Part<'a> = (usize, &'a UBig);

/// A move in one heap of a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The size of that heap.
    pub heap: UBig,
    /// The heaps left in its place. Only a seed lets a heap be negative.
    pub to: Vec<IBig>,
    /// The place of the heap in the sum, counted from 0.
    pub part: usize,
}

/// The analysis of a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// Who wins with best play.
    pub winner: Player,
    /// The nim-value of each heap, unless the answer was found without them.
    pub values: Option<Vec<UBig>>,
    /// The winning moves, in the order of the heaps. Equal heaps have theirs listed once.
    pub moves: Vec<Move>,
    /// Whether there are more winning moves than are listed. For a far heap of a code whose moves
    /// leave three heaps or more, only some are sought, and there may be others.
    pub truncated: bool,
}

/// Collects winning moves. It takes one more than was asked for, to learn whether the list is
/// complete.
struct Winning {
    moves: Vec<Move>,
    most: usize,
    /// The place of the heap whose moves are being added.
    part: usize,
    /// Whether moves were passed over.
    is_partial: bool,
}

impl Winning {
    fn is_full(&self) -> bool {
        self.moves.len() > self.most
    }

    fn add(
        &mut self,
        heap: &UBig,
        to: impl IntoIterator<Item: Into<IBig>>,
    ) -> Result<(), SolveError> {
        if !self.is_full() {
            self.moves.try_reserve(1)?;
            if self.moves.len() % 1024 == 1023 {
                let bytes = (1 << 20) + 32 * 1024 * heap.as_words().len() as u64;
                sprague_core::Refusal::unless_memory_for(bytes)
                    .map_err(|_| SolveError::OutOfMemory)?;
            }
            self.moves.push(Move {
                heap: heap.clone(),
                to: to.into_iter().map(Into::into).collect(),
                part: self.part,
            });
        }
        Ok(())
    }

    fn finish(mut self, mover_wins: bool, values: Option<Vec<UBig>>) -> Play {
        let truncated = self.is_full() || self.is_partial;
        self.moves.truncate(self.most);
        Play { winner: Player::winner(mover_wins), values, moves: self.moves, truncated }
    }
}

/// The values of single heaps, and their options of a given value.
trait Valuer {
    fn value(&mut self, heap: &UBig) -> Result<UBig, SolveError>;

    fn moves_to(
        &mut self,
        heap: &UBig,
        value: &UBig,
        found: &mut Winning,
    ) -> Result<(), SolveError>;
}

impl Solver {
    /// Who wins the sum of `heaps`, with up to `most_moves` winning moves. The question's measure
    /// plays no part.
    ///
    /// Heaps may have any size once a period is proved. Under misere play that is the period of the
    /// game's [quotient](crate::quotient), and other sums are searched within the limit.
    pub fn play(
        &mut self,
        question: &Question,
        heaps: &[UBig],
        most_moves: usize,
        progress: &dyn Progress,
    ) -> Result<Play, SolveError> {
        let heaps: Vec<_> = heaps.iter().map(|heap| (0, heap)).collect();
        self.play_games(vec![question.clone()], &heaps, most_moves, progress)
    }

    /// As [`play`](Self::play), for heaps that each have their own rules.
    pub fn play_sum(
        &mut self,
        parts: &[(Rules, UBig)],
        convention: &Convention,
        most_moves: usize,
        progress: &dyn Progress,
    ) -> Result<Play, SolveError> {
        let (mut games, mut heaps) = (Vec::<Question>::new(), Vec::new());
        for (rules, heap) in parts {
            let known = games.iter().position(|game| game.rules == *rules);
            heaps.push((known.unwrap_or(games.len()), heap));
            if known.is_none() {
                games.push(Question::new(rules.clone()).with_convention(convention.clone()));
            }
        }
        self.play_games(games, &heaps, most_moves, progress)
    }

    /// The `games` share their convention.
    fn play_games(
        &mut self,
        mut games: Vec<Question>,
        heaps: &[Part],
        most_moves: usize,
        progress: &dyn Progress,
    ) -> Result<Play, SolveError> {
        let convention = games.first().map(|game| game.convention.clone()).unwrap_or_default();
        let adds = matches!(convention, Convention::Normal | Convention::Sink);
        let alone = heaps.len() == 1 && !games[0].rules.splits();
        // One heap needs only outcomes, which in these games come much sooner.
        let by_outcomes =
            !adds || (alone && matches!(games[0].rules, Rules::Infinite(_) | Rules::Division(_)));
        for game in &mut games {
            game.measure = if by_outcomes { Measure::Outcome } else { Measure::Nim };
            game.check_impartial()?;
            schedule(game, Goal::Heaps(0), self.settings())?;
        }
        check_heaps(&games, heaps, most_moves)?;

        let mut found = Winning { moves: Vec::new(), most: most_moves, part: 0, is_partial: false };
        let solved = if adds || alone {
            self.add_values(&games, heaps, &mut found, progress).map(|values| {
                let mover_wins = !nim_sum(&values).is_zero();
                (mover_wins, (!by_outcomes).then_some(values))
            })
        } else {
            let limit = self.settings().limit;
            misere::mover_wins(&games, heaps, limit, &mut found, progress).map(|wins| (wins, None))
        };
        solved.map(|(mover_wins, values)| found.finish(mover_wins, values))
    }

    /// The value of each heap. The winning moves are those that make their XOR 0.
    fn add_values(
        &mut self,
        games: &[Question],
        heaps: &[Part],
        found: &mut Winning,
        progress: &dyn Progress,
    ) -> Result<Vec<UBig>, SolveError> {
        let mut others: Vec<_> = games.iter().skip(1).map(|_| Self::new(self.settings())).collect();
        let mut per_game: Vec<Box<dyn Valuer>> = Vec::new();
        for (number, (game, solver)) in
            games.iter().zip([self].into_iter().chain(&mut others)).enumerate()
        {
            let largest = &largest(heaps, number);
            per_game.push(match &game.rules {
                Rules::Subtraction(_) | Rules::Intervals(_) | Rules::Division(_) => {
                    Box::new(Nearby::new(solver, game, progress))
                }
                rules if is_stepwise(rules) => {
                    Box::new(Listed::new(solver, game, largest, progress).map_err(blame(largest))?)
                }
                _ => Box::new(Whole::new(solver, game, largest, progress).map_err(blame(largest))?),
            });
        }
        let values =
            heaps.iter().map(|&(game, heap)| per_game[game].value(heap).map_err(blame(heap)));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let sum = nim_sum(&values);
        for (place, (game, heap)) in distinct(heaps) {
            if !sum.is_zero() && !found.is_full() {
                found.part = place;
                let wanted = &sum ^ &values[place];
                per_game[game].moves_to(heap, &wanted, found).map_err(blame(heap))?;
                progress.advance(0)?;
            }
        }
        Ok(values)
    }
}

fn nim_sum<'a>(values: impl IntoIterator<Item = &'a UBig>) -> UBig {
    values.into_iter().fold(UBig::ZERO, |sum, value| sum ^ value)
}

fn largest(heaps: &[Part], game: usize) -> UBig {
    heaps.iter().filter(|part| part.0 == game).map(|part| part.1).max().cloned().unwrap_or_default()
}

/// Makes an error name `heap` as the one beyond the limit, in place of the smaller heap that stood
/// in for it.
fn blame(heap: &UBig) -> impl Fn(SolveError) -> SolveError {
    move |error| match error {
        SolveError::BeyondLimit { .. } => SolveError::beyond(heap),
        error => error,
    }
}

/// The error for a misere search that met its limit. It names the whole sum, since no single heap
/// is the cause.
fn beyond_limit(heaps: &[Part]) -> SolveError {
    match heaps {
        [(_, heap)] => SolveError::beyond(heap),
        _ => SolveError::BeyondLimit { position: format!("the sum of {} heaps", heaps.len()) },
    }
}

/// The heaps with their places in the sum, leaving out any that equals an earlier one.
fn distinct<'a>(heaps: &[Part<'a>]) -> impl Iterator<Item = (usize, Part<'a>)> {
    let mut seen = std::collections::HashSet::new();
    heaps.iter().copied().enumerate().filter(move |&(_, part)| seen.insert(part))
}

/// The heap of a position, without what the game remembers.
fn heap_of(rules: &Rules, position: u64) -> u64 {
    if rules.nature().memory == Memory::Nothing {
        position
    } else {
        State::from(position).heap.into()
    }
}

fn check_heaps(games: &[Question], heaps: &[Part], most_moves: usize) -> Result<(), SolveError> {
    if heaps.len() > MOST_HEAPS || most_moves > MOST_MOVES {
        return Err(SolveError::TooLarge(
            "a sum has at most 10^5 heaps, and 10^7 moves are listed at most".into(),
        ));
    }
    if heaps.len() > 1 {
        games.iter().try_for_each(Question::check_adds)?;
    }
    for &(game, _) in heaps.iter().filter(|part| part.1.is_zero()) {
        games[game].heaps(0..=0)?;
    }
    if heaps.len() != 1 && games.iter().any(|game| matches!(game.convention, Convention::Seed(_))) {
        return Err(QuestionError::Heaps(
            "a seed gives the outcomes of single heaps, which do not decide a sum",
        )
        .into());
    }
    Ok(())
}
