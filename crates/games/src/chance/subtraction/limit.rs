//! What the winning chances a(n) tend to.
//!
//! Let b(n) = a(n) - 1/2. From the largest move on, b(n) is minus the mean of b over the options.
//! Divide the moves by their gcd. Then that recurrence has a root on the unit circle only if all
//! moves are odd, and the root is -1. The coefficient of (-1)^n follows from a weighted sum of
//! consecutive values, which is the same for every n.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use num_integer::Integer;
use sprague_core::{Progress, Refusal, Silent, SubtractionSet};

use super::fractions::Fractions;
use crate::chance::ChanceError;
use crate::chance::error::{require, within};

/// The limit of the chance a(n) that the mover wins, or its limiting cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The greatest common divisor d of the moves.
    pub gcd: u64,
    /// a(n) tends to 1/2 + alpha where floor(n/d) is even, and to 1/2 - alpha where it is odd.
    pub alpha: RBig,
}

impl Limit {
    /// Finds the limit for `set`.
    pub fn new(set: &SubtractionSet, progress: &dyn Progress) -> Result<Self, Refusal> {
        let gcd = set.moves().iter().fold(0, |gcd, taken| taken.gcd(&gcd));
        let moves: Vec<_> = set.moves().iter().map(|taken| taken / gcd).collect();
        if moves.iter().any(Integer::is_even) {
            return Ok(Self { gcd, alpha: RBig::ZERO });
        }
        let largest = moves[moves.len() - 1];
        // The heaps below the largest move cannot make that move.
        let (mut fractions, _) = Fractions::new(&moves[..moves.len() - 1], largest).map_err(|refusal| match refusal {
            Refusal::TooLarge { .. } => Refusal::too_large(
                "the limiting cycle needs the exact chances up to the largest move, which are too long",
                "a set of a few moves up to 10^4 always works",
            ),
            other => other,
        })?;
        let (mut sum, mut common) = (IBig::ZERO, UBig::ONE);
        progress.start(Some(largest.into()), "heaps");
        for heap in 0..largest {
            progress.advance(1)?;
            let (numerator, denominator) = fractions.advance();
            if *denominator != common {
                sum *= denominator / &common;
                common.clone_from(denominator);
            }
            let larger = (moves.len() - moves.partition_point(|&taken| taken <= heap)) as i64;
            sum += (IBig::from(numerator * 2u8) - denominator)
                * if heap.is_even() { larger } else { -larger };
        }
        let total: UBig = moves.iter().copied().map(UBig::from).sum();
        Ok(Self { gcd, alpha: RBig::from_parts(sum, common * total * 2u8) })
    }

    /// The length of the limiting cycle, which is 1 if the chances converge.
    pub fn period(&self) -> u128 {
        if self.alpha.is_zero() { 1 } else { 2 * u128::from(self.gcd) }
    }

    /// The limits where floor(n/d) is even, and where it is odd.
    pub fn values(&self) -> [RBig; 2] {
        let half = RBig::from_parts(1.into(), 2u8.into());
        [&half + &self.alpha, half - &self.alpha]
    }
}

/// The limit of every set whose moves are at most `largest`, or of those with `size` moves. The
/// sets come in order of their largest move, then the next largest, and so on.
pub fn limit_table(
    largest: u64,
    size: Option<u64>,
    progress: &dyn Progress,
) -> Result<Vec<(SubtractionSet, Limit)>, ChanceError> {
    require(
        (1..=largest).contains(&size.unwrap_or(1)),
        "a set has at least one move, and no more than its largest",
    )?;
    let works = "it may have 2^22 sets, such as all with moves up to 22, and moves up to 1000";
    within(largest as f64, 1000.0, "the table is too large", works)?;
    let choose = |size| (0..size).fold(1.0, |ways, i| ways * (largest - i) as f64 / (i + 1) as f64);
    let count: f64 = size.map_or(2f64.powi(largest as i32) - 1.0, choose).round();
    within(
        count * size.map_or(1.0, |size| (size as f64 / 22.0).max(1.0)),
        4194304.0,
        "the table is too large",
        works,
    )?;
    Refusal::unless_memory_for(count as u64 * (100 + 8 * size.unwrap_or(largest / 2)))?;
    let mut moves: Vec<_> = (1..=size.unwrap_or(1)).collect();
    let mut rows = Vec::with_capacity(count as usize);
    progress.start(Some(count as u128), "sets");
    while let Some(set) =
        SubtractionSet::new(moves.clone()).ok().filter(|set| set.largest() <= largest)
    {
        progress.advance(1)?;
        let limit = Limit::new(&set, &Silent)?;
        rows.push((set, limit));
        next_set(&mut moves, size.is_some());
    }
    Ok(rows)
}

fn next_set(moves: &mut Vec<u64>, same_size: bool) {
    if same_size {
        let run = moves.windows(2).take_while(|pair| pair[0] + 1 == pair[1]).count();
        moves[run] += 1;
        moves.splice(..run, 1..=run as u64);
    } else {
        let run = (1..).zip(&*moves).take_while(|(least, taken)| least == *taken).count();
        moves.splice(..run, [run as u64 + 1]);
    }
}
