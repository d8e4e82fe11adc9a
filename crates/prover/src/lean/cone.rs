//! The theorem of a cone for Lean.

use sprague_certificate::ConeTheorem;
use sprague_grundy::SolveError;

use super::Data;
use super::block::{Block, Piece, Sequence};
use super::form::{Form, Region, ZERO, variable};
use super::formula::{Formula, with_products};

pub(super) fn theorem(theorem: &ConeTheorem, data: &mut Data) -> Result<String, SolveError> {
    let played = theorem.sequence(data.progress).and_then(|x| Ok((x, theorem.cone().corners()?)));
    let (played, edges) = played.map_err(|fault| SolveError::Unsupported(fault.to_string()))?;
    let region = Region::cone(&edges);
    let form = |[a, b, c]: [i64; 3]| Form([0, c, b, a].map(i128::from));
    let between = |low: Form, high: Form| {
        let run = |&[(start, value), (stop, _)]: &[([i64; 3], u32); 2]| {
            let start = if region.is_at_most(form(start), low) { low } else { form(start) };
            let stop = if region.is_at_most(high, form(stop)) { high } else { form(stop) };
            let block = || Piece::Block(Block::new(&[value as u8 + 1], stop - start));
            (!region.is_at_most(stop, start)).then(block)
        };
        played.runs.array_windows().filter_map(run).collect()
    };
    let (q, p) = (form(played.preperiod), form(played.period));
    let sequence = Sequence { preperiod: between(ZERO, q), cycle: between(q, q + p) };
    let found = data.find(region, [3, 2, 1].map(variable).into(), variable(1), &sequence, 0)?;
    let holds = data.add(&found)?;

    let side = |side: &String| format!("\n    (_ : {})", with_products(side).replace(">=", "≥"));
    let [preperiod, period] = [&theorem.preperiod, &theorem.period].map(|x| Formula::new(x));
    Ok(format!(
        "theorem period (a b c : Nat) (_ : 0 < a) (_ : a < b) (_ : b < c){} :\n    \
         Repeats [a, b, c] ({}) ({}) :=\n  {holds}.at\n    \
         (inside_cone a b c (by simp [InTriangle] <;> omega)) {} {} (by describe)\n\n",
        theorem.inequalities.iter().map(side).collect::<String>(),
        preperiod.stated(),
        period.stated(),
        preperiod.parts(),
        period.parts()
    ))
}
