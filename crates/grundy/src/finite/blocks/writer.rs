//! Extending a spelling by the rule of the game, a block at a time.
//!
//! Each block starts as a guess: that the value stays constant, or that a word goes on repeating.
//! The block ends at the first heap where the mex disagrees. So the blocks depend on the values
//! alone, and similar windows get similar spellings.

use super::cursor::{Cursor, leap};
use super::length::Length;
use super::spelling::Spelling;
use super::squares::Squares;
use super::work::{Halt, Work};
use crate::finite::Case;
use crate::sequence::Block;

pub(super) struct Writer<L: Length> {
    pub(super) spelling: Spelling<L>,
    pub(super) validity: L::Validity,
    /// A cursor for each move. While a repeat is written, one more reads the heap one word earlier.
    cursors: Vec<Cursor<L>>,
    squares: Squares,
    largest: L,
    top_value: u32,
    /// The value of the heap after the spelling.
    next_value: u32,
    seen: Vec<bool>,
}

impl<L: Length> Writer<L> {
    /// Goes on from a `window` that covers the largest move.
    pub(super) fn new(case: &Case, window: Spelling<L>, mut validity: L::Validity) -> Self {
        let mut squares = Squares::new();
        for (place, &block) in window.blocks.iter().enumerate() {
            squares.push(block, window.length(place).sample());
        }
        let mut cursors: Vec<_> =
            case.moves.iter().map(|&s| Cursor::new(L::constant(s.into()), 0)).collect();
        for cursor in &mut cursors {
            cursor.seek(&window, window.end(), &mut validity);
        }
        let largest = L::constant(case.largest().into());
        cursors.push(Cursor::new(largest, 0));
        let top_value = case.top_value() as u32;
        let mut writer = Self {
            spelling: window,
            validity,
            cursors,
            squares,
            largest,
            top_value,
            next_value: 0,
            seen: Vec::new(),
        };
        writer.next_value = writer.mex();
        writer
    }

    /// The block that the largest move reaches.
    pub(super) fn window_start(&self) -> usize {
        self.cursors[self.cursors.len() - 2].outermost().0
    }

    /// Writes the next block. If that is a repeat which goes on for ever, it is cut off after a
    /// window, and its period is returned.
    pub(super) fn write_block(&mut self, work: &mut Work) -> Result<Option<L>, Halt> {
        let (start, place, moves) =
            (self.spelling.end(), self.spelling.blocks.len(), self.cursors.len() - 1);
        work.spend(moves as u64)?;
        self.spelling.reserve().map_err(|error| Halt::Failed(error.into()))?;
        let (value, period) = (self.next_value, self.open_block());
        let reading = moves + usize::from(period.is_some());
        let (mut now, mut went_round) = (start, false);
        let is_endless = loop {
            work.spend(1)?;
            let Self { spelling, validity, cursors, .. } = self;
            let cursors = &mut cursors[..reading];
            // The guess has been right for every heap so far. So it is also right for the later
            // heaps whose options have the same values.
            let next_change = |cursors: &[Cursor<L>]| {
                cursors.iter().map(Cursor::until).min_by_key(|until| until.sample())
            };
            let far = if went_round { leap(cursors, start, now, validity) } else { None };
            now = far.map(|(_, to)| to).or_else(|| next_change(cursors)).unwrap_or(now);
            spelling.starts[place + 1] = now + self.largest;
            went_round = false;
            for cursor in cursors {
                let order = cursor.until().compare(now, validity);
                if order.is_le() {
                    went_round |= cursor.seek(spelling, now, validity);
                }
            }
            self.next_value = self.mex();
            if period.is_some() && (now - start).compare(self.largest, &mut self.validity).is_ge() {
                break true;
            }
            if self.next_value != if period.is_some() { self.cursors[moves].value } else { value } {
                break false;
            }
        };
        self.close_block(now);
        Ok(period.filter(|_| is_endless))
    }

    /// Adds a block, with a provisional length of one window. Returns its period if it is a repeat.
    fn open_block(&mut self) -> Option<L> {
        let (now, place) = (self.spelling.end(), self.spelling.blocks.len());
        if let Some(blocks) = self.squares.word(self.window_start()) {
            let period = now - self.spelling.starts[place - blocks];
            let echo = self.cursors.last_mut()?;
            echo.restart(period, place - blocks);
            echo.seek(&self.spelling, now, &mut self.validity);
            if echo.value == self.next_value {
                self.spelling.push(Block::Repeat(blocks as u32), self.largest);
                return Some(period);
            }
        }
        self.spelling.push(Block::Run(self.next_value), self.largest);
        None
    }

    fn close_block(&mut self, end: L) {
        let (place, moves) = (self.spelling.blocks.len() - 1, self.cursors.len() - 1);
        self.spelling.starts[place + 1] = end;
        self.squares.push(self.spelling.blocks[place], self.spelling.length(place).sample());
        // The cursors of the short moves are inside this block, and still have its provisional end.
        for cursor in
            self.cursors[..moves].iter_mut().take_while(|cursor| cursor.outermost().0 == place)
        {
            cursor.restart(cursor.outermost().1, place);
            cursor.seek(&self.spelling, end, &mut self.validity);
        }
    }

    #[inline]
    fn mex(&mut self) -> u32 {
        let options = &self.cursors[..self.cursors.len() - 1];
        let values = options.iter().map(|cursor| cursor.value);
        crate::finite::runs::mex(values, &mut self.seen, self.top_value)
    }
}
