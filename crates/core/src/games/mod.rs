//! Games that are not played on heaps of counters alone.
