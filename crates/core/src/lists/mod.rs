//! Lists of games, as people save them.

mod cells;
mod columns;
mod lines;
mod listed;
mod pasted;
mod questions;
mod sets;
mod spool;

pub use columns::GameColumns;
use lines::Lines;
pub use listed::Listed;
pub use questions::{Asked, QuestionList};
pub use sets::SetList;
use sprague_text::{Document, Header, ReadError, Source, Table, brackets_opened};

use crate::Rules;

/// The games of a file, which are yet to be read.
///
/// The file has one ruleset a line; or bracketed sets as Python, Mathematica or LaTeX write them;
/// or a header with a column `set`, or with columns `s1, s2, ...` or `a, b, ...`, among others.
///
/// ```
/// use sprague_core::lists::ListedRules;
/// use sprague_text::{ReadError, Source};
///
/// let mut list = ListedRules::new(Source::from_bytes("sets.py", "sets = [(2, 5, 7), (1, 4)]"))?;
/// let mut sets = Vec::new();
/// list.fold_blocks(
///     |block: &mut Vec<_>, listed| Ok(block.push(listed.rules.to_string())),
///     |block| Ok::<_, ReadError>(sets.extend(block)),
/// )?;
/// assert_eq!(sets, ["{2, 5, 7}", "{1, 4}"]);
/// # Ok::<(), ReadError>(())
/// ```
pub struct ListedRules(Layout);

enum Layout {
    Lines(Lines),
    Table(Box<(Table, GameColumns)>),
}

impl ListedRules {
    /// Finds out how `source` is laid out.
    pub fn new(source: Source) -> Result<Self, ReadError> {
        let document = Document::read(source)?;
        // `sets = [(2, 5), (1, 4)]` has the word `sets` too.
        let is_pasted = |header: &Header| {
            brackets_opened(&header.names().concat()) > 0
                || header.names().iter().take(2).any(|name| name.ends_with('=') || name == "<-")
        };
        // So have the title `The set of games` and the rules `take: s divides n`.
        let is_prose = |header: &Header| {
            let starts_with_word = |cell: &str| cell.starts_with(char::is_alphabetic);
            let is_above_words = header.first_cells(0).next().is_some_and(starts_with_word);
            header.is_spaced()
                && (header.names()[0].contains(':') || (!header.fits() && is_above_words))
        };
        let has_games = |header: &Header| {
            !is_pasted(header) && !is_prose(header) && GameColumns::are_in(header)
        };
        // Names above as many fields are a header even if they are unknown, and are then refused.
        let is_unknown = |header: &Header| {
            let is_name = |name: &String| name.starts_with(char::is_alphabetic);
            header.fits()
                && header.names().len() > 1
                && header.content().iter().all(|&column| is_name(&header.names()[column]))
                && !is_pasted(header)
                && !Rules::resembles(&header.names()[0])
                && (!header.is_comment() || header.has("period"))
        };
        let found = if document.headers().into_iter().any(has_games) {
            document.table(has_games)?
        } else {
            document.table(is_unknown)?
        };
        Ok(Self(match found {
            Ok(table) => {
                let columns = GameColumns::find(table.header())?;
                Layout::Table((table, columns).into())
            }
            Err(source) => Layout::Lines(Lines::new(source)?),
        }))
    }

    /// The file that is being read, for errors and notes.
    pub fn source(&self) -> &Source {
        match &self.0 {
            Layout::Lines(lines) => lines.source(),
            Layout::Table(table) => table.0.source(),
        }
    }

    /// Reads the list on every core, in bounded memory. A thread `add`s the games of one block to a
    /// new `T`, and the calling thread hands those to `take` in order. The error of `add` is reported
    /// at the game's line. A file without any game is an error too.
    pub fn fold_blocks<T: Default + Send, E: From<ReadError>>(
        &mut self,
        add: impl Fn(&mut T, Listed) -> Result<(), String> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut has_games = false;
        let add = |(block, is_filled): &mut (T, bool), listed| {
            *is_filled = true;
            add(block, listed)
        };
        let take = |(block, is_filled)| {
            has_games |= is_filled;
            take(block)
        };
        match &mut self.0 {
            Layout::Lines(lines) => lines.fold_blocks(add, take),
            Layout::Table(table) => {
                let (table, columns) = &mut **table;
                table.fold_blocks(
                    Default::default,
                    |block, row| add(block, columns.game(row)?),
                    take,
                )
            }
        }?;
        if has_games { Ok(()) } else { Err(self.source().error("it lists no game").into()) }
    }
}
