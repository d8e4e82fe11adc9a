//! Random draws that can be repeated: they are the same on every machine, and for any number of
//! threads.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct Draws(ChaCha8Rng);

impl Draws {
    /// The draws of one run or one sampled profile.
    pub(crate) fn new(rng: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(rng);
        generator.set_stream(stream);
        Self(generator)
    }

    /// Uniform below a small `bound`, to within 2^-59.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A standard normal draw, by Box and Muller. The functions of `libm` round alike everywhere.
    pub(crate) fn normal(&mut self) -> f64 {
        let [radius, angle] =
            [(); 2].map(|()| ((self.0.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64);
        (-2.0 * libm::log(radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
    }
}
