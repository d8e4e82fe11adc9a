//! Refusing arguments that a request would otherwise ignore.

use sprague_text::Advice;

use super::{Error, Result};

/// An argument, or a group of them, that may have been left out.
pub trait Given {
    /// The name of an argument that was given. A single argument has the name of its `field`, and a
    /// group names one of its own.
    fn given(&self, field: &'static str) -> Option<&'static str>;
}

impl Given for bool {
    fn given(&self, field: &'static str) -> Option<&'static str> {
        self.then_some(field)
    }
}

impl<T> Given for Option<T> {
    fn given(&self, field: &'static str) -> Option<&'static str> {
        self.is_some().given(field)
    }
}

impl<T> Given for Vec<T> {
    fn given(&self, field: &'static str) -> Option<&'static str> {
        (!self.is_empty()).given(field)
    }
}

/// The names of those of the listed fields that were given: `given!(self: rules, out)`.
macro_rules! given {
    ($request:ident: $($field:ident),+) => {
        [$($crate::request::Given::given(
            &$request.$field,
            stringify!($field).trim_start_matches("r#"),
        )),+]
        .into_iter()
        .flatten()
    };
}
pub(crate) use given;

fn refuse_first(
    mut given: impl Iterator<Item = &'static str>,
    words: &str,
    other: &'static str,
) -> Result<()> {
    let refusal = |name| Advice::default().argument(name).words(words).argument(other);
    given.next().map_or(Ok(()), |name| Err(Error::from(refusal(name)).about(name)))
}

/// Refuses the first of the `given` arguments, which have no meaning beside the `chosen` one.
pub fn refuse_beside(
    chosen: &'static str,
    given: impl Iterator<Item = &'static str>,
) -> Result<()> {
    refuse_first(given, " cannot be used with ", chosen)
}

/// Refuses the first of the `given` arguments, which have no meaning without the `missing` one.
pub fn refuse_without(
    missing: &'static str,
    given: impl Iterator<Item = &'static str>,
) -> Result<()> {
    refuse_first(given, " has no meaning without ", missing)
}

/// The one argument that was given, if any, out of several that exclude each other.
pub fn one_of(mut given: impl Iterator<Item = &'static str>) -> Result<Option<&'static str>> {
    let chosen = given.next();
    chosen.map(|chosen| refuse_beside(chosen, given)).transpose()?;
    Ok(chosen)
}
