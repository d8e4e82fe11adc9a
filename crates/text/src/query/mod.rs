//! Questions about the rows of a table: columns and expressions by name, a condition, and an order.

mod names;
mod order;
mod values;
mod wanted;

pub use names::{Games, Quantity, Query};
pub use order::{Order, Rank};
pub use values::{Gap, Value};
pub use wanted::Wanted;
