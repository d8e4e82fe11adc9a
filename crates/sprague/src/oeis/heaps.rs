//! The entries that one-heap games define: their values, their losing heaps and their records.

use super::entry::{Entry, Method};
use super::listing::LAST_HEAP;
use super::listing::Listing::{self, FirstOfEachValue, Losing, LosingLessIndex, Values, Winning};

const ALL: usize = LAST_HEAP as usize;
/// For games in which each heap takes a pass over those before it.
const QUADRATIC: usize = 2_000_000;

const LOSING: Listing = Losing(|_| true);
const LOSING_BUT_0: Listing = Losing(|heap| heap > 0);

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    game("A000201", 1, ("fox", LosingLessIndex), 38_196_601, "lower Wythoff sequence: the n-th losing heap of Fox's game, less n"),
    game("A001581", 1, ("fibonacci", LOSING_BUT_0), ALL, "losing heaps of subtract-a-Fibonacci-number, without 0"),
    game("A001950", 1, ("fox", LOSING_BUT_0), 38_196_601, "upper Wythoff sequence: losing heaps of Fox's game, without 0"),
    game("A002186", 0, ("0.77", Values), ALL + 1, "nim-values of Kayles, the octal game 0.77"),
    game("A002187", 0, ("0.137", Values), ALL + 1, "nim-values of Dawson's chess, the octal game 0.137"),
    game("A002188", 0, ("grundy", Values), ALL + 1, "nim-values of Grundy's game"),
    game("A014586", 0, ("squares", Values), ALL + 1, "nim-values of subtract-a-square"),
    game("A014587", 0, ("factorials", Values), ALL + 1, "nim-values of subtract-a-factorial"),
    game("A014588", 0, ("fibonacci", Values), ALL + 1, "nim-values of subtract-a-Fibonacci-number"),
    game("A014589", 0, ("primes", Values), ALL + 1, "nim-values of subtract-a-prime"),
    records("A019307", "fibonacci", (14, 17), "least heap of nim-value n in subtract-a-Fibonacci-number"),
    game("A019509", 0, ("triangular", Values), ALL + 1, "nim-values of subtract-a-triangular-number"),
    game("A025043", 1, ("primes", LOSING), ALL, "losing heaps of subtract-a-prime"),
    game("A030193", 0, ("squares", LOSING), ALL, "losing heaps of subtract-a-square"),
    game("A036685", 1, ("grundy", LOSING), 42, "losing heaps of Grundy's game"),
    game("A046695", 0, ("0.6", Values), ALL + 1, "nim-values of Couples-are-Forever, the octal game 0.6"),
    game("A071074", 0, ("0.7777", Values), ALL + 1, "nim-values of Double Kayles, the octal game 0.7777"),
    game("A071430", 1, ("0.16", Values), ALL, "nim-values of the octal game 0.16"),
    game("A071433", 1, ("0.37", Values), ALL, "nim-values of the octal game 0.37"),
    game("A071434", 1, ("0.1377", Values), ALL, "nim-values of the octal game 0.1377"),
    game("A071435", 1, ("0.177", Values), ALL, "nim-values of the octal game 0.177"),
    game("A071436", 1, ("0.56", Values), ALL, "nim-values of the octal game 0.56"),
    game("A071464", 1, ("0.127", Values), ALL, "nim-values of the octal game 0.127"),
    game("A071503", 1, ("0.375", Values), ALL, "nim-values of the octal game 0.375"),
    game("A071504", 1, ("0.376", Values), ALL, "nim-values of the octal game 0.376"),
    game("A071509", 1, ("0.1777", Values), ALL, "nim-values of the octal game 0.1777"),
    game("A120904", 1, ("fibonacci", Losing(|heap| heap % 2 == 1)), ALL, "odd losing heaps of subtract-a-Fibonacci-number"),
    game("A227691", 1, ("primes", Winning), ALL, "winning heaps of subtract-a-prime"),
    game("A229764", 0, ("mark:1/2", Values), ALL + 1, "nim-values of Mark: subtract 1, or halve and round down"),
    game("A242082", 0, ("fox", Values), ALL + 1, "nim-values of Fox's aperiodic game"),
    Entry { usual_terms: 50, ..game("A275432", 0, ("practical", LOSING), ALL, "losing heaps of subtract-a-practical-number") },
    records("A297963", "squares", (46, 451), "least heap of nim-value n in subtract-a-square"),
    records("A355556", "factorials", (10, 11), "least heap of nim-value n in subtract-a-factorial"),
    records("A355557", "primes", (12, 12), "least heap of nim-value n in subtract-a-prime"),
    game("A395248", 0, ("0.007", Values), QUADRATIC, "nim-values of the octal game 0.007"),
];

const fn game(
    id: &'static str,
    offset: i64,
    (rules, listing): (&'static str, Listing),
    most_terms: usize,
    description: &'static str,
) -> Entry {
    let usual_terms = if most_terms < 100 { most_terms } else { 100 };
    Entry { id, description, offset, usual_terms, most_terms, method: Method::Game(rules, listing) }
}

const fn records(
    id: &'static str,
    rules: &'static str,
    (usual_terms, most): (usize, usize),
    description: &'static str,
) -> Entry {
    Entry { usual_terms, ..game(id, 0, (rules, FirstOfEachValue), most, description) }
}
