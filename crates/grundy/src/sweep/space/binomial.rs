//! Counting and ranking the k-subsets of 1..=n in colexicographic order.

use num_integer::Integer;

/// n choose k, or `u128::MAX` if it is larger.
pub(super) fn binomial(n: u64, k: u64) -> u128 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let product = (0..k.min(rest)).try_fold(1u128, |product, i| {
        let (factor, divisor) = (u128::from(n - i), u128::from(i + 1));
        product.checked_mul(factor).map(|multiple| multiple / divisor).or_else(|| {
            let common = product.gcd(&divisor);
            (product / common).checked_mul(factor / (divisor / common))
        })
    });
    product.unwrap_or(u128::MAX)
}

/// The least n in `low..=high` for which `holds` is true. It must be true for `high`, and stay true
/// once it is.
pub(super) fn least(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// Fills `subset` with the subset of 1..=n that has this `rank` among those of its size.
pub(super) fn unrank(mut rank: u128, mut n: u64, subset: &mut [u64]) {
    for (place, element) in subset.iter_mut().enumerate().rev() {
        let k = place as u64 + 1;
        n = least(k, n, |top| binomial(top, k) > rank);
        rank -= binomial(n - 1, k);
        *element = n;
    }
}

/// Steps to the next subset of 1..=n of this size, if there is one.
pub(super) fn advance(subset: &mut [u64], n: u64) -> bool {
    for place in 0..subset.len() {
        if subset[place] < subset.get(place + 1).map_or(n, |next| next - 1) {
            subset[place] += 1;
            return true;
        }
        subset[place] = place as u64 + 1;
    }
    false
}
