//! The one bridge from a Python call to a request.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::Host;
use sprague::commands::prepare;
use sprague::core::{Cancelled, Progress};
use sprague::request::Error;

use crate::answer::Answer;
use crate::errors::{exception, warn};
use crate::values;
use crate::work::{self, guarded};

const MOST_THREADS: usize = 4096;
/// A search that is over in this time is not worth another thread.
const MOMENT: Duration = Duration::from_millis(5);

/// Runs the request of a `command`, such as `"plot scatter"`, on a function's `locals()`.
///
/// `is_table` says that the answer's table holds all that its text does.
#[pyfunction]
#[pyo3(signature = (command, arguments, is_table = false))]
pub(crate) fn run(command: &str, arguments: &Bound<PyDict>, is_table: bool) -> PyResult<Answer> {
    let (py, locals) = (arguments.py(), arguments);
    let mut arguments = values::arguments(locals)?;
    let refuse = |error| exception(&error, &given_names(locals));
    let threads = match arguments.take("threads").read::<Option<usize>>() {
        Ok(Some(threads)) if !(1..=MOST_THREADS).contains(&threads) => {
            Err(Error::new(format!("there are from 1 to {MOST_THREADS}")))
        }
        threads => threads,
    };
    let threads = threads.map_err(|error| refuse(error.about("threads")))?;
    let job = prepare(command, arguments).map_err(refuse)?;
    if let Some(copy) = job.quick_copy()
        && let Ok(reply) = py.detach(|| guarded(|| copy.reply(&Until(Instant::now() + MOMENT))))?
    {
        return Ok(Answer::of(reply, is_table, None));
    }
    let ((reply, files), notes) =
        work::run(py, threads, move |watch| (job.reply(watch), watch.files.clone()))?;
    let reply = reply.map_err(refuse)?;
    for note in reply.notes().iter().chain(&notes) {
        warn(py, note)?;
    }
    Ok(Answer::of(reply, is_table, Some(files)))
}

/// The names of the arguments that were given.
fn given_names(locals: &Bound<PyDict>) -> String {
    let no = pyo3::types::PyBool::new(locals.py(), false);
    let given = locals.iter().filter(|(_, value)| !value.is_none() && !value.is(no));
    let names = given.map(|(name, value)| match value.cast() {
        Ok(options) if name.to_string() == "options" => given_names(options),
        _ => name.to_string(),
    });
    names.filter(|name| !name.is_empty() && name != "threads").collect::<Vec<_>>().join(", ")
}

/// A host that stops its work at a deadline.
struct Until(Instant);

impl Progress for Until {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if Instant::now() < self.0 { Ok(()) } else { Err(Cancelled) }
    }
}

impl Host for Until {
    fn progress(&self) -> &dyn Progress {
        self
    }
}
