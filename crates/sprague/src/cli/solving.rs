//! The flags that say what is asked of a one-heap game, and how it is solved.

use crate::core::{Convention, Measure, Question, Rules, Seed};
use crate::grundy::{Backend, Engine, Settings};
use crate::text::parse_number;

use crate::cli::context::Context;

pub(crate) const RULES_HELP: &str = "The game: a finite set (2,5,7 or 1..4,9 or set:FILE); an infinite one (squares, cubes, \
    primes, fibonacci, triangular, factorials, fox, practical, moves:k^2+1, file:FILE); allbut:2,3 \
    or nim; subdiv:1,2/2,3 (add :clamp for the other boundary), mark:1/2, imark:1/2; an octal game \
    (0.77, kayles, dawson) or other code (0.3F, 4.[3], grundy, lasker); partizan:1,2/1,3; or your own \
    rule, 'take:2s <= n' or 'split:x + y = n and x > y', which may use the `last` move";

#[derive(clap::Args)]
#[command(next_help_heading = "Convention")]
pub(crate) struct ConventionArgs {
    /// Ask only who wins (1 = the mover), not for nim-values
    #[arg(long)]
    outcome: bool,
    /// A player without a move wins
    #[arg(long, group = "convention")]
    misere: bool,
    /// A move may pass below 0, where the game ends
    #[arg(long, group = "convention")]
    sink: bool,
    /// The outcomes of the heaps just below 0, left to right (implies --outcome)
    #[arg(long, group = "convention", value_name = "BITS")]
    seed: Option<Seed>,
}

impl ConventionArgs {
    /// The question about the rules that `words` spell. They are joined, since a shell turns
    /// `{2,5,7}` into three. They must stand together, which `ArgAction::Set` sees to: in
    /// `--heaps 4 7` the 7 is no further move.
    pub(crate) fn question(&self, words: &[String], context: &Context) -> anyhow::Result<Question> {
        let question =
            Question::new(Rules::parse_with(&words.join(" "), |path| context.files.open(path))?)
                .with_convention(self.convention())
                .with_measure(self.measure());
        question.check()?;
        Ok(question)
    }

    pub(crate) fn convention(&self) -> Convention {
        match &self.seed {
            Some(seed) => Convention::Seed(seed.clone()),
            None if self.misere => Convention::Misere,
            None if self.sink => Convention::Sink,
            None => Convention::Normal,
        }
    }

    pub(crate) fn measure(&self) -> Measure {
        if self.outcome || self.seed.is_some() { Measure::Outcome } else { Measure::Nim }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// The most work for one game, in heaps; in steps for moves above 2^20; in positions for a
    /// misere sum [default: 10^12 heaps or 10^7 steps for a finite set, else some seconds' worth]
    #[arg(long, value_name = "N", value_parser = parse_number::<u128>)]
    limit: Option<u128>,
    /// Force one method, for tests and benchmarks
    #[arg(long, value_name = "NAME", default_value_t)]
    engine: Engine,
    /// Force one kind of vector instructions [default: the processor's best]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
}

impl SearchArgs {
    pub(crate) fn settings(&self) -> Settings {
        Settings::default()
            .with_limit(self.limit)
            .with_engine(self.engine)
            .with_backend(self.backend.unwrap_or_default())
    }
}
