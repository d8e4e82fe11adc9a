//! The misere genus of a heap.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;

use sprague_core::{Convention, Measure, Progress, Question};

use crate::misere::{MisereSearch, Valuation};
use crate::{SolveError, Solver};

/// Conway's genus. It prints as `4^146`, with an exponent above 9 in parentheses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// The nim-value under normal play.
    pub value: u64,
    /// The misere values with 0, 1, 2, ... nim-heaps of size 2 added. The last two alternate for ever.
    pub exponents: Vec<u32>,
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.value)?;
        self.exponents.iter().try_for_each(|exponent| match exponent {
            0..=9 => write!(f, "{exponent}"),
            _ => write!(f, "({exponent})"),
        })
    }
}

/// The lists of exponents that a search has met, which are few. Each is known by its number.
#[derive(Default)]
pub(crate) struct Exponents {
    lists: Vec<Vec<u32>>,
    numbers: HashMap<Vec<u32>, u32>,
}

impl Exponents {
    /// The number of the exponents of a position whose options have these numbers.
    ///
    /// A move in an added nim-heap leads to the exponent before, or to that XOR 1. So once the
    /// options' exponents alternate, one repeat of the position's own goes on for ever.
    pub(crate) fn with_options(&mut self, options: &mut Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        let lists = || options.iter().map(|&number| &self.lists[number as usize]);
        let settled = lists().map(Vec::len).fold(2, usize::max);
        let mut own: Vec<u32> = Vec::new();
        while own.len() <= settled || !ends_in_a_repeat(&own) {
            let mut reached: Vec<_> = lists().map(|list| exponent(list, own.len())).collect();
            reached.extend(own.last().into_iter().flat_map(|&last| [last, last ^ 1]));
            reached.sort_unstable();
            let start = u32::from(reached.is_empty());
            own.push(reached.iter().fold(start, |least, &value| least + u32::from(value == least)));
        }
        while ends_in_a_repeat(&own) {
            own.pop();
        }
        *self.numbers.entry(own).or_insert_with_key(|own| {
            self.lists.push(own.clone());
            self.lists.len() as u32 - 1
        })
    }
}

fn ends_in_a_repeat(list: &[u32]) -> bool {
    matches!(list, [.., x, _, y] if x == y)
}

fn exponent(list: &[u32], index: usize) -> u32 {
    let alternating = list.len() - 2;
    list[index.checked_sub(alternating).map_or(index, |past| alternating + past % 2)]
}

impl Solver {
    /// The genus of each of `heaps` that the game has, by a search within the limit. The question's
    /// convention and measure play no part.
    pub fn genera(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Vec<Genus>, SolveError> {
        question.check_impartial()?;
        let normal =
            question.clone().with_convention(Convention::Normal).with_measure(Measure::Nim);
        let (first, last) = normal.heaps(heaps)?.into_inner();
        let beyond_limit = || SolveError::BeyondLimit { heap: last.to_string() };
        let games = [(&normal.rules, u64::try_from(last).map_err(|_| beyond_limit())?)];
        let valuation = Valuation::Genus(Exponents::default());
        let mut search = MisereSearch::new(&games, valuation, self.settings().limit, progress)?
            .ok_or_else(beyond_limit)?;
        let mut numbers = Vec::new();
        for heap in first..=last {
            // Heaps without a move cost the search nothing.
            let found = search.value(&[(0, heap as u64)])?.filter(|_| numbers.len() < 1 << 22);
            numbers.push(found.ok_or_else(beyond_limit)?);
        }
        let Valuation::Genus(known) = search.valuation else { unreachable!("it was made so") };
        let sequence = self.sequence(&normal, first..=last, progress)?;
        let genera = sequence.values(first..=last).zip(numbers);
        Ok(genera
            .map(|(value, number)| Genus { value, exponents: known.lists[number as usize].clone() })
            .collect())
    }
}
