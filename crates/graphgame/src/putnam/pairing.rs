//! Bob's explicit pairing in the original game, checked on every string with no stored graph.
//!
//! A string is two bit masks, of its ones and of its twos, so the check of one string is a few
//! word operations without a branch, and the compiler runs several strings side by side.

use rayon::prelude::*;
use sprague_core::games::PutnamGame;
use sprague_core::{Cancelled, Progress, Refusal};

/// The last digits run through a table that stays in the first-level cache.
const TABLE_DIGITS: u32 = 7;

/// What visiting every string other than the start found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairingCheck {
    /// How many strings were visited.
    pub vertices: u64,
    /// How many moves between them were counted, each in the direction that adds 1.
    pub edges: u64,
    /// How many strings have no proper partner. A partner must be one move away, must not be the
    /// start, and must have the string as its own partner.
    pub faults: u64,
}

impl PairingCheck {
    /// The most digits for which [`check_pairing`] runs; each one triples its time.
    pub const MOST_DIGITS: u32 = 24;

    fn plus(self, other: Self) -> Self {
        Self {
            vertices: self.vertices + other.vertices,
            edges: self.edges + other.edges,
            faults: self.faults + other.faults,
        }
    }
}

/// A string in base 3, with its first digit in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ternary {
    ones: u32,
    twos: u32,
}

impl Ternary {
    /// The string that writes `number` in the digits `places`.
    fn new(mut number: u64, places: std::ops::Range<u32>) -> Self {
        let mut string = Self { ones: 0, twos: 0 };
        for place in places.rev() {
            string.ones |= u32::from(number % 3 == 1) << place;
            string.twos |= u32::from(number % 3 == 2) << place;
            number /= 3;
        }
        string
    }

    fn nonzero(self) -> u32 {
        self.ones | self.twos
    }

    /// Bob's answer: 1 and 2 change places in the first nonzero digit.
    fn partner(self) -> Self {
        let first = self.nonzero() & self.nonzero().wrapping_neg();
        Self { ones: self.ones ^ first, twos: self.twos ^ first }
    }

    /// Whether `other` is a string that differs in just one digit, which is 1 on one side.
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would keep the loop from SIMD")]
    fn is_next_to(self, other: Self) -> bool {
        let changed = (self.ones ^ other.ones) | (self.twos ^ other.twos);
        (changed & changed.wrapping_sub(1) == 0)
            & (self.ones != other.ones)
            & (other.ones & other.twos == 0)
    }
}

/// Bob's answer to `string` by the pairing that [`check_pairing`] checks. Only the original game
/// has one, and its start has none.
pub fn pairing_partner(game: PutnamGame, string: u64) -> Option<u64> {
    let digits = game.digits();
    if !game.is_original()
        || digits > PairingCheck::MOST_DIGITS
        || !(1..game.strings()).contains(&string)
    {
        return None;
    }
    let Ternary { ones, twos } = Ternary::new(string, 0..digits).partner();
    let digit = |place: u32| u64::from((ones >> place & 1) + 2 * (twos >> place & 1));
    Some((0..digits).fold(0, |number, place| 3 * number + digit(place)))
}

/// Checks on every string of `digits` digits from 0, 1, 2 that swapping 1 and 2 in the first
/// nonzero digit is a perfect matching, and counts the edges on the way. It runs in parallel and
/// in constant memory.
pub fn check_pairing(digits: u32, progress: &dyn Progress) -> Result<PairingCheck, Refusal> {
    if digits > PairingCheck::MOST_DIGITS {
        return Err(Refusal::too_large(
            format!("there are 3^{digits} strings, too many to visit"),
            format!("the pairing is checked up to {} digits", PairingCheck::MOST_DIGITS),
        ));
    }
    Ok(check(digits, Ternary::partner, progress)?)
}

fn check(
    digits: u32,
    partner: impl Fn(Ternary) -> Ternary + Sync,
    progress: &dyn Progress,
) -> Result<PairingCheck, Cancelled> {
    let split = digits.saturating_sub(TABLE_DIGITS);
    let tails = (0..3u64.pow(digits - split)).map(|tail| Ternary::new(tail, split..digits));
    let (ones, twos): (Vec<_>, Vec<_>) = tails.map(|tail| (tail.ones, tail.twos)).unzip();
    progress.start(Some(3u128.pow(digits)), "strings");
    let with_head = |head: u64| {
        // The very first string is the start.
        let skipped = usize::from(head == 0);
        let head = Ternary::new(head, 0..split);
        let (mut edges, mut faults) = (0u32, 0u32);
        for (ones, twos) in ones[skipped..].iter().zip(&twos[skipped..]) {
            let string = Ternary { ones: head.ones | ones, twos: head.twos | twos };
            let answer = partner(string);
            let sound =
                string.is_next_to(answer) & (answer.nonzero() != 0) & (partner(answer) == string);
            faults += u32::from(!sound);
            edges += digits - string.twos.count_ones();
        }
        progress.advance(ones.len() as u64)?;
        Ok(PairingCheck {
            vertices: (ones.len() - skipped) as u64,
            edges: edges.into(),
            faults: faults.into(),
        })
    };
    let heads = (0..3u64.pow(split)).into_par_iter();
    heads.map(with_head).try_reduce(PairingCheck::default, |a, b| Ok(a.plus(b)))
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;

    use super::*;

    #[test]
    fn masks_have_the_moves_of_the_definition() {
        let game = PutnamGame::new(4, 3).unwrap();
        for string in 0..81 {
            let mut expected = Vec::new();
            game.neighbours(string, |next| expected.push(next));
            expected.sort_unstable();
            let is_next =
                |&next: &u64| Ternary::new(string, 0..4).is_next_to(Ternary::new(next, 0..4));
            assert_eq!((0..81).filter(is_next).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_wrong_pairing_is_caught() {
        // Swapping in the first digit alone strands the strings that start with 0.
        let first_digit = |s: Ternary| Ternary { ones: s.ones ^ 1, twos: s.twos ^ 1 };
        assert_eq!(check(9, first_digit, &Silent).unwrap().faults, 3u64.pow(8) - 1);
        assert_eq!(check(9, Ternary::partner, &Silent).unwrap().faults, 0);
    }
}
