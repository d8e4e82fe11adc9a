//! Results about games beyond one heap.
