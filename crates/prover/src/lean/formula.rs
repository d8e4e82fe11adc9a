//! The formulas of a theorem, as Lean writes them over the natural numbers.

/// `2a+c` as `2*a+c`.
pub(super) fn with_products(formula: &str) -> String {
    let mut text = String::new();
    for letter in formula.chars() {
        if letter.is_alphabetic() && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push('*');
        }
        text.push(letter);
    }
    text
}

/// A sum over a denominator. Its terms are sorted by their signs, since among natural numbers a sum
/// must not be negative on the way.
pub(super) struct Formula {
    added: Vec<String>,
    taken: Vec<String>,
    denominator: Option<String>,
}

impl Formula {
    /// Reads a formula such as `a-b+c` or `(56n^2+18n+7)/7`.
    pub(super) fn new(text: &str) -> Self {
        let (sum, denominator) =
            text.split_once('/').map_or((text, None), |x| (x.0, Some(x.1.into())));
        let signed = with_products(sum.trim_matches(['(', ')'])).replace('-', "+-");
        let terms = || signed.split('+').filter(|term| !term.is_empty());
        let added = terms().filter(|term| !term.starts_with('-')).map(String::from).collect();
        let taken = terms().filter_map(|term| term.strip_prefix('-')).map(String::from).collect();
        Self { added, taken, denominator }
    }

    /// As a theorem states it.
    pub(super) fn stated(&self) -> String {
        let sum = self.taken.iter().fold(sum(&self.added), |sum, term| sum + "-" + term);
        match &self.denominator {
            Some(denominator) => format!("({sum})/{denominator}"),
            None => sum,
        }
    }

    /// As a `Formula` of `Theorems.lean`.
    pub(super) fn parts(&self) -> String {
        let denominator = self.denominator.as_deref().unwrap_or("1");
        format!("⟨{}, {}, {denominator}⟩", sum(&self.added), sum(&self.taken))
    }
}

fn sum(terms: &[String]) -> String {
    if terms.is_empty() { "0".into() } else { terms.join("+") }
}

#[cfg(test)]
mod tests {
    use super::Formula;

    #[test]
    fn terms_are_taken_away_last() {
        let formula = Formula::new("(2n^3-5n^2+7n-4)/3");
        assert_eq!(formula.stated(), "(2*n^3+7*n-5*n^2-4)/3");
        assert_eq!(formula.parts(), "⟨2*n^3+7*n, 5*n^2+4, 3⟩");
        assert_eq!(Formula::new("-a+b").stated(), "b-a");
    }
}
