//! The flags that say what a theorem is about, and where its proof goes.

use std::io::Write;
use std::path::PathBuf;

use crate::Status;
use crate::core::{Convention, Measure, Rules, SubtractionSet};
use crate::grundy::SolveError;
use crate::prover::Prover;
use crate::report::write_json;
use crate::theorems::Theorem;
use anyhow::{Context as _, Result, ensure};

use crate::cli::context::Context;
use crate::cli::meter::Meter;
use crate::host::resolved;

#[derive(clap::Args)]
#[command(next_help_heading = "Proof")]
pub(super) struct ProofArgs {
    /// Ask only who wins (1 = the mover), not for nim-values
    #[arg(long)]
    outcome: bool,
    /// A player without a move wins
    #[arg(long)]
    misere: bool,
    /// Write the theorem with its proof as JSON, for `sprague verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the theorem with its proof for Lean 4
    #[arg(long, value_name = "FILE")]
    lean: Option<PathBuf>,
}

impl ProofArgs {
    pub(super) fn prover(&self) -> Prover {
        let mut prover = Prover::default();
        prover.measure = if self.outcome { Measure::Outcome } else { Measure::Nim };
        prover.convention = if self.misere { Convention::Misere } else { Convention::Normal };
        prover
    }

    /// Runs a search, writes its files, and prints the theorem.
    pub(super) fn publish(
        &self,
        context: &Context,
        search: impl FnOnce(&Meter) -> Result<Theorem, SolveError>,
    ) -> Result<Status> {
        let paths = [self.certificate.as_deref(), self.lean.as_deref()];
        if let [Some(certificate), Some(lean)] = paths {
            ensure!(
                resolved(certificate) != resolved(lean),
                "--certificate and --lean name one file"
            );
        }
        // A path that cannot be written is refused before the search.
        let [certificate_file, lean_file] =
            paths.map(|path| path.map(|path| context.files.create(path)).transpose());
        let (certificate_file, lean_file) = (certificate_file?, lean_file?);
        let theorem = context.watch(search)?;
        if let Some((certificate, mut file)) = theorem.certificate().zip(certificate_file) {
            write_json(certificate, &mut file)?;
            file.finish()?;
        }
        let status = context.print(&theorem)?;
        if let Some(mut file) = lean_file
            && let Some(lean) = context.watch(|meter| theorem.lean(meter))?
        {
            file.write_all(lean.text.as_bytes())?;
            file.finish()?;
            context.note(lean.scope);
        }
        Ok(status)
    }
}

/// The finite set that `words` spell.
pub(super) fn finite_set(words: &[String], context: &Context) -> Result<SubtractionSet> {
    let rules = Rules::parse_with(&words.join(" "), |path| context.files.open(path))?;
    rules.as_set().cloned().context("a theorem is about finite subtraction sets, such as 2,5,7")
}
