//! Tables and b-files in any encoding, as `fit` and `plot` read them.
#![no_main]

use sprague::core::Silent;
use sprague::dataset::Dataset;
use sprague::text::{BFile, Source, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `file:` and `set:` open nothing here, since the text comes from memory.
    let source = || Source::from_bytes("table", bytes);
    if let Ok(file) = BFile::read(source(), None) {
        assert!(!file.terms.is_empty());
    }
    if let Ok(mut table) = Table::open(source()) {
        let (width, mut line) = (table.header().names().len(), 0);
        let _ = table.for_each_row(|row| {
            assert_eq!(row.cells().count(), width);
            line = line.max(row.line);
            Ok(())
        });
        assert!(line <= bytes.len() as u64);
    }
    for (quantities, condition) in [(["n", "period"], None), (["n", "a/c"], Some("size > 1"))] {
        let Ok(table) = Dataset::from_source(source()) else { return };
        let table = table.filtered(condition.map(String::from));
        let mut rows = 0;
        let count = |_, _| {
            rows += 1;
            Ok(())
        };
        if let Ok(tally) = table.read(quantities, &Silent, count) {
            assert_eq!(tally.counts.used, rows);
        }
    }
});
