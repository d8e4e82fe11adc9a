//! Checking that the values of a passage obey the rule of the game, which determines them.
//!
//! Each block gets a [walk](super::walk), if that is possible. Where there is none, or it fails, every
//! [choice](super::choices) of blocks for the moves is tried.

use super::choices::Chooser;
use super::passages::{Passage, Role, total_length};
use super::walk::Walker;
use crate::fault::{Budget, Fault, require};
use crate::polynomial::Polynomial;
use crate::rule::Rule;

pub(super) fn check(
    passage: &Passage,
    moves: &[Polynomial],
    largest: &Polynomial,
    rule: Rule,
    budget: &Budget,
) -> Result<(), Fault> {
    let Passage { region, blocks } = passage;
    let is_checked = |place: &usize| blocks[*place].role == Role::Checked;
    let Some(first) = (0..blocks.len()).find(is_checked) else { return Ok(()) };
    // No length is negative, so this holds for the later blocks too.
    let context = total_length(&blocks[..first]);
    require!(region.is_at_most(largest, &context), "a move reaches back past the margin");

    let (mut walker, mut chooser) = (Walker::new(passage, moves, rule), None);
    // For each move, about the first block that it reaches.
    let mut reached = vec![0; moves.len()];
    for place in (first..blocks.len()).filter(is_checked) {
        if let Some(walker) = &mut walker
            && walker.passes(place, &mut reached, budget)?
        {
            continue;
        }
        let chooser = chooser.get_or_insert_with(|| Chooser::new(passage, moves, rule, budget));
        chooser.check(place, &mut reached)?;
    }
    Ok(())
}
