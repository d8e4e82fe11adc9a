//! The theorem of a cone, in words, with its corners and its runs.

use std::io::{self, Write};

use serde::Serialize;
use sprague_certificate::{ConeSequence, ConeTheorem, Fault};
use sprague_core::{Progress, SubtractionSet};
use sprague_grundy::SolveError;
use sprague_report::{abridged, counted};

use super::notation::{Notation, sum};

/// More runs are printed only on request.
const MOST_RUNS: usize = 100;

/// What is said about the cone at a triple, beside its theorem.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Surroundings {
    /// The triple that was asked about.
    at: Vec<u64>,
    /// The inequalities that are equalities there, by their places from 0.
    faces: Vec<usize>,
    /// A triple on each edge of the cone, anticlockwise in the plane of (a/c, b/c).
    corners: Vec<[i64; 3]>,
    #[serde(skip)]
    equalities: Vec<String>,
    /// The value and the length of each run, before the period and in it.
    #[serde(skip)]
    runs: [Vec<(u32, [i64; 3])>; 2],
}

fn dot(form: [i64; 3], triple: impl IntoIterator<Item = i128>) -> i128 {
    form.into_iter().zip(triple).map(|(x, s)| i128::from(x) * s).sum()
}

impl Surroundings {
    pub(super) fn of(
        theorem: &ConeTheorem,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let failed = |fault| match fault {
            Fault::Cancelled(cancelled) => cancelled.into(),
            other => SolveError::Unsupported(other.to_string()),
        };
        let corners = theorem.cone().corners().map_err(failed)?;
        let ConeSequence { sides, preperiod, period, runs } =
            theorem.sequence(progress).map_err(failed)?;
        let is_face =
            |&place: &usize| dot(sides[place], set.moves().iter().map(|&s| s.into())) == 0;
        let faces: Vec<_> = (0..sides.len()).filter(is_face).collect();

        // All triples strictly inside put the heaps in the same order, so one of them shows it.
        let inside =
            [0, 1, 2].map(|i| corners.iter().map(|corner| i128::from(corner[i])).sum::<i128>());
        let size = |heap: &[i64; 3]| dot(*heap, inside);
        let between = |first: [i64; 3], end: [i64; 3]| {
            let cut = |&[(start, value), (stop, _)]: &[([i64; 3], u32); 2]| {
                let (start, stop) = (
                    std::cmp::max_by_key(start, first, size),
                    std::cmp::min_by_key(stop, end, size),
                );
                (size(&start) < size(&stop)).then(|| (value, [0, 1, 2].map(|i| stop[i] - start[i])))
            };
            runs.array_windows().filter_map(cut).collect()
        };
        Ok(Self {
            at: set.moves().into(),
            equalities: faces
                .iter()
                .map(|&place| theorem.inequalities[place].replace(">=", "="))
                .collect(),
            faces,
            corners,
            runs: [
                between([0; 3], preperiod),
                between(preperiod, [0, 1, 2].map(|i| preperiod[i] + period[i])),
            ],
        })
    }

    pub(super) fn is_long(&self) -> bool {
        self.runs[0].len() + self.runs[1].len() > MOST_RUNS
    }

    pub(super) fn write_text(&self, in_full: bool, out: &mut dyn Write) -> io::Result<()> {
        let triple = abridged(&self.at, ", ", 3);
        if self.faces.is_empty() {
            writeln!(out, "{{{triple}}} lies strictly inside.")?;
        } else {
            writeln!(
                out,
                "{{{triple}}} lies on a face, as {}. There some runs may be empty,\n\
                 and the least preperiod and period may be shorter.",
                self.equalities.join(" and ")
            )?;
        }
        if self.is_long() && !in_full {
            return Ok(());
        }
        let power = |(value, length): &(u32, [i64; 3])| {
            let mut terms: Vec<_> =
                length.iter().map(|&x| i128::from(x)).zip(["a", "b", "c"]).collect();
            terms.sort_by_key(|term| term.0 < 0);
            Notation::Plain.power(&value.to_string(), &sum(terms))
        };
        writeln!(out, "The sequence:")?;
        for (name, runs) in
            ["first", "for ever"].iter().zip(&self.runs).filter(|(_, runs)| !runs.is_empty())
        {
            writeln!(out, "  {name:9} {}", runs.iter().map(power).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

/// The `inequalities` that do not follow from 0 < a < b < c, which a statement starts with.
fn further(inequalities: &[String]) -> Vec<&str> {
    let is_known = |side: &&str| ["a >= 0", "b >= a", "c >= b"].contains(side);
    inequalities.iter().map(String::as_str).filter(|side| !is_known(side)).collect()
}

/// `is_least` says whether the period is the least one strictly inside.
pub(super) fn write_text(
    theorem: &ConeTheorem,
    is_least: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ConeTheorem { kind, convention, inequalities, preperiod, period, runs, .. } = theorem;
    writeln!(out, "Theorem. Let 0 < a < b < c, with")?;
    further(inequalities).iter().try_for_each(|side| writeln!(out, "  {side}"))?;
    let values = convention.describe(*kind);
    writeln!(out, "Then the {values} of {{a, b, c}} have the period {period}")?;
    writeln!(out, "from heap {preperiod} on. The least period divides it.")?;
    writeln!(
        out,
        "Where all inequalities are strict, {},\nand {} of equal values start before the second period does.",
        least(is_least),
        counted(runs, "run")
    )
}

fn least(is_least: bool) -> &'static str {
    if is_least {
        "that preperiod and that period are the least ones"
    } else {
        "that preperiod is the least one"
    }
}

pub(super) fn write_latex(
    theorem: &ConeTheorem,
    is_least: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ConeTheorem { kind, convention, inequalities, preperiod, period, .. } = theorem;
    let sides = further(inequalities).join(" \\\\\n  ").replace(">=", r"&\ge");
    writeln!(out, "Let $0 < a < b < c$, with\n\\begin{{align*}}\n  {sides}.\n\\end{{align*}}")?;
    writeln!(
        out,
        r"Then the {} of $\{{a, b, c\}}$ have the period ${period}$ from heap ${preperiod}$ on.",
        convention.describe(*kind)
    )?;
    writeln!(out, "Where all inequalities are strict, {}.", least(is_least))
}
