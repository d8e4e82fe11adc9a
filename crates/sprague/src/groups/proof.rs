//! The arguments that say what a theorem is about, and where its proof goes.

use std::io::Write;
use std::path::PathBuf;

use serde::Deserialize;
use sprague_core::{Convention, Measure};
use sprague_grundy::SolveError;
use sprague_prover::Prover;
use sprague_report::write_json;
use sprague_text::{Advice, OutputFile};

use crate::host::resolved;
use crate::request::{Error, Printed, Reply, Result};
use crate::theorems::Theorem;
use crate::{Format, Host, Report};

/// The question of a theorem, and the files for its proof.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Proof", about = None, long_about = None))]
pub struct ProofArgs {
    /// Ask only who wins (1 = the mover), not for nim-values
    #[cfg_attr(feature = "cli", arg(long))]
    pub outcome: bool,
    /// A player without a move wins
    #[cfg_attr(feature = "cli", arg(long))]
    pub misere: bool,
    /// Print the sequences and the exceptions, however long they are
    #[cfg_attr(feature = "cli", arg(long))]
    pub full: bool,
    /// Write the theorem with its proof as JSON, for `sprague verify`; - is standard output
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub certificate: Option<PathBuf>,
    /// Write the theorem with its proof for Lean 4; - is standard output
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub lean: Option<PathBuf>,
}

impl ProofArgs {
    pub(crate) fn prover(&self) -> Prover {
        Prover {
            measure: if self.outcome { Measure::Outcome } else { Measure::Nim },
            convention: if self.misere { Convention::Misere } else { Convention::Normal },
            limit: None,
        }
    }

    /// Runs a `search`, and writes the files for the proof of its theorem.
    pub(crate) fn publish(
        &self,
        host: &dyn Host,
        search: impl FnOnce() -> Result<Theorem, SolveError>,
    ) -> Result<Reply> {
        let paths = [self.certificate.as_deref(), self.lean.as_deref()];
        // A path that cannot be written is refused before the search.
        let [certificate, lean] =
            paths.map(|path| path.map(|path| host.files()?.create(path)).transpose());
        let (certificate, lean) = (certificate?, lean?);
        if let [Some(x), Some(y)] = paths
            && resolved(x) == resolved(y)
        {
            let advice = Advice::default().argument("certificate").words(" and ").argument("lean");
            return Err(advice.words(" name one file").into());
        }
        let theorem = search()?.in_full(self.full);
        let saved = [save_certificate(&theorem, certificate), save_lean(&theorem, lean, host)];
        let saved = saved.into_iter().collect::<Result<()>>();

        let format = host.format().unwrap_or(Format::Text);
        if paths.into_iter().flatten().any(|path| path == "-") {
            // Standard output holds the proof alone, and that states the theorem too.
            let mut text = Vec::new();
            theorem.write(format, &mut text)?;
            let text = Advice::new(String::from_utf8_lossy(&text).trim_end());
            if theorem.certificate().is_none() {
                let advice = theorem.advice().map(|advice| Advice::new(" ").then(advice));
                return Err(Error::from(text.then(advice.unwrap_or_default())).undecided());
            }
            host.note(text);
            return saved.map(|()| Reply::new(Printed(theorem.status())));
        }
        // The search may have taken long, so its theorem is shown even if a file has failed.
        if let (Err(_), Some(mut out)) = (&saved, host.stream()) {
            theorem.write(format, &mut out).and_then(|()| out.flush()).ok();
        }
        saved.map(|()| Reply::new(theorem))
    }
}

fn save_certificate(theorem: &Theorem, file: Option<OutputFile>) -> Result<()> {
    let Some((certificate, mut file)) = theorem.certificate().zip(file) else { return Ok(()) };
    write_json(certificate, &mut file)?;
    Ok(file.finish()?)
}

fn save_lean(theorem: &Theorem, file: Option<OutputFile>, host: &dyn Host) -> Result<()> {
    let Some(mut file) = file else { return Ok(()) };
    let Some(lean) = theorem.lean(host.progress())? else { return Ok(()) };
    file.write_all(lean.text.as_bytes())?;
    file.finish()?;
    // The file says this too, in its first lines.
    host.note(Advice::new(lean.scope));
    Ok(())
}
