//! Exact formulas for data.
