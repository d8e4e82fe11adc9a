//! Five pictures of the Putnam game's state graph, after the notebook of Shenghui Yang.

use sprague_core::games::PutnamGame;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{Closeness, PutnamGraph, PutnamSolution, closeness};
use sprague_report::figure::{Axis, Band, Chart, Figure, Ink, Key, Mosaic, Network, Series};
use sprague_report::{Cell, grouped};

use super::drawn::admit_cells;
use super::graphs::{counts, matching_name, network};
use super::{Plot, PlotError};

/// The most vertices that are drawn one by one: 8 digits in base 3.
const MOST_DRAWN: u64 = 8192;
/// No width has room for the labels of more vertices.
const MOST_LABELLED: usize = 256;

/// A picture of the state graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PutnamView {
    /// The graph alone
    Graph,
    /// The graph with a maximum matching, which is Bob's strategy
    #[default]
    Matching,
    /// The vertices sized by their closeness centrality
    Centrality,
    /// How many vertices have each degree
    Degrees,
    /// The adjacency matrix
    Adjacency,
}

/// One view of the state graph of `game`, without its start.
pub fn putnam(
    game: PutnamGame,
    view: PutnamView,
    progress: &dyn Progress,
) -> Result<Plot, PlotError> {
    let order = game.strings() - 1;
    if view != PutnamView::Degrees && order > MOST_DRAWN {
        let asked = format!("the graph has {} vertices", grouped(order));
        let works = format!("at most {MOST_DRAWN} are drawn, though --view degrees takes more");
        return Err(Refusal::too_large(asked, works).into());
    }
    let states = || PutnamGraph::new(game, progress);
    Ok(match view {
        PutnamView::Graph => graph(states()?),
        PutnamView::Matching => matching(PutnamSolution::new(game, progress)?),
        PutnamView::Centrality => centrality(states()?, progress)?,
        PutnamView::Degrees => degrees(&states()?),
        PutnamView::Adjacency => adjacency(states()?)?,
    })
}

fn titled(states: &PutnamGraph) -> Figure {
    let game = states.game();
    let mut title = format!("Putnam game, n = {}", game.digits());
    if !game.is_original() {
        title = format!("{title}, base {}, start {}", game.base(), game.label(game.start()));
    }
    Figure::new(format!("{title}: {}", counts(states.graph())))
}

fn drawing(states: &PutnamGraph, solution: Option<&PutnamSolution>, labelled: bool) -> Network {
    let labelled = labelled && states.graph().order() <= MOST_LABELLED;
    let describe = |v| (if labelled { states.label(v) } else { String::new() }, 0);
    network(states.graph(), &states.layout(), solution.map(PutnamSolution::matching), describe)
}

fn with_edges(figure: Figure, states: PutnamGraph) -> Plot {
    Plot::new(figure, move |table| {
        table.header(&["source", "target"])?;
        (states.graph().edges())
            .try_for_each(|(u, v)| table.row(&[states.label(u).into(), states.label(v).into()]))
    })
}

fn graph(states: PutnamGraph) -> Plot {
    with_edges(titled(&states).with(drawing(&states, None, true)), states)
}

fn matching(solution: PutnamSolution) -> Plot {
    let network = drawing(solution.graph(), Some(&solution), true)
        .with_edge_names("other move", matching_name(solution.matching()));
    Plot::new(titled(solution.graph()).with(network), move |table| {
        let states = solution.graph();
        table.header(&["source", "target", "matched"])?;
        states.graph().edges().try_for_each(|(u, v)| {
            let matched = solution.matching().mate(u) == Some(v);
            table.row(&[states.label(u).into(), states.label(v).into(), matched.into()])
        })
    })
}

fn centrality(states: PutnamGraph, progress: &dyn Progress) -> Result<Plot, PlotError> {
    let values: Vec<_> =
        closeness(states.graph(), progress)?.iter().map(Closeness::value).collect();
    // The smallest vertices have room for labels only in a small graph.
    let labelled = states.graph().order() <= 27;
    let network = drawing(&states, None, labelled).weighted("closeness centrality", values.clone());
    Ok(Plot::new(titled(&states).with(network), move |table| {
        table.header(&["vertex", "closeness"])?;
        (states.graph().vertices().zip(&values))
            .try_for_each(|(v, value)| table.row(&[states.label(v).into(), Cell::number(value)]))
    }))
}

fn degrees(states: &PutnamGraph) -> Plot {
    let counts = states.graph().degree_distribution();
    let bar = |&(degree, count): &(usize, usize)| {
        (degree as f64 - 0.5, degree as f64 + 0.5, count as f64)
    };
    let chart = Chart::new(Axis::whole("degree"), Axis::whole("vertices"))
        .with(Series::bars(counts.iter().map(bar)));
    Plot::new(titled(states).with(chart), move |table| {
        table.header(&["degree", "vertices"])?;
        counts.iter().try_for_each(|&(degree, count)| table.row(&[degree.into(), count.into()]))
    })
}

fn adjacency(states: PutnamGraph) -> Result<Plot, PlotError> {
    let order = states.graph().order();
    let mut cells = vec![0.0; admit_cells((order as u128).pow(2), "take fewer digits")?];
    for (u, v) in states.graph().edges().map(|(u, v)| (u as usize, v as usize)) {
        (cells[u * order + v], cells[v * order + u]) = (1.0, 1.0);
    }
    let key = Key::Classes(vec![(String::new(), Ink::White), ("a move".into(), Ink::Black)]);
    let name = "vertex, in the order of the strings";
    let mosaic =
        Mosaic::new(order, key).across(name, 1).down("vertex", 1).with(Band::new(1, cells));
    Ok(with_edges(titled(&states).with(mosaic.keeping(1.0)), states))
}
