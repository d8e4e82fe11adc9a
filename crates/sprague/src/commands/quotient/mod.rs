//! `quotient`: the misere quotient of a game, with its presentation and its certificate.

mod checked;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::{Player, Rules};
use sprague_grundy::quotient::{self, Class, Obstacle, PartialQuotient, Presentation};
use sprague_prover::recheck::{QuotientProof, QuotientTheorem};
use sprague_report::figure::Width;
use sprague_report::{Cell, TableWriter, grouped, write_json};
use sprague_text::Advice;

pub use checked::QuotientChecked;

use crate::groups::RulesArg;
use crate::request::{Error, Result};
use crate::{Host, Report, Request, Status};

/// The most heaps whose classes a partial quotient lists.
const MOST_LISTED: u32 = 1_000_000;

/// Find the misere quotient of a game, which decides every sum of its heaps under misere play
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague quotient 0.123
  sprague quotient kayles --certificate kayles.json
  sprague quotient 0.07 --heaps 27          a partial quotient
  sprague play kayles --misere --heaps 100,97")
)]
pub struct Quotient {
    /// An octal game or a finite subtraction game; with --heaps, any game whose moves depend on the
    /// heap alone
    #[cfg_attr(feature = "cli", arg(required = true, allow_negative_numbers = true))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub rules: Vec<RulesArg>,
    /// Find the partial quotient, for the sums of heaps with at most N counters each
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u32>))]
    pub heaps: Option<u32>,
    /// Give up after this many steps. A step is about one product of two classes [default: 2*10^9]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub limit: Option<u64>,
    /// Write a certificate, which `sprague verify` checks without the search; - is standard output
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub certificate: Option<PathBuf>,
}

impl Request for Quotient {
    type Report = QuotientReport;

    fn run(self, host: &dyn Host) -> Result<QuotientReport> {
        let rules = RulesArg::read(&self.rules, host)?;
        quotient::Quotient::admit(&rules).map_err(|error| Error::from(error).about("rules"))?;
        if self.heaps.is_none() && !quotient::Quotient::may_repeat(&rules) {
            let cause =
                "a whole quotient is proved only for an octal game or a finite subtraction game";
            let advice = Advice::default().argument("heaps").words(" gives a partial one");
            return Err(Error::new(cause).advising(advice).about("rules"));
        }
        if self.heaps > Some(MOST_LISTED) {
            return Err(Error::new("a partial quotient lists at most 10^6 heaps").about("heaps"));
        }
        let file = self.certificate.as_ref().map(|path| host.files()?.create(path)).transpose()?;
        let limit = self.limit.unwrap_or(quotient::Quotient::USUAL_LIMIT);
        let found = quotient::Quotient::search(&rules, self.heaps, limit, host.progress())?;
        let report =
            QuotientReport { presentation: found.presentation(), rules, heaps: self.heaps, found };
        if let Some((mut file, certificate)) = file.zip(report.certificate()) {
            write_json(&certificate, &mut file)?;
            file.finish()?;
        }
        Ok(report)
    }
}

/// A misere quotient, or how far the search for it came.
#[derive(Clone, Debug)]
pub struct QuotientReport {
    rules: Rules,
    /// The last heap, if a partial quotient was asked for.
    heaps: Option<u32>,
    found: quotient::Quotient,
    presentation: Presentation,
}

impl QuotientReport {
    /// The statement with its `proof`, unless the search is undecided.
    pub fn certificate(&self) -> Option<QuotientTheorem> {
        Some(QuotientTheorem { proof: Some(QuotientProof::default()), ..self.theorem()? })
    }

    fn theorem(&self) -> Option<QuotientTheorem> {
        let Presentation { generators, relations, .. } = &self.presentation;
        let cycle = self.found.periodicity().filter(|_| self.heaps.is_none());
        self.found.obstacle().is_none().then(|| QuotientTheorem {
            rules: self.rules.to_string(),
            status: sprague_certificate::Status::Proved,
            order: self.found.order(),
            losing: self.found.losing().count(),
            heaps: self.heaps.map(|last| last as usize),
            preperiod: cycle.map(|cycle| cycle.preperiod as usize),
            period: cycle.map(|cycle| cycle.period as usize),
            generators: generators.clone(),
            relations: relations.iter().map(|sides| sides.join(" = ")).collect(),
            losing_classes: self.found.losing().map(|class| self.word(class).into()).collect(),
            classes: self.classes().map(|class| self.word(class).into()).collect(),
            proof: None,
        })
    }

    /// The classes from heap 0: to the last heap that was asked for, or to the end of the first period.
    fn classes(&self) -> impl Iterator<Item = Class> {
        let by_period =
            self.found.periodicity().map(|cycle| (cycle.preperiod + cycle.period) as u64);
        let end = self.heaps.map(|last| u64::from(last) + 1).or(by_period).unwrap_or(u64::MAX);
        (0..end).map_while(|heap| self.found.class(heap))
    }

    fn word(&self, class: Class) -> &str {
        &self.presentation.words[usize::from(class)]
    }
}

impl Serialize for QuotientReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Proved<'a> {
            #[serde(flatten)]
            theorem: QuotientTheorem,
            partial: &'a [PartialQuotient],
        }
        /// The fields of a theorem are null, so that no partial quotient passes for the whole one.
        #[derive(Default, Serialize)]
        struct Undecided<'a> {
            rules: String,
            status: &'static str,
            order: (),
            losing: (),
            heaps: Option<u32>,
            preperiod: (),
            period: (),
            generators: (),
            relations: (),
            losing_classes: (),
            classes: (),
            reached: u32,
            partial: &'a [PartialQuotient],
        }
        let partial = self.found.partial_quotients();
        match self.theorem() {
            Some(theorem) => Proved { theorem, partial }.serialize(serializer),
            None => Undecided {
                rules: self.rules.to_string(),
                status: "undecided",
                heaps: self.heaps,
                reached: self.found.last_heap(),
                partial,
                ..Undecided::default()
            }
            .serialize(serializer),
        }
    }
}

impl Report for QuotientReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}, misere play", self.rules.title())?;
        if let Some(theorem) = self.theorem() {
            text::write_theorem(&theorem, out)?;
        }
        if let Some(obstacle) = self.found.obstacle() {
            let cause = match obstacle {
                Obstacle::Steps => "the search reached its limit",
                Obstacle::Size => {
                    "the search outgrew its memory, as it does if the quotient is infinite"
                }
                Obstacle::Heaps => {
                    "the classes have shown no period up to the largest heap that can be stored"
                }
            };
            writeln!(out, "Undecided: at heap {} {cause}.", grouped(self.found.last_heap() + 1))?;
        }
        text::write_partial_quotients(self.found.partial_quotients(), out)
    }

    /// A row for each heap. An undecided search has a row for each partial quotient instead.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        if self.found.obstacle().is_some() {
            return text::write_sizes(self.found.partial_quotients(), table);
        }
        table.header(&["heap", "class", "winner"])?;
        self.classes().enumerate().try_for_each(|(heap, class)| {
            let winner = Player::winner(!self.found.loses(class));
            table.row(&[heap.into(), Cell::Formula(self.word(class).into()), Cell::text(winner)])
        })
    }

    fn write_latex_within(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        self.theorem().map_or(Ok(()), |theorem| text::write_latex(&theorem, out))?;
        crate::output::write_latex_table(self, width, out)
    }

    fn advice(&self) -> Option<Advice> {
        let start = match self.found.obstacle()? {
            Obstacle::Steps => {
                Advice::new("A higher ").argument("limit").words(" goes further, and ")
            }
            Obstacle::Size | Obstacle::Heaps => Advice::new("No limit goes further, but "),
        };
        let reached = self.found.last_heap().min(MOST_LISTED);
        Some(start.setting("heaps", reached).words(" states a partial quotient."))
    }

    fn status(&self) -> Status {
        if self.found.obstacle().is_none() { Status::Done } else { Status::Undecided }
    }
}
