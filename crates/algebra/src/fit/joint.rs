//! The polynomial of least degree in several variables that gives every term, or nearly.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::polynomial::over_one_denominator;
use super::{Notation, Search};
use crate::linear::solve;

/// Exact elimination takes seconds for this many unknowns: the degree 7 in three variables.
const MOST_MONOMIALS: usize = 126;
/// The search that allows exceptions solves many systems, so they are smaller: the degree 5 in two
/// variables, or 3 in three.
const MOST_MONOMIALS_WITH_EXCEPTIONS: usize = 21;
const MOST_EXCEPTIONS: usize = 20;
/// If a tenth of the terms are exceptions, a part of 24 terms has none with chance 8%, and one of so
/// many parts has none with chance 99%.
const PARTS_TRIED: usize = 60;

type Term<'a> = (&'a Vec<i128>, &'a IBig);

/// A polynomial in several variables, with rational coefficients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JointPolynomial {
    /// The power of each variable in each monomial, by ascending degree.
    monomials: Vec<Vec<usize>>,
    numerators: Vec<IBig>,
    denominator: UBig,
}

impl JointPolynomial {
    /// How many terms it takes to determine a polynomial of this degree.
    pub fn determined_by(&self) -> usize {
        self.monomials.len()
    }

    /// The polynomial in these `variables`, such as `bk+ck+2k-b-1`.
    pub fn written_in(&self, notation: Notation, variables: &[String]) -> String {
        // Some pairs of letters are words of the language, such as `or`.
        let is_letter =
            |name: &String| name.chars().count() == 1 && !["o", "i"].contains(&name.as_str());
        let times =
            if notation == Notation::Paper && variables.iter().all(is_letter) { "" } else { "*" };
        let monomial = |powers: &Vec<usize>| {
            let factors = variables.iter().zip(powers).filter(|factor| *factor.1 > 0);
            factors
                .map(|(name, &power)| notation.raised(name, power))
                .collect::<Vec<_>>()
                .join(times)
        };
        let mut terms: Vec<_> = self.monomials.iter().zip(&self.numerators).collect();
        terms.sort_by_key(|term| std::cmp::Reverse(term.0.iter().sum::<usize>()));
        notation.sum(
            terms.into_iter().map(|(powers, numerator)| (monomial(powers), numerator)),
            &self.denominator,
        )
    }

    /// The exact value at these values of the variables.
    pub fn value(&self, at: &[i128]) -> RBig {
        RBig::from_parts(self.numerator_at(at), self.denominator.clone())
    }

    fn numerator_at(&self, at: &[i128]) -> IBig {
        let terms = self.monomials.iter().zip(&self.numerators).filter(|term| !term.1.is_zero());
        terms.map(|(powers, numerator)| numerator * value(powers, at)).sum()
    }

    fn gives(&self, (at, term): Term) -> bool {
        self.numerator_at(at) == term * &self.denominator
    }

    fn degree_in(&self, variable: usize) -> usize {
        let used = self.monomials.iter().zip(&self.numerators).filter(|term| !term.1.is_zero());
        used.map(|term| term.0[variable]).max().unwrap_or(0)
    }
}

/// A polynomial in several variables that gives all terms, or all but a few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JointConjecture {
    /// The polynomial.
    pub formula: JointPolynomial,
    /// The values of the variables at each term that does not fit, in ascending order.
    pub exceptions: Vec<Vec<i128>>,
}

impl Search {
    /// The polynomial of least degree that gives all `terms`, whose keys have equal lengths. Failing
    /// that, one that gives all but a tenth of them, and at most 20. Where variables depend on each
    /// other, it prefers the earlier ones. `tick` can stop the work.
    pub fn fit_jointly<E>(
        &self,
        terms: &BTreeMap<Vec<i128>, IBig>,
        mut tick: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<JointConjecture>, E> {
        let terms: Vec<Term> = terms.iter().collect();
        let degrees = self.monomials_by_degree(&terms);
        for monomials in &degrees {
            if let Some(formula) = through(monomials, &terms, &mut tick)? {
                if self.is_confirmed(&formula, &terms) {
                    return Ok(Some(JointConjecture { formula, exceptions: Vec::new() }));
                }
                break;
            }
        }
        for monomials in degrees.iter().filter(|all| all.len() <= MOST_MONOMIALS_WITH_EXCEPTIONS) {
            if let Some(found) = self.with_exceptions(monomials, &terms, &mut tick)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// For each degree that is tried, the monomials up to that degree.
    fn monomials_by_degree(&self, terms: &[Term]) -> Vec<Vec<Vec<usize>>> {
        let variables = terms.first().map_or(0, |term| term.0.len());
        let most = MOST_MONOMIALS.min(terms.len().saturating_sub(self.confirm));
        let grow = |monomials: &mut Vec<_>, degree| {
            monomials.extend(of_degree(degree, variables));
            (monomials.len() <= most).then(|| monomials.clone())
        };
        (0..=self.degree).scan(Vec::new(), grow).collect()
    }

    /// On a few values of a variable, any function of it is a polynomial.
    fn is_confirmed(&self, formula: &JointPolynomial, terms: &[Term]) -> bool {
        (0..terms[0].0.len()).all(|variable| {
            let values: BTreeSet<_> = terms.iter().map(|term| term.0[variable]).collect();
            let degree = formula.degree_in(variable);
            degree == 0 || values.len() - degree.min(values.len()) > self.confirm
        })
    }

    /// Solves for one part of the terms after another, in the hope that a part has no exception.
    fn with_exceptions<E>(
        &self,
        monomials: &[Vec<usize>],
        terms: &[Term],
        tick: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Option<JointConjecture>, E> {
        let (allowed, size) =
            (MOST_EXCEPTIONS.min(terms.len() / 10), monomials.len() + self.confirm);
        if allowed == 0 || terms.len() < 2 * size {
            return Ok(None);
        }
        let (mut rng, mut order) = (fastrand::Rng::with_seed(0), terms.to_vec());
        for _ in 0..PARTS_TRIED {
            (0..size).for_each(|place| {
                order.swap(place, rng.u64(place as u64..terms.len() as u64) as usize);
            });
            let Some(formula) = through(monomials, &order[..size], tick)? else { continue };
            let misses = terms.iter().filter(|&&term| !formula.gives(term)).take(allowed + 1);
            let exceptions: Vec<_> = misses.map(|term| term.0.clone()).collect();
            if exceptions.len() <= allowed {
                order.retain(|term| !exceptions.contains(term.0));
                // All the terms that fit decide between variables that depend on each other.
                let formula = through(monomials, &order, tick)?.unwrap_or(formula);
                let is_confirmed = self.is_confirmed(&formula, &order);
                return Ok(is_confirmed.then_some(JointConjecture { formula, exceptions }));
            }
        }
        Ok(None)
    }
}

/// Solves for a spread of the terms, and takes in those that disagree until none is left.
fn through<E>(
    monomials: &[Vec<usize>],
    terms: &[Term],
    tick: &mut impl FnMut() -> Result<(), E>,
) -> Result<Option<JointPolynomial>, E> {
    let (mut equations, mut disagreeing) = (Vec::new(), terms.to_vec());
    loop {
        let stride = (disagreeing.len() / (monomials.len() + 2)).max(1);
        equations.extend(disagreeing.into_iter().step_by(stride).map(|(at, term)| {
            let sides = monomials.iter().map(|powers| value(powers, at)).chain([term.clone()]);
            sides.map(RBig::from).collect::<Vec<_>>()
        }));
        let Some(coefficients) = solve(&equations, &mut *tick)? else { return Ok(None) };
        let (numerators, denominator) = over_one_denominator(&coefficients);
        let found = JointPolynomial { monomials: monomials.to_vec(), numerators, denominator };
        disagreeing = terms.iter().copied().filter(|&term| !found.gives(term)).collect();
        if disagreeing.is_empty() {
            return Ok(Some(found));
        }
    }
}

fn value(powers: &[usize], at: &[i128]) -> IBig {
    powers.iter().zip(at).map(|(&power, &x)| IBig::from(x).pow(power)).product()
}

/// The monomials of one total degree, those in the earlier variables first.
fn of_degree(degree: usize, variables: usize) -> Vec<Vec<usize>> {
    if variables == 0 {
        return vec![Vec::new(); usize::from(degree == 0)];
    }
    let starting = |first: usize| {
        of_degree(degree - first, variables - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (0..=degree).rev().flat_map(starting).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(values_of_b: i128, term: impl Fn(i128, i128) -> i128) -> Option<String> {
        let places = (1..=values_of_b).flat_map(|b| (b..30).map(move |c| (b, c)));
        let terms = places.map(|(b, c)| (vec![b, c], term(b, c).into())).collect();
        let found = Search::default().fit_jointly(&terms, || Ok::<_, ()>(())).unwrap();
        found.map(|JointConjecture { formula, exceptions }| {
            let formula = formula.written_in(Notation::Paper, &["b".into(), "c".into()]);
            if exceptions.is_empty() { formula } else { format!("{formula} but at {exceptions:?}") }
        })
    }

    #[test]
    fn a_polynomial_is_found_and_a_few_wrong_terms_are_named() {
        assert_eq!(fit(9, |b, c| b * (b + 1) / 2 * c - 3).unwrap(), "(b^2c+bc-6)/2");
        assert_eq!(
            fit(9, |b, c| b * c + i128::from((b, c) == (4, 17))).unwrap(),
            "bc but at [[4, 17]]"
        );
        let diagonal = fit(9, |b, c| if b == c && b < 4 { 0 } else { b * b + c }).unwrap();
        assert_eq!(diagonal, "b^2+c but at [[1, 1], [2, 2], [3, 3]]");
        assert_eq!(fit(9, |b, c| b * c + i128::from(c % 5 == 0)), None);
    }

    #[test]
    fn few_values_of_a_variable_confirm_nothing() {
        assert_eq!(fit(4, |b, c| c + (1 << b)), None);
        assert_eq!(fit(4, |_, c| c).unwrap(), "c");
    }
}
