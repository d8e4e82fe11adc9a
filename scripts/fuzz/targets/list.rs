//! Lists of sets, words, and the tables of claims that `verify` reads.
#![no_main]

use sprague::commands::complexity::Word;
use sprague::core::lists::ListedRules;
use sprague::prover::recheck::Claims;
use sprague::text::{ReadError, Source, parse_number, read_terms};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `file:` and `set:` open nothing here, since the text comes from memory.
    let source = || Source::from_bytes("list", bytes);
    if let Ok(mut list) = ListedRules::new(source()) {
        let mut games = 0;
        let count = |block: &mut usize, _| Ok(*block += 1);
        let read = list.fold_blocks(count, |block| Ok::<_, ReadError>(games += block));
        assert!(read.is_err() || games > 0);
    }
    let _ = Word::read(source());
    let _ = read_terms(source(), parse_number::<u64>);
    if let Ok(claims) = Claims::new(source(), Default::default(), Default::default()) {
        let _ = claims.fold_blocks(Vec::push, |_| Ok::<_, ReadError>(()));
    }
});
