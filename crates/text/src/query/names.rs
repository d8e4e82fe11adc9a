//! What the names in an expression mean in one table.

use std::sync::Arc;

use super::Wanted;
use crate::{Expression, Header, ReadError, Row, SyntaxError, Type, Vocabulary, column_key, quote};

/// More letters would make every mistyped word a product of moves.
const MOVE_LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
/// An error lists this many of the columns.
const LISTED_COLUMNS: usize = 30;

/// Reads the game of a row, for a table that has games.
pub trait Games: Send + Sync {
    /// The moves in ascending order, or in the inner `Err` the rules of a game that is no finite set.
    fn moves(&self, row: &Row) -> Result<Result<Vec<u64>, String>, String>;

    /// The column that holds each game whole, if there is one.
    fn column(&self) -> Option<usize>;
}

/// Something that each row has a value for: a column, a move, or an expression in those.
#[derive(Clone, Debug)]
pub struct Quantity(pub(super) Meaning);

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Column(usize),
    /// Counted from 0, in ascending order.
    Move(usize),
    Largest,
    Size,
    /// The game of the row, however its columns give it.
    Game,
    Formula(Arc<Formula>),
}

#[derive(Debug)]
pub(super) struct Formula {
    pub(super) expression: Expression,
    /// What each variable of its vocabulary stands for.
    pub(super) variables: Vec<Meaning>,
    /// Whether it can be a fraction even where all cells are whole.
    divides: bool,
}

impl Quantity {
    /// The column at this place.
    pub fn at(column: usize) -> Self {
        Self(Meaning::Column(column))
    }

    /// The column that it copies, if it is one.
    pub fn column(&self) -> Option<usize> {
        if let Meaning::Column(column) = self.0 { Some(column) } else { None }
    }

    /// Whether it is an expression that can make fractions of whole numbers.
    pub fn divides(&self) -> bool {
        matches!(&self.0, Meaning::Formula(formula) if formula.divides)
    }
}

impl Meaning {
    /// The columns that it reads by name.
    fn columns(&self) -> Vec<usize> {
        match self {
            Self::Column(column) => vec![*column],
            Self::Formula(formula) => {
                let variables = formula.variables.iter().enumerate();
                let used = variables.filter(|(index, _)| formula.expression.uses_variable(*index));
                used.flat_map(|(_, variable)| variable.columns()).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The names of one table, and a condition on its rows.
///
/// Each column is a name. Where the table has games, `a`, `b`, `c`, ..., `s1`, `s2`, ..., `largest`
/// and `size` are names too, unless a column hides them.
pub struct Query {
    header: Header,
    pub(super) games: Option<Box<dyn Games>>,
    pub(super) condition: Option<Meaning>,
    /// The names that the user gave, the latest first. They hide all others.
    given: Vec<(String, Meaning)>,
    known: Vec<(String, Meaning)>,
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "_ .$".contains(c))
}

impl Query {
    /// A query that keeps every row.
    pub fn new(header: &Header, games: Option<Box<dyn Games>>) -> Self {
        // `Pre-period` is a name, but a column called `b-a` is not the product `ba`.
        let is_named = |(_, (name, key)): &(usize, (&String, &String))| {
            is_name(&name.replace('-', if key.len() > 4 { "" } else { "-" }))
        };
        let columns = header.names().iter().zip(header.keys()).enumerate().filter(is_named);
        let mut known: Vec<_> =
            columns.map(|(index, (_, key))| (key.clone(), Meaning::Column(index))).collect();
        if games.is_some() {
            for (index, letter) in MOVE_LETTERS.into_iter().enumerate() {
                known.push((letter.into(), Meaning::Move(index)));
                known.push((format!("s{}", index + 1), Meaning::Move(index)));
            }
            known.extend([("largest".into(), Meaning::Largest), ("size".into(), Meaning::Size)]);
        }
        Self { header: header.clone(), games, condition: None, given: Vec::new(), known }
    }

    /// The meaning of `wanted`, which from now on is that of its name too.
    pub fn quantity(&mut self, wanted: &Wanted) -> Result<Quantity, ReadError> {
        let (text, names) = (wanted.text.trim(), self.header.names());
        let is_called = |name: &String| {
            name.eq_ignore_ascii_case(text)
                || (is_name(text) && is_name(name) && column_key(name) == column_key(text))
        };
        let column = names.iter().position(is_called).filter(|_| !text.is_empty());
        let meaning = match (self.given.iter().find(|given| given.0 == text), column) {
            (Some(given), _) => given.1.clone(),
            _ if wanted.as_cell && self.games.is_some() && text == "set" => Meaning::Game,
            (None, Some(column)) => self.unambiguous(Meaning::Column(column))?,
            (None, None) => self.formula(text, Expression::parse)?,
        };
        self.given.splice(..0, wanted.name.map(|name| (name.into(), meaning.clone())));
        Ok(Quantity(meaning))
    }

    /// Whether `wanted` has a meaning here that depends on the table.
    pub fn understands(&mut self, wanted: &Wanted) -> bool {
        let has_games = self.games.is_some();
        self.quantity(wanted).is_ok_and(|found| has_games || !found.0.columns().is_empty())
            || self.header.has(&column_key(wanted.text))
    }

    /// Keeps only the rows for which `condition` holds. It may use the names given so far.
    pub fn keep_only(&mut self, condition: &str) -> Result<(), ReadError> {
        let parse = |text: &str, names: &_| Expression::parse_as(Type::Condition, text, names);
        self.condition = Some(self.formula(condition, parse)?);
        Ok(())
    }

    /// The column that holds each game whole, if there is one.
    pub fn game_column(&self) -> Option<usize> {
        self.games.as_ref()?.column()
    }

    fn formula(
        &self,
        text: &str,
        parse: impl Fn(&str, &Vocabulary) -> Result<Expression, SyntaxError>,
    ) -> Result<Meaning, ReadError> {
        let mut names = [&self.given[..], &self.known].concat();
        // A column is known by its key, and by whichever spelling the text has.
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        for word in words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit())) {
            let meaning = self.known.iter().find(|known| known.0 == column_key(word));
            names.extend(meaning.map(|known| (word.into(), known.1.clone())));
        }
        let parse_with = |cells: Type| {
            let mut vocabulary = Vocabulary::default();
            for (name, meaning) in &names {
                let kind = match meaning {
                    Meaning::Column(_) => cells,
                    Meaning::Formula(inner) if inner.divides => Type::Ratio,
                    Meaning::Formula(inner) if inner.expression.kind() == Type::Ratio => cells,
                    Meaning::Formula(inner) => inner.expression.kind(),
                    _ => Type::Number,
                };
                vocabulary.variable(name, kind);
            }
            parse(text, &vocabulary).map_err(|cause| self.with_columns(&cause))
        };
        let (expression, divides) =
            (parse_with(Type::Ratio)?, parse_with(Type::Number)?.kind() == Type::Ratio);
        let variables = names.into_iter().map(|name| name.1).collect();
        self.unambiguous(Meaning::Formula(Arc::new(Formula { expression, variables, divides })))
    }

    /// Refuses a quantity that reads a column whose name another column has too.
    fn unambiguous(&self, meaning: Meaning) -> Result<Meaning, ReadError> {
        let names = meaning.columns().into_iter().map(|column| &self.header.names()[column]);
        for name in names.filter(|name| is_name(name)) {
            let twins = self.known.iter().filter(|(key, meaning)| {
                *key == column_key(name) && matches!(meaning, Meaning::Column(_))
            });
            if twins.count() > 1 || self.header.names().contains(&format!("{name}.1")) {
                return Err(self.header.error(format!("two columns are called {}", quote(name))));
            }
        }
        Ok(meaning)
    }

    fn with_columns(&self, cause: &SyntaxError) -> ReadError {
        let names = self.header.names().iter().filter(|name| !name.is_empty());
        let mut listed: Vec<_> = names.map(|name| quote(name)).collect();
        if listed.len() > LISTED_COLUMNS {
            listed.splice(LISTED_COLUMNS.., ["...".into()]);
        }
        self.header.error(format!("{cause}\nThe columns are {}.", listed.join(", ")))
    }
}
