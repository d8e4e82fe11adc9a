//! `verify`: rechecking certificates, tables of claimed periods, and the results of sweeps.

mod claims;
mod several;

use std::path::Path;

use serde::Deserialize;
use sprague_core::Convention;
use sprague_grundy::sweep::{AnySweep, Audit, FinishedSweep, Sample, SavedSweep, Summary};
use sprague_prover::recheck::{Claims, Verification, Verifier};
use sprague_text::{Advice, Document, Source};

use crate::commands::quotient::QuotientChecked;
use crate::dataset::Data;
use crate::groups::ConventionArgs;
use crate::host::Input;
use crate::request::{Error, Reply, Result, given, refuse_without};
use crate::theorems::{AnyCertificate, Checked, read_certificate};
use crate::{Host, Request};
use several::Several;

/// Recheck certificates, or claimed preperiods and periods, without trusting the engines
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
A table has a column `set` (or s1, s2, ...) and `period`, and may have `preperiod`, `saltus`, `kind`
and `convention`. The flags for the convention apply to the rows that do not state their own. The
plain solver checks the rows. A set beyond its reach gets a certificate, and that is checked.

Examples:
  sprague verify rows.csv --sample 1000
  sprague verify table-from-a-paper.tex --outcome
  sprague verify proofs/*.json
  sprague verify ward-run
  sprague prove 2,5,7 --certificate - | sprague verify")
)]
pub struct Verify {
    /// Tables, certificates, run folders, or summaries of sweeps; `-` is standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE|DIR", default_value = "-"))]
    pub source: Vec<Data>,
    /// Check only N rows, chosen at random [default: all of a table, 10,000 of a sweep]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub sample: Option<u64>,
    /// Choose the random sample; the same number always gives the same rows [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = sprague_text::parse_number::<u64>))]
    pub rng: Option<u64>,
    /// Skip a row that needs more than this many heaps [default: 2^32]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<usize>))]
    pub limit: Option<usize>,
    /// What the rows of a table are about, where they do not say.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
}

impl Request for Verify {
    type Report = Reply;

    fn run(mut self, host: &dyn Host) -> Result<Reply> {
        if self.sample.is_none() {
            refuse_without("sample", given!(self: rng))?;
        }
        let sources = std::mem::take(&mut self.source);
        let (is_single, mut replies) = (sources.len() == 1, Vec::new());
        for source in sources {
            let name = match &source {
                Data::File(Input::Path(path)) => path.display().to_string(),
                _ => "the data".into(),
            };
            let reply = self.check(source, &name, host).map_err(|error| error.about("source"))?;
            if is_single {
                return Ok(reply);
            }
            replies.push((name, reply));
        }
        if replies.is_empty() {
            return Err(Error::missing("source"));
        }
        Ok(Reply::new(Several(replies)))
    }
}

impl Verify {
    fn check(&self, source: Data, name: &str, host: &dyn Host) -> Result<Reply> {
        let Data::File(input) = source else {
            return self.check_table(source.document(host)?, host);
        };
        if let Some(folder) = input.path().filter(|path| host.files().is_ok() && path.is_dir()) {
            refuse_for(name, "a run folder, which states", given!(self: convention))?;
            return self.check_folder(folder, host).map(Reply::new);
        }
        let mut source = input.open(host)?;
        if let Some(certificate) = read_certificate(&mut source)? {
            refuse_for(name, "a certificate, which states", given!(self: convention))?;
            if let Some(argument) = given!(self: sample, limit).next() {
                let whole = format!("{name} is a certificate, which is checked whole, without ");
                return Err(Error::from(Advice::new(whole).argument(argument)).about(argument));
            }
            return Ok(match certificate {
                AnyCertificate::Periods(periods) => {
                    Reply::new(Checked::of(&periods, host.progress())?)
                }
                AnyCertificate::Quotient(quotient) => {
                    Reply::new(QuotientChecked::of(*quotient, host.progress())?)
                }
            });
        }
        let Some(summary) = read_summary(&mut source)? else {
            return self.check_table(Document::read(source)?, host);
        };
        refuse_for(name, "a summary, which states", given!(self: convention))?;
        let (audit, run) = (Audit::of_summary(&summary), FinishedSweep { summary, rows: None });
        Ok(Reply::new(self.verifier().verify_sweep(&run, audit, host.progress())?))
    }

    fn check_table(&self, document: Document, host: &dyn Host) -> Result<Reply> {
        let (convention, measure) = (self.convention.convention()?, self.convention.measure());
        let claims = Claims::of_document(document, convention, measure)?;
        Ok(Reply::new(self.verifier().verify(claims, host.progress())?))
    }

    fn check_folder(&self, folder: &Path, host: &dyn Host) -> Result<Verification> {
        let progress = host.progress();
        if let Ok(AnySweep::Codes(codes)) = AnySweep::of_folder(folder) {
            let audit = Some(Audit::of_codes(folder, &codes, progress)?);
            let rows = host.open(&folder.join(SavedSweep::ROWS))?;
            let claims = Claims::new(rows, Convention::Normal, self.convention.measure())?;
            return Ok(Verification { audit, ..self.verifier().verify(claims, progress)? });
        }
        let run = FinishedSweep::open(folder)?;
        let audit = Audit::of(folder, &run, progress)?;
        Ok(self.verifier().verify_sweep(&run, audit, progress)?)
    }

    fn verifier(&self) -> Verifier {
        let sample = self.sample.map(|count| Sample { count, rng: self.rng.unwrap_or(0) });
        Verifier { sample, limit: self.limit.unwrap_or(Verifier::default().limit) }
    }
}

/// Refuses an argument for the convention, which only a table needs.
fn refuse_for(name: &str, what: &str, mut given: impl Iterator<Item = &'static str>) -> Result<()> {
    given.next().map_or(Ok(()), |argument| {
        let cause = format!("{name} is {what} its own kind and convention, so it takes no ");
        Err(Error::from(Advice::new(cause).argument(argument)).about(argument))
    })
}

/// The summary of a sweep, if `source` is a single JSON object with the fields of one. Otherwise all
/// its lines stay to be read.
fn read_summary(source: &mut Source) -> Result<Option<Summary>> {
    #[derive(Deserialize)]
    struct Marks {
        by_largest: Option<serde::de::IgnoredAny>,
        top_periods: Option<serde::de::IgnoredAny>,
    }
    let (mut json, mut lines) = (String::new(), 0);
    while let Some(line) = source.peek(lines)? {
        json.extend([line.text.as_str(), "\n"]);
        lines += 1;
        // Rows in JSON end their first object with their first line.
        let is_unfinished = || serde_json::from_str::<Marks>(&json).is_err_and(|end| end.is_eof());
        if lines.is_power_of_two() && !is_unfinished() {
            break;
        }
    }
    match serde_json::from_str(&json) {
        Ok(Marks { by_largest: Some(_), .. }) if json.trim_start().starts_with('{') => {
            let damaged = |cause| source.error(format!("the summary is damaged: {cause}"));
            Ok(Some(Summary::from_json(json.as_bytes()).map_err(damaged)?))
        }
        Ok(Marks { top_periods: Some(_), .. }) if json.trim_start().starts_with('{') => Err(source
            .error("the summary of codes is checked with its rows; give its folder")
            .into()),
        _ => Ok(None),
    }
}
