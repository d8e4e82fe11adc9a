//! A sweep's rows as CSV.
//!
//! Writing a row takes about as long as solving its game, so this module writes the bytes itself,
//! without a CSV library. No field needs quoting: each is a number, a fixed word or a name of
//! letters and digits.

use std::io::Write;

use sprague_core::{Answer, Periodicity};

use super::Plan;
use super::members::Members;
use crate::finite::Scratch;

impl Plan {
    /// The names of the columns of the rows.
    pub fn column_names(&self) -> Vec<String> {
        let mut names = self.space.parameter_names().to_vec();
        match self.size {
            Some(size) => names.extend((1..=size).map(|place| format!("s{place}"))),
            None => names.push("set".into()),
        }
        names.extend(["kind", "convention", "preperiod", "period", "status"].map(String::from));
        names.extend(self.columns_and_axes()[0].iter().map(|(name, _)| name.clone()));
        names
    }

    /// How many moves every set has, if that is fixed. Otherwise the rows have one column `set`.
    pub fn size(&self) -> Option<usize> {
        self.size
    }
}

pub(super) fn header(plan: &Plan) -> String {
    plan.column_names().join(",") + "\n"
}

pub(super) struct RowWriter<'a> {
    plan: &'a Plan,
    scratch: Scratch,
    /// The last row's moves after the smallest, and the text from those moves up to the preperiod.
    /// The next row can often reuse that text.
    later_moves: Vec<u64>,
    middle: Vec<u8>,
}

impl<'a> RowWriter<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, scratch: Scratch::default(), later_moves: Vec::new(), middle: Vec::new() }
    }

    #[inline]
    pub(super) fn write(
        &mut self,
        (members, row): (&Members, usize),
        answer: Answer,
        columns: impl Iterator<Item = Option<i128>>,
        out: &mut Vec<u8>,
    ) {
        for parameter in members.parameters(row) {
            push_signed(out, *parameter);
            out.push(b',');
        }
        let moves = members.batch.moves(row, &mut self.scratch);
        push_number(out, moves[0].into());
        if !self.later_moves.iter().eq(&moves[1..])
            || self.middle.is_empty()
            || members.batch.has_seeds()
        {
            self.later_moves.clear();
            self.later_moves.extend(&moves[1..]);
            self.spell_middle(members, row);
        }
        out.extend_from_slice(&self.middle);
        if let Answer::Proved(Periodicity { preperiod, period }) = answer {
            push_number(out, preperiod);
            out.push(b',');
            push_number(out, period);
            out.extend_from_slice(b",proved");
        } else {
            out.extend_from_slice(b",,undecided");
        }
        for value in columns {
            out.push(b',');
            if let Some(value) = value {
                push_signed(out, value);
            }
        }
        out.push(b'\n');
    }

    fn spell_middle(&mut self, members: &Members, row: usize) {
        let (sweep, middle) = (&self.plan.sweep, &mut self.middle);
        middle.clear();
        for &s in &self.later_moves {
            middle.push(if self.plan.size.is_some() { b',' } else { b' ' });
            push_number(middle, s.into());
        }
        let _ = match members.seed(row) {
            Some(seed) => write!(middle, ",{},seed:{seed},", sweep.measure),
            None => write!(middle, ",{},{},", sweep.measure, sweep.convention),
        };
    }
}

fn push_signed(out: &mut Vec<u8>, number: i128) {
    if number < 0 {
        out.push(b'-');
    }
    push_number(out, number.unsigned_abs());
}

/// Appends a number in decimal. Below 10^8 this takes no branch on the number of digits, which a
/// processor could not predict.
#[inline(always)]
fn push_number(out: &mut Vec<u8>, number: u128) {
    if number >= 100_000_000 {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    // Split into halves, quarters and digits, each step dividing every part by one multiplication.
    let number = number as u64;
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let high = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let quarters = high | ((halves - 100 * high) << 16);
    let high = ((quarters * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = high | ((quarters - 10 * high) << 8);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    out.extend_from_slice(&((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_print_as_usual() {
        let large = (0..40_000u128).flat_map(|n| [n * 9_973, n * 10_000 + 9_999, n.pow(8)]);
        for number in (0..20_000).chain(large) {
            let mut out = Vec::new();
            super::push_number(&mut out, number);
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}
