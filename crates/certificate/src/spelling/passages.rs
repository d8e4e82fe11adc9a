//! Cutting a spelling into finitely many passages, which together show each of its blocks once.
//!
//! A drift of N rounds gives three. Its first rounds end one passage, and its last rounds start
//! another. Between them stands one round j for all the others at once. Each passage repeats some
//! rounds before it as context. A [`Margin`] says how many.

use super::region::Region;
use super::{Variables, evaluate};
use crate::Part;
use crate::fault::{Budget, Fault, require};
use crate::polynomial::{DEEPEST, FREE, Polynomial};

/// The most blocks, and the most letters in their words, that the passages of a spelling may hold.
const MOST_BLOCKS: usize = 1 << 18;
const MOST_LETTERS: usize = 1 << 25;
/// The word of the heaps below 0, which are no options.
pub(super) const NOWHERE: &[u8] = b"-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Checked,
    /// It is checked in another passage, and stands here for the moves to reach.
    Context,
}

/// How a drift is cut. Any margin that works will do.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    /// So many rounds stand before a checked one, for the moves to reach. It is at least 1.
    pub(super) context: i64,
    /// So many rounds at each end are checked one by one, beside the first `context` rounds.
    pub(super) edge: i64,
}

/// What a block repeats. It is never empty.
#[derive(Clone, Debug)]
pub(super) enum Word<'a> {
    /// Digits in base 36, or [`NOWHERE`].
    Letters(&'a [u8]),
    /// Blocks of letters in a row, such as 0^a 1^a 2, and their total length.
    Compound(Vec<Block<'a>>, Polynomial),
}

/// So many heaps whose values repeat a word.
#[derive(Clone, Debug)]
pub(super) struct Block<'a> {
    pub(super) word: Word<'a>,
    pub(super) length: Polynomial,
    pub(super) role: Role,
}

/// Blocks that follow one another, for all values of the variables in a region.
pub(super) struct Passage<'a> {
    pub(super) region: Region,
    pub(super) blocks: Vec<Block<'a>>,
}

pub(super) struct Passages<'a> {
    finished: Vec<Passage<'a>>,
    current: Passage<'a>,
    variables: Variables,
    margin: Margin,
    blocks: usize,
    letters: usize,
    budget: &'a Budget<'a>,
}

pub(super) fn letters(word: &str) -> Result<&[u8], Fault> {
    let is_digit = |letter: u8| letter.is_ascii_digit() | letter.is_ascii_lowercase();
    require!(
        word.bytes().fold(!word.is_empty(), |all, letter| all & is_digit(letter)),
        "a word is empty, or holds something other than digits"
    );
    Ok(word.as_bytes())
}

impl<'a> Word<'a> {
    pub(super) fn letters(&self) -> Option<&'a [u8]> {
        match self {
            Self::Letters(letters) => Some(letters),
            Self::Compound(..) => None,
        }
    }

    pub(super) fn size(&self) -> Polynomial {
        match self {
            Self::Letters(letters) => Polynomial::constant(letters.len()),
            Self::Compound(_, size) => size.clone(),
        }
    }
}

pub(super) fn total_length(blocks: &[Block]) -> Polynomial {
    blocks.iter().fold(Polynomial::default(), |sum, block| &sum + &block.length)
}

/// The last letter of `blocks`, each of which holds whole words.
fn last_letter(blocks: &[Block], region: &Region) -> Option<u8> {
    let last =
        blocks.last().filter(|last| region.is_below(&Polynomial::default(), &last.length))?;
    match &last.word {
        Word::Letters(letters) => letters.last().copied(),
        Word::Compound(blocks, _) => last_letter(blocks, region),
    }
}

impl<'a> Passages<'a> {
    pub(super) fn new(
        region: &Region,
        variables: Variables,
        margin: Margin,
        budget: &'a Budget<'a>,
    ) -> Self {
        let current = Passage { region: region.clone(), blocks: Vec::new() };
        Self { finished: Vec::new(), current, variables, margin, blocks: 0, letters: 0, budget }
    }

    pub(super) fn with(mut self, parts: &'a [Part], role: Role) -> Result<Self, Fault> {
        self.spell(parts, &self.variables.values(), role)?;
        Ok(self)
    }

    /// Adds `length` heaps that repeat `word`. The length must not be negative.
    pub(super) fn with_block(
        mut self,
        word: Word<'a>,
        length: Polynomial,
        role: Role,
    ) -> Result<Self, Fault> {
        let block = self.block(word, length, role)?;
        self.current.blocks.extend(block);
        Ok(self)
    }

    /// Adds `length` heaps that repeat the `cycle`, which holds only words.
    pub(super) fn with_cycles(
        mut self,
        cycle: &'a [Part],
        length: Polynomial,
    ) -> Result<Self, Fault> {
        let word = self.compound(cycle, &self.variables.values())?;
        self.with_block(word, length, Role::Checked)
    }

    pub(super) fn into_list(mut self) -> Vec<Passage<'a>> {
        self.finished.push(self.current);
        self.finished
    }

    /// The last letter, and the length of the last passage.
    pub(super) fn ending(self) -> Result<(u8, Polynomial), Fault> {
        let Passage { region, blocks } = self.current;
        let missing = Fault::False("the last word of a spelling may be missing".into());
        Ok((last_letter(&blocks, &region).ok_or(missing)?, total_length(&blocks)))
    }

    /// The block, unless it is empty for all members.
    fn block(
        &mut self,
        word: Word<'a>,
        length: Polynomial,
        role: Role,
    ) -> Result<Option<Block<'a>>, Fault> {
        self.blocks += 1;
        if let Word::Letters(letters) = &word {
            self.letters += letters.len();
        }
        if self.blocks > MOST_BLOCKS || self.letters > MOST_LETTERS {
            return Err(Fault::TooLong);
        }
        Ok((!length.is_zero()).then_some(Block { word, length, role }))
    }

    fn compound(&mut self, parts: &'a [Part], values: &[Polynomial]) -> Result<Word<'a>, Fault> {
        let mut blocks = Vec::new();
        for part in parts {
            require!(matches!(part, Part::Word(..)), "a repeat holds something other than words");
            blocks.extend(self.power(part, values, Role::Context)?);
        }
        let size = total_length(&blocks);
        // So no length holds a product of rounds.
        let has_rounds = (FREE..FREE + DEEPEST).any(|place| size.has_variable(place));
        require!(
            !has_rounds && self.current.region.is_below(&Polynomial::default(), &size),
            "the word of a repeat may be empty, or changes its length in a drift"
        );
        Ok(Word::Compound(blocks, size))
    }

    /// The block of a word or of a repeat.
    fn power(
        &mut self,
        part: &'a Part,
        values: &[Polynomial],
        role: Role,
    ) -> Result<Option<Block<'a>>, Fault> {
        self.budget.spend(64)?;
        let word = match part {
            Part::Word(word, _) => Word::Letters(letters(word)?),
            Part::Repeat(_, body) | Part::Rounds(_, body) => self.compound(body, values)?,
        };
        let times = evaluate(part.count(), values)?;
        require!(
            self.current.region.is_at_most(&Polynomial::default(), &times),
            "an exponent is negative"
        );
        let length = &times * &word.size();
        self.block(word, length, role)
    }

    fn start_passage(&mut self, region: Region) {
        let next = Passage { region, blocks: Vec::new() };
        self.finished.push(std::mem::replace(&mut self.current, next));
    }

    /// `values` stand for 1, the free variables, and the rounds of the drifts around `parts`.
    fn spell(&mut self, parts: &'a [Part], values: &[Polynomial], role: Role) -> Result<(), Fault> {
        for part in parts {
            if let Part::Rounds(count, body) = part {
                self.budget.spend(64)?;
                self.spell_rounds(&evaluate(count, values)?, body, values, role)?;
            } else {
                let block = self.power(part, values, role)?;
                self.current.blocks.extend(block);
            }
        }
        Ok(())
    }

    fn spell_rounds(
        &mut self,
        count: &Polynomial,
        body: &'a [Part],
        values: &[Polynomial],
        role: Role,
    ) -> Result<(), Fault> {
        // Near its ends an outer drift holds inner ones that are too short to have a middle.
        let is_outer = body.iter().any(|part| matches!(part, Part::Rounds(..)));
        let times = if is_outer { 4 } else { 1 };
        let (context, edge) = (times * self.margin.context, times * self.margin.edge);
        let (head, single) = (context + edge, context + 2 * edge);
        let round = |this: &mut Self, round: Polynomial, role: Role| {
            this.spell(body, &[values, &[round]].concat(), role)
        };
        let few = count.as_constant().and_then(|count| i64::try_from(count).ok());
        if let Some(few) = few.filter(|few| (0..=single).contains(few)) {
            return (0..few).try_for_each(|j| round(self, Polynomial::constant(j), role));
        }

        let region = self.current.region.clone();
        require!(
            region.is_below(&Polynomial::constant(single), count),
            "a drift has too few rounds"
        );
        (0..head).try_for_each(|j| round(self, Polynomial::constant(j), role))?;

        let (middle, j) = region.with_round([Polynomial::constant(head), count - (edge + 1)]);
        self.start_passage(middle);
        for back in (0..=context).rev() {
            round(self, &j - back, if back == 0 { role } else { Role::Context })?;
        }

        self.start_passage(region);
        for back in (1..=head).rev() {
            round(self, count - back, if back <= edge { role } else { Role::Context })?;
        }
        Ok(())
    }
}
