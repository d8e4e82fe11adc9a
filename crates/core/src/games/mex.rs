//! The least value that no option has.

/// Finds one mex after another, without clearing anything between positions.
#[derive(Clone, Debug)]
pub struct Mex {
    seen_at: Vec<u64>,
    stamp: u64,
}

impl Mex {
    /// The most options that a position may have, so that its value fits.
    pub const MOST_OPTIONS: usize = u16::MAX as usize;

    /// For positions with at most this many `options` of distinct values.
    ///
    /// # Panics
    /// If that is more than [`Self::MOST_OPTIONS`].
    pub fn new(options: usize) -> Self {
        assert!(options <= Self::MOST_OPTIONS);
        Self { seen_at: vec![0; options + 1], stamp: 1 }
    }

    /// Notes the value of one option.
    #[inline]
    pub fn add(&mut self, value: u16) {
        self.seen_at[usize::from(value)] = self.stamp;
    }

    /// The least value that was not added since the last call.
    #[inline]
    pub fn take(&mut self) -> u16 {
        let least = self.seen_at.iter().take_while(|&&stamp| stamp == self.stamp).count();
        self.stamp += 1;
        least as u16
    }
}
