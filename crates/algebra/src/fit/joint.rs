//! The polynomial of least degree in several variables that gives every term.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Search;
use super::polynomial::{over_one_denominator, raised, written};
use crate::linear::solve;

/// Exact elimination takes seconds for so many unknowns: the degree 7 in three variables.
const MOST_MONOMIALS: usize = 126;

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

    /// As it is typed into an expression: `bk+ck+2k-b-1`.
    pub fn written(&self, variables: &[String]) -> String {
        // Some pairs of letters are words of the language, such as `or`.
        let is_letter =
            |name: &String| name.chars().count() == 1 && !["o", "i"].contains(&name.as_str());
        let times = if variables.iter().all(is_letter) { "" } else { "*" };
        let monomial = |powers: &Vec<usize>| {
            let factors = variables.iter().zip(powers).filter(|factor| *factor.1 > 0);
            factors.map(|(name, &power)| raised(name, power)).collect::<Vec<_>>().join(times)
        };
        let mut terms: Vec<_> = self.monomials.iter().zip(&self.numerators).collect();
        terms.sort_by_key(|term| std::cmp::Reverse(term.0.iter().sum::<usize>()));
        written(
            terms.into_iter().map(|(powers, numerator)| (monomial(powers), numerator)),
            &self.denominator,
        )
    }

    fn gives(&self, (at, term): Term) -> bool {
        let terms = self.monomials.iter().zip(&self.numerators).filter(|term| !term.1.is_zero());
        terms.map(|(powers, numerator)| numerator * value(powers, at)).sum::<IBig>()
            == term * &self.denominator
    }

    fn degree_in(&self, variable: usize) -> usize {
        let used = self.monomials.iter().zip(&self.numerators).filter(|term| !term.1.is_zero());
        used.map(|term| term.0[variable]).max().unwrap_or(0)
    }
}

impl Search {
    /// The polynomial of least degree that gives all `terms`, whose keys have equal lengths. Where
    /// variables depend on each other, it prefers the earlier ones. `tick` can stop the work.
    pub fn fit_jointly<E>(
        &self,
        terms: &BTreeMap<Vec<i128>, IBig>,
        mut tick: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<JointPolynomial>, E> {
        let variables = terms.keys().next().map_or(0, Vec::len);
        let mut monomials = Vec::new();
        for degree in 0..=self.degree {
            monomials.extend(of_degree(degree, variables));
            if monomials.len() > MOST_MONOMIALS.min(terms.len().saturating_sub(self.confirm)) {
                break;
            }
            if let Some(found) = through(&monomials, terms, &mut tick)? {
                // On a few values of a variable, any function of it is a polynomial.
                let is_confirmed = |variable: usize| {
                    let values: BTreeSet<_> = terms.keys().map(|at| at[variable]).collect();
                    let degree = found.degree_in(variable);
                    degree == 0 || values.len() - degree.min(values.len()) > self.confirm
                };
                return Ok((0..variables).all(is_confirmed).then_some(found));
            }
        }
        Ok(None)
    }
}

/// Solves for a spread of the terms, and takes in those that disagree until none is left.
fn through<E>(
    monomials: &[Vec<usize>],
    terms: &BTreeMap<Vec<i128>, IBig>,
    tick: &mut impl FnMut() -> Result<(), E>,
) -> Result<Option<JointPolynomial>, E> {
    let (mut equations, mut disagreeing) = (Vec::new(), terms.iter().collect::<Vec<_>>());
    loop {
        let stride = (disagreeing.len() / (monomials.len() + 2)).max(1);
        equations.extend(disagreeing.into_iter().step_by(stride).map(|(at, term)| {
            let sides = monomials.iter().map(|powers| value(powers, at)).chain([term.clone()]);
            sides.map(RBig::from).collect::<Vec<_>>()
        }));
        let Some(coefficients) = solve(&equations, &mut *tick)? else { return Ok(None) };
        let (numerators, denominator) = over_one_denominator(&coefficients);
        let found = JointPolynomial { monomials: monomials.to_vec(), numerators, denominator };
        disagreeing = terms.iter().filter(|&term| !found.gives(term)).collect();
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
        found.map(|found| found.written(&["b".into(), "c".into()]))
    }

    #[test]
    fn a_polynomial_is_found_and_one_wrong_term_spoils_it() {
        assert_eq!(fit(9, |b, c| b * (b + 1) / 2 * c - 3).unwrap(), "(b^2c+bc-6)/2");
        assert_eq!(fit(9, |b, c| b * c + i128::from((b, c) == (4, 17))), None);
    }

    #[test]
    fn few_values_of_a_variable_confirm_nothing() {
        assert_eq!(fit(4, |b, c| c + (1 << b)), None);
        assert_eq!(fit(4, |_, c| c).unwrap(), "c");
    }
}
