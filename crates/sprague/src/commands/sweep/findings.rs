//! A sweep's summary in every format.

use std::io::{self, Write};

use serde::Serialize;
use sprague_grundy::sweep::{Summary, Sweep, Totals, Witness};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted, grouped};

use super::wording;
use crate::{Report, Status};

const SKIPPED: &str = "skipped for a move below 1 or two equal moves";

/// What a sweep found, beside its question. As a table it has a row for each largest move.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Findings<'a> {
    #[serde(skip)]
    pub(super) sweep: &'a Sweep,
    pub(super) summary: &'a Summary,
}

impl<'a> Findings<'a> {
    /// The sentence about each check that `holds` on at least one set, or about each other check.
    pub(super) fn verdicts(&self, holds: bool) -> impl Iterator<Item = String> + use<'a> {
        let checks = self.summary.checks.iter().zip(self.all_verdicts());
        let chosen = checks.filter(move |(check, _)| {
            holds == (check.failed == 0 && check.hypothesis_met.unwrap_or(check.tested) > 0)
        });
        chosen.map(|(_, verdict)| verdict)
    }

    /// A sentence about each check, with its first counterexample.
    fn all_verdicts(&self) -> impl Iterator<Item = String> + use<'a> {
        let sweep = self.sweep;
        sweep.checks.iter().zip(&self.summary.checks).map(move |(parsed, check)| {
            let tested = counted(check.tested, "set");
            let met = check.hypothesis_met.filter(|&met| met < check.tested);
            let Some(first) = &check.counterexample else {
                return match met {
                    _ if check.tested == 0 => format!("Check {parsed}: no set was tested."),
                    Some(0) => format!("Check {parsed}: NOT TESTED, since none of the {tested} meets its hypothesis."),
                    Some(met) => format!("Check {parsed}: holds for the {} that meet its hypothesis, of the {tested} tested.", grouped(met)),
                    None => format!("Check {parsed}: holds for the {tested} tested."),
                };
            };
            let among = met.map(|met| format!(", of which {} meet its hypothesis", grouped(met)));
            let at = first.at.iter().map(|(name, value)| format!(", at {name} = {value}"));
            format!(
                "Check {parsed}: FAILS for {} of the {tested} tested{}.\n  First counterexample: {}, with preperiod {} and period {}{}.",
                grouped(check.failed),
                among.unwrap_or_default(),
                wording::set(sweep, first),
                grouped(first.preperiod),
                grouped(first.period),
                at.collect::<Vec<_>>().concat()
            )
        })
    }

    fn write_counts(&self, out: &mut dyn Write) -> io::Result<()> {
        let Summary { totals, skipped, filtered, undecided_sets, .. } = self.summary;
        write!(out, "{} solved", counted(totals.sets - totals.undecided, "set"))?;
        for (count, fate) in
            [(totals.undecided, "undecided"), (*filtered, "filtered out"), (*skipped, SKIPPED)]
        {
            if count > 0 {
                write!(out, ", {} {fate}", grouped(count))?;
            }
        }
        writeln!(out, ".")?;
        if totals.undecided > 0 {
            let sets = abridged(undecided_sets.iter().map(|case| &case.set), ", ", 5);
            writeln!(out, "Undecided within the limit, and left out of the numbers below: {sets}")?;
        }
        Ok(())
    }

    fn write_figures(&self, out: &mut dyn Write) -> io::Result<()> {
        let totals = &self.summary.totals;
        let (Some(period), Some(preperiod)) = (&totals.longest_period, &totals.longest_preperiod)
        else {
            return Ok(());
        };
        let record = |length, witness| {
            format!("{} for {}", grouped(length), wording::set(self.sweep, witness))
        };
        let mut figures = vec![
            ("Longest period", record(period.period, period)),
            ("Longest preperiod", record(preperiod.preperiod, preperiod)),
            ("Sum of periods", grouped(totals.sum_period)),
            ("Sum of preperiods", grouped(totals.sum_preperiod)),
            ("Purely periodic", counted(totals.purely_periodic, "set")),
        ];
        figures.extend(self.summary.pair_sums.map(|sums| {
            let [ab, ac, bc, other] = [sums.ab, sums.ac, sums.bc, sums.other].map(grouped);
            (
                "The period is",
                format!("a+b for {ab}, a+c for {ac}, b+c for {bc}, none of them for {other}"),
            )
        }));
        writeln!(out)?;
        figures.iter().try_for_each(|(name, figure)| writeln!(out, "{name:<18} {figure}"))
    }

    fn write_lists(&self, out: &mut dyn Write) -> io::Result<()> {
        let Summary { top, top_preperiods, histograms, .. } = self.summary;
        let ranking = self.sweep.rank.as_ref().map(|rank| format!("Greatest {rank}"));
        for (title, witnesses) in [
            (ranking.as_deref().unwrap_or("Longest periods"), top),
            ("Longest preperiods", top_preperiods),
        ] {
            let columns = 3 + usize::from(witnesses.iter().any(|witness| witness.value.is_some()));
            let row = |w: &Witness| {
                [
                    wording::set(self.sweep, w).into(),
                    w.preperiod.into(),
                    w.period.into(),
                    w.value.map_or(Cell::Empty, |value| {
                        value.whole().map_or_else(|_| Cell::number(value), Cell::from)
                    }),
                ][..columns]
                    .to_vec()
            };
            let header = &["set", "preperiod", "period", "value"][..columns];
            write_list(out, title, header, witnesses.iter().map(row).collect())?;
        }
        // The two that every summary has are long, and left to JSON and to figures.
        for histogram in &histograms[histograms.len().saturating_sub(self.sweep.histograms.len())..]
        {
            let rows = histogram.bins.iter().map(|bin| vec![bin.from.into(), bin.sets.into()]);
            write_list(
                out,
                &format!("Histogram of {}", histogram.of),
                &["value", "sets"],
                rows.collect(),
            )?;
        }
        Ok(())
    }
}

fn write_list(
    out: &mut dyn Write,
    title: &str,
    header: &[&str],
    rows: Vec<Vec<Cell>>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{title}")?;
    let mut table = TableWriter::new(TableFormat::Text, out);
    table.header(header)?;
    rows.into_iter().try_for_each(|row| table.row(&row))?;
    table.finish()
}

impl Report for Findings<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        wording::question(self.sweep).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        self.summary.shard.iter().try_for_each(|shard| writeln!(out, "Shard {shard}"))?;
        self.write_counts(out)?;
        self.write_figures(out)?;
        self.write_lists(out)?;
        if !self.summary.checks.is_empty() {
            writeln!(out)?;
        }
        self.all_verdicts().try_for_each(|verdict| writeln!(out, "{verdict}"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let Summary { kind, convention, by_largest, .. } = self.summary;
        let binned = by_largest.iter().any(|group| group.largest_from.is_some());
        let mut header =
            vec!["largest", "kind", "convention", "sets", "undecided", "purely_periodic"];
        header.extend(["sum_preperiod", "sum_period", "longest_period", "longest_period_set"]);
        header.extend(["longest_preperiod", "longest_preperiod_set"]);
        header.extend(binned.then_some("largest_from"));
        table.header(&header)?;
        let moves = |witness: &Witness| match &witness.convention {
            Some(seed) => Cell::text(format!("{} {seed}", witness.set.spaced())),
            None => Cell::Set(witness.set.spaced()),
        };
        for group in by_largest {
            let (period, preperiod) =
                (group.longest_period.as_ref(), group.longest_preperiod.as_ref());
            let mut row = vec![group.largest.into(), kind.name().into(), Cell::text(convention)];
            row.extend([group.sets, group.undecided, group.purely_periodic].map(Cell::from));
            row.extend([group.sum_preperiod, group.sum_period].map(Cell::from));
            row.extend([period.map(|w| w.period).into(), period.map(moves).into()]);
            row.extend([preperiod.map(|w| w.preperiod).into(), preperiod.map(moves).into()]);
            row.extend(binned.then(|| group.largest_from.or(group.largest).into()));
            table.row(&row)?;
        }
        Ok(())
    }

    /// The longest period for each largest move. A term that is not certain becomes a comment, and
    /// since a b-file has no gaps, so do all after it.
    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.summary.shard.iter().try_for_each(|shard| writeln!(out, "# Shard {shard} only"))?;
        let mut next = None;
        for Totals { largest, largest_from, undecided, longest_period, .. } in
            &self.summary.by_largest
        {
            let (to, period) =
                (largest.unwrap_or(0), longest_period.as_ref().map_or(0, |w| w.period));
            match (largest_from, undecided) {
                (_, 1..) => writeln!(out, "# {to}: {} undecided", counted(undecided, "set")),
                (Some(from), _) => writeln!(out, "# {from}..{to} {period}"),
                _ if next.is_some_and(|next| next != to) => {
                    writeln!(out, "# after a gap: {to} {period}")
                }
                _ => {
                    next = Some(to + 1);
                    writeln!(out, "{to} {period}")
                }
            }?;
        }
        Ok(())
    }

    fn beside_table(&self) -> Vec<String> {
        let Summary { shard, skipped, .. } = *self.summary;
        let skipped = (skipped > 0)
            .then(|| format!("{} of the family {SKIPPED}.", counted(skipped, "member")));
        shard
            .map(wording::only_shard)
            .into_iter()
            .chain(skipped)
            .chain(self.verdicts(false))
            .collect()
    }

    fn status(&self) -> Status {
        if self.summary.checks.iter().any(|check| check.failed > 0) {
            Status::Failed
        } else if self.summary.totals.undecided > 0 {
            Status::Undecided
        } else {
            Status::Done
        }
    }
}
