//! Pictures of the Putnam game's state graph, after the notebook of Shenghui Yang.

use sprague_core::games::PutnamGame;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{Closeness, PutnamGraph, PutnamSolution, closeness, pairing_partner};
use sprague_report::figure::{
    Axis, Band, Chart, Edge, Figure, Ink, Key, Mosaic, Network, Series, Vertex,
};
use sprague_report::{Cell, grouped};
use sprague_text::Advice;

use super::Plot;
use super::drawn::admit_cells;
use super::graphs::{counts, matching_name, network};
use crate::groups::PutnamArgs;
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

/// The most vertices that are drawn one by one: 8 digits in base 3.
const MOST_DRAWN: u64 = 8192;
/// No width has room for the labels of more vertices.
const MOST_LABELLED: usize = 256;
/// The colours of the pairs by the digit that Bob changes.
const DIGIT_INKS: [Ink; 8] = [
    Ink::Pale,
    Ink::Sky,
    Ink::Green,
    Ink::Blue,
    Ink::Purple,
    Ink::Yellow,
    Ink::Vermilion,
    Ink::Grey,
];

/// The state graph of Putnam 2025 A3, with Bob's strategy or in another view
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot putnam 3 --out matching.svg
  sprague plot putnam 4 --view centrality --out centrality.pdf")
)]
pub struct PlotPutnam {
    /// The number of digits
    #[cfg_attr(feature = "cli", arg(required = true, value_name = "N", value_parser = sprague_text::parse_number::<u32>))]
    pub n: u32,
    /// The variant of the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub variant: PutnamArgs,
    /// What to show [default: strategy]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub view: Option<PutnamView>,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotPutnam {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let game = self.variant.game(self.n)?;
        self.figure.draw(host, || putnam(game, self.view.unwrap_or_default(), host.progress()))
    }
}

/// A picture of the state graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum PutnamView {
    /// The graph alone
    Graph,
    /// The graph with the maximum matching that was computed
    Matching,
    /// The vertices sized by their closeness centrality
    Centrality,
    /// How many vertices have each degree
    Degrees,
    /// The adjacency matrix
    Adjacency,
    /// Bob's explicit strategy; in a variant of the game, the computed matching
    #[default]
    Strategy,
}

/// One view of the state graph of `game`.
fn putnam(game: PutnamGame, view: PutnamView, progress: &dyn Progress) -> Result<Plot> {
    let order = game.strings() - 1;
    if view != PutnamView::Degrees && order > MOST_DRAWN {
        let asked = format!("the graph has {} vertices", grouped(order));
        let works = format!("at most {MOST_DRAWN} are drawn");
        let advice = Advice::default().setting("view", "degrees").words(" takes more");
        return Err(Error::from(Refusal::too_large(asked, works)).advising(advice));
    }
    let states = || PutnamGraph::new(game, progress);
    Ok(match view {
        PutnamView::Graph => graph(states()?),
        PutnamView::Strategy if game.is_original() => strategy(states()?),
        PutnamView::Strategy | PutnamView::Matching => {
            matching(PutnamSolution::new(game, progress)?)
        }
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
    Figure::new(format!("{title}: {}", counts(states.graph().order(), states.graph().size())))
}

fn drawing(states: &PutnamGraph) -> Network {
    let labelled = states.graph().order() <= MOST_LABELLED;
    let describe = |v| (if labelled { states.label(v) } else { String::new() }, 0);
    network(states.graph(), &states.layout(), None, describe)
}

fn with_edges(figure: Figure, states: PutnamGraph) -> Plot {
    Plot::new(figure, move |table| {
        table.header(&["source", "target"])?;
        (states.graph().edges())
            .try_for_each(|(u, v)| table.row(&[states.label(u).into(), states.label(v).into()]))
    })
}

fn graph(states: PutnamGraph) -> Plot {
    with_edges(titled(&states).with(drawing(&states)), states)
}

fn strategy(states: PutnamGraph) -> Plot {
    let game = states.game();
    let digit = |string| game.digits_of(string).position(|digit| digit > 0).unwrap_or(0);
    let names = (1..).map(|place| format!("swap in place {place}"));
    let partner = move |string| pairing_partner(game, string);
    let network = paired(&states, partner, digit, names.zip(DIGIT_INKS).collect())
        .with_edge_names("other move", "Bob's answer");
    let mut figure = titled(&states).with(network);
    figure.note("Bob swaps 1 and 2 in the first nonzero digit, which pairs off all strings but the start. The title counts neither the start nor its moves.");
    with_pairs(figure, states, partner)
}

fn matching(solution: PutnamSolution) -> Plot {
    let states = solution.graph().clone();
    let name = matching_name(solution.matching());
    let partner = move |string| {
        let states = solution.graph();
        Some(states.string(solution.matching().mate(states.vertex(string)?)?))
    };
    let network = paired(&states, &partner, |_| 0, vec![(String::new(), Ink::Pale)])
        .with_edge_names("other move", name);
    with_pairs(titled(&states).with(network), states, partner)
}

/// Every string, in one of the `classes` or as the start, with the edges between partners marked.
fn paired(
    states: &PutnamGraph,
    partner: impl Fn(u64) -> Option<u64>,
    class: impl Fn(u64) -> usize,
    classes: Vec<(String, Ink)>,
) -> Network {
    let (game, labelled) = (states.game(), states.graph().order() <= MOST_LABELLED);
    let (mut vertices, mut edges) = (Vec::new(), Vec::new());
    for (string, [x, y]) in (0..).zip(states.layout_of_strings()) {
        let label = if labelled { game.label(string) } else { String::new() };
        let class = if string == game.start() { 0 } else { 1 + class(string) };
        vertices.push(Vertex { at: (x, y), label, class });
        game.neighbours(string, |next| {
            let edge = Edge {
                ends: (string as usize, next as usize),
                marked: partner(string) == Some(next),
            };
            edges.extend((string < next).then_some(edge));
        });
    }
    let classes = [("start".into(), Ink::Black)].into_iter().chain(classes);
    Network::new(vertices, edges).with_classes(classes.take(1 + game.digits() as usize).collect())
}

fn with_pairs(
    figure: Figure,
    states: PutnamGraph,
    partner: impl Fn(u64) -> Option<u64> + Send + Sync + 'static,
) -> Plot {
    Plot::new(figure, move |table| {
        table.header(&["source", "target", "matched"])?;
        states.graph().edges().try_for_each(|(u, v)| {
            let matched = partner(states.string(u)) == Some(states.string(v));
            table.row(&[states.label(u).into(), states.label(v).into(), matched.into()])
        })
    })
}

fn centrality(states: PutnamGraph, progress: &dyn Progress) -> Result<Plot> {
    let values: Vec<_> =
        closeness(states.graph(), progress)?.iter().map(Closeness::value).collect();
    let network = drawing(&states).weighted("closeness centrality", values.clone());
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

fn adjacency(states: PutnamGraph) -> Result<Plot> {
    let order = states.graph().order();
    let mut cells =
        vec![0.0; admit_cells((order as u128).pow(2), Advice::new("take fewer digits"))?];
    for (u, v) in states.graph().edges().map(|(u, v)| (u as usize, v as usize)) {
        (cells[u * order + v], cells[v * order + u]) = (1.0, 1.0);
    }
    let key = Key::Classes(vec![(String::new(), Ink::White), ("a move".into(), Ink::Black)]);
    let name = "vertex, in the order of the strings";
    let mosaic =
        Mosaic::new(order, key).across(name, 1).down("vertex", 1).with(Band::new(1, cells));
    Ok(with_edges(titled(&states).with(mosaic.keeping(1.0)), states))
}
