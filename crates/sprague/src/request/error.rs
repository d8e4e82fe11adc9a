//! Why a request got no answer.

use std::error::Error as StdError;
use std::fmt::{self, Debug, Display};
use std::io;

use sprague_text::Advice;

/// The result of a request.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any library's error, with the argument that caused it and advice on what to do.
///
/// `?` makes one from every standard error. If an [`Advice`] is among that error's sources, it
/// becomes the advice.
pub struct Error(Box<Details>);

struct Details {
    cause: Box<dyn StdError + Send + Sync>,
    argument: Option<String>,
    advice: Option<Advice>,
    is_undecided: bool,
}

impl Error {
    /// An error with this message, which names no argument. One that does is made from an [`Advice`].
    pub fn new(message: impl Display) -> Self {
        Advice::new(message).into()
    }

    /// The error for an `argument` that must be given.
    pub fn missing(argument: &'static str) -> Self {
        Self::from(Advice::default().argument(argument).words(" is needed")).about(argument)
    }

    /// Says which argument is at fault, unless that is known.
    #[must_use]
    pub fn about(mut self, argument: &str) -> Self {
        self.0.argument.get_or_insert_with(|| argument.into());
        self
    }

    /// Says what the user can do, in place of any advice that the cause gives.
    #[must_use]
    pub fn advising(mut self, advice: Advice) -> Self {
        self.0.advice = Some(advice);
        self
    }

    /// Says that the input was good, but a search reached its limit before there was a report.
    #[must_use]
    pub fn undecided(mut self) -> Self {
        self.0.is_undecided = true;
        self
    }

    /// The argument that is at fault, if that is known.
    pub fn argument(&self) -> Option<&str> {
        self.0.argument.as_deref()
    }

    /// Whether it was made [`undecided`](Self::undecided).
    pub fn is_undecided(&self) -> bool {
        self.0.is_undecided
    }

    /// The cause, or the first of its sources, that has the type `E`.
    pub fn find<E: StdError + 'static>(&self) -> Option<&E> {
        let cause: &(dyn StdError + 'static) = &*self.0.cause;
        std::iter::successors(Some(cause), |&error| error.source())
            .find_map(<dyn StdError>::downcast_ref)
    }

    /// The kind of the I/O error behind this one, if there is one.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.find().map(io::Error::kind)
    }

    /// The cause and then the advice, for a front end to put into its own words.
    pub fn message(&self) -> Advice {
        let (cause, own_advice) = match self.0.cause.downcast_ref::<Advice>() {
            Some(cause) => (cause.clone(), None),
            None => (Advice::new(&self.0.cause), self.find::<Advice>()),
        };
        match self.0.advice.as_ref().or(own_advice) {
            Some(advice) => cause.words("; ").then(advice.clone()),
            None => cause,
        }
    }
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    fn from(cause: E) -> Self {
        let cause = Box::new(cause);
        Self(Box::new(Details { cause, argument: None, advice: None, is_undecided: false }))
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        Box::new(error.message())
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(&self.message(), out)
    }
}

impl Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}
