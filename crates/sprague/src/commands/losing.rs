//! `losing`: the heaps from which the player to move loses.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::{Measure, Question};
use sprague_grundy::Sequence;
use sprague_report::{TableWriter, counted};
use sprague_text::Advice;

use crate::groups::{ConventionArgs, GameArgs, HeapRangeArgs, SearchArgs};
use crate::heaps::label::{Label, kind_and_convention, question_cells};
use crate::heaps::stream::{check_length, write_terms};
use crate::heaps::{Growth, Undecided};
use crate::request::{Reply, Result, given, one_of};
use crate::streamed::Streamed;
use crate::{Host, Report, Request};

const LINE_WIDTH: usize = 80;

/// List or count the heaps from which the player to move loses
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague losing 2,5,7 --heaps 0..100
  sprague losing 2,5,7 --heaps 0..10^18 --count
  sprague losing squares --heaps 0..2^24 --growth")
)]
pub struct Losing {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// The heaps.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub range: HeapRangeArgs,
    /// Only count the losing heaps
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Count the losing heaps below each power of two, and fit a power law
    #[cfg_attr(feature = "cli", arg(long))]
    pub growth: bool,
    /// The convention of play, and whether outcomes will do.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Losing {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        one_of(given!(self: count, growth))?;
        let question =
            self.convention.question(&self.game.rules, host)?.with_measure(Measure::Outcome);
        let solver = &mut self.search.solver(&question)?;
        let heaps = question.heaps(self.range.or_usual())?;
        if self.growth {
            let growth = Growth::find(solver, &question, heaps, host.progress());
            return Undecided::unless(growth, solver, &question);
        }
        let found = solver.sequence(&question, heaps.clone(), host.progress()).map(|sequence| {
            let (question, count) = (question.clone(), sequence.count_losing(heaps.clone()));
            LosingReport { question, heaps, sequence, count, listed: !self.count }
        });
        if let Ok(LosingReport { count, listed: true, .. }) = found {
            check_length(count, || {
                Advice::default().argument("count").words(" gives their number")
            })?;
        }
        Undecided::unless(found, solver, &question)
    }
}

/// The losing heaps of a range, or only their number.
#[derive(Clone, Debug)]
pub struct LosingReport {
    question: Question,
    heaps: RangeInclusive<u128>,
    sequence: Sequence,
    count: u128,
    listed: bool,
}

impl LosingReport {
    /// How many heaps of the range are losing.
    pub fn count(&self) -> u128 {
        self.count
    }

    /// Whether all heaps are below 2^63.
    pub fn are_narrow(&self) -> bool {
        self.heaps.end() >> 63 == 0
    }

    /// The losing heaps, in order.
    pub fn heaps(&self) -> impl Iterator<Item = u128> + Clone {
        self.sequence.losing(self.heaps.clone())
    }
}

impl Serialize for LosingReport {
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

impl Report for LosingReport {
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
            let cause = "a count is not a sequence, so it has no b-file";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        write_terms(1, self.heaps(), out)
    }
}
