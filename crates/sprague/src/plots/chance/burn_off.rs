//! The law of the length of a burn-off game.

use dashu_int::UBig;
use dashu_ratio::RBig;
use sprague_core::Progress;
use sprague_graphgame::{LengthCounts, Multigraph};
use sprague_report::Cell;

use super::law::Law;
use crate::plots::Plot;
use crate::plots::graphs::counts;
use crate::request::{Error, Result};

/// The chance, in the long run, that so many vertices of `graph` fire in one game.
pub fn burn_off(graph: &Multigraph, log_y: bool, progress: &dyn Progress) -> Result<Plot> {
    if graph.order() == 0 {
        return Err(Error::new("the graph has no vertex to put a chip on"));
    }
    let counted = LengthCounts::new(graph, progress)?;
    let share = |count: &UBig| RBig::from_parts(count.clone().into(), counted.games());
    let exact: Vec<_> = counted.lengths.iter().map(share).collect();
    let chances: Vec<_> = exact.iter().map(|chance| chance.to_f64().value()).collect();
    let mean = (0..).zip(&chances).map(|(length, chance)| f64::from(length) * chance).sum();
    let law = Law { names: ["vertices that fire in a game", "length"], first: 0, chances, mean };
    let figure =
        law.figure(format!("Burn-off chip-firing: {}", counts(graph.order(), graph.size())), log_y);
    Ok(Plot::new(figure, move |table| {
        table.header_with_fractions(&[law.names[1], "games", "probability"], |name| {
            name == "probability"
        })?;
        counted.lengths.iter().zip(&exact).enumerate().try_for_each(|(length, (games, chance))| {
            table.row(&[length.into(), games.clone().into(), Cell::number(chance)])
        })
    }))
}
