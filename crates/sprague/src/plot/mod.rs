//! Results as figures.
