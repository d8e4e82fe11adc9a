//! Lists that go into JSON without being held in memory.

use serde::{Serialize, Serializer};

/// An iterator that serialises as an array.
pub(crate) struct Streamed<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
