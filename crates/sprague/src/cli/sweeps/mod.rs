//! `sprague sweep`, which can also hand its work to Slurm.

mod queue;
mod slurm;
mod sweep;

pub(super) use sweep::Args;
