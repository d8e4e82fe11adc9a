//! The files that a request reads, which nothing that it writes may replace.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::grundy::sweep::SavedSweep;
use crate::request::{Error, Result};
use crate::runs::{Folder, Submission};
use crate::text::{OutputFile, ReadError, ReadLog, Source};
use same_file::Handle;

/// The numbers of the jobs that were last submitted for a folder.
pub(crate) const SLURM_JOBS: &str = "slurm.jobs";

/// The way from one request to the file system. It remembers the inputs, to keep outputs off them.
#[derive(Default)]
pub struct Files(Mutex<Inputs>);

#[derive(Default)]
struct Inputs {
    paths: Vec<PathBuf>,
    logs: Vec<ReadLog>,
    /// Run folders that the command reads or writes. They need not exist yet.
    runs: Vec<PathBuf>,
    took_standard_output: bool,
}

impl Files {
    fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Source, ReadError> {
        let source = Source::open(&path)?;
        let mut inputs = self.inputs();
        inputs.paths.push(path.as_ref().into());
        inputs.logs.push(source.log());
        Ok(source)
    }

    /// Protects a run folder or a summary, which the library opens itself.
    pub(crate) fn protect_run(&self, path: &Path) {
        let mut inputs = self.inputs();
        inputs.paths.push(path.into());
        inputs.runs.push(resolved(path));
    }

    /// Starts an output file.
    pub fn create(&self, path: &Path) -> Result<OutputFile> {
        self.check_output(path)?;
        self.inputs().took_standard_output |= path == "-" || path == "/dev/stdout";
        Ok(OutputFile::create(path)?)
    }

    /// Whether an output file is standard output, so that the report must go elsewhere.
    pub fn took_standard_output(&self) -> bool {
        self.inputs().took_standard_output
    }

    /// Refuses an `output` that is an input, or a run folder's own file.
    pub(crate) fn check_output(&self, output: &Path) -> Result<()> {
        if output == "-" {
            return Ok(());
        }
        let (inputs, name) = (self.inputs(), output.display());
        // Opening a pipe to compare it would block, and a pipe loses nothing.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input_handle = |path: PathBuf| {
            if path == Path::new("-") { Handle::stdin().ok() } else { handle(&path) }
        };
        let named = inputs.logs.iter().flat_map(ReadLog::files);
        let mut read = inputs.paths.iter().cloned().chain(named).filter_map(input_handle);
        if handle(output).is_some_and(|output| read.any(|input| input == output)) {
            return Err(Error::new(format!("{name} is the input; write to another file")));
        }
        let output = resolved(output);
        let is_run =
            |folder: &Path| inputs.runs.iter().any(|run| run == folder) || Folder::is_at(folder);
        let mut own = Folder::FILES.into_iter().chain([
            SavedSweep::SUMMARY,
            SavedSweep::ROWS,
            Submission::LOG,
            SLURM_JOBS,
        ]);
        let is_own = output.parent().is_some_and(is_run) && own.any(|own| output.ends_with(own));
        let in_shards =
            |folder: &Path| output.starts_with(Submission::shards_folder(folder)) && is_run(folder);
        if is_own || output.ancestors().any(in_shards) {
            return Err(Error::new(format!(
                "{name} is a run folder's own file; write to another file"
            )));
        }
        Ok(())
    }

    /// The files that were opened because another file names them.
    pub fn named_by_others(&self) -> Vec<PathBuf> {
        self.inputs().logs.iter().flat_map(ReadLog::files).collect()
    }

    /// What the readers have to say about the files that they read.
    pub fn notes(&self) -> Vec<String> {
        self.inputs().logs.iter().flat_map(ReadLog::notes).collect()
    }
}

/// The absolute path without links or `..`, also where its end does not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.components().fold(PathBuf::new(), |mut resolved, part| {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        resolved.canonicalize().unwrap_or(resolved)
    })
}
