//! Expressions that the first release saved. There `/` rounded down, as `//` does now.

/// What a released `text` is written as today.
pub(crate) fn with_floor_division(text: &str) -> String {
    text.replace('/', "//")
}

/// How the first release wrote `text`, unless it has an exact `/`, which that release lacked.
pub(crate) fn as_released(text: &str) -> Option<String> {
    let released = text.replace("//", "/");
    (with_floor_division(&released) == text).then_some(released)
}
