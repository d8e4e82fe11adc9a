//! Subtraction games in several dimensions.
