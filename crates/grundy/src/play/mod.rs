//! Who wins a sum of heaps, and with which moves.

mod nearby;
mod whole;

use dashu::integer::{IBig, UBig};
use sprague_core::{Convention, Measure, Player, Progress, Question, QuestionError, Rules};

use crate::misere::MisereSearch;
use crate::{SolveError, Solver};
use nearby::Nearby;
use whole::Whole;

const MOST_HEAPS: usize = 100_000;
const MOST_MOVES: usize = 10_000_000;

/// A move in one heap of a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The size of that heap.
    pub heap: UBig,
    /// The heaps left in its place. Only a seed lets a heap be negative.
    pub to: Vec<IBig>,
}

/// The analysis of a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// Who wins with best play.
    pub winner: Player,
    /// The nim-value of each heap, unless the answer was found without them.
    pub values: Option<Vec<UBig>>,
    /// The winning moves, in the order of the heaps. Equal heaps have theirs listed once.
    pub moves: Vec<Move>,
    /// Whether there are more winning moves than were asked for.
    pub truncated: bool,
}

/// Collects moves. It takes one more than is wanted, to know whether the list is whole.
struct Winning {
    moves: Vec<Move>,
    most: usize,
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
            self.moves
                .push(Move { heap: heap.clone(), to: to.into_iter().map(Into::into).collect() });
        }
        Ok(())
    }

    fn finish(mut self, mover_wins: bool, values: Option<Vec<UBig>>) -> Play {
        let truncated = self.is_full();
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
    /// Heaps may have any size once a period is proved. Misere sums are searched, within the limit.
    pub fn play(
        &mut self,
        question: &Question,
        heaps: &[UBig],
        most_moves: usize,
        progress: &dyn Progress,
    ) -> Result<Play, SolveError> {
        let (rules, convention) = (&question.rules, &question.convention);
        let adds = matches!(convention, Convention::Normal | Convention::Sink);
        let alone = heaps.len() == 1 && !rules.splits();
        // One heap needs only outcomes, which in these games come much sooner.
        let by_outcomes =
            !adds || (alone && matches!(rules, Rules::Infinite(_) | Rules::Division(_)));
        let question = &question.clone().with_measure(if by_outcomes {
            Measure::Outcome
        } else {
            Measure::Nim
        });
        self.check(question)?;
        check_heaps(question, heaps, most_moves)?;

        let mut found = Winning { moves: Vec::new(), most: most_moves };
        let largest = &heaps.iter().max().cloned().unwrap_or_default();
        let beyond_limit = || SolveError::BeyondLimit { heap: largest.to_string() };
        if !adds && !alone {
            let mover_wins = search(question, heaps, self.settings().limit, &mut found, progress)?;
            return Ok(found.finish(mover_wins.ok_or_else(beyond_limit)?, None));
        }
        let mut analyse = || {
            let source: &mut dyn Valuer = match rules {
                Rules::Subtraction(_) | Rules::Intervals(_) | Rules::Division(_) => {
                    &mut Nearby::new(self, question, progress)
                }
                _ => &mut Whole::new(self, question, largest, progress)?,
            };
            let values =
                heaps.iter().map(|heap| source.value(heap)).collect::<Result<Vec<_>, _>>()?;
            let sum = values.iter().fold(UBig::ZERO, |sum, value| sum ^ value);
            for index in first_of_each_size(heaps) {
                if !sum.is_zero() && !found.is_full() {
                    source.moves_to(&heaps[index], &(&sum ^ &values[index]), &mut found)?;
                    progress.advance(0)?;
                }
            }
            Ok((!sum.is_zero(), values))
        };
        match analyse() {
            Ok((mover_wins, values)) => {
                Ok(found.finish(mover_wins, (!by_outcomes).then_some(values)))
            }
            Err(SolveError::BeyondLimit { .. }) => Err(beyond_limit()),
            Err(error) => Err(error),
        }
    }
}

fn check_heaps(question: &Question, heaps: &[UBig], most_moves: usize) -> Result<(), SolveError> {
    if heaps.len() > MOST_HEAPS || most_moves > MOST_MOVES {
        return Err(SolveError::TooLarge(
            "a sum has at most 10^5 heaps, and 10^7 moves are listed at most".into(),
        ));
    }
    if heaps.iter().any(UBig::is_zero) {
        question.heaps(0..=0)?;
    }
    if heaps.len() != 1 && matches!(question.convention, Convention::Seed(_)) {
        return Err(QuestionError::Heaps(
            "a seed gives the outcomes of single heaps, which do not decide a sum",
        )
        .into());
    }
    Ok(())
}

fn first_of_each_size(heaps: &[UBig]) -> impl Iterator<Item = usize> {
    let mut seen = std::collections::HashSet::new();
    (0..heaps.len()).filter(move |&index| seen.insert(&heaps[index]))
}

/// Whether the mover wins a misere sum, or `None` past the limit.
fn search(
    question: &Question,
    heaps: &[UBig],
    limit: Option<u128>,
    found: &mut Winning,
    progress: &dyn Progress,
) -> Result<Option<bool>, SolveError> {
    let Ok(sum) = heaps.iter().map(u64::try_from).collect::<Result<Vec<_>, _>>() else {
        return Ok(None);
    };
    let largest = sum.iter().copied().max().unwrap_or(0);
    let Some(mut search) =
        MisereSearch::new((&question.rules, Measure::Outcome), largest, limit, progress)?
    else {
        return Ok(None);
    };
    let Some(value) = search.value(&sum)? else { return Ok(None) };
    for index in first_of_each_size(heaps).filter(|_| value != 0) {
        for parts in &*search.options(sum[index]) {
            // An octal move may leave nothing, where a subtraction leaves the heap 0.
            let least = usize::from(!matches!(question.rules, Rules::Octal(_)));
            let parts = &parts[..parts.iter().filter(|&&part| part > 0).count().max(least)];
            match search.value(&[&sum[..index], parts, &sum[index + 1..]].concat())? {
                None => return Ok(None),
                Some(0) => found.add(&heaps[index], parts.iter().copied())?,
                Some(_) => {}
            }
            if found.is_full() {
                return Ok(Some(true));
            }
        }
    }
    Ok(Some(value != 0))
}
