//! Expressions: the echo of one must parse, print alike and have the same value.
#![no_main]

use sprague::text::{Columns, Expression, Type, Vocabulary, with_floor_signs};

const VALUES: [i128; 4] = [2, 5, -7, 0];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut names = Vocabulary::default();
    for name in ["a", "b", "c", "n"] {
        names.variable(name, Type::Number);
    }
    names.function("g");
    let _ = with_floor_signs(text);
    let _ = Expression::parse_list(text, &names);
    let expression = match Expression::parse(text, &names) {
        Ok(expression) => expression,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let echo = expression.to_string();
    // The echo writes out chains and long lists, and so may pass the parser's limits.
    if echo.len() > 4000 || echo.matches('(').count() > 40 {
        return;
    }
    let again = Expression::parse(&echo, &names).unwrap();
    assert_eq!(again.to_string(), echo);
    // A quantifier may rightly take minutes.
    if echo.contains("..") {
        return;
    }
    let value = expression.evaluate(&mut VALUES.as_slice());
    assert_eq!(again.evaluate(&mut VALUES.as_slice()).ok(), value.ok());
    let load = |index: usize, column: &mut [i64]| {
        column.fill(VALUES[index] as i64);
        Some(())
    };
    if let Some(column) = Columns::default().evaluate(&expression, 1, load) {
        assert_eq!(Ok(i128::from(column[0])), value);
    }
    if let Some(mut column) = Columns::default().evaluate_ratios(&expression, 1, load) {
        assert_eq!(column.next(), expression.evaluate_ratio(&mut VALUES.as_slice()).ok());
    }
});
