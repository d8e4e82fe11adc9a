//! Results about one-heap games.
