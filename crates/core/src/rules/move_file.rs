//! Files of moves.

use sprague_text::{NumberError, ReadError, Source, parse_number, read_terms};

use super::SubtractionSet;

/// The moves of a list of numbers or of a b-file. A first term 0, with which the OEIS starts the
/// squares, is no move and is left out. If the set is `endless`, larger moves than 2^64 - 1 count as
/// that one, since no heap of such a game gets so far.
pub(super) fn read_moves(source: Source, endless: bool) -> Result<SubtractionSet, ReadError> {
    let file = source.name().to_owned();
    let terms = read_terms(source, |term| match parse_number::<u64>(term) {
        Err(NumberError::TooLarge(_)) if endless => Ok(u64::MAX),
        taken => taken.map_err(|cause| format!("the move {cause}")),
    })?;
    let moves = terms.iter().skip((terms[0] == 0).into()).copied();
    SubtractionSet::new(moves).map_err(|cause| ReadError::new(file, None, cause))
}
