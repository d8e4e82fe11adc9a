//! The names that a sweep's expressions may use.

use sprague_core::Measure;
use sprague_text::{Expression, Type, Vocabulary, quote};

use super::SweepError;
use super::error::invalid;

/// If the sets differ in size, only this many moves are named by letters. So `n` or `p` is never
/// taken for a move.
const LETTERS_OF_VARYING_SIZES: usize = 8;
/// The names that no parameter or column may have. This list must never grow, since scripts and
/// saved sweeps may use any other name. If a user's name equals a built-in one that is not listed
/// here, the user's name wins.
#[rustfmt::skip]
const RESERVED: [&str; 20] = [
    "set", "kind", "convention", "status", "size", "smallest", "largest", "symmetric", "period",
    "preperiod", "nim_period", "nim_preperiod", "outcome_period", "outcome_preperiod", "max_value",
    "losing_per_period", "bipartite", "expandable", "ward", "flammenkamp",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Parameter(usize),
    /// A move, by its index from 0 in ascending order.
    Move(usize),
    Column(usize),
    Size,
    Largest,
    Symmetric,
    Period(Measure),
    Preperiod(Measure),
    MaxValue,
    LosingPerPeriod,
    Bipartite,
    Expandable,
    Ward,
    Flammenkamp,
    Manabe,
}

impl Quantity {
    /// The sequence whose period this depends on, when the sweep is about `measure`.
    pub(super) fn needs(self, measure: Measure) -> Option<Measure> {
        match self {
            Self::Period(measure) | Self::Preperiod(measure) => Some(measure),
            Self::MaxValue | Self::Bipartite | Self::Expandable | Self::Ward | Self::Manabe => {
                Some(Measure::Nim)
            }
            Self::Flammenkamp => Some(Measure::Outcome),
            Self::LosingPerPeriod => Some(measure),
            _ => None,
        }
    }
}

/// A parsed expression, with every quantity that it uses itself or through a column.
#[derive(Debug)]
pub(super) struct Formula {
    pub(super) expression: Expression,
    pub(super) uses: Vec<Quantity>,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    vocabulary: Vocabulary,
    taken: Vec<String>,
    /// What each variable of the vocabulary stands for.
    pub(super) quantities: Vec<Quantity>,
    /// The columns of the rows, and after them the axes.
    pub(super) columns: Vec<(String, Formula)>,
}

impl Names {
    pub(super) fn new(
        parameters: &[String],
        (fewest, most): (usize, usize),
        measure: Measure,
    ) -> Result<Self, SweepError> {
        let mut names = Self::default();
        names.vocabulary.function("g");
        names.taken.extend(RESERVED.map(String::from));
        for (name, quantity, kind) in [
            ("size", Quantity::Size, Type::Number),
            ("smallest", Quantity::Move(0), Type::Number),
            ("largest", Quantity::Largest, Type::Number),
            ("symmetric", Quantity::Symmetric, Type::Condition),
            ("period", Quantity::Period(measure), Type::Number),
            ("preperiod", Quantity::Preperiod(measure), Type::Number),
            ("nim_period", Quantity::Period(Measure::Nim), Type::Number),
            ("nim_preperiod", Quantity::Preperiod(Measure::Nim), Type::Number),
            ("outcome_period", Quantity::Period(Measure::Outcome), Type::Number),
            ("outcome_preperiod", Quantity::Preperiod(Measure::Outcome), Type::Number),
            ("max_value", Quantity::MaxValue, Type::Number),
            ("losing_per_period", Quantity::LosingPerPeriod, Type::Number),
            ("bipartite", Quantity::Bipartite, Type::Condition),
            ("expandable", Quantity::Expandable, Type::Condition),
            ("ward", Quantity::Ward, Type::Condition),
            ("flammenkamp", Quantity::Flammenkamp, Type::Condition),
            ("manabe", Quantity::Manabe, Type::Condition),
        ] {
            names.vocabulary.built_in(name, kind);
            names.quantities.push(quantity);
        }
        for place in 0..most.min(1024) {
            names.add(&format!("s{}", place + 1), Quantity::Move(place), Type::Number);
        }
        for (place, name) in parameters.iter().enumerate() {
            check_name(name, &names.taken)?;
            names.add(name, Quantity::Parameter(place), Type::Number);
        }
        // These come after the parameters, which therefore hide them.
        let letters = if fewest == most { most } else { most.min(LETTERS_OF_VARYING_SIZES) };
        for (place, letter) in ('a'..='z').take(letters).enumerate() {
            names.add(&letter.to_string(), Quantity::Move(place), Type::Number);
        }
        Ok(names)
    }

    fn add(&mut self, name: &str, quantity: Quantity, kind: Type) {
        self.vocabulary.variable(name, kind);
        self.taken.push(name.into());
        self.quantities.push(quantity);
    }

    /// Parses `name=expression`, and returns its normal form. Only an axis may be a fraction.
    pub(super) fn add_column(
        &mut self,
        definition: &str,
        is_axis: bool,
    ) -> Result<String, SweepError> {
        let (name, text) = split_definition(definition, "r=c mod (a+b)", &self.taken)?;
        let expression = Expression::parse(text.trim(), &self.vocabulary)
            .map_err(SweepError::syntax("the column"))?;
        let normal_form = format!("{name}={expression}");
        let kind = match expression.kind() {
            Type::Ratio if !is_axis => Type::Number,
            kind => kind,
        };
        self.add(name, Quantity::Column(self.columns.len()), kind);
        self.columns.push((name.into(), self.formula(expression)));
        Ok(normal_form)
    }

    pub(super) fn parse(
        &self,
        role: &'static str,
        kind: Option<Type>,
        text: &str,
    ) -> Result<Formula, SweepError> {
        let parsed = match kind {
            Some(kind) => Expression::parse_as(kind, text, &self.vocabulary),
            None => Expression::parse(text, &self.vocabulary),
        };
        Ok(self.formula(parsed.map_err(SweepError::syntax(role))?))
    }

    /// The hypothesis of `check`, if it has one. That of a named conjecture holds for the sets
    /// about which it makes a claim.
    pub(super) fn hypothesis(&self, check: &Formula) -> Option<Formula> {
        let domain = match (check.expression.to_string().as_str(), &check.uses[..]) {
            ("flammenkamp", _) => "s3 != s1 + s2",
            ("manabe", [Quantity::Manabe]) => {
                "s3 != s1 + s2 and s1 >= 2 and gcd(s1, gcd(s2, s3)) = 1"
            }
            _ => return Some(self.formula(check.expression.hypothesis(&self.vocabulary)?)),
        };
        self.parse("the hypothesis", None, domain).ok()
    }

    fn formula(&self, expression: Expression) -> Formula {
        let mut uses = Vec::new();
        for (index, &quantity) in self.quantities.iter().enumerate() {
            let brought = match quantity {
                _ if !expression.uses_variable(index) => &[][..],
                Quantity::Column(column) => &self.columns[column].1.uses,
                _ => &[quantity],
            };
            for quantity in brought {
                if !uses.contains(quantity) {
                    uses.push(*quantity);
                }
            }
        }
        Formula { expression, uses }
    }
}

/// Splits `name=text`, which should look like `example`.
pub(super) fn split_definition<'a>(
    definition: &'a str,
    example: &str,
    taken: &[String],
) -> Result<(&'a str, &'a str), SweepError> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    match definition.split_once('=').map(|(name, text)| (name.trim(), text)) {
        Some((name, text)) if is_name(name) => check_name(name, taken).map(|()| (name, text)),
        _ => invalid(format!("{} needs a name first, as in `{example}`", quote(definition))),
    }
}

fn check_name(name: &str, taken: &[String]) -> Result<(), SweepError> {
    if Vocabulary::is_reserved(name) || name == "step" || taken.iter().any(|known| known == name) {
        return invalid(format!("the name {} has a meaning already", quote(name)));
    }
    Ok(())
}
