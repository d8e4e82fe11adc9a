//! Cutting a spelling into finitely many passages, which together show each of its blocks once.
//!
//! A drift of N rounds gives three. Its first 2m rounds end one passage, and its last m rounds start
//! another. Between them stands the round j for all 2m <= j < N - m at once. Each passage repeats
//! the m rounds before it as context.

use dashu_int::IBig;

use super::linear::{Linear, Region};
use crate::Part;
use crate::fault::{Budget, Fault, require};

/// The most blocks, and the most letters in their words, that the passages of a spelling may hold.
const MOST_BLOCKS: usize = 1 << 18;
const MOST_LETTERS: usize = 1 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Checked,
    /// It is checked in another passage, and stands here for the moves to reach.
    Context,
}

/// So many heaps whose values repeat a word.
pub(super) struct Block {
    pub(super) word: Vec<u32>,
    pub(super) length: Linear,
    pub(super) role: Role,
}

/// Blocks that follow one another, for all values of the variables in a region.
pub(super) struct Passage {
    pub(super) region: Region,
    pub(super) blocks: Vec<Block>,
}

pub(super) struct Passages<'a> {
    finished: Vec<Passage>,
    current: Passage,
    margin: u64,
    blocks: usize,
    letters: usize,
    budget: &'a Budget<'a>,
}

pub(super) fn letters(word: &str) -> Result<Vec<u32>, Fault> {
    let value = |digit: char| digit.to_digit(36).filter(|_| !digit.is_ascii_uppercase());
    let letters: Option<Vec<u32>> = word.chars().map(value).collect();
    (letters.filter(|letters| !letters.is_empty()))
        .ok_or(Fault::False("a word is empty, or holds something other than digits".into()))
}

/// How many drifts stand inside one another.
pub(super) fn depth(parts: &[Part]) -> usize {
    let of_part = |part: &Part| if let Part::Rounds(_, body) = part { 1 + depth(body) } else { 0 };
    parts.iter().map(of_part).max().unwrap_or(0)
}

impl<'a> Passages<'a> {
    pub(super) fn new(region: &Region, margin: u64, budget: &'a Budget<'a>) -> Self {
        let current = Passage { region: region.clone(), blocks: Vec::new() };
        Self { finished: Vec::new(), current, margin, blocks: 0, letters: 0, budget }
    }

    pub(super) fn with(mut self, parts: &[Part], role: Role) -> Result<Self, Fault> {
        self.spell(parts, &[Linear::unit(0), Linear::unit(1)], role)?;
        Ok(self)
    }

    pub(super) fn with_block(
        mut self,
        word: Vec<u32>,
        length: Linear,
        role: Role,
    ) -> Result<Self, Fault> {
        self.push(Block { word, length, role })?;
        Ok(self)
    }

    pub(super) fn into_list(mut self) -> Vec<Passage> {
        self.finished.push(self.current);
        self.finished
    }

    /// The last letter, and the length of the last passage.
    pub(super) fn ending(self) -> Result<(u32, Linear), Fault> {
        let Passage { region, blocks } = self.current;
        let last = blocks.last().filter(|last| region.is_below(&Linear::from(0), &last.length));
        let last = last.ok_or(Fault::False("the last word of a spelling may be missing".into()))?;
        let length = blocks.iter().fold(Linear::from(0), |sum, block| &sum + &block.length);
        Ok((last.word[last.word.len() - 1], length))
    }

    fn push(&mut self, block: Block) -> Result<(), Fault> {
        require!(
            self.current.region.is_at_most(&Linear::from(0), &block.length),
            "an exponent is negative"
        );
        (self.blocks, self.letters) = (self.blocks + 1, self.letters + block.word.len());
        if self.blocks > MOST_BLOCKS || self.letters > MOST_LETTERS {
            return Err(Fault::TooLong);
        }
        if block.length != Linear::from(0) {
            self.current.blocks.push(block);
        }
        Ok(())
    }

    fn start_passage(&mut self, region: Region) {
        let next = Passage { region, blocks: Vec::new() };
        self.finished.push(std::mem::replace(&mut self.current, next));
    }

    /// `values` stand for 1, k, and the rounds of the drifts around `parts`.
    fn spell(&mut self, parts: &[Part], values: &[Linear], role: Role) -> Result<(), Fault> {
        for part in parts {
            self.budget.spend(64)?;
            let (Part::Word(_, times) | Part::Rounds(times, _)) = part;
            require!(times.len() <= values.len(), "an exponent has too many coefficients");
            let terms = values.iter().zip(times).map(|(value, &x)| value * &IBig::from(x));
            let times = terms.fold(Linear::from(0), |sum, term| &sum + &term);
            match part {
                Part::Word(word, _) => {
                    let length = &times * &word.len().into();
                    self.push(Block { word: letters(word)?, length, role })?;
                }
                Part::Rounds(_, body) => self.spell_rounds(&times, body, values, role)?,
            }
        }
        Ok(())
    }

    fn spell_rounds(
        &mut self,
        count: &Linear,
        body: &[Part],
        values: &[Linear],
        role: Role,
    ) -> Result<(), Fault> {
        // Near its ends an outer drift holds inner ones that are too short to have a middle.
        let margin = if depth(body) > 0 { 4 * self.margin } else { self.margin };
        let round = |this: &mut Self, round: Linear, role: Role| {
            this.spell(body, &[values, &[round]].concat(), role)
        };
        let few = count.as_constant().and_then(|count| u64::try_from(count).ok());
        if let Some(few) = few.filter(|&few| few <= 3 * margin) {
            return (0..few).try_for_each(|j| round(self, j.into(), role));
        }

        let region = self.current.region.clone();
        require!(region.is_below(&Linear::from(3 * margin), count), "a drift has too few rounds");
        (0..2 * margin).try_for_each(|j| round(self, j.into(), role))?;

        let (middle, j) = region.with_round([(2 * margin).into(), count - &(margin + 1).into()]);
        self.start_passage(middle);
        for back in (0..=margin).rev() {
            round(self, &j - &back.into(), if back == 0 { role } else { Role::Context })?;
        }

        self.start_passage(region);
        for back in (1..=2 * margin).rev() {
            round(self, count - &back.into(), if back <= margin { role } else { Role::Context })?;
        }
        Ok(())
    }
}
