//! What the names in an expression mean in one table.

use sprague_text::{Expression, SyntaxError, Type, Vocabulary, column_key};

/// More letters would make every mistyped word a product of moves.
const MOVE_LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

#[derive(Clone, Copy, Debug)]
pub(super) enum Variable {
    Column(usize),
    /// Counted from 0, in ascending order.
    Move(usize),
    Largest,
    Size,
}

/// A column, or a formula in the columns.
pub(super) enum Quantity {
    Plain(Variable),
    Formula(Expression),
}

pub(super) struct Names<'a> {
    header: &'a [String],
    vocabulary: Vocabulary,
    /// By their index in the vocabulary.
    pub(super) variables: Vec<Variable>,
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "_ .$".contains(c))
}

impl<'a> Names<'a> {
    /// The columns of `header`, and the moves if it `has_games`, under the spellings that `texts`
    /// use too. A column hides any other name.
    pub(super) fn new(header: &'a [String], has_games: bool, texts: &[&str]) -> Self {
        let keys: Vec<_> = header.iter().map(|name| column_key(name)).collect();
        // `Pre-period` is a name, but a column called `b-a` is not the product `ba`.
        let named = |index: &usize| {
            is_name(&header[*index].replace('-', if keys[*index].len() > 4 { "" } else { "-" }))
        };
        let mut known: Vec<_> = (0..keys.len())
            .filter(named)
            .map(|index| (keys[index].clone(), Variable::Column(index)))
            .collect();
        if has_games {
            for (index, letter) in MOVE_LETTERS.into_iter().enumerate() {
                known.push((letter.into(), Variable::Move(index)));
                known.push((format!("s{}", index + 1), Variable::Move(index)));
            }
            known.extend([("largest".into(), Variable::Largest), ("size".into(), Variable::Size)]);
        }
        let words =
            texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        for word in words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit())) {
            let key = column_key(word);
            let meaning = known.iter().find(|known| known.0 == key).map(|known| known.1);
            known.extend(meaning.map(|variable| (word.into(), variable)));
        }

        let mut vocabulary = Vocabulary::default();
        for (name, _) in &known {
            vocabulary.variable(name, Type::Number);
        }
        let variables = known.into_iter().map(|known| known.1).collect();
        Self { header, vocabulary, variables }
    }

    pub(super) fn quantity(&self, text: &str) -> Result<Quantity, SyntaxError> {
        let is_called = |name: &String| {
            name.eq_ignore_ascii_case(text.trim())
                || (is_name(text) && is_name(name) && column_key(name) == column_key(text))
        };
        match self.header.iter().position(is_called).filter(|_| !text.trim().is_empty()) {
            Some(column) => Ok(Quantity::Plain(Variable::Column(column))),
            None => Expression::parse(text, &self.vocabulary).map(Quantity::Formula),
        }
    }

    pub(super) fn condition(&self, text: &str) -> Result<Quantity, SyntaxError> {
        Expression::parse_as(Type::Condition, text, &self.vocabulary).map(Quantity::Formula)
    }

    /// The columns that `quantity` reads by name.
    pub(super) fn columns(&self, quantity: &Quantity) -> Vec<usize> {
        let used = |index: &usize| match quantity {
            Quantity::Formula(formula) => formula.uses_variable(*index),
            Quantity::Plain(_) => false,
        };
        let plain = if let Quantity::Plain(variable) = quantity { Some(*variable) } else { None };
        let variables = (0..self.variables.len()).filter(used).map(|index| self.variables[index]);
        let column = |v| if let Variable::Column(column) = v { Some(column) } else { None };
        variables.chain(plain).filter_map(column).collect()
    }
}
