//! The native module of the Python package, `sprague._native`.
//!
//! Each function of the package has its signature and its docstring in `python/sprague`. It hands
//! its arguments as a dict to `run`, which fills the command's request with them. The other
//! functions here turn parts of an answer into arrays and images.

#![cfg(feature = "module")]

mod answer;
mod columns;
mod errors;
mod fields;
mod figure;
mod game;
mod graphs;
mod heaps;
mod numbers;
mod request;
mod sweep_rows;
mod sweeps;
mod values;
mod work;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command, which the words of `launcher` start, and returns its exit status.
#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 makes the list")]
fn command(py: Python, arguments: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
    let status = py.detach(|| sprague::cli::main(&arguments, Some(launcher)));
    // Only a Rust program does this by itself as it ends.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answer::Answer,
        command,
        errors::UndecidedError,
        figure::{render, save},
        game::Tree,
        graphs::Graphs,
        heaps::{decided, terms},
        numbers::fraction,
        request::run,
        sweeps::{Asked, asked, kept_rows, saved_rows},
    };

    #[pymodule_init]
    fn start(module: &Bound<PyModule>) -> PyResult<()> {
        sprague::cli::name_build();
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        // The package says what is public.
        module.delattr("__all__")
    }
}
