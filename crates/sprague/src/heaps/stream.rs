//! Long lists of numbers, written as they are computed.

use std::io::{self, Write};

use sprague_text::Advice;

use crate::request::{Error, Result};

/// The most numbers in one list: some tens of gigabytes of output.
const MOST_TERMS: u128 = 1 << 33;

/// Refuses a list of `terms` numbers if it could not be written in any useful time.
pub(crate) fn check_length(terms: u128, advice: impl FnOnce() -> Advice) -> Result<()> {
    if terms <= MOST_TERMS {
        return Ok(());
    }
    Err(Error::new(format!("a list holds at most 2^33 numbers, not {terms}")).advising(advice()))
}

/// Writes the `index value` lines of a b-file.
pub(crate) fn write_terms(
    offset: u128,
    terms: impl Iterator<Item: itoa::Integer>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut digits, mut line) = (itoa::Buffer::new(), Vec::new());
    for (index, term) in (offset..).zip(terms) {
        line.clear();
        line.extend(digits.format(index).bytes().chain(*b" "));
        line.extend(digits.format(term).bytes().chain(*b"\n"));
        out.write_all(&line)?;
    }
    Ok(())
}
