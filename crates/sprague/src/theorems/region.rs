//! The theorem of a cone or an atlas, in words.

use std::io::{self, Write};

use sprague_certificate::{AtlasTheorem, Cone, ConeTheorem};
use sprague_report::{TableWriter, counted};

pub(super) fn write_cone_text(theorem: &ConeTheorem, out: &mut dyn Write) -> io::Result<()> {
    let ConeTheorem { kind, convention, inequalities, preperiod, period, runs, .. } = theorem;
    writeln!(out, "Theorem. Let 0 < a < b < c, with")?;
    inequalities.iter().try_for_each(|side| writeln!(out, "  {side}"))?;
    let values = convention.describe(*kind);
    writeln!(out, "Then the {values} of {{a, b, c}} have the period {period}")?;
    writeln!(out, "from heap {preperiod} on. The least period divides it.")?;
    writeln!(
        out,
        "Where all inequalities are strict, that preperiod is the least one, and {} of equal\n\
         values start before the second period does.",
        counted(runs, "run")
    )
}

pub(super) fn write_cone_latex(theorem: &ConeTheorem, out: &mut dyn Write) -> io::Result<()> {
    let ConeTheorem { kind, convention, inequalities, preperiod, period, .. } = theorem;
    let sides = inequalities.join(" \\\\\n  ").replace(">=", r"&\ge");
    writeln!(out, "Let $0 < a < b < c$, with\n\\begin{{align*}}\n  {sides}.\n\\end{{align*}}")?;
    writeln!(
        out,
        r"Then the {} of $\{{a, b, c\}}$ have the period ${period}$ from heap ${preperiod}$ on.",
        convention.describe(*kind)
    )
}

/// A fraction as a percentage, rounded down to four decimals.
pub(crate) fn percent(fraction: &str) -> String {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    let parts = above.parse::<u64>().ok().zip(below.parse().ok());
    let millionths = parts.and_then(|(above, below)| (above * 1_000_000).checked_div(below));
    millionths.map_or(fraction.into(), |share| format!("{}.{:04}", share / 10_000, share % 10_000))
}

pub(super) fn write_atlas_text(theorem: &AtlasTheorem, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "Theorem. For at least {}% of all triples a < b < c, by density, the least period of the\n\
         {} is the sum of two moves. The proof has {}.",
        percent(&theorem.density),
        theorem.convention.describe(theorem.kind),
        counted(theorem.cones, "cone")
    )?;
    (theorem.by_period.iter())
        .try_for_each(|(period, share)| writeln!(out, "  period {period}  {:>7}%", percent(share)))
}

pub(super) fn write_atlas_latex(theorem: &AtlasTheorem, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r"The triples $a < b < c$ for which the least period of the {} is the sum of two moves have a lower density of at least ${}\%$. By that sum, it is at least",
        theorem.convention.describe(theorem.kind),
        percent(&theorem.density)
    )?;
    let case = |(period, share): (_, &String)| {
        format!(r"  {}\% & \text{{for the period }} {period}", percent(share))
    };
    let cases: Vec<_> = theorem.by_period.iter().map(case).collect();
    writeln!(out, "\\[ \\begin{{cases}}\n{}.\n\\end{{cases}} \\]", cases.join(", \\\\\n"))
}

pub(super) fn write_cones(cones: &[Cone], table: &mut TableWriter) -> io::Result<()> {
    table.header(&["inequalities", "preperiod", "period", "runs"])?;
    cones.iter().try_for_each(|Cone { inequalities, preperiod, period, runs }| {
        let sides = inequalities.join(" and ");
        table.row(&[sides.into(), preperiod.clone().into(), period.clone().into(), (*runs).into()])
    })
}
