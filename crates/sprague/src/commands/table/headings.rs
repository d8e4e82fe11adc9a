//! The columns of the result: their names, and how each format shows them.

use std::io;

use sprague_core::{Rules, SubtractionSet};
use sprague_report::figure::Width;
use sprague_report::latex::escape;
use sprague_report::{Cell, TableFormat, TableWriter};
use sprague_text::{ReadError, column_key, quote};

use crate::cases::inline;
use crate::request::{Error, Result};

/// Where the name of a column comes from, which decides how LaTeX sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    /// From the file, so it is only text.
    Copied,
    /// From the user, who may have put mathematics between dollar signs.
    Given,
    /// It is the expression itself.
    Expression,
}

#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub(super) name: String,
    pub(super) naming: Naming,
    /// Whether the cells are games, so that `0.10` is no number and `2,5` is a set.
    pub(super) has_games: bool,
    /// Whether CSV repeats the column as decimals.
    pub(super) has_fractions: bool,
}

/// How the result is laid out, apart from its rows.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) headings: Vec<Heading>,
    /// Whether the first column counts the rows.
    pub(super) is_numbered: bool,
}

impl Heading {
    /// Whether a column of a file is one of record holders, such as `longest_period_set`.
    pub(super) fn names_record_holders(name: &str) -> bool {
        column_key(name).ends_with("periodset")
    }

    /// The cell for JSON, LaTeX and Python, which show a set in their own way.
    pub(super) fn interpreted(&self, cell: &Cell) -> Option<Cell> {
        let Cell::Text(text) = cell else { return None };
        let no_file = |path: &str| Err(ReadError::new(path, None, "it is not opened"));
        let is_list = self.has_games && !text.contains(['.', '^']);
        let rules = is_list.then(|| Rules::parse_with(text, no_file).ok()).flatten()?;
        rules.as_set().map(SubtractionSet::spaced).map(Cell::Set)
    }

    fn latex(&self) -> Cell {
        let dollars = self.name.matches('$').count();
        match self.naming {
            Naming::Expression => Cell::Latex(inline(&self.name).replace("${}", "$")),
            Naming::Given if dollars > 0 && dollars.is_multiple_of(2) => {
                let set = |(place, piece): (usize, &str)| {
                    if place % 2 == 0 { escape(piece) } else { format!("${piece}$") }
                };
                Cell::Latex(self.name.split('$').enumerate().map(set).collect())
            }
            _ => Cell::text(&self.name),
        }
    }
}

impl Layout {
    pub(super) fn names(&self) -> Vec<&str> {
        self.headings.iter().map(|heading| heading.name.as_str()).collect()
    }

    /// Puts a column called `name` first, if there is a name. No two columns may then share one.
    pub(super) fn number_rows(&mut self, name: Option<String>) -> Result<()> {
        self.is_numbered = name.is_some();
        let counter =
            |name| Heading { name, naming: Naming::Given, has_games: false, has_fractions: false };
        self.headings.splice(..0, name.map(counter));
        let mut seen = std::collections::HashSet::new();
        match self.names().into_iter().find(|name| !seen.insert(*name)) {
            Some("") => Err(Error::new("two columns have no name; name them in the file")),
            Some(twice) => Err(Error::new(format!("two columns would be called {}", quote(twice)))),
            None => Ok(()),
        }
    }

    /// Whether CSV repeats the column `name` as `NAME_decimal`.
    pub(super) fn needs_decimals(&self, name: &str) -> bool {
        self.headings.iter().any(|heading| heading.name == name && heading.has_fractions)
            && !self.names().contains(&format!("{name}_decimal").as_str())
    }

    /// A writer that has written the header.
    pub(super) fn start<'a>(
        &self,
        format: TableFormat,
        width: Option<Width>,
        out: &'a mut dyn io::Write,
    ) -> io::Result<TableWriter<'a>> {
        let mut table = TableWriter::new(format, out).within(width);
        if format == TableFormat::Latex {
            table.row(&self.headings.iter().map(Heading::latex).collect::<Vec<_>>())?;
        } else {
            table.header_with_fractions(&self.names(), |name| self.needs_decimals(name))?;
        }
        Ok(table)
    }

    /// Makes sets of the cells of `row` that spell one.
    pub(super) fn interpret(&self, row: &mut [Cell]) {
        for (heading, cell) in self.headings.iter().zip(row).filter(|pair| pair.0.has_games) {
            if let Some(set) = heading.interpreted(cell) {
                *cell = set;
            }
        }
    }
}
