//! The rules in one cell or line, which a spreadsheet may have turned into a number.

use sprague_text::{NamedFiles, ReadError, without_numpy};

use crate::{Rules, RulesError};

/// What `4.0` stands for. It is an octal code, and also the move 4 saved as a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Four {
    Code,
    Move,
    Doubtful,
}

/// Parses the rules in the cells or lines of one file.
#[derive(Debug)]
pub(super) struct CellParser {
    files: NamedFiles,
    four: Four,
    /// Whether `4` may be what a spreadsheet has left of the code `4.0`.
    doubts_bare_four: bool,
    /// Whether the column is called `code`, so that no cell is a single move.
    has_only_codes: bool,
}

impl CellParser {
    /// The parser for a list whose `first` games are spelled so. They decide what `4.0` is, and
    /// failing that it is a code only if each game stands `alone` on its line.
    pub(super) fn new<'a>(
        files: NamedFiles,
        first: impl Iterator<Item = &'a str> + Clone,
        alone: bool,
    ) -> Self {
        let mut others = first.filter(|cell| *cell != "4.0");
        let has_floats = others.clone().any(|cell| float_move(cell).is_some());
        let has_codes = others.any(is_code);
        let four = match (has_codes, has_floats) {
            (false, true) => Four::Move,
            (true, false) => Four::Code,
            (false, false) if alone => Four::Code,
            _ => Four::Doubtful,
        };
        Self { files, four, doubts_bare_four: has_codes, has_only_codes: false }
    }

    /// The same for a column that is called `code`.
    pub(super) fn of_codes(self) -> Self {
        Self { has_only_codes: true, ..self }
    }

    /// The same for rows that sprague wrote, where `4` is the move and the code is `octal:4.0`.
    pub(super) fn of_own_rows(self) -> Self {
        Self { doubts_bare_four: false, ..self }
    }

    pub(super) fn parse(&self, text: &str) -> Result<Rules, String> {
        let is_number = || text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'.');
        let spelling = match (text, self.four) {
            ("4", _) if self.has_only_codes => "code:4.0".into(),
            _ if self.has_only_codes && is_number() => format!("code:{text}").into(),
            ("4", _) if self.doubts_bare_four => {
                return Err(
                    "among codes, `4` may be the code 4.0 that a spreadsheet has shortened; \
                            write `octal:4.0` or `{4}`"
                        .into(),
                );
            }
            ("4.0", Four::Doubtful) => {
                return Err(
                    "`4.0` may be an octal code or the move 4; write `octal:4.0` or `{4}`".into()
                );
            }
            (_, Four::Move) => float_move(text).map_or_else(|| without_numpy(text), Into::into),
            _ => without_numpy(text),
        };
        Rules::parse_with(&spelling, |path| self.files.open(path)).map_err(|cause| match cause {
            // The list may come from a stranger, who must not get to see the other file's text.
            RulesError::File(ReadError { file, line: Some(line), .. }) => {
                format!("{file} is no list of moves, for its line {line}")
            }
            cause => cause.to_string(),
        })
    }
}

/// The `3` of `3.0`, as a column of floats has the move 3.
fn float_move(cell: &str) -> Option<&str> {
    cell.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok_and(|whole| whole > 0))
}

fn is_code(cell: &str) -> bool {
    let no_file = |path: &str| Err(ReadError::new(path, None, "it is not opened"));
    (cell.contains(['.', '·']) && !cell.contains(".."))
        && matches!(Rules::parse_with(cell, no_file), Ok(Rules::Octal(_) | Rules::Code(_)))
}
