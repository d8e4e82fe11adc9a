//! Solving any ruleset heap by heap. Its [`Nature`] says whether a repeat of the values proves a
//! period, and how long the repeat must be.
//!
//! See "Codes, conditions, memories and partizan games" in docs/heap-algorithms.md.

mod condition;
mod listing;
mod partizan;
mod rows;
mod saltus;
mod xor_sets;

use rows::Rows;
pub(crate) use saltus::ProvedSaltus;
use sprague_core::{
    Convention, Measure, Nature, Partizan, Periodicity, Progress, Question, Repeat, Rules, State,
};
use xor_sets::XorSets;

use crate::repeat::{least_preperiod, least_shift, least_within};
use crate::schedule::Method;
use crate::sequence::{FirstHeaps, Packed};
use crate::{Sequence, SolveError};

const STEPS_A_REPORT: u64 = 1 << 20;

/// A [`Method`], together with the tables that it keeps from heap to heap.
#[derive(Debug)]
enum Stepper {
    Listing,
    XorSets(XorSets),
    Partizan(Partizan),
    Rows(Rows),
}

/// The values that are known.
#[derive(Debug)]
struct Table {
    heaps: Vec<u32>,
    /// For rules that use `last`, the value of the position after each move. It is indexed by the
    /// heap in which the move was made, and then by what the move took.
    after_move: Vec<Vec<u32>>,
    /// A power of two above every value, and so above every XOR of them.
    width: usize,
    is_misere: bool,
}

impl Table {
    fn value(&self, State { heap, memory: taken }: State) -> u32 {
        if taken == 0 {
            return self.heaps[heap as usize];
        }
        self.after_move[(heap + taken) as usize][taken as usize - 1]
    }

    fn make_room_for(&mut self, value: u32) {
        self.width = self.width.max((value as usize + 1).next_power_of_two());
    }
}

/// The search of one game, under normal play unless it never splits a heap.
#[derive(Debug)]
pub(crate) struct Stepwise {
    rules: Rules,
    nature: Nature,
    stepper: Stepper,
    table: Table,
    steps: u64,
    /// The proved preperiod and period of the nim-values, under all memories that a heap can have.
    cycle: Option<Periodicity>,
    /// The figures that prove the saltus, if the values rise with each period.
    saltus: Option<ProvedSaltus>,
}

impl Stepwise {
    pub(crate) fn new(question: &Question, method: Method) -> Self {
        let is_misere = question.convention == Convention::Misere;
        Self {
            rules: question.rules.clone(),
            nature: question.rules.nature(),
            stepper: match (method, &question.rules) {
                (Method::XorSets, Rules::Code(code)) => Stepper::XorSets(XorSets::new(code)),
                (Method::Partizan, Rules::Partizan(game)) => Stepper::Partizan(game.clone()),
                (Method::Rows, rules) => Stepper::Rows(Rows::new(rules)),
                _ => Stepper::Listing,
            },
            table: Table { heaps: Vec::new(), after_move: Vec::new(), width: 2, is_misere },
            steps: 0,
            cycle: None,
            saltus: None,
        }
    }

    pub(crate) fn answers(&self, question: &Question) -> bool {
        self.rules == question.rules
            && self.table.is_misere == (question.convention == Convention::Misere)
    }

    pub(crate) fn heaps(&self) -> u128 {
        self.table.heaps.len() as u128
    }

    /// The value of a position that play reaches from a computed heap, or from any heap once the
    /// period of a game with a memory is proved.
    pub(crate) fn value(&self, state: State) -> u64 {
        let Stepper::Rows(rows) = &self.stepper else { return self.table.value(state).into() };
        let heap = self.cycle.map_or(state.heap, |cycle| cycle.reduce(state.heap.into()) as u32);
        rows.value(State { heap, ..state }).into()
    }

    /// The proved preperiod and period of the nim-values with all their memories.
    pub(crate) fn whole_cycle(&self) -> Option<Periodicity> {
        self.cycle
    }

    /// The figures of Austin's theorem, if that proved the period.
    pub(crate) fn saltus(&self) -> Option<ProvedSaltus> {
        self.saltus
    }

    /// Computes `heaps` heaps, or fewer if they prove a period or take more than `steps` in all.
    pub(crate) fn search(
        &mut self,
        heaps: usize,
        steps: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let may_end_early = !matches!(self.nature.repeat, Repeat::Nothing(_));
        let known = self.table.heaps.len();
        progress.start((!may_end_early).then(|| heaps.saturating_sub(known) as u128), "heaps");
        let mut reported = (known, self.steps);
        while self.cycle.is_none() && self.table.heaps.len() < heaps && self.steps < steps {
            // After each stretch of heaps comes a pass over all values so far. So the stretches
            // grow with the sequence, which keeps the cost of the passes in proportion.
            let known = self.table.heaps.len();
            let end = (known + known / 8 + 32).min(heaps);
            self.table.heaps.try_reserve_exact(end - known)?;
            while self.table.heaps.len() < end && self.steps < steps {
                self.add_heap()?;
                if self.steps - reported.1 >= STEPS_A_REPORT {
                    progress.advance((self.table.heaps.len() - reported.0) as u64)?;
                    reported = (self.table.heaps.len(), self.steps);
                }
            }
            self.cycle = self.prove();
            if self.cycle.is_none() {
                (self.cycle, self.saltus) = self.prove_saltus().unzip();
            }
        }
        Ok(())
    }

    fn add_heap(&mut self) -> Result<(), SolveError> {
        let (value, steps) = match &mut self.stepper {
            Stepper::Listing => listing::next_value(&self.rules, &mut self.table)?,
            Stepper::XorSets(sets) => sets.next_value(&self.table)?,
            Stepper::Partizan(game) => partizan::next_value(game, &self.table),
            Stepper::Rows(rows) => rows.next_value(&self.rules, self.table.is_misere)?,
        };
        self.steps += steps;
        self.table.make_room_for(value);
        self.table.heaps.push(value);
        Ok(())
    }

    /// A period is proved if the values from some `start` on occur earlier too.
    fn prove(&self) -> Option<Periodicity> {
        let heaps = self.table.heaps.len();
        let (start, longest) = match self.nature.repeat {
            Repeat::Window(window) => {
                if let Stepper::Rows(rows) = &self.stepper {
                    return rows.prove(window.try_into().ok()?);
                }
                let start = heaps.checked_sub(window.try_into().ok()?)?;
                (start, start)
            }
            // Guy and Smith's theorem: if a move takes at most t counters and leaves at most k
            // heaps, the proof needs k(q + p) + t heaps, for some q >= 1.
            Repeat::GuySmith(most_taken) => {
                let start = heaps.checked_sub(most_taken)? / self.nature.most_parts.max(2) as usize;
                (start, start.checked_sub(1)?)
            }
            _ => return None,
        };
        let term = |heap: usize| self.table.heaps[heap].into();
        let period = least_shift(term, (start, heaps), longest)?;
        Some(least_preperiod(term, start - period, period))
    }

    fn prove_saltus(&self) -> Option<(Periodicity, ProvedSaltus)> {
        let Repeat::GuySmith(most_taken) = self.nature.repeat else { return None };
        let [.., takes] = self.rules.takes_leaving()?;
        saltus::prove(&self.table.heaps, most_taken, &takes)
    }

    /// The four outcomes of a partizan game are kept apart, as nim-values are.
    fn kept(&self, measure: Measure) -> Measure {
        if self.rules.is_partizan() { Measure::Nim } else { measure }
    }
}

impl FirstHeaps for Stepwise {
    fn cycle(&self, measure: Measure) -> Option<Periodicity> {
        let term = |heap: usize| self.kept(measure).of(self.table.heaps[heap].into());
        match (self.saltus, measure) {
            (None, _) => self.cycle.map(|cycle| least_within(term, cycle)),
            (Some(_), Measure::Nim) => self.cycle,
            // After the first period no value is 0.
            (Some(_), Measure::Outcome) => {
                let last_losing = self.table.heaps.iter().rposition(|&value| value == 0)?;
                Some(Periodicity { preperiod: last_losing as u128 + 1, period: 1 })
            }
        }
    }

    fn sequence(&self, measure: Measure) -> Result<Sequence, SolveError> {
        let (cycle, measure) = (self.cycle(measure), self.kept(measure));
        let length = cycle.map_or(self.heaps(), |cycle| cycle.preperiod + cycle.period);
        let values = &self.table.heaps[..length as usize];
        let packed = Packed::from_values(values, |value| measure.of(value.into()))?;
        let saltus = match (self.saltus, cycle, measure) {
            (Some(proved), Some(least), Measure::Nim) => {
                proved.saltus / (proved.period as u64 / least.period as u64)
            }
            _ => 0,
        };
        Ok(Sequence::from_packed(0, packed).repeating(cycle).rising(saltus))
    }
}
