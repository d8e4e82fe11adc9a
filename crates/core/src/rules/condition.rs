//! Games whose moves are wherever an expression holds.

use std::fmt;
use std::sync::Arc;

use sprague_text::{Expression, Type, Vocabulary, parse_number};

use super::bounded::BoundedMoves;
use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset, State};
use super::{Rules, RulesError};
use crate::Game;

/// A game such as `take:2s <= n` or `split:x + y = n and x > y`.
///
/// The condition may also use `last`: how many counters the move took that left this heap, or 0 at
/// the start. A position is then a [`State`]. With `:last=3` at its end, play starts as if a move had
/// just taken 3.
#[derive(Clone, Debug)]
pub struct Condition {
    shape: Shape,
    expression: Arc<Expression>,
    remembers: bool,
    /// The value of `last` at the start, where the memory is 0.
    first_last: u32,
    bounded: Option<Arc<BoundedMoves>>,
}

/// Which moves a [`Condition`] chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Take s from n, for s in 1..n.
    Take,
    /// Leave the heaps x >= y >= 0, with x < n and x + y <= n.
    Split,
    /// Leave the heaps x >= y >= 0, with x < n, as in turning coins.
    Turn,
}

impl Shape {
    /// The variables of the expression, in the order of their indices.
    fn variables(self) -> &'static [&'static str] {
        match self {
            Self::Take => &["n", "last", "s"],
            Self::Split | Self::Turn => &["n", "last", "x", "y"],
        }
    }

    /// The largest x that a move from the heap `n` may leave beside `y`, plus 1.
    pub fn end_of_x(self, n: u32, y: u32) -> u32 {
        if self == Self::Turn { n } else { n.min(n - y + 1) }
    }
}

impl Condition {
    fn parse(shape: Shape, text: &str) -> Result<Rules, RulesError> {
        let mut vocabulary = Vocabulary::default();
        for &name in shape.variables() {
            vocabulary.variable(name, Type::Number);
        }
        let start = text.rsplit_once(':').and_then(|(condition, end)| {
            let (name, taken) = end.split_once('=')?;
            Some((condition, parse_number(taken.trim()).ok()?)).filter(|_| name.trim() == "last")
        });
        let text = start.map_or(text, |(condition, _)| condition);
        let expression = Expression::parse_as(Type::Condition, text, &vocabulary)?;
        let game = Self::new(shape, expression.into(), 0);
        if shape == Shape::Turn && game.remembers {
            let cause = "a `turn:` rule takes no counters, so it cannot use `last`";
            return Err(RulesError::Unknown(cause.into()));
        }
        let rules = Rules::Condition(game);
        match start {
            Some((_, taken)) => rules.after_move(taken),
            None => Ok(rules),
        }
    }

    fn new(shape: Shape, expression: Arc<Expression>, first_last: u32) -> Self {
        let remembers = expression.uses_variable(1);
        let mut game = Self { shape, expression, remembers, first_last, bounded: None };
        if shape == Shape::Take {
            let last: &dyn Fn(u32) -> u32 = &|memory| game.last(memory);
            game.bounded =
                BoundedMoves::of(&game.expression, remembers.then_some(last)).map(Arc::new);
        }
        game
    }

    /// The same game, started as if a move had just `taken` this many. `None` if it does not use
    /// `last`.
    pub(super) fn after_move(&self, taken: u32) -> Option<Self> {
        self.remembers.then(|| Self::new(self.shape, self.expression.clone(), taken))
    }

    /// The value of the variable `last` in a position with this `memory`.
    pub fn last(&self, memory: u32) -> u32 {
        if memory == 0 { self.first_last } else { memory }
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
        let (n, last) = (state.heap, self.last(state.memory));
        let left = |heap: u32, taken: u32| -> u64 {
            State { heap, memory: if self.remembers && heap > 0 { taken } else { 0 } }.into()
        };
        if let Some(moves) = self.bounded.as_ref().and_then(|moves| moves.after(state.memory)) {
            moves.iter().take_while(|&&s| s <= n).for_each(|&s| visit(&[left(n - s, s)]));
            return Ok(());
        }
        if self.shape == Shape::Take {
            for s in 1..=n {
                if self.holds(&[n, last, s].map(i128::from))? {
                    visit(&[left(n - s, s)]);
                }
            }
            return Ok(());
        }
        let largest_y = |x: u32| if self.shape == Shape::Turn { x } else { x.min(n - x) };
        for (x, y) in (0..n).flat_map(|x| (0..=largest_y(x)).map(move |y| (x, y))) {
            if self.holds(&[n, last, x, y].map(i128::from))? {
                let parts = [y, x].map(|part| left(part, n.saturating_sub(x + y)));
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
        ("turn", |text| Self::parse(Shape::Turn, text)),
    ];

    fn title(&self) -> String {
        // A condition may describe moves that its shape does not offer, so the bound is shown.
        let bound = match self.shape {
            Shape::Take => "",
            Shape::Split => " (with y <= x < n and x + y <= n)",
            Shape::Turn => " (with y <= x < n)",
        };
        format!("The game {self}{bound}")
    }

    fn nature(&self) -> Nature {
        let memory = if self.remembers { Memory::LastMove } else { Memory::Nothing };
        if let Some(moves) = &self.bounded {
            return Nature { memory, ..Nature::of_finite_set(moves.largest.into()) };
        }
        let (most_parts, options_degree) = if self.shape == Shape::Take { (1, 1) } else { (2, 2) };
        Nature {
            first_heap: 0,
            most_parts,
            options_degree,
            memory,
            repeat: Repeat::Nothing("a rule may change at any heap, so a repeat proves nothing"),
            may_rise: true,
        }
    }

    fn memories(&self) -> Vec<u32> {
        self.bounded.as_ref().map_or_else(|| vec![0], |moves| moves.memories())
    }

    fn check_moves_to(&self, heap: u64) -> Result<(), RulesError> {
        if self.bounded.is_some() {
            return Ok(());
        }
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
        let prefix = match self.shape {
            Shape::Take => "take",
            Shape::Split => "split",
            Shape::Turn => "turn",
        };
        write!(f, "{prefix}:{}", self.expression)?;
        if self.first_last == 0 { Ok(()) } else { write!(f, ":last={}", self.first_last) }
    }
}
