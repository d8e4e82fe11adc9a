//! A sequence in blocks and drifts. It holds *codes*: each value plus one, and 0 below the heap 0.

use std::rc::Rc;

use super::form::{Form, ONE, ZERO, constant};

/// So many heaps that repeat a word.
#[derive(Clone)]
pub(super) struct Block {
    /// It is not empty, and has one letter only if all its letters are the same.
    pub(super) word: Rc<[u8]>,
    /// How many different codes the word has.
    pub(super) codes: usize,
    /// The place in the word of the first heap.
    pub(super) phase: usize,
    pub(super) length: Form,
}

impl Block {
    pub(super) fn new(word: &[u8], length: Form) -> Self {
        let mut is_seen = [false; 256];
        for &code in word {
            is_seen[usize::from(code)] = true;
        }
        let codes = is_seen.iter().filter(|&&seen| seen).count();
        let word =
            if codes > 1 { word.into() } else { [word.first().copied().unwrap_or(0)].into() };
        Self { word, codes, phase: 0, length }
    }

    /// One heap.
    pub(super) fn letter(code: u8) -> Self {
        Self::new(&[code], ONE)
    }

    pub(super) fn size(&self) -> i128 {
        self.word.len() as i128
    }

    /// The code of a heap, counted from the start of the block.
    pub(super) fn code(&self, heap: i128) -> u8 {
        self.word[(self.phase as i128 + heap).rem_euclid(self.size()) as usize]
    }

    /// The first heap, and the others.
    pub(super) fn split_first(&self) -> [Self; 2] {
        let phase = (self.phase + 1) % self.word.len();
        [Self::letter(self.code(0)), Self { phase, length: self.length - ONE, ..self.clone() }]
    }

    pub(super) fn changed(&self, change: &dyn Fn(Form) -> Form) -> Self {
        Self { length: change(self.length), ..self.clone() }
    }
}

pub(super) fn total(blocks: &[Block]) -> Form {
    blocks.iter().fold(ZERO, |sum, block| sum + block.length)
}

#[derive(Clone)]
pub(super) enum Piece {
    Block(Block),
    Drift(Drift),
}

/// So many rounds of a body, whose forms may use one more variable, the counter.
#[derive(Clone)]
pub(super) struct Drift {
    pub(super) count: Form,
    pub(super) body: Vec<Piece>,
}

/// The pieces with other forms, and without those that are then empty.
pub(super) fn changed(pieces: &[Piece], change: &dyn Fn(Form) -> Form) -> Vec<Piece> {
    let piece = |piece: &Piece| match piece {
        Piece::Block(block) => {
            Some(block.changed(change)).filter(|block| block.length != ZERO).map(Piece::Block)
        }
        Piece::Drift(Drift { count, body }) => (change(*count) != ZERO)
            .then(|| Piece::Drift(Drift { count: change(*count), body: changed(body, change) })),
    };
    pieces.iter().filter_map(piece).collect()
}

impl Drift {
    /// Some rounds, from the `first` on. The counter is the variable at `place`.
    pub(super) fn rounds(&self, place: usize, first: Form, count: i128) -> Vec<Piece> {
        let round = |j| changed(&self.body, &|form| form.put(place, first + constant(j)));
        (0..count).flat_map(round).collect()
    }
}

/// A whole sequence, for all values of the variables.
pub(super) struct Sequence {
    pub(super) preperiod: Vec<Piece>,
    pub(super) cycle: Vec<Piece>,
}
