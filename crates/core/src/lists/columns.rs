//! The one mapping from the row of a table to a game.

use sprague_text::{
    Header, ReadError, Record, Records, column_key, is_missing, parse_number, parse_table_number,
    quote,
};

use super::{CellParser, GAP, Listed};
use crate::{Rules, SubtractionSet};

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
    rules: Option<usize>,
    moves: Vec<usize>,
    /// Whether the moves are only presumed from the letters, which parameters have too.
    are_letters: bool,
    /// The columns `size`, `smallest` and `largest`, which then must bear that out.
    shape: [Option<usize>; 3],
    labels: [Option<usize>; 2],
    parser: CellParser,
}

impl GameColumns {
    /// Whether `header` names such columns. A comment must leave no doubt that it is a header.
    pub fn are_in(header: &Header) -> bool {
        let is_plain = !header.is_comment || header.has("period") || header.keys[0].is_empty();
        header.has("s1")
            || (header.has("a") && header.has("b"))
            || (is_plain && RULES.iter().any(|name| header.has(name)))
    }

    /// The columns of this table.
    pub fn find(records: &Records) -> Result<Self, ReadError> {
        let (numbered, rules) = (numbered(records)?, records.column_among(&RULES)?);
        let are_letters = numbered.is_empty();
        // Beside `set`, letters are the parameters of a family, and need no scrutiny.
        let moves = match if are_letters { lettered(records) } else { Ok(numbered) } {
            Err(_) if are_letters && records.column("set")?.is_some() => Vec::new(),
            moves => moves?,
        };
        if moves.is_empty() && rules.is_none() {
            return Err(records.source().error(format!(
                "the header {} names no column of moves; call them `set`, or `s1`, `s2`, ..., or put `#` before a title",
                quote(&records.header().join(", "))
            )));
        }
        let shape = ["size", "smallest", "largest"].map(|name| records.column(name).ok().flatten());
        let labels = [records.column("kind")?, records.column("convention")?];
        Ok(Self { rules, moves, are_letters, shape, labels, parser: CellParser::default() })
    }

    /// The game in a row of the table.
    pub fn game(&mut self, records: &Records, record: &Record) -> Result<Listed, ReadError> {
        let rules = self
            .rules(records, &record.fields)
            .map_err(|cause| records.source().error_at(record.line, cause))?;
        let cell = |column: Option<usize>| {
            Some(&record.fields[column?]).filter(|cell| !is_missing(cell)).cloned()
        };
        Ok(Listed { line: record.line, rules, labels: self.labels.map(cell) })
    }

    fn rules(&mut self, records: &Records, cells: &[String]) -> Result<Rules, String> {
        let Some(column) = self.rules else { return self.set(records, cells).map(Rules::from) };
        let is_number = |cell: &String| parse_number::<u64>(cell).is_ok();
        let (name, is_bare) = (&records.header()[column], is_number(&cells[column]));
        let is_set = column_key(name) == RULES[0];
        // Under the title `My set list`, the line `2 5 7` is not the set {5}.
        if self.moves.is_empty()
            && records.delimiter() == b' '
            && cells.len() > 1
            && cells.iter().all(is_number)
        {
            return Err("spaces may separate columns or moves here; put the set in braces, or `#` before a title".into());
        }
        // A number may only count the rows.
        let is_rival = |(name, cell): &(&String, &String)| {
            RULES.contains(&&*column_key(name))
                && !is_number(cell)
                && cell.parse::<SubtractionSet>().is_ok()
        };
        if let Some((rival, _)) =
            is_bare.then(|| records.header().iter().zip(cells).find(is_rival)).flatten()
        {
            return Err(format!(
                "the columns {} and {} may both hold the game; rename one",
                quote(name),
                quote(rival)
            ));
        }
        let spelled = self.parser.parse(&cells[column], records.source(), false);
        if self.moves.is_empty() || (is_set && self.are_letters && !is_bare) {
            return spelled;
        }
        // Beside columns of moves, `moves` may be their number and `game` a label.
        let set = Rules::from(self.set(records, cells)?);
        match spelled {
            Ok(other) if other != set && (is_set || !is_bare) => Err(format!(
                "the column {} says {other}, but the columns of moves say {set}; rename those that are not meant",
                quote(name)
            )),
            _ => Ok(set),
        }
    }

    fn set(&self, records: &Records, cells: &[String]) -> Result<SubtractionSet, String> {
        let mut fields: Vec<_> = self.moves.iter().map(|&column| cells[column].as_str()).collect();
        // A shorter set leaves its last columns blank, but `?` and `#N/A` are moves that are unknown.
        while fields.pop_if(|field| is_missing(field) && !field.starts_with(['?', '#'])).is_some() {
        }
        let moves = fields.into_iter().map(|field| match field {
            "" => Err(GAP.into()),
            _ => parse_table_number(field).map_err(|cause| format!("the move {cause}")),
        });
        let set = SubtractionSet::new(moves.collect::<Result<Vec<u64>, _>>()?)
            .map_err(|cause| cause.to_string())?;
        let shape = [set.moves().len() as u64, set.smallest(), set.largest()];
        for (column, figure) in self.shape.into_iter().zip(shape).filter(|_| self.are_letters) {
            if let Some(column) = column
                .filter(|&at| parse_table_number::<u64>(&cells[at]).is_ok_and(|n| n != figure))
            {
                return Err(format!(
                    "the column {} contradicts the moves {set} of the columns a, b, ...; call the columns of moves `s1`, `s2`, ...",
                    quote(&records.header()[column])
                ));
            }
        }
        Ok(set)
    }
}

/// The columns `s1, s2, ...` or `s0, s1, ...`.
fn numbered(records: &Records) -> Result<Vec<usize>, ReadError> {
    let Some(first) = records.column("s1")? else { return Ok(Vec::new()) };
    // A sweep's rows have parameters before the moves, and the user's columns after `kind`.
    let own = records
        .column("kind")?
        .filter(|&kind| kind > first && records.column("status") == Ok(Some(kind + 4)));
    let columns = own.map_or(0..records.header().len(), |kind| first..kind);
    let number = |column: usize| {
        column_key(&records.header()[column]).strip_prefix('s')?.parse::<usize>().ok()
    };
    let mut numbered: Vec<_> =
        columns.filter_map(|column| Some((number(column)?, column))).collect();
    numbered.sort_unstable();
    match numbered.windows(2).find(|pair| pair[0].0 + 1 != pair[1].0) {
        Some(pair) => Err(records.source().error(format!(
            "the column `s{}` follows `s{}`; number the columns of moves without a gap or a repeat",
            pair[1].0, pair[0].0
        ))),
        None => Ok(numbered.into_iter().map(|(_, column)| column).collect()),
    }
}

/// The columns `a, b, ...`, if there are two or more.
fn lettered(records: &Records) -> Result<Vec<usize>, ReadError> {
    let column = |letter: char| records.column(&letter.to_string());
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
    let formula = records.header().iter().position(is_formula).filter(|_| run.len() == 2);
    match column(char::from(b'b' + run.len() as u8))?.or(formula) {
        Some(doubtful) => Err(records.source().error(format!(
            "the column {} may or may not be a move; call the columns of moves `s1`, `s2`, ...",
            quote(&records.header()[doubtful])
        ))),
        None => Ok(run),
    }
}
