//! The commands about heaps.

mod complexity;
mod lists;
mod oeis;
mod own_games;
mod period;
mod play;
mod published;
mod quotient;
mod values;

use serde_json::Value;

use crate::command::run;

/// The JSON answer of a command that succeeds.
#[track_caller]
fn answer(arguments: &str) -> Value {
    run(&format!("{arguments} --format json")).json(0)
}

#[track_caller]
fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

/// The preperiod and the period.
#[track_caller]
fn cycle(arguments: &str) -> [u64; 2] {
    let found = answer(&format!("period {arguments}"));
    ["preperiod", "period"].map(|field| found[field].as_u64().unwrap())
}

#[track_caller]
fn values(arguments: &str) -> Vec<u64> {
    numbers(&answer(&format!("values {arguments}"))["values"])
}

#[track_caller]
fn digits(arguments: &str) -> String {
    values(arguments).iter().map(u64::to_string).collect()
}

/// A table without the spaces that align its columns.
fn squeezed(table: &str) -> String {
    table.split_whitespace().collect::<Vec<_>>().join(" ")
}
