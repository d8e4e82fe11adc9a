//! `sprague play`.

use crate::Status;
use crate::core::Question;
use crate::grundy::Solver;
use crate::heaps::Analysis;
use crate::text::{parse_number, quote};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use dashu_int::UBig;

use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// Say who wins a sum of heaps, and list the winning moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague play 2,5,7 --heaps 10,20,7
  sprague play kayles --heaps 10^100,17 --moves 5
  sprague play kayles --heaps 4,7,9 --misere
  sprague play 1,2@4 1,3,4@8 kayles@7        a sum of different games, each RULES@HEAP")]
pub(crate) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required = true, allow_negative_numbers = true)]
    rules: Vec<String>,
    /// The sizes of the heaps, unless each game is written RULES@HEAP
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    heaps: Vec<String>,
    /// List at most this many winning moves
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_number::<usize>)]
    moves: usize,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        if self.heaps.is_empty() {
            return self.run_sum(context);
        }
        let question = self.convention.question(&self.rules, context)?;
        let heaps = parse_heaps(&self.heaps.join(","))?;
        let solver = &mut Solver::new(self.search.settings());
        let is_one_search =
            heaps.len() == 1 || question.convention != crate::core::Convention::Misere;
        let analysis =
            context.watch(|meter| Analysis::find(solver, &question, heaps, self.moves, meter));
        super::print(context, (&question, is_one_search.then_some(solver)), analysis)
    }

    fn run_sum(&self, context: &Context) -> Result<Status> {
        let mut parts = Vec::new();
        for word in self.rules.iter().filter(|word| *word != "+") {
            let Some((rules, heap)) = word.rsplit_once('@') else {
                bail!(
                    "{} names no heap; give --heaps, or write each game as RULES@HEAP",
                    quote(word)
                );
            };
            let heap: UBig = parse_number(heap).map_err(|cause| anyhow!("the heap {cause}"))?;
            parts.push((self.convention.question(&[rules.into()], context)?.rules, heap));
        }
        let (solver, convention) =
            (&mut Solver::new(self.search.settings()), self.convention.convention());
        // An undecided answer is about the largest heap.
        let largest = parts.iter().max_by_key(|part| &part.1).context("the sum has no heap")?;
        let question = Question::new(largest.0.clone()).with_convention(convention.clone());
        let analysis =
            context.watch(|meter| Analysis::of_sum(solver, parts, &convention, self.moves, meter));
        super::print(context, (&question, None), analysis)
    }
}

fn parse_heaps(text: &str) -> Result<Vec<UBig>> {
    let words = text.trim().trim_matches(['{', '}', '[', ']', '(', ')']).split([',', ';', ' ']);
    let parse = |word: &str| {
        let grouped = word.len() == 3 && word.starts_with('0');
        ensure!(
            !grouped,
            "commas separate heaps, so {} is unclear; write 1000 or 1_000",
            quote(text)
        );
        parse_number(word).map_err(|cause| anyhow!("the heap {cause}"))
    };
    let heaps = words.filter(|word| !word.is_empty()).map(parse).collect::<Result<Vec<_>>>()?;
    ensure!(!heaps.is_empty(), "--heaps names no heap");
    Ok(heaps)
}
