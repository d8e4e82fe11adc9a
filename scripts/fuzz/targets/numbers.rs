//! Numbers, ranges and widths: what is accepted must print as something that reads the same.
#![no_main]

use sprague::report::figure::Width;
use sprague::text::{parse_integer, parse_number, parse_range, parse_table_number};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(number) = parse_number::<u128>(text) {
        assert_eq!(parse_range(text), Ok(number..=number));
        assert_eq!(parse_table_number(text), Ok(number));
    }
    if let Ok(number) = parse_integer::<i128>(text) {
        assert_eq!(parse_integer(&number.to_string()), Ok(number));
    }
    if let Ok(range) = parse_range::<u64>(text) {
        assert!(!range.is_empty());
    }
    let _ = parse_table_number::<u64>(text);
    if let Ok(width) = text.parse::<Width>() {
        assert!(width.points() > 0.0);
    }
});
