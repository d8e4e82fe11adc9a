//! Any impartial game whose options a function lists.

use std::hash::Hash;

use foldhash::HashMap;

/// Why a position has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsolved<P, E> {
    /// Play can come back to this position, so it need not end.
    Cycle(P),
    /// The search would visit more positions than its limit.
    BeyondLimit,
    /// The options could not be listed.
    Options(E),
}

/// The values of a game's positions, found on demand and remembered. Nothing recurses, so a play
/// may be of any length.
///
/// The function `options` gives each option as a sum of positions: usually one, several after a
/// move that splits, and none if the move leaves nothing.
///
/// ```
/// use sprague_graphgame::GameTree;
///
/// let mut halve = |&n: &u32| Ok::<_, ()>(if n == 0 { vec![] } else { vec![vec![n - 1], vec![n / 2]] });
/// assert_eq!(GameTree::new(1000).value(&[3, 4], false, &mut halve), Ok(2 ^ 1));
/// ```
#[derive(Clone, Debug)]
pub struct GameTree<P> {
    limit: usize,
    normal: Known<P>,
    /// The misere values of sums, each stored under its parts in ascending order.
    misere: Known<Vec<P>>,
}

/// A position without a value is still being searched.
type Known<P> = HashMap<P, Option<u64>>;
type Options<'a, P, E> = dyn FnMut(&P) -> Result<Vec<Vec<P>>, E> + 'a;

impl<P: Clone + Ord + Hash> GameTree<P> {
    /// A tree that may come to hold `limit` positions, and as many sums under misère play.
    pub fn new(limit: usize) -> Self {
        Self { limit, normal: Known::default(), misere: Known::default() }
    }

    /// The nim-value of a `sum` of positions, which is 0 exactly when the mover loses. Under misère
    /// play a sum without a move has the value 1, and no rule adds values, so sums are searched whole.
    pub fn value<E>(
        &mut self,
        sum: &[P],
        is_misere: bool,
        options: &mut Options<P, E>,
    ) -> Result<u64, Unsolved<P, E>> {
        // This is done under misere play too, to find cycles. A cycle of moves that split would
        // otherwise lead to ever longer sums.
        let mut nim_sum = 0;
        for part in sum {
            nim_sum ^= search(&mut self.normal, part.clone(), (0, self.limit), options)?;
        }
        if !is_misere {
            return Ok(nim_sum);
        }
        let whole_options = &mut |sum: &Vec<P>| {
            Ok(moves(sum, options)?.into_iter().map(|after| vec![sorted(after)]).collect())
        };
        let start = sorted(sum.into());
        search(&mut self.misere, start, (1, self.limit), whole_options).map_err(|cause| match cause
        {
            // The search above found no cycle, so this can only happen if the function has since
            // given other options.
            Unsolved::Cycle(mut parts) => Unsolved::Cycle(parts.swap_remove(0)),
            Unsolved::BeyondLimit => Unsolved::BeyondLimit,
            Unsolved::Options(cause) => Unsolved::Options(cause),
        })
    }

    /// The sums of value 0 that one move makes of `sum`. Its other parts keep their order.
    pub fn winning_moves<E>(
        &mut self,
        sum: &[P],
        is_misere: bool,
        options: &mut Options<P, E>,
    ) -> Result<Vec<Vec<P>>, Unsolved<P, E>> {
        self.value(sum, is_misere, options)?;
        let (mut winning, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for after in moves(sum, options).map_err(Unsolved::Options)? {
            if self.value(&after, is_misere, options)? == 0 && seen.insert(after.clone()) {
                winning.push(after);
            }
        }
        Ok(winning)
    }
}

fn sorted<P: Ord>(mut parts: Vec<P>) -> Vec<P> {
    parts.sort_unstable();
    parts
}

/// What each move makes of `sum`.
fn moves<P: Clone, E>(sum: &[P], options: &mut Options<P, E>) -> Result<Vec<Vec<P>>, E> {
    let mut found = Vec::new();
    for (place, part) in sum.iter().enumerate() {
        let after = |parts: Vec<P>| [&sum[..place], &parts, &sum[place + 1..]].concat();
        found.extend(options(part)?.into_iter().map(after));
    }
    Ok(found)
}

/// A position on the way from the start.
struct Visit<P> {
    position: P,
    /// Those that have no value yet.
    options: Vec<Vec<P>>,
    values: Vec<u64>,
}

/// The value of `start`, where a position without a move has the value `at_end`.
fn search<P: Clone + Eq + Hash, E>(
    known: &mut Known<P>,
    start: P,
    (at_end, limit): (u64, usize),
    options: &mut Options<P, E>,
) -> Result<u64, Unsolved<P, E>> {
    if let Some(&Some(value)) = known.get(&start) {
        return Ok(value);
    }
    let (mut path, mut next, mut value) = (Vec::<Visit<P>>::new(), Some(start), 0);
    let fault = loop {
        if let Some(position) = next.take() {
            if known.contains_key(&position) {
                break Unsolved::Cycle(position);
            } else if known.len() >= limit {
                break Unsolved::BeyondLimit;
            }
            let options = match options(&position) {
                Ok(options) => options,
                Err(cause) => break Unsolved::Options(cause),
            };
            known.insert(position.clone(), None);
            path.push(Visit { position, options, values: Vec::new() });
        }
        let Some(visit) = path.last_mut() else { return Ok(value) };
        if let Some(parts) = visit.options.last() {
            let add =
                |sum, part| known.get(part).copied().flatten().map(|value| sum ^ value).ok_or(part);
            match parts.iter().try_fold(0, add) {
                Ok(sum) => {
                    visit.values.push(sum);
                    visit.options.pop();
                }
                Err(unknown) => next = Some(unknown.clone()),
            }
        } else if let Some(Visit { position, mut values, .. }) = path.pop() {
            values.sort_unstable();
            let mex = values.iter().fold(0, |least, &seen| least + u64::from(seen == least));
            value = if values.is_empty() { at_end } else { mex };
            known.insert(position, Some(value));
        }
    };
    // Forget the unfinished positions, or a later search would take them for a cycle.
    for visit in path {
        known.remove(&visit.position);
    }
    Err(fault)
}

#[cfg(test)]
mod tests {
    use sprague_core::{Game, Rules, plain};

    use super::*;

    #[test]
    fn sums_have_the_plain_values_and_moves() {
        let mut rng = fastrand::Rng::with_seed(1);
        for name in ["kayles", "dawson", "grundy", "2,5,7", "0.35", "nim"] {
            let (rules, mut tree): (Rules, _) = (name.parse().unwrap(), GameTree::new(100_000));
            let options = &mut |heap: &u64| {
                let mut found = Vec::new();
                rules.options(heap, |parts| found.push(parts.to_vec()));
                Ok::<_, ()>(found)
            };
            for (is_misere, mut oracle) in
                [(false, plain::Sums::normal(&rules)), (true, plain::Sums::misere(&rules))]
            {
                for _ in 0..30 {
                    let sum: Vec<_> = (0..rng.usize(..4)).map(|_| rng.u64(..8)).collect();
                    assert_eq!(tree.value(&sum, is_misere, options), Ok(oracle.value(&sum)));
                    let winning = tree.winning_moves(&sum, is_misere, options).unwrap();
                    for after in moves(&sum, options).unwrap() {
                        assert_eq!(winning.contains(&after), oracle.value(&after) == 0);
                    }
                }
            }
        }
    }

    #[test]
    fn a_failed_search_leaves_the_tree_usable() {
        let options = &mut |&n: &u32| match n {
            0 => Ok(vec![]),
            7 => Ok(vec![vec![0, 9]]),
            20 => Err("twenty"),
            _ => Ok(vec![vec![n - 1]]),
        };
        let mut tree = GameTree::new(50);
        for _ in 0..2 {
            assert_eq!(tree.value(&[12], true, options), Err(Unsolved::Cycle(9)));
            assert_eq!(tree.value(&[25], false, options), Err(Unsolved::Options("twenty")));
            assert_eq!(tree.value(&[99], false, options), Err(Unsolved::BeyondLimit));
            assert_eq!(tree.value(&[5], false, options), Ok(1));
        }
    }
}
