//! A question to sprague, in a form that the command line, Python and a web page can all give.
//!
//! A [`Request`] is a plain struct with a field for each argument. clap fills it from the command
//! line, and serde from [`Arguments`]. It checks its own conflicts and supplies its own defaults as
//! it runs, so every front end gets the same answers and the same refusals.

mod arguments;
mod error;
mod given;
mod reading;
mod reply;
mod value;

pub use arguments::Arguments;
pub use error::{Error, Result};
pub(crate) use given::given;
pub use given::{Given, one_of, refuse_beside, refuse_without};
pub use reading::{Big, Span, parsed};
pub use reply::{Printed, Reply};
pub use value::Value;

use serde::de::DeserializeOwned;

use crate::{Host, Report};

/// The arguments of one command, and its work.
///
/// An argument that may be left out is an `Option`, a `bool` or a `Vec`, so that the request can
/// tell whether it was given. A field that is a struct is a group of further arguments.
pub trait Request: DeserializeOwned + Send + 'static {
    /// The answer. It is a [`Reply`] if its type depends on the arguments.
    type Report: Report + Send + Sync + 'static;

    /// Does the work. The `host` supplies files, shows progress, and may cancel it.
    fn run(self, host: &dyn Host) -> Result<Self::Report>;

    /// A copy of the request, if it uses no files or threads and is likely to take microseconds. A
    /// host may try that copy on its own thread, since handing it to another would take longer.
    fn copy_if_quick(&self) -> Option<Self> {
        None
    }
}
