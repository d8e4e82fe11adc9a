//! Tables and b-files in any encoding, as `fit` and `plot` read them.
#![no_main]

use sprague::core::Silent;
use sprague::fit::Dataset;
use sprague::text::{Source, read_bfile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = || Source::from_bytes("table", bytes);
    if let Ok(file) = read_bfile(source()) {
        assert!(!file.terms.is_empty());
    }
    for (quantities, condition) in [(["n", "period"], None), (["n", "a+c"], Some("size > 1"))] {
        let table = Dataset::from_source(source()).filtered(condition.map(String::from));
        let mut rows = 0;
        let count = |_, _| {
            rows += 1;
            Ok(())
        };
        if let Ok(tally) = table.read(quantities, &Silent, count) {
            assert_eq!(tally.used, rows);
        }
    }
});
