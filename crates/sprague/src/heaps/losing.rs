//! The heaps from which the player to move loses.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::{Measure, Progress, Question};
use sprague_grundy::{Sequence, SolveError, Solver};
use sprague_report::{TableWriter, counted};

use super::label::{Label, kind_and_convention, question_cells};
use super::stream::{check_length, write_terms};
use crate::Report;
use crate::games::streamed::Streamed;

const LINE_WIDTH: usize = 80;

/// The losing heaps of a range, or only their number.
#[derive(Clone, Debug)]
pub struct Losing {
    question: Question,
    heaps: RangeInclusive<u128>,
    sequence: Sequence,
    count: u128,
    listed: bool,
}

impl Losing {
    /// Lists the losing ones among `heaps`. The question's measure plays no part.
    pub fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let counted = Self::count_only(solver, question, heaps, progress)?;
        check_length(counted.count, "--count gives their number")?;
        Ok(Self { listed: true, ..counted })
    }

    /// As [`find`](Self::find), for a report that gives the number alone.
    pub fn count_only(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let question = question.clone().with_measure(Measure::Outcome);
        let heaps = question.heaps(heaps)?;
        let sequence = solver.sequence(&question, heaps.clone(), progress)?;
        let count = sequence.count_losing(heaps.clone());
        Ok(Self { question, heaps, sequence, count, listed: false })
    }

    /// How many heaps of the range are losing.
    pub fn count(&self) -> u128 {
        self.count
    }

    /// The losing heaps, in order.
    pub fn heaps(&self) -> impl Iterator<Item = u128> + Clone {
        self.sequence.losing(self.heaps.clone())
    }
}

impl Serialize for Losing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, H> {
            #[serde(flatten)]
            label: Label<'a>,
            first: u128,
            last: u128,
            count: u128,
            #[serde(skip_serializing_if = "Option::is_none")]
            heaps: Option<H>,
        }
        let (first, last) = self.heaps.clone().into_inner();
        let heaps = self.listed.then(|| Streamed(self.heaps()));
        Json { label: Label::new(&self.question), first, last, count: self.count, heaps }
            .serialize(serializer)
    }
}

impl Report for Losing {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (first, last) = self.heaps.clone().into_inner();
        let count = counted(self.count, "losing heap");
        write!(out, "{}\n{count} in {first}..{last}", self.question)?;
        if !self.listed || self.count == 0 {
            return writeln!(out, ".");
        }
        write!(out, ":")?;
        let (mut digits, mut column) = (itoa::Buffer::new(), LINE_WIDTH);
        for heap in self.heaps() {
            let heap = digits.format(heap);
            let wraps = column + 1 + heap.len() > LINE_WIDTH;
            column = heap.len() + if wraps { 0 } else { column + 1 };
            out.write_all(if wraps { b"\n" } else { b" " })?;
            out.write_all(heap.as_bytes())?;
        }
        writeln!(out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        if !self.listed {
            table.header(&["set", "kind", "convention", "first", "last", "count"])?;
            let figures = [*self.heaps.start(), *self.heaps.end(), self.count].map(Into::into);
            return table.row(&[question_cells(&self.question), figures.into()].concat());
        }
        table.header(&["heap", "kind", "convention"])?;
        let [kind, convention] = kind_and_convention(&self.question);
        let mut row = [0u8.into(), kind, convention];
        self.heaps().try_for_each(|heap| {
            row[0] = heap.into();
            table.row(&row)
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.listed {
            let cause = "a count is not a sequence, so it has no b-file; leave out --count";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        write_terms(1, self.heaps(), out)
    }
}
