//! What a user can do about an error, as data.

use std::fmt::{self, Display};

/// A sentence that may name the arguments of a request, or another command.
///
/// A library does not know who called it. The command line writes the argument `input_format` as
/// `--input-format`, and Python writes it as a keyword, so the names are kept apart from the words
/// around them. Users' own text is only ever [`Part::Words`], which no front end changes.
///
/// An error gives its advice as its [`source`](std::error::Error::source), and leaves it out of its
/// own message.
///
/// ```
/// let advice = sprague_text::Advice::new("a higher ").argument("limit").words(" may reach it");
/// assert_eq!(advice.to_string(), "a higher `limit` may reach it");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice(Vec<Part>);

/// A piece of [`Advice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Text that is shown as it is.
    Words(String),
    /// An argument, by the name of its field in the request: `input_format`.
    Argument(&'static str),
    /// An argument with the value to give it.
    Setting(&'static str, String),
    /// A command: `prove`, or `chance race`.
    Command(&'static str),
}

impl Advice {
    /// Starts with these words.
    pub fn new(words: impl Display) -> Self {
        Self::default().words(words)
    }

    /// Adds words.
    #[must_use]
    pub fn words(self, words: impl Display) -> Self {
        self.with(Part::Words(words.to_string()))
    }

    /// Adds the name of an argument.
    #[must_use]
    pub fn argument(self, name: &'static str) -> Self {
        self.with(Part::Argument(name))
    }

    /// Adds an argument with its value.
    #[must_use]
    pub fn setting(self, name: &'static str, value: impl Display) -> Self {
        self.with(Part::Setting(name, value.to_string()))
    }

    /// Adds the name of a command.
    #[must_use]
    pub fn command(self, name: &'static str) -> Self {
        self.with(Part::Command(name))
    }

    /// Adds all of `other`.
    #[must_use]
    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The pieces, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    fn with(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }
}

impl Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Words(words) => out.write_str(words),
            Part::Argument(name) | Part::Command(name) => write!(out, "`{name}`"),
            Part::Setting(name, value) => write!(out, "`{name}={value}`"),
        })
    }
}

impl std::error::Error for Advice {}
