//! Infinite subtraction sets: by name, by formula, or by their first moves.

use std::fmt;
use std::sync::Arc;

use sprague_text::{Expression, Type, Vocabulary};

use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset};
use super::{Rules, RulesError, number_theory};
use crate::Game;

/// A formula is checked to increase this far before it is used at all.
const TERMS_CHECKED: u64 = 1 << 14;
/// The most terms of a formula that are used: the engines keep them in a gibibyte.
const MOST_TERMS: u64 = 1 << 28;

pub(super) const FAMILIES: [(&str, Family); 8] = [
    ("squares", Family::Squares),
    ("cubes", Family::Cubes),
    ("primes", Family::Primes),
    ("fibonacci", Family::Fibonacci),
    ("triangular", Family::Triangular),
    ("factorials", Family::Factorials),
    ("fox", Family::Fox),
    ("practical", Family::Practical),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Squares,
    Cubes,
    Primes,
    Fibonacci,
    Triangular,
    Factorials,
    Fox,
    Practical,
}

/// An infinite set of positive moves.
///
/// It is spelled `squares`, `cubes`, `primes`, `fibonacci`, `triangular`, `factorials`, `fox` or
/// `practical`; `moves:k^2+1` for a formula that increases with k = 1, 2, ...; or `file:PATH`.
#[derive(Clone, Debug)]
pub struct InfiniteSet {
    spelling: Arc<str>,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Family(Family),
    Formula(Arc<Expression>),
    /// All the moves up to the last of these.
    Listed(Arc<[u64]>),
}

impl InfiniteSet {
    pub(super) fn named((name, family): (&str, Family)) -> Self {
        Self { spelling: name.into(), source: Source::Family(family) }
    }

    /// The moves `formula(1)`, `formula(2)`, ..., which must be positive and increase.
    pub fn from_formula(formula: &str) -> Result<Self, RulesError> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.variable("k", Type::Number);
        let expression = Expression::parse_as(Type::Number, formula.trim(), &vocabulary)?;
        formula_moves(&expression, 0, TERMS_CHECKED, &mut |_| {})?;
        let spelling = format!("moves:{}", formula.trim()).into();
        Ok(Self { spelling, source: Source::Formula(expression.into()) })
    }

    /// A set of which `first` are all the moves up to the largest of them. It prints as
    /// `file:NAME`, and has no answer for larger heaps.
    pub fn starting_with(name: &str, first: &super::SubtractionSet) -> Self {
        Self {
            spelling: format!("file:{name}").into(),
            source: Source::Listed(first.moves().into()),
        }
    }

    /// The heap up to which the moves are known, if they are not known for ever.
    pub fn known_to(&self) -> Option<u64> {
        match &self.source {
            Source::Listed(moves) => moves.last().copied(),
            _ => None,
        }
    }

    /// Calls `visit` with each move up to `last`, in ascending order.
    pub fn moves_to(&self, last: u64, mut visit: impl FnMut(u64)) -> Result<(), RulesError> {
        let family = match &self.source {
            Source::Family(family) => family,
            Source::Formula(formula) => return formula_moves(formula, last, 1, &mut visit),
            Source::Listed(moves) => {
                if let Some(known) = self.known_to().filter(|&known| known < last) {
                    return Err(RulesError::MovesEnd { known, heap: last });
                }
                moves.iter().copied().take_while(|&s| s <= last).for_each(visit);
                return Ok(());
            }
        };
        let recurrence = |start: (u128, u128), next: fn(u128, u128) -> (u128, u128)| {
            std::iter::successors(Some(start), move |&(a, b)| Some(next(a, b))).map(|pair| pair.0)
        };
        let sieve;
        let moves: &mut dyn Iterator<Item = u128> = match family {
            Family::Squares => &mut (1..).map(|k| k * k),
            Family::Cubes => &mut (1..).map(|k| k * k * k),
            Family::Triangular => &mut (1..).map(|k| k * (k + 1) / 2),
            Family::Fibonacci => &mut recurrence((1, 2), |a, b| (b, a + b)),
            Family::Factorials => &mut recurrence((1, 2), |product, k| (product * k, k + 1)),
            Family::Fox => &mut recurrence((1, 4), |a, b| (b, 3 * b - a + 1)),
            Family::Primes => {
                sieve = primal_sieve::Sieve::new(last as usize);
                &mut number_theory::primes(&sieve, last).map(u128::from)
            }
            Family::Practical => &mut number_theory::practical(last).map(u128::from),
        };
        moves.take_while(|&s| s <= last.into()).for_each(|s| visit(s as u64));
        Ok(())
    }
}

/// A formula that turns back could bring a small move at any k, so it is watched for twice as many
/// terms as are used, and for at least `least_terms`.
fn formula_moves(
    formula: &Expression,
    last: u64,
    least_terms: u64,
    visit: &mut dyn FnMut(u64),
) -> Result<(), RulesError> {
    let k = MOST_TERMS + 1;
    if last >= k
        && formula.evaluate(&mut [k.into()].as_slice()).is_ok_and(|taken| taken <= last.into())
    {
        return Err(RulesError::Formula {
            k,
            cause: "at most 2^28 moves are used; ask for smaller heaps".into(),
        });
    }
    let (mut previous, mut used) = (0, 0);
    for k in 1u64.. {
        let fault = |cause: String| RulesError::Formula { k, cause };
        let taken = match formula.evaluate(&mut [k.into()].as_slice()) {
            Ok(taken) => taken,
            Err(sprague_text::ArithmeticError::Overflow) if previous > last.into() => break,
            Err(cause) => return Err(fault(cause.to_string())),
        };
        if taken <= 0 {
            return Err(fault(format!("it gives {taken}, but a move takes at least one counter")));
        }
        if taken <= previous {
            return Err(fault(format!("it gives {taken} after {previous}, but must increase")));
        }
        previous = taken;
        if taken <= last.into() {
            used = k;
            visit(taken as u64);
        } else if k >= least_terms.max(2 * used) {
            break;
        }
    }
    Ok(())
}

impl PartialEq for InfiniteSet {
    fn eq(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::Listed(these), Source::Listed(others)) => these == others,
            _ => self.spelling == other.spelling,
        }
    }
}

impl Eq for InfiniteSet {}

impl fmt::Display for InfiniteSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl Ruleset for InfiniteSet {
    const PREFIXES: &'static [Prefix] =
        &[("moves", |formula| Self::from_formula(formula).map(Rules::Infinite))];

    fn title(&self) -> String {
        format!("Subtraction game {self}")
    }

    fn nature(&self) -> Nature {
        Nature {
            first_heap: 0,
            most_parts: 1,
            options_degree: 1,
            memory: Memory::Nothing,
            repeat: Repeat::Nothing("with infinitely many moves, a repeat proves nothing"),
            may_rise: true,
        }
    }

    fn check_moves_to(&self, heap: u64) -> Result<(), RulesError> {
        self.moves_to(heap, |_| {})
    }
}

impl Game for InfiniteSet {
    type Position = u64;

    /// # Panics
    ///
    /// If [`moves_to`](Self::moves_to) fails for this heap.
    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        self.moves_to(heap, |taken| visit(&[heap - taken])).expect("the moves are known");
    }
}
