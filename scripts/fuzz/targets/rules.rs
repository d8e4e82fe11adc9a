//! Rules and conventions print as they parse.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use sprague::chance::{StepLaw, parse_probability};
use sprague::core::games::VectorGame;
use sprague::core::{Convention, Rules};
use sprague::runs::Shard;

fn round_trip<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(parsed) = text.parse::<T>() {
        let printed = parsed.to_string();
        // Reading a set of millions of moves back only slows the search.
        assert!(printed.len() > 10_000 || printed.parse().ok() == Some(parsed), "{printed}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // These two spellings would open whatever path the fuzzer makes up.
    let prefix = text.split(':').next().unwrap_or_default().to_lowercase().replace(['-', '_'], "");
    if !matches!(prefix.trim(), "file" | "set") {
        round_trip::<Rules>(text);
    }
    round_trip::<VectorGame>(text);
    round_trip::<StepLaw>(text);
    let _ = parse_probability(text);
    round_trip::<Convention>(text);
    round_trip::<Shard>(text);
});
