//! A small exact language, in which a paper's formula can be typed as it stands.

mod columns;
mod enclosure;
mod evaluate;
mod floor_signs;
mod functions;
mod linear;
mod logic;
mod parser;
mod print;
mod ratio;
mod token;
mod tree;

pub use columns::Columns;
pub use evaluate::{ArithmeticError, Scope};
pub use floor_signs::with_floor_signs;
pub use ratio::Ratio;
use tree::{Node, Operator};

/// Whether an expression is a number or a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// An integer.
    Number,
    /// A number that may be a fraction, such as `period/c`.
    Ratio,
    /// True (1) or false (0).
    Condition,
}

/// The caller's variables and functions. Each is known by the order in which it was added.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    variables: Vec<(String, Type)>,
    /// The indices of the variables that give way to any other of their name.
    built_in: Vec<usize>,
    functions: Vec<String>,
}

impl Vocabulary {
    /// Adds a variable and returns its index. Of two with one name, the first is used.
    pub fn variable(&mut self, name: impl Into<String>, kind: Type) -> usize {
        self.variables.push((name.into(), kind));
        self.variables.len() - 1
    }

    /// Adds a variable that the program offers. Any [`variable`](Self::variable) of the same name
    /// hides it, so that a new one cannot change what a user's expression means.
    pub fn built_in(&mut self, name: impl Into<String>, kind: Type) -> usize {
        self.built_in.push(self.variables.len());
        self.variable(name, kind)
    }

    /// Adds a function, called as `f(x)` or `f(x; y, z, ...)`, and returns its index.
    pub fn function(&mut self, name: impl Into<String>) -> usize {
        self.functions.push(name.into());
        self.functions.len() - 1
    }

    /// Whether the language itself gives `name` a meaning, so that no variable can have it.
    pub fn is_reserved(name: &str) -> bool {
        token::KEYWORDS.contains(&name)
    }
}

/// A fault in the text of an expression. It prints with a line that points at the column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {cause}\n  {text}\n  {}^", " ".repeat(.column - 1))]
pub struct SyntaxError {
    /// The whole expression.
    pub text: String,
    /// Counted in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
}

/// A parsed expression. It prints as it was understood, with every product written out.
///
/// From loosest to tightest: `iff`; `implies`; `or`; `and`; `not`; comparisons, which chain, and
/// `divides`; `+` and `-`; `*`, `/`, `//` and `mod`; a sign; products such as `2a`; `^`.
/// `/` is exact and `//` rounds down. `mod` is never negative, and anything past 127 bits is an error.
///
/// The functions are `gcd`, `lcm`, `min`, `max`, `abs`, `floor`, `ceil`, `xor`, `isqrt`,
/// `is_square`, `is_prime`, `prime(k)` and `if(condition, then, otherwise)`.
///
/// ```
/// use sprague_text::{Expression, Type, Vocabulary};
///
/// let mut names = Vocabulary::default();
/// names.variable("n", Type::Number);
/// let period = Expression::parse("14n^3 + 11n + 1", &names)?;
/// assert_eq!(period.to_string(), "14*n^3 + 11*n + 1");
/// assert_eq!(period.evaluate(&mut [2].as_slice())?, 135);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    root: Node,
    kind: Type,
    printed: String,
    /// Whether it has a `/` or a variable of [`Type::Ratio`]. If not, it is computed in integers.
    meets_fractions: bool,
    has_ratio_variables: bool,
}

impl Expression {
    /// Parses a number or a condition.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, SyntaxError> {
        Ok(Self::new(parser::parse(text, vocabulary, None)?, vocabulary))
    }

    /// Parses a condition, or a number of either type, as `kind` says.
    pub fn parse_as(kind: Type, text: &str, vocabulary: &Vocabulary) -> Result<Self, SyntaxError> {
        Ok(Self::new(parser::parse(text, vocabulary, Some(kind))?, vocabulary))
    }

    /// Parses numbers separated by commas, perhaps between braces.
    pub fn parse_list(text: &str, vocabulary: &Vocabulary) -> Result<Vec<Self>, SyntaxError> {
        let list = parser::parse_list(text, vocabulary)?;
        Ok(list.into_iter().map(|root| Self::new((root, Type::Number), vocabulary)).collect())
    }

    fn new((root, kind): (Node, Type), vocabulary: &Vocabulary) -> Self {
        let has_ratio_variables = root.contains(&|node| {
            matches!(node, Node::Variable(index) if vocabulary.variables[*index].1 == Type::Ratio)
        });
        let meets_fractions = has_ratio_variables
            || root.contains(&|node| matches!(node, Node::Binary(Operator::Divide, _)));
        let kind = match kind {
            Type::Condition => Type::Condition,
            _ if meets_fractions => Type::Ratio,
            _ => Type::Number,
        };
        let printed = print::print(&root, vocabulary);
        Self { root, kind, printed, meets_fractions, has_ratio_variables }
    }

    /// Whether this is a condition, a number that is always whole, or one that may be a fraction.
    pub fn kind(&self) -> Type {
        self.kind
    }

    /// Whether the variable with this index occurs.
    pub fn uses_variable(&self, index: usize) -> bool {
        self.root.contains(&|node| matches!(node, Node::Variable(used) if *used == index))
    }

    /// What this condition assumes: `a` of `a implies b`, or that an `all` has something to test.
    /// `vocabulary` is the one that it was parsed with.
    pub fn hypothesis(&self, vocabulary: &Vocabulary) -> Option<Self> {
        logic::hypothesis(&self.root).map(|root| Self::new((root, Type::Condition), vocabulary))
    }

    /// For a condition that is false, the variable of each `all` that fails, and its first value
    /// that does.
    pub fn failing_values<S: Scope>(&self, scope: &mut S) -> Result<Vec<(String, i128)>, S::Error> {
        let mut found = Vec::new();
        logic::failing_values(&self.root, scope, &mut Vec::new(), &mut found).map(|()| found)
    }

    /// Whether the form of this condition shows that it fails whenever `variable` is at least its
    /// entry in `values`, while the other variables equal theirs. `false` proves nothing.
    pub fn fails_from(&self, variable: usize, values: &[i128]) -> bool {
        enclosure::fails_from(&self.root, variable, values)
    }

    /// The constant and the slope, if this is written as a linear function of the first variable
    /// and both are whole.
    pub fn as_linear(&self) -> Option<[i128; 2]> {
        let [constant, slope] = linear::coefficients(&self.root)?;
        Some([constant.whole().ok()?, slope.whole().ok()?])
    }

    /// The value, which must be whole. It is 1 or 0 for a condition.
    ///
    /// The scope is asked only for what is needed: `and`, `or`, `implies`, `if`, `all` and `any`
    /// stop as soon as their answer is known.
    pub fn evaluate<S: Scope>(&self, scope: &mut S) -> Result<i128, S::Error> {
        if self.meets_fractions {
            return Ok(self.evaluate_ratio(scope)?.whole()?);
        }
        evaluate::evaluate(&self.root, scope, &mut Vec::new())
    }

    /// As [`evaluate`](Self::evaluate), but the value may be a fraction.
    pub fn evaluate_ratio<S: Scope>(&self, scope: &mut S) -> Result<Ratio, S::Error> {
        if !self.meets_fractions {
            return self.evaluate(scope).map(Ratio::from);
        }
        evaluate::evaluate(&self.root, scope, &mut Vec::new())
    }
}

impl std::fmt::Display for Expression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.printed)
    }
}

#[cfg(test)]
mod tests;
