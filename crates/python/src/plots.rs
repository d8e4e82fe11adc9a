//! Each kind of figure.

use std::num::NonZeroU64;

use anyhow::Context as _;
use pyo3::prelude::*;
use sprague::commands::chance::{LearningResult, RoundsGame};
use sprague::groups::{
    GraphArgs, MultigraphArgs, PutnamArgs, RaceArgs, SimulationArgs, VectorArg, WalkArgs,
    board_sides,
};
use sprague::plots::{
    self as plot, Framing, HeatmapView, HistogramView, LawView, PeriodMap, PointsView, SequenceView,
};
use sprague::theorems::Theorem;

use crate::arguments::Arguments;
use crate::figure::Figure;
use crate::input::{Input, Several, Span, choice};

impl Arguments<'_> {
    fn quantity(&mut self, name: &'static str, usual: &str) -> PyResult<String> {
        self.or(name, usual.into())
    }

    /// Whether the horizontal and the vertical axis are logarithmic.
    fn log_axes(&mut self) -> PyResult<(bool, bool)> {
        let both = self.flag("log")?;
        Ok((self.flag("log_x")? || both, self.flag("log_y")? || both))
    }

    fn sequence_view(&mut self) -> PyResult<SequenceView> {
        let wrap = |wrap: &Bound<PyAny>| {
            NonZeroU64::new(u64::read(wrap)?).context("a row holds at least one heap")
        };
        let mut view = SequenceView::default();
        (view.heaps, view.wrap) = (self.get("heaps")?, self.with("wrap", wrap)?);
        Ok(view)
    }

    fn points_view(&mut self) -> PyResult<PointsView> {
        let mut view =
            PointsView::new(self.quantity("x", "largest")?, self.quantity("y", "period")?);
        (view.log_x, view.log_y) = self.log_axes()?;
        (view.trend, view.series) = (self.with("fit", choice)?, self.get("series")?);
        Ok(view)
    }

    /// A law up to the number that the argument `until` gives.
    fn law_view(&mut self, until: &'static str) -> PyResult<LawView> {
        let mut view = LawView::default();
        (view.until, view.log_y) = (self.get(until)?, self.flag("log_y")?);
        Ok(view)
    }
}

#[pyfunction]
pub(crate) fn plot_sequence(mut a: Arguments) -> PyResult<Figure> {
    let (question, mut solver, view) = (a.question()?, a.solver()?, a.sequence_view()?);
    a.draw(move |watch| plot::sequence(&mut solver, &question, &view, watch))
}

#[pyfunction]
pub(crate) fn plot_terms(mut a: Arguments) -> PyResult<Figure> {
    let (table, view) = (a.dataset()?, a.sequence_view()?);
    let (column, by) = (a.get::<String>("column")?, a.get::<String>("by")?);
    a.draw(move |watch| plot::terms(table, (column.as_deref(), by.as_deref()), &view, watch))
}

#[pyfunction]
pub(crate) fn plot_growth(mut a: Arguments) -> PyResult<Figure> {
    let (question, mut solver) = (a.question()?, a.solver()?);
    let heaps = match a.or("heaps", Span::One(1 << 16))? {
        Span::One(last) => 0..=last,
        Span::Range(heaps) => heaps,
    };
    a.draw(move |watch| plot::growth(&mut solver, &question, heaps, watch))
}

#[pyfunction]
pub(crate) fn plot_period_map(mut a: Arguments) -> PyResult<Figure> {
    let view = a.with("view", choice)?.unwrap_or_default();
    if a.has("source") || a.has("sweep") {
        let (table, largest) = (a.dataset()?, a.get("largest")?);
        return a.draw(move |watch| {
            PeriodMap::read(table, largest, &Framing::default(), view, watch)?.plot(&[])
        });
    }
    let (largest, (convention, measure), settings) =
        (a.need("largest")?, a.asked()?, a.settings()?);
    a.draw(move |watch| {
        PeriodMap::solve(
            Framing::default().window(largest)?,
            (measure, convention),
            view,
            settings,
            watch,
        )?
        .plot(&[])
    })
}

#[pyfunction]
pub(crate) fn plot_cones(mut a: Arguments) -> PyResult<Figure> {
    let ((convention, measure), limit) = (a.asked()?, a.get("limit")?);
    let (prover, cover) =
        (sprague::prover::Prover { measure, convention, limit }, a.or("cover", 0.8)?);
    a.draw(move |watch| plot::atlas(Theorem::of_atlas(&prover, cover, watch)?))
}

#[pyfunction]
pub(crate) fn plot_records(mut a: Arguments) -> PyResult<Figure> {
    let (table, view) = (a.dataset()?, a.points_view()?);
    a.draw(move |watch| plot::records(table, &view, watch))
}

#[pyfunction]
pub(crate) fn plot_scatter(mut a: Arguments) -> PyResult<Figure> {
    let (table, view) = (a.dataset()?, a.points_view()?);
    a.draw(move |watch| plot::scatter(table, &view, watch))
}

#[pyfunction]
pub(crate) fn plot_histogram(mut a: Arguments) -> PyResult<Figure> {
    let (table, mut view) = (a.dataset()?, HistogramView::new(a.quantity("x", "period")?));
    ((view.log_x, view.log_y), view.bins) = (a.log_axes()?, a.get("bins")?);
    a.draw(move |watch| plot::histogram(table, &view, watch))
}

#[pyfunction]
pub(crate) fn plot_heatmap(mut a: Arguments) -> PyResult<Figure> {
    let table = a.dataset()?;
    let mut view = HeatmapView::new(
        a.quantity("x", "a")?,
        a.quantity("y", "b")?,
        a.quantity("colour", "period")?,
    );
    view.log_colour = a.flag("log")?;
    a.draw(move |watch| plot::heatmap(table, &view, watch))
}

#[pyfunction]
pub(crate) fn plot_putnam(mut a: Arguments) -> PyResult<Figure> {
    let (n, variant): (u32, PutnamArgs) = (a.need("n")?, a.group(&["base", "start"])?);
    let view = a.with("view", choice)?.unwrap_or_default();
    a.draw(move |watch| plot::putnam(variant.game(n)?, view, watch))
}

#[pyfunction]
pub(crate) fn plot_geography(mut a: Arguments) -> PyResult<Figure> {
    let (graph, input): (_, GraphArgs) =
        (a.field("graph")?, a.group(&["input_format", "undirected"])?);
    a.draw(move |watch| {
        let graph = input.read(graph, watch)?;
        watch.note(graph.reading().warnings());
        plot::geography(graph, watch)
    })
}

#[pyfunction]
pub(crate) fn plot_burn_off(mut a: Arguments) -> PyResult<Figure> {
    let (graph, log_y) = (a.field("graph")?, a.flag("log_y")?);
    let input: MultigraphArgs = a.group(&["input_format", "undirected", "repeated_edges"])?;
    a.draw(move |watch| {
        let (graph, edges) = input.read(graph, watch)?;
        watch.note(graph.reading().warnings());
        plot::burn_off(&edges, log_y, watch)
    })
}

#[pyfunction]
pub(crate) fn plot_vector(mut a: Arguments) -> PyResult<Figure> {
    let (moves, size, measure) = (a.field("moves")?, a.field("size")?, a.measure()?);
    let Several(slice) = a.or("slice", Several(Vec::new()))?;
    a.draw(move |watch| {
        let (game, sides) = (VectorArg::read(moves)?, board_sides(size, 2)?);
        plot::vector(&game, [sides[0], sides[1]], &slice, measure, watch)
    })
}

#[pyfunction]
pub(crate) fn plot_random_subtraction(mut a: Arguments) -> PyResult<Figure> {
    let (set, heaps, distance) = (a.need("moves")?, a.or("heaps", 0..=100)?, a.flag("distance")?);
    a.draw(move |watch| plot::random_subtraction(&set, heaps, distance, watch))
}

#[pyfunction]
pub(crate) fn plot_race(mut a: Arguments) -> PyResult<Figure> {
    let rules: RaceArgs = a.group(&["steps", "probability", "floor", "start"])?;
    let limit = a.get("limit")?;
    match a.need("target")? {
        Span::One(target) => {
            let view = a.law_view("turns")?;
            a.draw(move |watch| plot::race_turns(&rules.race([target; 2])?, &view, limit, watch))
        }
        Span::Range(targets) => {
            a.draw(move |watch| plot::race_chances(&rules.race([0; 2])?, targets, limit, watch))
        }
    }
}

#[pyfunction]
pub(crate) fn plot_dice(mut a: Arguments) -> PyResult<Figure> {
    rounds(RoundsGame::Dice { faces: a.or("faces", 6)? }, a)
}

#[pyfunction]
pub(crate) fn plot_leader(mut a: Arguments) -> PyResult<Figure> {
    let steps = a.group::<WalkArgs>(&["coin", "steps"])?.law();
    let steps = steps.map_err(|error| crate::request::exception(&error, "coin, steps"))?;
    if a.flag("left")? {
        let (players, rounds, log_y) = (a.need("n")?, a.need("rounds")?, a.flag("log_y")?);
        return a.draw(move |watch| plot::players_left(&steps, players, rounds, log_y, watch));
    }
    rounds(RoundsGame::Leader { steps }, a)
}

fn rounds(game: RoundsGame, mut a: Arguments) -> PyResult<Figure> {
    match a.need("n")? {
        Span::One(count) => {
            let view = a.law_view("rounds")?;
            a.draw(move |watch| plot::rounds_law(&game, count, &view, watch))
        }
        Span::Range(counts) => a.draw(move |watch| plot::rounds_means(&game, counts, watch)),
    }
}

#[pyfunction]
pub(crate) fn plot_learning(mut a: Arguments) -> PyResult<Figure> {
    let names = ["game", "noise", "rate", "time", "step", "runs", "rng", "population"];
    let simulation: SimulationArgs = a.group(&names)?;
    a.draw(move |watch| {
        let (game, learning) = simulation.read(watch)?;
        plot::learning(LearningResult::new(&game, learning, watch)?)
    })
}
