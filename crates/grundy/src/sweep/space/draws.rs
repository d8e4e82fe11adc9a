//! The random numbers of a sample.
//!
//! A published seed must give the same sets in every release. A library may change how it turns
//! random bits into a number in a range. So only the raw `ChaCha8` stream comes from a library, and
//! the rest is done here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(super) struct Draws(ChaCha8Rng);

impl Draws {
    /// The key is `seed` in little-endian order and then zeros; the stream is `index`.
    pub(super) fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Self(generator)
    }

    /// Uniform in `0..bound`, which is not empty.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX.unbounded_shr((bound - 1).leading_zeros());
        loop {
            let number = self.0.next_u64() & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// A uniform k-subset of 1..=n in ascending order, by Floyd's method.
    pub(super) fn subset(&mut self, n: u64, k: u64, subset: &mut Vec<u64>) {
        subset.clear();
        for bound in (0..k).rev().map(|back| n - back) {
            let element = self.below(bound) + 1;
            match subset.binary_search(&element) {
                Ok(_) => subset.push(bound),
                Err(place) => subset.insert(place, element),
            }
        }
    }
}
