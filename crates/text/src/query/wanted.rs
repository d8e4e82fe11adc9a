//! The quantities that are asked of a table, and the names that the user gives them.

/// A column or an expression.
#[derive(Clone, Copy, Debug)]
pub struct Wanted<'a> {
    /// In all later quantities, and in the condition, this stands for the quantity.
    pub name: Option<&'a str>,
    /// The name of a column, or an expression.
    pub text: &'a str,
    /// Whether it comes as it is written, even as text or empty. Otherwise it must be a number.
    pub as_cell: bool,
}

impl<'a> Wanted<'a> {
    /// A quantity that must be a number.
    pub fn number(text: &'a str) -> Self {
        Self { name: None, text, as_cell: false }
    }

    /// A quantity that comes as it is written.
    pub fn cell(text: &'a str) -> Self {
        Self { as_cell: true, ..Self::number(text) }
    }

    /// The numbers in a list such as `b, k=c/(b+1), "least period"=period`.
    pub fn list(text: &'a str) -> Vec<Self> {
        let (mut depth, mut is_quoted) = (0, false);
        let separates = move |letter: char| {
            is_quoted ^= letter == '"';
            depth +=
                if is_quoted { 0 } else { i32::from(letter == '(') - i32::from(letter == ')') };
            letter == ',' && depth == 0 && !is_quoted
        };
        text.split(separates).map(|item| Self::named(item.trim())).collect()
    }

    fn named(item: &'a str) -> Self {
        let is_word = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let quoted = item.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let parts = match quoted {
            Some((name, "")) => return Self::number(name),
            Some((name, rest)) => rest.trim_start().strip_prefix('=').map(|text| (name, text)),
            None => item
                .split_once('=')
                .filter(|(name, text)| is_word(name.trim()) && !text.starts_with('=')),
        };
        parts.map_or(Self::number(item), |(name, text)| Self {
            name: Some(name.trim()),
            ..Self::number(text.trim().trim_matches('"'))
        })
    }

    /// Its name, or else its text.
    pub fn heading(&self) -> &'a str {
        self.name.unwrap_or(self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_split_outside_brackets_and_quotation_marks() {
        let list = Wanted::list(r#"gcd(a,b), λ = c/2, "p, least"=period, a <= b, c mod 7 = 0"#);
        let parts: Vec<_> = list.iter().map(|wanted| (wanted.name, wanted.text)).collect();
        let named = [(Some("λ"), "c/2"), (Some("p, least"), "period")];
        assert_eq!(
            parts,
            [(None, "gcd(a,b)"), named[0], named[1], (None, "a <= b"), (None, "c mod 7 = 0")]
        );
    }
}
