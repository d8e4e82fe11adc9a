//! Games whose moves are wherever an expression holds.

use std::fmt;
use std::sync::Arc;

use sprague_text::{Expression, Type, Vocabulary};

use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset, State};
use super::{Rules, RulesError};
use crate::Game;

/// A game such as `take:2s <= n` or `split:x + y = n and x > y`.
///
/// The condition may also use `last`: how many counters the move took that left this heap, or 0 at
/// the start. A position is then a [`State`].
#[derive(Clone, Debug)]
pub struct Condition {
    shape: Shape,
    expression: Arc<Expression>,
    remembers: bool,
}

/// Which moves a [`Condition`] chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Take s from n, for s in 1..n.
    Take,
    /// Leave the heaps x >= y >= 0, with x < n and x + y <= n.
    Split,
}

impl Shape {
    /// The variables of the expression, in the order of their indices.
    fn variables(self) -> &'static [&'static str] {
        match self {
            Self::Take => &["n", "last", "s"],
            Self::Split => &["n", "last", "x", "y"],
        }
    }
}

impl Condition {
    fn parse(shape: Shape, text: &str) -> Result<Rules, RulesError> {
        let mut vocabulary = Vocabulary::default();
        for &name in shape.variables() {
            vocabulary.variable(name, Type::Number);
        }
        let expression = Expression::parse_as(Type::Condition, text, &vocabulary)?;
        let remembers = expression.uses_variable(1);
        Ok(Rules::Condition(Self { shape, expression: expression.into(), remembers }))
    }

    /// Whether a move takes or splits.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The condition. Its variables are n and last, and then s, or x and y.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// Whether the condition holds for these values of its variables.
    pub fn holds(&self, values: &[i128]) -> Result<bool, RulesError> {
        self.expression.evaluate(&mut &*values).map(|truth| truth != 0).map_err(|cause| {
            let named = self.shape.variables().iter().zip(values);
            let used = named.filter(|(name, _)| self.remembers || **name != "last");
            let at: Vec<_> = used.map(|(name, value)| format!("{name} = {value}")).collect();
            RulesError::Undefined { at: at.join(", "), cause }
        })
    }

    fn try_options(&self, state: State, mut visit: impl FnMut(&[u64])) -> Result<(), RulesError> {
        let State { heap: n, memory: last } = state;
        let left = |heap: u32, taken: u32| -> u64 {
            State { heap, memory: if self.remembers && heap > 0 { taken } else { 0 } }.into()
        };
        if self.shape == Shape::Take {
            for s in 1..=n {
                if self.holds(&[n, last, s].map(i128::from))? {
                    visit(&[left(n - s, s)]);
                }
            }
            return Ok(());
        }
        for (x, y) in (0..n).flat_map(|x| (0..=x.min(n - x)).map(move |y| (x, y))) {
            if self.holds(&[n, last, x, y].map(i128::from))? {
                let parts = [y, x].map(|part| left(part, n - x - y));
                visit(&parts[usize::from(y == 0) + usize::from(x == 0)..]);
            }
        }
        Ok(())
    }
}

impl Ruleset for Condition {
    const PREFIXES: &'static [Prefix] = &[
        ("take", |text| Self::parse(Shape::Take, text)),
        ("split", |text| Self::parse(Shape::Split, text)),
    ];

    fn title(&self) -> String {
        format!("The game {self}")
    }

    fn nature(&self) -> Nature {
        let (most_parts, options_degree) = if self.shape == Shape::Take { (1, 1) } else { (2, 2) };
        Nature {
            first_heap: 0,
            most_parts,
            options_degree,
            memory: if self.remembers { Memory::LastMove } else { Memory::Nothing },
            repeat: Repeat::Nothing("a rule may change at any heap, so a repeat proves nothing"),
            may_rise: true,
        }
    }

    fn check_moves_to(&self, heap: u64) -> Result<(), RulesError> {
        let largest = u32::try_from(heap).unwrap_or(u32::MAX);
        (0..=largest).try_for_each(|heap| {
            let mut memories = 0..=if self.remembers { largest - heap } else { 0 };
            memories.try_for_each(|memory| self.try_options(State { heap, memory }, |_| {}))
        })
    }
}

impl Game for Condition {
    type Position = u64;

    /// # Panics
    ///
    /// If [`Rules::check_moves_to`] fails for this heap.
    fn options(&self, &position: &u64, visit: impl FnMut(&[u64])) {
        self.try_options(position.into(), visit).expect("the moves are known");
    }
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Condition {}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.shape == Shape::Take { "take" } else { "split" };
        write!(f, "{prefix}:{}", self.expression)
    }
}
