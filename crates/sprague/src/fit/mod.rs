//! Formulas fitted to a column.
