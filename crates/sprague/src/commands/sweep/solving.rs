//! Solving a sweep, with or without a run folder, and writing its rows where they are wanted.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sprague_core::Cancelled;
use sprague_grundy::Settings;
use sprague_grundy::sweep::{AnySweep, Found, Plan, Rows, SavedSweep, SweepError};
use sprague_report::grouped;
use sprague_text::{Advice, OutputFile};

use super::Swept;
use crate::Host;
use crate::host::{Files, resolved};
use crate::request::{Error, Result};

/// Rows that are kept in memory have at most this many cells, which take about 5 GB.
const MOST_CELLS: u128 = 1 << 29;

/// A sweep that is checked and compiled, with the places for its results.
#[derive(Debug)]
pub(crate) struct Prepared {
    pub(crate) sweep: AnySweep,
    pub(crate) settings: Settings,
    pub(crate) out: Option<PathBuf>,
    /// Whether rows were asked for, and in which file.
    #[expect(clippy::option_option, reason = "as the request has it")]
    pub(crate) rows: Option<Option<PathBuf>>,
    pub(crate) undecided: Option<PathBuf>,
}

impl Prepared {
    pub(crate) fn rows_file(&self) -> Option<&Path> {
        self.rows.as_ref()?.as_deref()
    }

    pub(crate) fn solve(self, host: &dyn Host) -> Result<Swept> {
        self.sweep.check_limit(self.settings).map_err(|error| Error::from(error).about("limit"))?;
        let swept = match &self.out {
            Some(folder) => self.solve_in(folder, host)?,
            None => self.solve_without_folder(host)?,
        };
        Ok(swept.noted_on(host))
    }

    fn solve_without_folder(self, host: &dyn Host) -> Result<Swept> {
        let keeps_some = matches!(&self.sweep, AnySweep::Sets(plan) if plan.sweep().rows);
        let to_stream = (keeps_some || self.rows.is_some()) && host.stream().is_some();
        let path = self.rows_file().or(to_stream.then_some(Path::new("-")));
        self.check_apart(path)?;
        let create = |path: Option<&Path>| path.map(|path| host.files()?.create(path)).transpose();
        let (mut rows, mut list) = (create(path)?, create(self.undecided.as_deref())?);
        if keeps_some && rows.is_none() {
            return self.solve_into_memory(host);
        }
        let found = self.sweep.solve(self.settings, rows.as_mut(), list.as_mut(), host.progress());
        let found = found.map_err(|error| self.cut_short(error))?;
        rows.into_iter().chain(list).try_for_each(|file| unless_closed(file.finish()))?;
        Ok(Swept::new(found, self.settings))
    }

    fn check_apart(&self, rows: Option<&Path>) -> Result<()> {
        if self.undecided.is_some() && self.undecided.as_deref().map(resolved) == rows.map(resolved)
        {
            let same = Advice::new("the rows and ").argument("undecided");
            return Err(same.words(" go to the same file").into());
        }
        Ok(())
    }

    /// A reader of the rows that has seen enough ends a sweep quietly, but not in the middle of a check.
    fn cut_short(&self, error: SweepError) -> Error {
        let error = with_argument(error);
        let checks =
            if let AnySweep::Sets(plan) = &self.sweep { &plan.sweep().checks[..] } else { &[] };
        if checks.is_empty() || error.io_kind() != Some(io::ErrorKind::BrokenPipe) {
            return error;
        }
        let cause = format!(
            "the reader of the rows closed the pipe, so the check {} was cut short",
            checks.join(" and the check ")
        );
        Error::new(cause).advising(Advice::new("give ").argument("rows").words(" a file"))
    }

    fn solve_into_memory(self, host: &dyn Host) -> Result<Swept> {
        let (AnySweep::Sets(plan), None) = (self.sweep, self.undecided) else {
            return Err(Error::new(
                "rows that are kept in memory list the undecided sets themselves",
            ));
        };
        let (found, rows) = rows_in_memory(&plan, self.settings, host)?;
        Ok(Swept::new(found, self.settings).with_rows(plan, rows))
    }

    fn solve_in(&self, folder: &Path, host: &dyn Host) -> Result<Swept> {
        let (files, progress) = (host.files()?, host.progress());
        self.check_apart(self.rows_file())?;
        let copy = RowsCopy::new(folder, self.rows_file(), files)?;
        self.undecided.iter().try_for_each(|list| files.check_output(list))?;
        let run = self.sweep.open(folder, self.settings, progress)?;
        // These may be meant for the folder, which exists only now.
        let copy = copy.start(files)?;
        let list = self.undecided.as_deref().map(|path| files.create(path)).transpose()?;
        // A program that resumes a sweep knows that it does, and has no use for these notes.
        if host.format().is_some() {
            note_resumption(&run, host)?;
        }
        let is_final = run.is_final();
        let found = run.complete(progress).map_err(|error| {
            if error.is_cancelled() {
                Error::new("interrupted; the same command resumes the sweep")
            } else {
                with_argument(error)
            }
        })?;
        if let Some(mut list) = list {
            match self.sweep.list_undecided(folder, &found, &mut list, progress) {
                Err(SweepError::Io(error)) => unless_closed(Err(error))?,
                listed => listed.map(|()| unless_closed(list.finish()))??,
            }
        }
        copy.map_or(Ok(()), StartedCopy::finish)?;
        Ok(Swept::new(found, self.settings).finalised(is_final))
    }
}

fn note_resumption(run: &SavedSweep, host: &dyn Host) -> Result<()> {
    if run.found_damage() {
        host.note(Advice::new("Part of the journal was torn or damaged; its work is done again."));
    }
    if let Some(standing) = run.standing()?.filter(|standing| standing.done > 0) {
        let [done, all] = [standing.done, standing.done + standing.missing].map(grouped);
        host.note(Advice::new(format!("Resuming with {done} of {all} games done.")));
    }
    Ok(())
}

fn rows_in_memory(plan: &Plan, settings: Settings, host: &dyn Host) -> Result<(Found, Vec<Rows>)> {
    let most_rows = (MOST_CELLS / plan.column_names().len() as u128) as u64;
    let too_many = || {
        let advice = Advice::new("ask for fewer, or keep them in a folder with ").argument("out");
        Error::new("rows in memory hold at most 2^29 numbers").advising(advice)
    };
    if plan.sweep().filters.is_empty() && plan.sweep().keep.is_empty() && plan.length() > most_rows
    {
        return Err(too_many());
    }
    let (mut all, mut count) = (Vec::new(), 0);
    let take = |rows: Rows| {
        count += rows.answers.len() as u64;
        all.push(rows);
        if count > most_rows { Err(Cancelled) } else { Ok(()) }
    };
    match plan.run_rows(settings, take, host.progress()) {
        Err(_) if count > most_rows => Err(too_many()),
        summary => Ok((plan.found(summary.map_err(with_argument)?), all)),
    }
}

/// The error, about the argument that holds a malformed expression if that is its cause.
pub(crate) fn with_argument(error: SweepError) -> Error {
    let argument = match &error {
        SweepError::Syntax { role, .. } => match *role {
            "the check" => "check",
            "the filter" => "where",
            "the rank" => "by",
            "the histogram" => "histogram",
            "the condition for rows" => "keep",
            "the column" => "columns",
            "a parameter's range" => "parameters",
            _ => "family",
        },
        _ => return error.into(),
    };
    Error::from(error).about(argument)
}

/// Once all games are solved, a reader that has seen enough must not hide the findings.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// The rows of a run folder, on their way to another file.
pub(crate) struct RowsCopy {
    original: PathBuf,
    copy: Option<PathBuf>,
}

/// A [`RowsCopy`] whose file is open.
pub(crate) struct StartedCopy {
    original: PathBuf,
    file: OutputFile,
}

impl RowsCopy {
    /// Refuses a copy that would replace an input or a file of the sweep. The sweep's own rows need none.
    pub(crate) fn new(folder: &Path, copy: Option<&Path>, files: &Files) -> Result<Self> {
        let original = folder.join(SavedSweep::ROWS);
        let copy = copy.filter(|copy| resolved(copy) != resolved(&original));
        files.protect_run(folder);
        copy.iter().try_for_each(|copy| files.check_output(copy))?;
        Ok(Self { original, copy: copy.map(Path::to_owned) })
    }

    /// Opens the file, so that one that cannot be written fails before the work and not after it.
    pub(crate) fn start(self, files: &Files) -> Result<Option<StartedCopy>> {
        let file = self.copy.map(|copy| files.create(&copy)).transpose()?;
        Ok(file.map(|file| StartedCopy { original: self.original, file }))
    }
}

impl StartedCopy {
    pub(crate) fn finish(mut self) -> io::Result<()> {
        let mut original = File::open(&self.original).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot read {}: {error}", self.original.display()),
            )
        })?;
        unless_closed(io::copy(&mut original, &mut self.file).and_then(|_| self.file.finish()))
    }
}
