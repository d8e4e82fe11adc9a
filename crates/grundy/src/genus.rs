//! The misere genus of a heap.

use std::fmt;
use std::ops::RangeInclusive;

use sprague_core::{Convention, Measure, Progress, Question};

use crate::exponents::Exponents;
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
            .map(|(value, number)| Genus { value, exponents: known.list(number).to_vec() })
            .collect())
    }
}
