//! Folding the sequence of one set into nested arithmetic progressions.
//!
//! The sequence starts as a list of runs. Wherever some items in a row come again and again, with
//! each of their numbers changing by a fixed amount, these rounds become one item. That is repeated
//! with the new list, and with ever wider rounds. The result has a *shape*, which members of one
//! class share, and *numbers*, in which they differ.

use std::collections::HashMap;

use sprague_certificate::{Part, Spelling};

/// Fewer rounds are left as they are, since they are often in progression by chance.
const FEWEST_ROUNDS: usize = 4;
/// The most items in one round, at each stage. Narrow rounds are folded first, since they are cheap
/// to find and shorten the list.
const WIDTHS: [usize; 4] = [4, LOOKAHEAD, 256, 1 << 16];
/// A round that is wider than this is only sought where so many shapes in a row come again, and only
/// at the first few places where they do.
const LOOKAHEAD: usize = 16;
const MOST_RETURNS: usize = 64;
/// A sequence that still has more items than this after the narrow rounds is given up.
const MOST_ITEMS: usize = 1 << 21;

/// An item without its numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Shape {
    /// Its one number is its length.
    Run(u8),
    /// Its numbers are the count of its rounds, and then those of its first round.
    Rounds {
        /// The items of one round, by their places in the table of shapes.
        body: Vec<u32>,
        /// What a round adds to each of their numbers.
        changes: Vec<i64>,
    },
}

/// A list of items.
#[derive(Default)]
struct Items {
    shapes: Vec<u32>,
    /// Where the numbers of each item end.
    ends: Vec<u32>,
    numbers: Vec<i64>,
}

/// A folded sequence.
#[derive(Clone, Debug)]
pub(super) struct Folded {
    /// A spelling in no variable, with 0 for the constant of each exponent.
    pub(super) shape: Spelling,
    /// Those constants, in the order in which they are written.
    pub(super) numbers: Vec<i64>,
}

/// Folds sequences, and counts the work.
pub(super) struct Folder {
    shapes: Vec<Shape>,
    places: HashMap<Shape, u32>,
    /// How many items it has looked at.
    pub(super) steps: u64,
}

impl Items {
    fn start(&self, item: usize) -> usize {
        item.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    fn numbers(&self, first: usize, count: usize) -> &[i64] {
        &self.numbers[self.start(first)..self.start(first + count)]
    }

    fn push(&mut self, shape: u32, numbers: &[&[i64]]) {
        self.shapes.push(shape);
        for some in numbers {
            self.numbers.extend(*some);
        }
        self.ends.push(self.numbers.len() as u32);
    }

    /// Whether the numbers of `item` go on as they did from two rounds before it to one round before it.
    fn is_in_progression(&self, item: usize, width: usize) -> bool {
        let (x, y, z) = (
            self.numbers(item, 1),
            self.numbers(item - width, 1),
            self.numbers(item - 2 * width, 1),
        );
        x.iter().zip(y).zip(z).all(|((x, y), z)| x - y == y - z)
    }

    /// How many rounds of `width` items from `first` on are in progression. If they are too few, the
    /// error is the next item from which there may be enough. There must be room for enough.
    fn rounds(&self, first: usize, width: usize) -> Result<usize, usize> {
        // A wide round with the right shapes and the wrong numbers mostly shows that in its first items.
        let third = first + 2 * width;
        let is_wrong = |&item: &usize| {
            self.shapes[item] != self.shapes[item - width] || !self.is_in_progression(item, width)
        };
        if let Some(item) = (third..third + width.min(LOOKAHEAD)).find(is_wrong) {
            return Err(item - 2 * width + 1);
        }
        let (mut end, mut next) = (first + width, self.shapes.len());
        while end < self.shapes.len() {
            if self.shapes[end] != self.shapes[end - width] {
                next = end - width + 1;
                break;
            }
            if end >= third && !self.is_in_progression(end, width) {
                next = end - 2 * width + 1;
                break;
            }
            end += 1;
        }
        Some((end - first) / width).filter(|&rounds| rounds >= FEWEST_ROUNDS).ok_or(next)
    }

    /// For each item, the next one from which the same [`LOOKAHEAD`] shapes follow.
    fn returns(&self) -> Vec<Option<u32>> {
        let (mut returns, mut later) = (vec![None; self.shapes.len()], HashMap::new());
        for (item, shapes) in self.shapes.windows(LOOKAHEAD).enumerate().rev() {
            // Two lists with one hash cost only a try in vain.
            let hash = shapes
                .iter()
                .fold(0u64, |hash, &shape| (hash ^ u64::from(shape)).wrapping_mul(0x100_0000_01b3));
            returns[item] = later.insert(hash, item as u32);
        }
        returns
    }
}

impl Folder {
    /// For values below 36.
    pub(super) fn new() -> Self {
        Self { shapes: (0..36).map(Shape::Run).collect(), places: HashMap::new(), steps: 0 }
    }

    /// Folds the runs of a preperiod and of a cycle, each given as its value and its length. Gives
    /// up on a sequence that stays long.
    pub(super) fn fold(&mut self, both: [impl Iterator<Item = (u8, i64)>; 2]) -> Option<Folded> {
        let mut numbers = Vec::new();
        let [preperiod, cycle] = both.map(|runs| {
            let mut items = Items::default();
            runs.for_each(|(value, length)| items.push(value.into(), &[&[length]]));
            let items = self.fold_fully(items)?;
            numbers.extend(items.numbers);
            let mut unchanging = std::iter::repeat(Vec::new());
            Some(items.shapes.iter().map(|&shape| self.part(shape, &mut unchanging)).collect())
        });
        Some(Folded { shape: Spelling { preperiod: preperiod?, cycle: cycle? }, numbers })
    }

    fn fold_fully(&mut self, mut items: Items) -> Option<Items> {
        let mut stage = 0;
        while let Some(&widest) = WIDTHS.get(stage) {
            let before = items.shapes.len();
            if widest > LOOKAHEAD && before > MOST_ITEMS {
                return None;
            }
            items = self.fold_once(&items, widest);
            // New items may form narrow rounds.
            stage = if items.shapes.len() < before { 0 } else { stage + 1 };
        }
        Some(items)
    }

    /// Goes through the items from the left, and folds the narrowest rounds that start at each.
    fn fold_once(&mut self, items: &Items, widest: usize) -> Items {
        let (mut folded, mut first, mut tried) = (Items::default(), 0, 0);
        let returns = if widest > LOOKAHEAD { items.returns() } else { Vec::new() };
        // For each width, the first item from which its rounds may start.
        let mut earliest = vec![0; 1 + widest.min(items.shapes.len())];
        while first < items.shapes.len() {
            let widest = widest.min((items.shapes.len() - first) / FEWEST_ROUNDS);
            let with_rounds = |width: usize| {
                tried += 1;
                let rounds = (earliest[width] <= first).then(|| items.rounds(first, width))?;
                Some((width, rounds.inspect_err(|&next| earliest[width] = next).ok()?))
            };
            let found = if returns.is_empty() {
                (1..=widest).find_map(with_rounds)
            } else {
                let later = std::iter::successors(returns[first], |&item| returns[item as usize]);
                let widths = later.take(MOST_RETURNS).map(|item| item as usize - first);
                widths.take_while(|&width| width <= widest).find_map(with_rounds)
            };
            let Some((width, rounds)) = found else {
                folded.push(items.shapes[first], &[items.numbers(first, 1)]);
                first += 1;
                continue;
            };
            let (one, two) = (items.numbers(first, width), items.numbers(first + width, width));
            let changes = one.iter().zip(two).map(|(x, y)| y - x).collect();
            let shape = Shape::Rounds { body: items.shapes[first..first + width].into(), changes };
            folded.push(self.place(shape), &[&[rounds as i64], one]);
            first += width * rounds;
        }
        self.steps += (items.shapes.len() + 4 * returns.len()) as u64 + tried / 4;
        folded
    }

    fn place(&mut self, shape: Shape) -> u32 {
        *self.places.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            self.shapes.len() as u32 - 1
        })
    }

    /// A shape as a part. For each of its numbers, `outer` has what the rounds around it add.
    fn part(&self, shape: u32, outer: &mut dyn Iterator<Item = Vec<i128>>) -> Part {
        let count = [vec![0], outer.next().unwrap_or_default()].concat();
        match &self.shapes[shape as usize] {
            &Shape::Run(value) => {
                Part::Word(char::from_digit(value.into(), 36).into_iter().collect(), count)
            }
            Shape::Rounds { body, changes } => {
                let mut inner = changes
                    .iter()
                    .zip(outer)
                    .map(|(&change, outer)| [outer, vec![change.into()]].concat());
                Part::Rounds(
                    count,
                    body.iter().map(|&shape| self.part(shape, &mut inner)).collect(),
                )
            }
        }
    }
}

impl Folded {
    /// The first of some `distances` at which the members after this one have its shape, with numbers
    /// in progression, and what that distance adds to each number. `fold` gives the member at a distance.
    pub(super) fn progression<E>(
        &self,
        distances: impl IntoIterator<Item = i64>,
        mut fold: impl FnMut(i64) -> Result<Option<Self>, E>,
    ) -> Result<Option<(i64, Vec<i64>)>, E> {
        for distance in distances {
            let mut changes = |times: i64| -> Result<Option<Vec<i64>>, E> {
                let alike = fold(times * distance)?.filter(|other| other.shape == self.shape);
                Ok(alike.map(|other| {
                    other.numbers.iter().zip(&self.numbers).map(|(y, x)| y - x).collect()
                }))
            };
            if let Some(once) = changes(1)?
                && changes(2)?
                    .is_some_and(|twice| twice.iter().zip(&once).all(|(y, x)| *y == 2 * x))
            {
                return Ok(Some((distance, once)));
            }
        }
        Ok(None)
    }
}
