//! The one mapping from the row of a table to a game.

use sprague_text::{
    Games, Header, ReadError, Row, column_key, is_missing, parse_number, parse_table_number, quote,
};

use super::Listed;
use super::cells::CellParser;
use super::lines::GAP;
use crate::{Convention, Measure, Rules, SubtractionSet};

/// The names of a column that holds a whole ruleset, the most telling first.
#[rustfmt::skip]
const RULES: [&str; 12] = [
    "set", "sets", "subtractionset", "subtractionsets", "moves", "rules", "ruleset", "game", "code",
    "octalcode", "s", "abc",
];

/// Where a table has its games: in a column such as `set`, or in columns `s1, s2, ...` or
/// `a, b, ...`; perhaps with `kind` and `convention`.
#[derive(Debug)]
pub struct GameColumns {
    /// The columns that may hold a whole ruleset, the most telling first.
    rules: Vec<usize>,
    /// Whether the first of those is called `set`.
    is_set: bool,
    moves: Vec<usize>,
    /// Whether the moves are only presumed from the letters, which parameters have too.
    are_letters: bool,
    /// The columns `size`, `smallest` and `largest`, which then must bear that out.
    shape: [Option<usize>; 3],
    kind: Option<usize>,
    convention: Option<usize>,
    parser: CellParser,
}

impl GameColumns {
    /// Whether `header` names such columns. A comment must leave no doubt that it is a header.
    pub fn are_in(header: &Header) -> bool {
        let is_plain = !header.is_comment() || header.has("period") || header.keys()[0].is_empty();
        header.has("s1")
            || (header.has("a") && header.has("b"))
            || (is_plain && RULES.iter().any(|name| header.has(name)))
    }

    /// The columns of this table.
    pub fn find(header: &Header) -> Result<Self, ReadError> {
        let (numbered, first) = (numbered(header)?, header.column_among(&RULES)?);
        let are_letters = numbered.is_empty();
        // Beside `set`, letters are the parameters of a family, and need no scrutiny.
        let moves = match if are_letters { lettered(header) } else { Ok(numbered) } {
            Err(_) if are_letters && header.has("set") => Vec::new(),
            moves => moves?,
        };
        if moves.is_empty() && first.is_none() {
            return Err(header.error(format!(
                "the header {} names no column of moves; call them `set`, or `s1`, `s2`, ..., or put `#` before a title",
                quote(&header.names().join(", "))
            )));
        }
        let keys = header.keys();
        let others = (0..keys.len()).filter(|&at| Some(at) != first && RULES.contains(&&*keys[at]));
        let cells = first.into_iter().flat_map(|column| header.first_cells(column));
        let parser = CellParser::new(header.named_files().clone(), cells, false);
        let key = first.map(|column| keys[column].as_str());
        Ok(Self {
            rules: first.into_iter().chain(others).collect(),
            is_set: key == Some("set"),
            moves,
            are_letters,
            shape: ["size", "smallest", "largest"].map(|name| header.column(name).ok().flatten()),
            kind: header.column("kind")?,
            convention: header.column("convention")?,
            parser: match key {
                Some("code" | "octalcode") => parser.of_codes(),
                Some("set") if header.has("status") => parser.of_own_rows(),
                _ => parser,
            },
        })
    }

    /// The columns that the game and its question are read from.
    pub fn used(&self, header: &Header) -> Vec<usize> {
        let spelled = self.rules.iter().filter(|&&column| {
            Some(column) == Games::column(self) || (self.is_set && header.keys()[column] == "rules")
        });
        spelled.chain(&self.moves).chain(&self.kind).chain(&self.convention).copied().collect()
    }

    /// The game in a row of the table.
    pub fn game(&self, row: &Row) -> Result<Listed, String> {
        let cell = |column: Option<usize>| Some(&row[column?]).filter(|cell| !is_missing(cell));
        // Nearly every row has one of the first two words, and parsing them takes longer.
        let measure = |cell| match cell {
            "nim" => Ok(Measure::Nim),
            "outcome" => Ok(Measure::Outcome),
            _ => cell.parse().map_err(Box::new),
        };
        let convention = |cell| match cell {
            "normal" => Ok(Convention::Normal),
            "misere" => Ok(Convention::Misere),
            _ => cell.parse().map_err(Box::new),
        };
        Ok(Listed {
            line: row.line,
            rules: self.rules(row)?,
            measure: cell(self.kind).map(measure),
            convention: cell(self.convention).map(convention),
        })
    }

    fn rules(&self, row: &Row) -> Result<Rules, String> {
        let Some(&first) = self.rules.first() else { return self.set(row).map(Rules::from) };
        let header = row.header();
        // sprague's JSON has the field `set` for a finite set, and `rules` for any other game.
        let is_other =
            |column: &&usize| row[first].is_empty() && header.keys()[**column] == "rules";
        let column = *self.rules.iter().find(is_other).unwrap_or(&first);
        let is_number =
            |cell: &str| !cell.contains([' ', ',']) && parse_number::<u64>(cell).is_ok();
        let (name, is_bare) = (|| quote(&header.names()[column]), is_number(&row[column]));
        // Under the title `My set list`, the line `2 5 7` is not the set {5}.
        if self.moves.is_empty() && header.is_spaced() && row.cells().all(is_number) {
            return Err("spaces may separate columns or moves here; put the set in braces, or `#` before a title".into());
        }
        // A bare number may only count the rows, while another column has the set.
        let is_rival = |&&other: &&usize| {
            is_bare && !is_number(&row[other]) && row[other].parse::<SubtractionSet>().is_ok()
        };
        if let Some(&rival) = self.rules[1..].iter().find(is_rival) {
            let rival = quote(&header.names()[rival]);
            return Err(format!(
                "the columns {} and {rival} may both hold the game; rename one",
                name()
            ));
        }
        let spelled = self.parser.parse(&row[column]);
        if self.moves.is_empty() || (self.is_set && self.are_letters && !is_bare) {
            return spelled;
        }
        // Beside columns of moves, `moves` may be their number and `game` a label.
        let set = Rules::from(self.set(row)?);
        match spelled {
            Ok(other) if other != set && (self.is_set || !is_bare) => Err(format!(
                "the column {} says {other}, but the columns of moves say {set}; rename those that are not meant",
                name()
            )),
            _ => Ok(set),
        }
    }

    fn set(&self, row: &Row) -> Result<SubtractionSet, String> {
        // A shorter set leaves its last columns blank, but `?` and `#N/A` are moves that are unknown.
        let is_move =
            |&column: &usize| !is_missing(&row[column]) || row[column].starts_with(['?', '#']);
        let size = self.moves.iter().rposition(is_move).map_or(0, |last| last + 1);
        let mut moves = Vec::with_capacity(size);
        for &column in &self.moves[..size] {
            moves.push(match &row[column] {
                "" => return Err(GAP.into()),
                cell => (cell.parse().or_else(|_| parse_table_number(cell)))
                    .map_err(|cause| format!("the move {cause}"))?,
            });
        }
        let set = SubtractionSet::try_from(moves).map_err(|cause| cause.to_string())?;
        let shape = [set.moves().len() as u64, set.smallest(), set.largest()];
        for (column, figure) in self.shape.into_iter().zip(shape).filter(|_| self.are_letters) {
            let differs =
                |&at: &usize| parse_table_number::<u64>(&row[at]).is_ok_and(|n| n != figure);
            if let Some(column) = column.filter(differs) {
                return Err(format!(
                    "the column {} contradicts the moves {set} of the columns a, b, ...; call the columns of moves `s1`, `s2`, ...",
                    quote(&row.header().names()[column])
                ));
            }
        }
        Ok(set)
    }
}

impl Games for GameColumns {
    fn moves(&self, row: &Row) -> Result<Result<Vec<u64>, String>, String> {
        if self.rules.is_empty() {
            return Ok(Ok(self.set(row)?.into()));
        }
        let rules = self.rules(row)?;
        Ok(rules.as_set().map(|set| set.moves().into()).ok_or_else(|| rules.to_string()))
    }

    fn column(&self) -> Option<usize> {
        self.rules.first().copied().filter(|_| self.is_set || self.moves.is_empty())
    }
}

/// The columns `s1, s2, ...` or `s0, s1, ...`.
fn numbered(header: &Header) -> Result<Vec<usize>, ReadError> {
    let Some(first) = header.column("s1")? else { return Ok(Vec::new()) };
    // A sweep's rows have parameters before the moves, and the user's columns after `kind`.
    let own = header
        .column("kind")?
        .filter(|&kind| kind > first && header.column("status") == Ok(Some(kind + 4)));
    let columns = own.map_or(0..header.names().len(), |kind| first..kind);
    let number = |column: usize| {
        column_key(&header.names()[column]).strip_prefix('s')?.parse::<usize>().ok()
    };
    let mut numbered: Vec<_> =
        columns.filter_map(|column| Some((number(column)?, column))).collect();
    numbered.sort_unstable();
    match numbered.windows(2).find(|pair| pair[0].0 + 1 != pair[1].0) {
        Some(pair) => Err(header.error(format!(
            "the column `s{}` follows `s{}`; number the columns of moves without a gap or a repeat",
            pair[1].0, pair[0].0
        ))),
        None => Ok(numbered.into_iter().map(|(_, column)| column).collect()),
    }
}

/// The columns `a, b, ...`, if there are two or more.
fn lettered(header: &Header) -> Result<Vec<usize>, ReadError> {
    let column = |letter: char| header.column(&letter.to_string());
    let run = ('a'..='x')
        .map_while(|letter| column(letter).transpose())
        .collect::<Result<Vec<_>, _>>()?;
    if run.len() < 2 {
        return Ok(Vec::new());
    }
    // Beside `a` and `b` alone, `a+b`, `2b` or `1` is as likely a third move as anything.
    let is_formula = |name: &String| {
        name.contains(|c: char| c == '+' || c.is_ascii_digit())
            && name.chars().all(|c| !c.is_alphabetic() || "abc".contains(c))
    };
    let formula = header.names().iter().position(is_formula).filter(|_| run.len() == 2);
    match column(char::from(b'b' + run.len() as u8))?.or(formula) {
        Some(doubtful) => Err(header.error(format!(
            "the column {} may or may not be a move; call the columns of moves `s1`, `s2`, ...",
            quote(&header.names()[doubtful])
        ))),
        None => Ok(run),
    }
}
