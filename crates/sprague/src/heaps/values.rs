//! The nim-values or outcomes of a range of heaps.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use sprague_core::{Cancelled, Measure, Partizan, Progress, Question, Silent};
use sprague_grundy::{Sequence, SolveError, Solver};
use sprague_report::TableWriter;

use super::label::{Label, kind_and_convention};
use super::stream::{check_length, write_terms};
use crate::Report;
use crate::games::streamed::Streamed;

const VALUES_A_LINE: usize = 20;

/// The nim-values or outcomes of a range of heaps.
#[derive(Clone, Debug)]
pub struct Values {
    question: Question,
    heaps: RangeInclusive<u128>,
    sequence: Sequence,
}

impl Values {
    /// Computes the values of those of `heaps` that the game has.
    pub fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let heaps = question.heaps(heaps)?;
        check_length((heaps.end() - heaps.start()).saturating_add(1), "ask for fewer heaps")?;
        let sequence = solver.sequence(question, heaps.clone(), progress)?;
        Ok(Self { question: question.clone(), heaps, sequence })
    }

    /// As [`find`](Self::find). If the work is cancelled or meets its limit, the error comes with the
    /// first of the heaps, as far as they were reached.
    pub fn reach(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, (SolveError, Option<Box<Self>>)> {
        let (first, last) = (*heaps.start(), *heaps.end());
        let up_to = |solver: &mut Solver, last, progress: &dyn Progress| {
            Self::find(solver, question, first..=last, progress)
        };
        // Most engines lose their work when they are stopped, so a long one is done in stages.
        let (moment, mut reached) = (Moment(Instant::now(), progress), None);
        let mut found = up_to(solver, last, &moment);
        if matches!(found, Err(SolveError::Cancelled(_))) {
            let loses_work = solver.heaps_held(question) == 0;
            for stage in [last >> 12, last >> 8, last >> 4]
                .into_iter()
                .filter(|&stage| loses_work && stage > first)
            {
                reached = up_to(solver, stage, progress).ok().or(reached);
            }
            found = progress
                .advance(0)
                .map_err(SolveError::from)
                .and_then(|()| up_to(solver, last, progress));
        }
        let Err(error) = found else { return found.map_err(|error| (error, None)) };
        let mut count = solver.heaps_held(question);
        match error {
            SolveError::Cancelled(_) => {}
            SolveError::BeyondLimit { .. } if count > 0 => reached = None,
            SolveError::BeyondLimit { .. } => {
                let bound =
                    solver.bound(question).filter(|bound| bound.unit == sprague_grundy::Unit::Heap);
                count =
                    bound.and_then(|bound| bound.limit).filter(|&limit| limit <= last).unwrap_or(0);
                reached =
                    (count > first).then(|| up_to(solver, count - 1, progress).ok()).flatten();
                return Err((error, reached.map(Box::new)));
            }
            _ => return Err((error, None)),
        }
        let held =
            (count > first).then(|| up_to(solver, last.min(count - 1), &Silent).ok()).flatten();
        Err((error, held.or(reached).map(Box::new)))
    }

    /// The heaps whose values these are.
    pub fn heaps(&self) -> RangeInclusive<u128> {
        self.heaps.clone()
    }

    /// The values, from the first heap on. In a partizan game they index [`Partizan::LETTERS`].
    pub fn values(&self) -> impl Iterator<Item = u64> + Clone {
        self.sequence.values(self.heaps.clone())
    }
}

/// Stops work that is not done in a moment.
struct Moment<'a>(Instant, &'a dyn Progress);

impl Progress for Moment<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.0.elapsed() > Duration::from_millis(200) {
            Err(Cancelled)
        } else {
            self.1.advance(0)
        }
    }
}

fn letter(value: u64) -> &'static str {
    Partizan::LETTERS[value as usize]
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, V> {
            #[serde(flatten)]
            label: Label<'a>,
            first: u128,
            values: V,
        }
        let (label, first) = (Label::new(&self.question), *self.heaps.start());
        if self.question.rules.is_partizan() {
            let values = Streamed(self.values().map(letter));
            return Json { label, first, values }.serialize(serializer);
        }
        Json { label, first, values: Streamed(self.values()) }.serialize(serializer)
    }
}

impl Report for Values {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_partizan = self.question.rules.is_partizan();
        let key = match self.question.measure {
            _ if is_partizan => " (Left, Right, the Next or the Previous player wins)",
            Measure::Nim => "",
            Measure::Outcome => " (1 = the mover wins)",
        };
        writeln!(out, "{}{key}", self.question)?;
        let heap_width = self.heaps.end().to_string().len();
        let width = 1 + self.sequence.largest_value(self.heaps.clone()).to_string().len();
        let (mut values, mut digits, mut line) = (self.values(), itoa::Buffer::new(), Vec::new());
        for heap in self.heaps.clone().step_by(VALUES_A_LINE) {
            line.clear();
            write!(line, "{heap:>heap_width$}:")?;
            for value in values.by_ref().take(VALUES_A_LINE) {
                let value = if is_partizan { letter(value) } else { digits.format(value) };
                line.extend(std::iter::repeat_n(b' ', width - value.len()).chain(value.bytes()));
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["heap", "value", "kind", "convention"])?;
        let [kind, convention] = kind_and_convention(&self.question);
        let is_partizan = self.question.rules.is_partizan();
        let mut row = [0u8.into(), 0u8.into(), kind, convention];
        self.heaps.clone().zip(self.values()).try_for_each(|(heap, value)| {
            row[0] = heap.into();
            row[1] = if is_partizan { letter(value).into() } else { value.into() };
            table.row(&row)
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.question.check_impartial().map_err(io::Error::other)?;
        write_terms(*self.heaps.start(), self.values(), out)
    }
}
