//! The nim-values or outcomes of a range of heaps.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::{Measure, Partizan, Progress, Question};
use sprague_grundy::{Sequence, SolveError, Solver};
use sprague_report::{Cell, TableWriter};

use crate::heaps::Reached;
use crate::heaps::label::{Label, kind_and_convention};
use crate::heaps::stream::write_terms;
use crate::streamed::Streamed;
use crate::{Format, Report};

const VALUES_A_LINE: usize = 20;

/// The nim-values or outcomes of a range of heaps.
#[derive(Clone, Debug)]
pub struct ValuesReport {
    question: Question,
    heaps: RangeInclusive<u128>,
    sequence: Sequence,
    /// Whether heap 0 was asked for, in a game that starts at heap 1.
    pub skips_heap_zero: bool,
}

impl ValuesReport {
    /// Computes the values of `heaps`, which the game has.
    pub(super) fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let sequence = solver.sequence(question, heaps.clone(), progress)?;
        Ok(Self { question: question.clone(), heaps, sequence, skips_heap_zero: false })
    }

    /// The heaps whose values these are.
    pub fn heaps(&self) -> RangeInclusive<u128> {
        self.heaps.clone()
    }

    /// The values, from the first heap on. In a partizan game they index [`Partizan::LETTERS`].
    pub fn values(&self) -> impl Iterator<Item = u64> + Clone {
        self.sequence.values(self.heaps.clone())
    }

    /// Whether all values are numbers below 2^63.
    pub fn are_narrow(&self) -> bool {
        !self.is_partizan() && self.sequence.largest_value(self.heaps.clone()) >> 63 == 0
    }

    /// Whether the values stand for letters.
    fn is_partizan(&self) -> bool {
        self.question.rules.is_partizan()
    }

    /// A value as a table shows it.
    pub fn cell(&self, value: u64) -> Cell {
        if self.is_partizan() { letter(value).into() } else { value.into() }
    }
}

impl Reached for ValuesReport {
    fn first(&self) -> u128 {
        *self.heaps.start()
    }

    fn listed(&self) -> Box<dyn erased_serde::Serialize + '_> {
        if self.is_partizan() {
            return Box::new(Streamed(self.values().map(letter)));
        }
        Box::new(Streamed(self.values()))
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        Box::new(self.values().map(|value| self.cell(value)))
    }

    fn write_as(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write(format, out)
    }
}

fn letter(value: u64) -> &'static str {
    Partizan::LETTERS[value as usize]
}

impl Serialize for ValuesReport {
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

impl Report for ValuesReport {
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
        let is_partizan = self.is_partizan();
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
