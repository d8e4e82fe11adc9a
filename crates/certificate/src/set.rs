//! Checking the least preperiod and period of one set.

use dashu_int::IBig;
use num_integer::Integer;

use crate::fault::{Budget, Fault, require};
use crate::player::Player;
use crate::polynomial::Polynomial;
use crate::rule::Rule;
use crate::spelling::{self, Variables};
use crate::{SetTheorem, Spelling};

pub(crate) fn check(
    theorem: &SetTheorem,
    spelling: Option<&Spelling>,
    budget: &Budget,
) -> Result<(), Fault> {
    let SetTheorem { set, preperiod, period, .. } = theorem;
    let rule = Rule::new(theorem.kind, &theorem.convention)?;
    require!(
        set.first() > Some(&0) && set.is_sorted_by(|low, high| low < high),
        "the moves are not positive and ascending"
    );
    require!(theorem.bipartite == (*period == 2), "`bipartite` must say whether the period is 2");
    let claim = [IBig::from(*preperiod), IBig::from(*period)];
    let Some(spelling) = spelling else { return check_by_playing(set, rule, &claim, budget) };
    // One set is a class whose members are all the same.
    let moves: Vec<_> = set.iter().map(|&s| Polynomial::constant(s)).collect();
    let k = spelling::threshold(spelling, &moves, rule, budget)?;
    require!(
        spelling::lengths(spelling, Variables::One)?.map(|length| length.at(&[k.into()]))
            == claim.map(Some),
        "the spelling has another preperiod or period"
    );
    Ok(())
}

/// Two heaps with equal windows are followed by equal values for ever. So p is a period from q on
/// exactly if the windows at q and q + p are equal.
pub(crate) fn check_by_playing(
    moves: &[u64],
    rule: Rule,
    [q, p]: &[IBig; 2],
    budget: &Budget,
) -> Result<(), Fault> {
    require!(*q >= IBig::ZERO && *p > IBig::ZERO, "{q} and {p} are no preperiod and period");
    // The budget ends a play long before this heap, and below it no sum overflows.
    let reachable = |heap: &IBig| i128::try_from(heap).ok().filter(|&heap| heap < 1 << 100);
    let (q, p) = reachable(q).zip(reachable(p)).ok_or(Fault::TooLong)?;

    let mut early = Player::new(moves, rule);
    let before_first = early.play_to(q, budget)?;
    let mut late = early.clone();
    let before_second = late.play_to(q + p, budget)?;
    let window = early.window(q, budget)?;
    require!(late.window(q + p, budget)? == window, "{p} is no period from heap {q} on");
    require!(before_first != before_second, "the period starts before heap {q}");

    // A cycle that consists of e equal parts has a multiple of e changes of value.
    let common = (late.changes - early.changes).gcd(&(p as u128)) as i128;
    for parts in (2..=common).rev().filter(|parts| common % parts == 0) {
        let shorter = p / parts;
        require!(early.window(q + shorter, budget)? != window, "{shorter} is a period too");
    }
    Ok(())
}
