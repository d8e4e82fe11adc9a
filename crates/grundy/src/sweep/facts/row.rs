//! The values of the names in an expression, for one set at a time.

use sprague_core::{Convention, Measure, Periodicity, Progress, Question, SubtractionSet};
use sprague_text::{ArithmeticError, Ratio, Scope};

use super::Facts;
use crate::finite::Uncounted;
use crate::sweep::conjectures::{flammenkamp, manabe, ward};
use crate::sweep::names::Quantity;
use crate::{Sequence, SolveError};

/// Up to this heap `g` computes all earlier heaps too, since they are usually asked for next.
const WHOLE_SEQUENCE_HEAPS: u128 = 1 << 26;
const CACHED_SEQUENCES: usize = 8;

pub(super) fn is_symmetric(moves: &[u64]) -> bool {
    let (others, largest) = (&moves[..moves.len() - 1], moves[moves.len() - 1]);
    others.iter().zip(others.iter().rev()).all(|(low, high)| *low == largest - high)
}

pub(super) enum Fault {
    Undecided,
    Undefined(String),
    Solve(SolveError),
}

impl From<ArithmeticError> for Fault {
    fn from(error: ArithmeticError) -> Self {
        Self::Undefined(error.to_string())
    }
}

impl From<SolveError> for Fault {
    fn from(error: SolveError) -> Self {
        Self::Solve(error)
    }
}

/// One set, whose costly quantities are computed only if the expression comes to them.
pub(super) struct Row<'r, 'a> {
    pub(super) facts: &'r mut Facts<'a>,
    index: usize,
    set: SubtractionSet,
    progress: Uncounted<'r>,
    /// The sequences that `g` has computed, each under the moves that followed its semicolon.
    sequences: Vec<(Vec<i128>, Sequence)>,
    columns: Vec<(usize, Ratio)>,
}

impl<'r, 'a> Row<'r, 'a> {
    pub(super) fn new(facts: &'r mut Facts<'a>, index: usize, progress: &'r dyn Progress) -> Self {
        let (set, progress) = (facts.members.set(index), Uncounted(progress));
        Self { facts, index, set, progress, sequences: Vec::new(), columns: Vec::new() }
    }

    fn question(&self, set: SubtractionSet, measure: Measure) -> Question {
        let seed = self.facts.members.seed(self.index).map(Convention::Seed);
        let convention = seed.unwrap_or_else(|| self.facts.plan.sweep.convention.clone());
        Question::new(set).with_measure(measure).with_convention(convention)
    }

    fn proved(&self, measure: Measure) -> Result<Periodicity, Fault> {
        self.facts.proved(measure, self.index).ok_or(Fault::Undecided)
    }

    /// The values up to the end of the first period.
    fn whole(&mut self, measure: Measure) -> Result<(Sequence, Periodicity), Fault> {
        let (cycle, question) = (self.proved(measure)?, self.question(self.set.clone(), measure));
        let (heaps, solver) = (0..=cycle.preperiod + cycle.period - 1, &mut self.facts.singles);
        Ok((solver.sequence_trusting(&question, heaps, Some(cycle).into(), &self.progress)?, cycle))
    }

    fn triple(&self) -> Result<[u64; 3], Fault> {
        self.set.moves().try_into().map_err(|_| Fault::Undefined("three moves are needed".into()))
    }

    fn column(&mut self, place: usize) -> Result<Ratio, Fault> {
        if let Some(&(_, value)) = self.columns.iter().find(|known| known.0 == place) {
            return Ok(value);
        }
        let plan = self.facts.plan;
        let value = plan.names.columns[place].1.expression.evaluate_ratio(self)?;
        if place < plan.sweep.columns.len() {
            value.whole()?;
        }
        self.columns.push((place, value));
        Ok(value)
    }

    fn sequence_at(&mut self, heap: u128, moves: &[i128]) -> Result<Sequence, Fault> {
        let (measure, facts) = (self.facts.plan.sweep.measure, &*self.facts);
        let (set, known) = if moves.is_empty() {
            let solved = facts.solved[measure as usize];
            (self.set.clone(), solved.then(|| facts.proved(measure, self.index)).flatten())
        } else {
            let narrowed = moves.iter().map(|&s| u64::try_from(s).ok()).collect::<Option<Vec<_>>>();
            let set = narrowed.and_then(|moves| SubtractionSet::new(moves).ok());
            (set.ok_or_else(|| Fault::Undefined(format!("{moves:?} are not moves")))?, None)
        };
        let question = self.question(set, measure);
        let wide = match heap {
            ..WHOLE_SEQUENCE_HEAPS => 0..=2 * heap + 256,
            _ => heap..=heap + 4096,
        };
        let mut solve = |heaps| {
            self.facts.singles.sequence_trusting(&question, heaps, known.into(), &self.progress)
        };
        Ok(match solve(wide) {
            Err(SolveError::BeyondLimit { .. }) => solve(heap..=heap),
            sequence => sequence,
        }?)
    }
}

impl Scope for Row<'_, '_> {
    type Error = Fault;

    fn variable(&mut self, index: usize) -> Result<i128, Fault> {
        let (plan, moves) = (self.facts.plan, self.set.moves());
        let value: u128 = match plan.names.quantities[index] {
            Quantity::Parameter(place) => {
                return Ok(self.facts.members.parameters(self.index)[place]);
            }
            Quantity::Column(place) => return Ok(self.column(place)?.whole()?),
            Quantity::Move(place) => match moves.get(place) {
                Some(&s) => s.into(),
                None => return Err(Fault::Undefined(format!("there is no move s{}", place + 1))),
            },
            Quantity::Size => moves.len() as u128,
            Quantity::Largest => self.set.largest().into(),
            Quantity::Symmetric => is_symmetric(moves).into(),
            Quantity::Period(measure) => self.proved(measure)?.period,
            Quantity::Preperiod(measure) => self.proved(measure)?.preperiod,
            Quantity::Ward => ward(self.triple()?, self.proved(Measure::Nim)?.period).into(),
            Quantity::Flammenkamp => {
                flammenkamp(self.triple()?, self.proved(Measure::Outcome)?).into()
            }
            Quantity::Manabe => manabe(self.triple()?, self.proved(Measure::Nim)?).into(),
            Quantity::MaxValue => {
                let (sequence, cycle) = self.whole(Measure::Nim)?;
                sequence.largest_value(0..=cycle.preperiod + cycle.period - 1).into()
            }
            Quantity::LosingPerPeriod => {
                let (sequence, cycle) = self.whole(plan.sweep.measure)?;
                sequence.count_losing(cycle.preperiod..=cycle.preperiod + cycle.period - 1)
            }
            Quantity::Bipartite => (self.proved(Measure::Nim)?.period == 2).into(),
            Quantity::Expandable => {
                let expansion = self.facts.singles.expansion(&self.set, &self.progress)?;
                expansion.ok_or(Fault::Undecided)?.is_expandable().into()
            }
        };
        Ok(value.try_into().map_err(|_| ArithmeticError::Overflow)?)
    }

    fn ratio(&mut self, index: usize) -> Result<Ratio, Fault> {
        match self.facts.plan.names.quantities[index] {
            Quantity::Column(place) => self.column(place),
            _ => self.variable(index).map(Ratio::from),
        }
    }

    /// `g(heap)` or `g(heap; moves)`.
    fn call(&mut self, _function: usize, heap: i128, moves: &[i128]) -> Result<i128, Fault> {
        let heap = u128::try_from(heap)
            .map_err(|_| Fault::Undefined(format!("there is no heap {heap}")))?;
        let cached =
            self.sequences.iter().find(|(key, values)| key == moves && values.covers(heap));
        if let Some((_, sequence)) = cached {
            return Ok(sequence.value(heap).into());
        }
        let sequence = self.sequence_at(heap, moves)?;
        let value = sequence.value(heap);
        self.sequences.truncate(CACHED_SEQUENCES - 1);
        self.sequences.insert(0, (moves.into(), sequence));
        Ok(value.into())
    }
}
