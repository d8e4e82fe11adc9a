//! Sums under misere play: Nim by Bouton's rule, and all others by their quotient or by search.

use dashu_int::UBig;
use sprague_core::{Measure, Progress, Question, Rules};

use super::{Part, Winning, beyond_limit, by_quotient, distinct, heap_of, largest, nim_sum};
use crate::SolveError;
use crate::misere::{MisereSearch, Valuation};
use crate::quotient::Quotient;
use crate::schedule::{limits, misere::turns};

pub(super) fn mover_wins(
    games: &[Question],
    heaps: &[Part],
    limit: Option<u128>,
    found: &mut Winning,
    progress: &dyn Progress,
) -> Result<bool, SolveError> {
    let is_nim =
        |game: &Question| matches!(&game.rules, Rules::AllBut(game) if game.excluded().is_empty());
    if games.iter().all(is_nim) {
        return in_nim(heaps, found);
    }
    let only_game = if let [game] = games { Some(&game.rules) } else { None };
    let last = u32::try_from(largest(heaps, 0)).ok();
    for turn in turns(only_game, limits::positions(limit)) {
        if let Some((rules, steps)) = only_game.zip(turn.steps) {
            let quotient = Quotient::search(rules, last, steps, progress)?;
            if let Some(wins) = by_quotient::mover_wins(rules, &quotient, heaps, found, progress)? {
                return Ok(wins);
            }
        }
        match by_search(games, heaps, turn.positions, found, progress) {
            Err(SolveError::BeyondLimit { .. }) => found.moves.clear(),
            answer => return answer,
        }
    }
    Err(beyond_limit(heaps))
}

fn by_search(
    games: &[Question],
    heaps: &[Part],
    positions: u64,
    found: &mut Winning,
    progress: &dyn Progress,
) -> Result<bool, SolveError> {
    let (limit, beyond_limit) = (Some(positions.into()), || beyond_limit(heaps));
    let narrow = |heap: &UBig| u64::try_from(heap).map_err(|_| beyond_limit());
    let sum = heaps.iter().map(|&(game, heap)| Ok((game, narrow(heap)?)));
    let sum = sum.collect::<Result<Vec<_>, SolveError>>()?;
    let bounds = games
        .iter()
        .enumerate()
        .map(|(number, game)| Ok((&game.rules, narrow(&largest(heaps, number))?)));
    let bounds = bounds.collect::<Result<Vec<_>, SolveError>>()?;
    let mut search = MisereSearch::new(&bounds, Valuation::Of(Measure::Outcome), limit, progress)?
        .ok_or_else(beyond_limit)?;
    if search.value(&sum)?.ok_or_else(beyond_limit)? == 0 {
        return Ok(false);
    }
    for (place, (game, heap)) in distinct(heaps) {
        found.part = place;
        let options = search.options(sum[place]);
        for parts in (0..).map_while(|index| options.get(index)) {
            if found.is_full() {
                return Ok(true);
            }
            let mut left = sum.clone();
            left.splice(place..=place, parts.iter().map(|&part| (game, part)));
            if search.value(&left)?.ok_or_else(beyond_limit)? == 0 {
                found.add(heap, parts.iter().map(|&part| heap_of(&games[game].rules, part)))?;
            }
        }
    }
    Ok(true)
}

/// Bouton: the mover loses if the heaps have the nim-sum 0, or 1 when none is larger than 1.
fn in_nim(heaps: &[Part], found: &mut Winning) -> Result<bool, SolveError> {
    let is_large = |heap: &UBig| *heap > UBig::ONE;
    let large = heaps.iter().filter(|part| is_large(part.1)).count();
    let sum = nim_sum(heaps.iter().map(|part| part.1));
    for (place, (_, heap)) in distinct(heaps) {
        let others_are_small = large == usize::from(is_large(heap));
        let left = &sum ^ heap ^ UBig::from(u8::from(others_are_small));
        if left < *heap {
            found.part = place;
            found.add(heap, [left])?;
        }
    }
    Ok(sum != UBig::from(u8::from(large == 0)))
}
