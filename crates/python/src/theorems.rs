//! Theorems about sets, families and regions.

use pyo3::prelude::*;
use sprague::prover::{Family, Prover};
use sprague::theorems::Theorem;

use crate::answer::Answer;
use crate::arguments::Arguments;

impl Arguments<'_> {
    pub(crate) fn prover(&mut self) -> PyResult<Prover> {
        let mut prover = Prover::default();
        ((prover.convention, prover.measure), prover.limit) = (self.asked()?, self.get("limit")?);
        Ok(prover)
    }
}

#[pyfunction]
pub(crate) fn prove(mut a: Arguments, variable: Option<String>) -> PyResult<Answer> {
    let prover = a.prover()?;
    let Some(variable) = variable else {
        let set = a.need("moves")?;
        return a.answer(move |watch| Ok(Theorem::of_set(&prover, &set, watch)?));
    };
    let (moves, start, step) =
        (a.need::<String>("moves")?, a.or("start", 1i64)?, a.or("step", 1u32)?);
    a.answer(move |watch| {
        let family = Family::new(&moves, &format!("{variable}={start}.. step {step}"))?;
        Ok(Theorem::of_family(&prover, &family, watch)?)
    })
}

#[pyfunction]
pub(crate) fn atlas(mut a: Arguments) -> PyResult<Answer> {
    let prover = a.prover()?;
    if a.one_of(&["at", "cover"])? == "at" {
        let set = a.need("at")?;
        return a.answer(move |watch| Ok(Theorem::of_cone(&prover, &set, watch)?));
    }
    let cover = a.need("cover")?;
    a.answer(move |watch| Ok(Theorem::of_atlas(&prover, cover, watch)?))
}
