//! Exact probabilities in games of chance.
