//! A uniform sample of claims, chosen in one pass.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sprague_grundy::sweep::Sample;

use super::Claim;

pub(super) struct Reservoir {
    generator: ChaCha8Rng,
    size: u64,
    seen: u64,
    /// Each with its place among those that were offered.
    chosen: Vec<(u64, Claim)>,
}

impl Reservoir {
    pub(super) fn new(Sample { count, rng }: Sample) -> Self {
        Self { generator: ChaCha8Rng::seed_from_u64(rng), size: count, seen: 0, chosen: Vec::new() }
    }

    pub(super) fn offer(&mut self, claim: Claim) {
        self.seen += 1;
        let place = (u128::from(self.generator.next_u64()) * u128::from(self.seen)) >> 64;
        if self.seen <= self.size {
            self.chosen.push((self.seen, claim));
        } else if place < self.size.into() {
            self.chosen[place as usize] = (self.seen, claim);
        }
    }

    /// The sample, in the order in which it was offered.
    pub(super) fn into_claims(mut self) -> Vec<Claim> {
        self.chosen.sort_by_key(|(place, _)| *place);
        self.chosen.into_iter().map(|(_, claim)| claim).collect()
    }
}
