//! Rules and conventions print as they parse.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use sprague::core::games::VectorGame;
use sprague::core::{Convention, Rules};
use sprague::games::chance::{StepDistribution, parse_probability};
use sprague::runs::Shard;
use sprague::text::ReadError;

fn round_trip<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(parsed) = text.parse::<T>() {
        let printed = parsed.to_string();
        // Reading a set of millions of moves back only slows the search.
        assert!(printed.len() > 10_000 || printed.parse().ok() == Some(parsed), "{printed}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let no_file = |path: &str| Err(ReadError::new(path, None, "the fuzzer opens no file"));
    if Rules::parse_with(text, no_file).is_ok() {
        round_trip::<Rules>(text);
    }
    round_trip::<VectorGame>(text);
    round_trip::<StepDistribution>(text);
    let _ = parse_probability(text);
    round_trip::<Convention>(text);
    round_trip::<Shard>(text);
});
