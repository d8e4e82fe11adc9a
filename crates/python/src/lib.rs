//! The native module of the Python package, `sprague._native`.
//!
//! Each function of the package has its signature and its docstring in `python/sprague`, and hands
//! its arguments to the function of the same name here, as a dict. That reads them, calls the library,
//! and returns the report.

#![cfg(feature = "module")]

mod answer;
mod arguments;
mod columns;
mod errors;
mod fields;
mod figure;
mod game;
mod graphs;
mod heaps;
mod input;
mod numbers;
mod plot_arguments;
mod plots;
mod request;
mod sweep_rows;
mod sweeps;
mod tables;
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
        figure::Figure,
        game::Tree,
        graphs::Graphs,
        heaps::{decided, terms},
        numbers::fraction,
        plots::{
            plot_burn_off, plot_cones, plot_dice, plot_geography, plot_growth, plot_heatmap,
            plot_histogram, plot_leader, plot_learning, plot_period_map, plot_putnam, plot_race,
            plot_random_subtraction, plot_records, plot_scatter, plot_sequence, plot_terms,
            plot_vector,
        },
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
