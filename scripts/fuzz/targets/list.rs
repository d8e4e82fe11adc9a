//! Lists of sets, words, and the tables of claims that `verify` reads.
#![no_main]

use sprague::core::read_terms;
use sprague::heaps::{ListedRules, Word};
use sprague::sweeps::Claims;
use sprague::text::{Source, parse_number};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `file:` and `set:` would open whatever regular file the fuzzer names. `rules` covers prefixes.
    if bytes.contains(&b':') {
        return;
    }
    let source = || Source::from_bytes("list", bytes);
    if let Ok(list) = ListedRules::new(source()) {
        let lines: Vec<_> = list.map_while(Result::ok).map(|listed| listed.line).collect();
        assert!(lines.is_sorted());
    }
    let _ = Word::read(source());
    let _ = read_terms(source(), parse_number::<u64>);
    if let Ok(claims) = Claims::new(source(), Default::default(), Default::default()) {
        claims.map_while(Result::ok).for_each(drop);
    }
});
