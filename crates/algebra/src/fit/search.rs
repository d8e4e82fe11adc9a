//! The search for a polynomial for each residue class, from some threshold on.
//!
//! In each class the polynomial through the last few terms is followed backwards for as long as it
//! holds. Of the moduli for which every class has one, the best leaves the least unexplained: the
//! fewest coefficients and exceptions together.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::Polynomial;
use super::polynomial::Interpolation;

type Term<'a> = (i128, &'a IBig);

/// A search or a list of terms that is past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// More than [`Search::MOST_TERMS`].
    #[error("a fit takes at most 1,000,000 terms")]
    TooManyTerms,
    /// A modulus of 0, or above 1000.
    #[error("a modulus goes from 1 to 1000")]
    Modulus,
    /// A degree above 64.
    #[error("the degree is at most 64")]
    Degree,
    /// No term would be kept back.
    #[error("at least one term must confirm a formula, since any terms fit some polynomial")]
    Unconfirmed,
}

/// Which formulas to try, and how much evidence to ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    /// The moduli to try: 1 to 120 by default.
    pub moduli: RangeInclusive<usize>,
    /// The highest degree to try: 12 by default.
    pub degree: usize,
    /// How many terms of each class must confirm its polynomial, besides those that determine it:
    /// 3 by default.
    pub confirm: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { moduli: 1..=120, degree: 12, confirm: 3 }
    }
}

/// A polynomial for each residue class, which gives every known term from a threshold on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjecture {
    formulas: Vec<Option<Polynomial>>,
    from: i128,
    confirmed: usize,
    exceptions: Vec<i128>,
}

impl Conjecture {
    /// The number of residue classes.
    pub fn modulus(&self) -> usize {
        self.formulas.len()
    }

    /// The polynomial of each residue, from 0 up. A class without terms has none.
    pub fn formulas(&self) -> &[Option<Polynomial>] {
        &self.formulas
    }

    /// The polynomial of the class of `n`.
    pub fn formula(&self, n: i128) -> Option<&Polynomial> {
        self.formulas[residue(n, self.modulus())].as_ref()
    }

    /// The least given `n` from which on every term fits.
    pub fn from(&self) -> i128 {
        self.from
    }

    /// How many terms it takes to determine the polynomials.
    pub fn determined_by(&self) -> usize {
        self.formulas.iter().flatten().map(|formula| formula.degree() + 1).sum()
    }

    /// How many further terms, from the threshold on, agree with the polynomials.
    pub fn confirmed(&self) -> usize {
        self.confirmed
    }

    /// Each `n` below the threshold whose term does not fit, in ascending order.
    pub fn exceptions(&self) -> &[i128] {
        &self.exceptions
    }

    fn unexplained(&self) -> usize {
        self.determined_by() + self.exceptions.len()
    }
}

impl Search {
    /// The most terms that a fit takes.
    pub const MOST_TERMS: usize = 1_000_000;

    /// Refuses a search that is past its limits. [`fit`](Self::fit) does this first.
    pub fn check(&self) -> Result<(), FitError> {
        if *self.moduli.start() == 0 || *self.moduli.end() > 1000 {
            Err(FitError::Modulus)
        } else if self.degree > 64 {
            Err(FitError::Degree)
        } else if self.confirm == 0 {
            Err(FitError::Unconfirmed)
        } else {
            Ok(())
        }
    }

    /// The simplest conjecture that holds for at least the later half of `terms`, if there is one.
    /// The terms may have gaps. `tick` can stop the work.
    pub fn fit<E: From<FitError>>(
        &self,
        terms: &BTreeMap<i128, IBig>,
        mut tick: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Conjecture>, E> {
        self.check()?;
        if terms.len() > Self::MOST_TERMS {
            return Err(FitError::TooManyTerms.into());
        }
        let latest_first: Vec<Term> = terms.iter().rev().map(|(&n, term)| (n, term)).collect();
        let mut best: Option<Conjecture> = None;
        for modulus in self.moduli.clone() {
            tick()?;
            let bound = best.as_ref().map_or(usize::MAX, Conjecture::unexplained);
            let found = self.with_modulus(&latest_first, modulus, bound);
            best = found.filter(|found| found.unexplained() < bound).or(best);
        }
        Ok(best)
    }

    /// Gives up early if `bound` coefficients are not enough.
    fn with_modulus(&self, terms: &[Term], modulus: usize, bound: usize) -> Option<Conjecture> {
        let mut classes = vec![Vec::new(); modulus];
        for &term in terms {
            classes[residue(term.0, modulus)].push(term);
        }
        if classes.iter().filter(|class| !class.is_empty()).count() >= bound {
            return None;
        }
        let (mut formulas, mut exceptions) = (Vec::new(), Vec::new());
        for class in &classes {
            if class.is_empty() {
                formulas.push(None);
                continue;
            }
            let (formula, holds_for) = self.best_confirmed(class)?;
            let misses = class[holds_for..].iter().filter(|t| !formula.passes_through(t.0, t.1));
            exceptions.extend(misses.map(|term| term.0));
            formulas.push(Some(formula));
        }
        exceptions.sort_unstable();
        let fitting = |terms: &[Term]| {
            terms.partition_point(|term| exceptions.last().is_none_or(|&last| term.0 > last))
        };
        // Terms below the common threshold are no evidence for a statement that starts there.
        let mut confirmed = 0;
        for (class, formula) in classes.iter().zip(&formulas) {
            if let Some(formula) = formula {
                let spare = fitting(class).checked_sub(formula.degree() + 1)?;
                confirmed += (spare >= self.confirm).then_some(spare)?;
            }
        }
        // Any slowly growing sequence ends in a constant stretch.
        let covered = fitting(terms);
        let from = terms[..covered].last().filter(|_| 2 * covered >= terms.len())?.0;
        Some(Conjecture { formulas, from, confirmed, exceptions })
    }

    /// The polynomial through the first terms of `class` that most of the next ones confirm, and
    /// for how many terms it holds.
    fn best_confirmed(&self, class: &[Term]) -> Option<(Polynomial, usize)> {
        let mut interpolation = Interpolation::new();
        let (mut best, mut most) = (None, self.confirm - 1);
        for (degree, &(n, term)) in class.iter().enumerate().take(self.degree + 1) {
            let rest = &class[degree + 1..];
            if rest.len() <= most {
                break;
            }
            let Some(formula) = interpolation.add(n, term) else { continue };
            let confirming = rest.iter().take_while(|t| formula.passes_through(t.0, t.1)).count();
            if confirming > most {
                (best, most) = (Some((formula, degree + 1 + confirming)), confirming);
            }
        }
        best
    }
}

fn residue(n: i128, modulus: usize) -> usize {
    n.rem_euclid(modulus as i128) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn fit(at: impl Iterator<Item = i128>, term: impl Fn(i128) -> i128) -> Option<Conjecture> {
        let terms = at.map(|n| (n, term(n).into())).collect();
        Search::default().fit(&terms, || Ok::<_, FitError>(())).unwrap()
    }

    fn written(found: &Conjecture) -> Vec<String> {
        let text = |f: &Option<Polynomial>| f.as_ref().map_or("-".into(), |f| f.written("n"));
        found.formulas().iter().map(text).collect()
    }

    #[test]
    fn a_constant_ending_is_not_taken_for_the_rule() {
        let found = fit(0..60, |n| n / 6).unwrap();
        assert_eq!((found.modulus(), found.from(), found.confirmed()), (6, 0, 48));
        assert_eq!(written(&found)[..2], ["n/6", "(n-1)/6"]);
        assert_eq!(fit(0..121, i128::isqrt), None);
    }

    #[test]
    fn what_is_no_polynomial_gets_no_formula() {
        assert_eq!(fit(0..100, |n| 1 << n), None);
        assert_eq!(fit(0..500, |n| n.count_ones().into()), None);
        assert_eq!(fit(0..40, |n| if n == 39 { 0 } else { n }), None);
        assert_eq!(fit(0..0, |n| n), None);
    }

    #[test]
    fn terms_are_kept_back() {
        assert_eq!(fit(1..=6, |n| n.pow(3)), None);
        assert_eq!(fit(1..=7, |n| n.pow(3)).unwrap().confirmed(), 3);
    }

    #[test]
    fn classes_without_terms_get_no_formula() {
        let found =
            fit((-21..40).step_by(2), |n| if n.rem_euclid(4) == 1 { n } else { 5 }).unwrap();
        assert_eq!(written(&found), ["-", "n", "-", "5"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_planted_formula_predicts_far_terms(
            classes in prop::collection::vec(prop::collection::vec(-9..9i128, 1..5), 1..7),
            spoiled in prop::collection::btree_set(0..12i128, 0..4),
            gap in 11..30i128,
        ) {
            let truth = |n: i128| {
                classes[residue(n, classes.len())].iter().fold(0, |sum, c| sum * n + c)
            };
            let known = (0..150).filter(|&n| n < 12 || n / 7 != gap);
            let found = fit(known, |n| truth(n) + i128::from(spoiled.contains(&n))).unwrap();
            prop_assert!(found.exceptions().iter().eq(&spoiled));
            prop_assert_eq!(found.from(), spoiled.last().map_or(0, |last| last + 1));
            for n in 1000..1010 {
                prop_assert_eq!(found.formula(n).unwrap().value(n), truth(n).into());
            }
        }
    }
}
