//! What the names in an expression mean in one table.

use std::rc::Rc;

use sprague_text::{Expression, SyntaxError, Type, Vocabulary, column_key};

use super::Wanted;

/// More letters would make every mistyped word a product of moves.
const MOVE_LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

#[derive(Clone, Debug)]
pub(super) enum Quantity {
    Column(usize),
    /// Counted from 0, in ascending order.
    Move(usize),
    Largest,
    Size,
    /// The game of the row, however its columns give it.
    Set,
    /// An expression, and what each variable of its vocabulary stands for.
    Formula(Rc<(Expression, Vec<Quantity>)>),
}

impl Quantity {
    /// The columns that it reads by name.
    pub(super) fn columns(&self) -> Vec<usize> {
        match self {
            Self::Column(column) => vec![*column],
            Self::Formula(formula) => {
                let used = formula
                    .1
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| formula.0.uses_variable(*index));
                used.flat_map(|(_, variable)| variable.columns()).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) struct Names<'a> {
    header: &'a [String],
    has_games: bool,
    /// The names that the user gave, the latest first. They hide all others.
    given: Vec<(String, Quantity)>,
    known: Vec<(String, Quantity)>,
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "_ .$".contains(c))
}

impl<'a> Names<'a> {
    /// The columns of `header`, and the moves if it `has_games`. A column hides a move.
    pub(super) fn new(header: &'a [String], has_games: bool) -> Self {
        let keys: Vec<_> = header.iter().map(|name| column_key(name)).collect();
        // `Pre-period` is a name, but a column called `b-a` is not the product `ba`.
        let named = |index: &usize| {
            is_name(&header[*index].replace('-', if keys[*index].len() > 4 { "" } else { "-" }))
        };
        let mut known: Vec<_> = (0..keys.len())
            .filter(named)
            .map(|index| (keys[index].clone(), Quantity::Column(index)))
            .collect();
        if has_games {
            for (index, letter) in MOVE_LETTERS.into_iter().enumerate() {
                known.push((letter.into(), Quantity::Move(index)));
                known.push((format!("s{}", index + 1), Quantity::Move(index)));
            }
            known.extend([("largest".into(), Quantity::Largest), ("size".into(), Quantity::Size)]);
        }
        Self { header, has_games, given: Vec::new(), known }
    }

    /// The meaning of `wanted`, which from now on is that of its name too.
    pub(super) fn quantity(&mut self, wanted: &Wanted) -> Result<Quantity, SyntaxError> {
        let text = wanted.text.trim();
        let is_called = |name: &String| {
            name.eq_ignore_ascii_case(text)
                || (is_name(text) && is_name(name) && column_key(name) == column_key(text))
        };
        let column = self.header.iter().position(is_called).filter(|_| !text.is_empty());
        let quantity = match (self.given.iter().find(|given| given.0 == text), column) {
            (Some(given), _) => given.1.clone(),
            _ if wanted.as_cell && self.has_games && text == "set" => Quantity::Set,
            (None, Some(column)) => Quantity::Column(column),
            (None, None) => self.formula(text, Expression::parse)?,
        };
        self.given.splice(..0, wanted.name.map(|name| (name.into(), quantity.clone())));
        Ok(quantity)
    }

    pub(super) fn condition(&self, text: &str) -> Result<Quantity, SyntaxError> {
        self.formula(text, |text, vocabulary| {
            Expression::parse_as(Type::Condition, text, vocabulary)
        })
    }

    fn formula(
        &self,
        text: &str,
        parse: impl Fn(&str, &Vocabulary) -> Result<Expression, SyntaxError>,
    ) -> Result<Quantity, SyntaxError> {
        let mut names = [&self.given[..], &self.known].concat();
        // A column is known by its key, and by whichever spelling the text has.
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        for word in words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit())) {
            let meaning = self.known.iter().find(|known| known.0 == column_key(word));
            names.extend(meaning.map(|known| (word.into(), known.1.clone())));
        }
        let mut vocabulary = Vocabulary::default();
        for (name, quantity) in &names {
            let kind = if let Quantity::Formula(formula) = quantity {
                formula.0.kind()
            } else {
                Type::Number
            };
            vocabulary.variable(name, kind);
        }
        let variables = names.into_iter().map(|name| name.1).collect();
        Ok(Quantity::Formula(Rc::new((parse(text, &vocabulary)?, variables))))
    }
}
