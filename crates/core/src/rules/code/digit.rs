//! One digit of a take-and-break code.

use std::fmt;

/// The largest number of heaps that a digit may name.
const MOST_PARTS: u64 = 32;

/// What a move that takes a certain number of counters may leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digit {
    /// Bit i allows exactly i heaps. The last bit stands for all larger numbers too.
    counts: u64,
    sizes: Sizes,
}

/// What the heaps that a move leaves must be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Sizes {
    #[default]
    Any,
    Different,
    Equal,
    NotAllEqual,
}

const MARKS: [(Sizes, char); 3] =
    [(Sizes::Different, '!'), (Sizes::Equal, '='), (Sizes::NotAllEqual, '?')];

impl Digit {
    /// Whether a move may leave exactly this many heaps.
    pub fn allows(self, parts: u64) -> bool {
        self.counts >> parts.min(63) & 1 == 1
    }

    /// The number of heaps from which on all are allowed, if there is one.
    pub fn open_from(self) -> Option<u64> {
        self.allows(u64::MAX).then(|| (u64::BITS - self.counts.leading_ones()).into())
    }

    /// Whether the heaps may have any sizes.
    pub fn is_unmarked(self) -> bool {
        self.sizes == Sizes::Any
    }

    pub(super) fn most_parts(self) -> u64 {
        if self.allows(u64::MAX) { u64::MAX } else { self.counts.max(1).ilog2().into() }
    }

    /// There are about n to this power ways to leave n counters.
    pub(super) fn options_degree(self) -> u32 {
        let free_parts = u32::try_from(self.most_parts().saturating_sub(1)).unwrap_or(u32::MAX);
        if self.sizes == Sizes::Equal { free_parts.min(1) } else { free_parts }
    }

    /// Reads the digit that `text` starts with, and moves `text` past it.
    pub(super) fn read(text: &mut &str) -> Result<Self, &'static str> {
        let counts = if let Some(inner) = text.strip_prefix('{') {
            let (list, rest) = inner.split_once('}').ok_or("a `{` is not closed")?;
            *text = rest;
            if MARKS.iter().any(|(_, mark)| list.contains(*mark)) {
                return Err("a mark stands after the braces, and holds for all numbers in them");
            }
            list.split(',')
                .try_fold(0, |counts, item| Some(counts | counts_of(item.trim())?))
                .ok_or("braces list numbers of heaps up to 32, as in {2,3} or {2+}")?
        } else if text.starts_with('*') {
            return Err("write {0+} for any number of heaps, or {2+} for two or more");
        } else {
            let digit = text.chars().next().and_then(|letter| letter.to_digit(16));
            let digit = digit.ok_or("its digits run from 0 to 9 and from A to F")?;
            *text = &text[1..];
            digit.into()
        };
        let Some(&(sizes, _)) = MARKS.iter().find(|(_, mark)| text.starts_with(*mark)) else {
            return Ok(Self { counts, sizes: Sizes::Any });
        };
        *text = &text[1..];
        if sizes == Sizes::NotAllEqual && counts & 0b11 != 0 {
            return Err("`?` is unclear after a digit that may leave fewer than two heaps");
        }
        Ok(Self { counts, sizes: if counts < 4 { Sizes::Any } else { sizes } })
    }

    /// Calls `visit` with each way to leave `counters`, the smallest heap first.
    pub(super) fn options(self, counters: u64, visit: &mut impl FnMut(&[u64])) {
        if counters == 0 && self.allows(0) {
            visit(&[]);
        }
        let mut parts = Vec::new();
        for count in (1..=self.most_parts().min(counters)).filter(|&count| self.allows(count)) {
            if self.sizes != Sizes::Equal {
                self.complete(&mut parts, (count, counters), visit);
            } else if counters.is_multiple_of(count) {
                visit(&vec![counters / count; count as usize]);
            }
        }
    }

    /// Adds `count` more heaps with this many `counters` in all to `parts`, in every way.
    fn complete(
        self,
        parts: &mut Vec<u64>,
        (count, counters): (u64, u64),
        visit: &mut impl FnMut(&[u64]),
    ) {
        let least = parts.last().map_or(1, |last| last + u64::from(self.sizes == Sizes::Different));
        for part in if count == 1 { counters.max(least) } else { least }..=counters / count {
            parts.push(part);
            if count > 1 {
                self.complete(parts, (count - 1, counters - part), visit);
            } else if self.sizes != Sizes::NotAllEqual || parts[0] != part {
                visit(parts);
            }
            parts.pop();
        }
    }
}

/// The bits of `3` or of `3+`.
fn counts_of(item: &str) -> Option<u64> {
    let (number, bits) = item.strip_suffix('+').map_or((item, 1), |number| (number, u64::MAX));
    number.parse().ok().filter(|&count| count <= MOST_PARTS).map(|count: u64| bits << count)
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.counts < 16 {
            write!(f, "{:X}", self.counts)?;
        } else {
            let single = (0..self.open_from().unwrap_or(64)).filter(|&count| self.allows(count));
            let mut items: Vec<_> = single.map(|count| count.to_string()).collect();
            items.extend(self.open_from().map(|count| format!("{count}+")));
            write!(f, "{{{}}}", items.join(","))?;
        }
        let mut mark = MARKS.iter().filter(|(sizes, _)| *sizes == self.sizes);
        mark.try_for_each(|(_, mark)| write!(f, "{mark}"))
    }
}
