//! OEIS sequences, computed.
