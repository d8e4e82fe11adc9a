//! The lengths of a piece as short formulas in a, c, k and r, and their wording.

use std::array;

use dashu_base::{Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use sprague_certificate::{Formula, Monomial, Polynomial, Test};

/// The places of a, c, k and r among the variables.
const PLACES: [usize; 4] = [0, 1, 2, 3];
/// On a piece these four depend on each other, so a length has many formulas. Each of these orders
/// gives one, which uses the later variables as little as it can.
const PREFERENCES: [[usize; 4]; 3] = [[0, 1, 3, 2], [0, 1, 2, 3], [0, 2, 3, 1]];

/// The formula with the fewest terms that gives `length` on the piece with these `values`.
pub(super) fn shortest(length: &Formula, values: &[Polynomial; 4]) -> Option<Formula> {
    let found =
        PREFERENCES.iter().filter_map(|order| in_terms_of(&monomials(order), length, values));
    found.min_by_key(|formula| (formula.numerator.slopes().len(), formula.numerator.degree()))
}

/// All products of up to three variables. Those without the last variables of the `order` come first.
fn monomials(order: &[usize; 4]) -> Vec<Monomial> {
    let powers = (0..256u32).map(|code| array::from_fn(|place| (code >> (2 * place) & 3) as u8));
    let mut all: Vec<Monomial> =
        powers.filter(|powers: &Monomial| powers.iter().sum::<u8>() <= 3).collect();
    all.sort_by_key(|powers| {
        (powers.iter().sum::<u8>(), [3, 2, 1].map(|rank| powers[order[rank]]))
    });
    all
}

/// Writes `length` as a sum of the first `monomials` that suffice, by Gaussian elimination.
fn in_terms_of(
    monomials: &[Monomial],
    length: &Formula,
    values: &[Polynomial; 4],
) -> Option<Formula> {
    // Each row is a polynomial on the piece, and the same in a, c, k and r.
    let mut rows: Vec<[Polynomial; 2]> = Vec::new();
    let leading = |x: &Polynomial| x.slopes().last().map_or([0; 5], |term| term.0);
    let reduced = |mut row: [Polynomial; 2], mut scale: IBig, rows: &[[Polynomial; 2]]| {
        for pivot in rows {
            let [own, other] =
                [&row[0], &pivot[0]].map(|x| x.coefficient(leading(&pivot[0])).clone());
            if !own.is_zero() {
                scale *= &other;
                let [own, other] = [own, other].map(Polynomial::constant);
                row = array::from_fn(|side| &(&row[side] * &other) - &(&pivot[side] * &own));
            }
        }
        (row, scale)
    };
    for &monomial in monomials {
        let term = Polynomial::term(monomial, IBig::ONE);
        let (row, _) = reduced([term.composed(values), term], IBig::ONE, &rows);
        if row[0].is_zero() {
            continue;
        }
        rows.push(row);
        let wanted = [length.numerator.clone(), Polynomial::default()];
        let ([rest, negated], scale) = reduced(wanted, length.denominator.clone(), &rows);
        if rest.is_zero() {
            return Some(in_lowest_terms(&-&negated, &scale));
        }
    }
    None
}

fn terms(sum: &Polynomial) -> impl Iterator<Item = (Monomial, &IBig)> {
    let slopes = sum.slopes().iter().map(|(monomial, coefficient)| (*monomial, coefficient));
    slopes.chain([([0; 5], sum.at_zero())]).filter(|term| !term.1.is_zero())
}

fn in_lowest_terms(numerator: &Polynomial, denominator: &IBig) -> Formula {
    let common =
        terms(numerator).fold(denominator.unsigned_abs(), |common: UBig, term| common.gcd(term.1));
    let common = denominator.sign() * common;
    let divided = terms(numerator)
        .map(|(monomial, coefficient)| Polynomial::term(monomial, coefficient / &common));
    Formula {
        numerator: divided.fold(Polynomial::default(), |sum, term| &sum + &term),
        denominator: denominator / common,
    }
}

/// What a, c, k and r are called in an expression.
pub(super) struct Names(pub(super) [String; 4]);

impl Names {
    /// As `a^2+2a*c-6`.
    pub(super) fn sum(&self, sum: &Polynomial) -> String {
        let mut terms: Vec<_> = terms(sum).collect();
        terms.sort_by_key(|(monomial, _)| {
            std::cmp::Reverse((monomial.iter().sum::<u8>(), *monomial))
        });
        // A sum reads better if it starts with a plus.
        if let Some(first) = terms.iter().position(|term| term.1.sign() == Sign::Positive) {
            terms[..=first].rotate_right(1);
        }
        let written = |(monomial, coefficient): (Monomial, &IBig)| {
            let factors: Vec<_> = (PLACES.iter().filter(|&&place| monomial[place] > 0))
                .map(|&place| match monomial[place] {
                    1 => self.0[place].clone(),
                    power => format!("{}^{power}", self.0[place]),
                })
                .collect();
            let sign = if coefficient.sign() == Sign::Negative { '-' } else { '+' };
            let size = Some(coefficient.unsigned_abs())
                .filter(|size| factors.is_empty() || !size.is_one());
            format!(
                "{sign}{}{}",
                size.map(|size| size.to_string()).unwrap_or_default(),
                factors.join("*")
            )
        };
        let text: String = terms.into_iter().map(written).collect();
        if text.is_empty() { "0".into() } else { text.trim_start_matches('+').into() }
    }

    /// As `3a/2`, or `(a^2+a*c-6)/2`.
    pub(super) fn formula(&self, Formula { numerator, denominator }: &Formula) -> String {
        match self.sum(numerator) {
            sum if denominator.is_one() => sum,
            sum if terms(numerator).count() == 1 && !sum.contains(['+', '-']) => {
                format!("{sum}/{denominator}")
            }
            sum => format!("({sum})/{denominator}"),
        }
    }

    /// As `2r > a`, or `(a+r) mod 2 = 1`. The left side is r if the test has it, or else k.
    pub(super) fn test(&self, test: &Test) -> String {
        let form = match test {
            Test::Residue(form, modulus, residue) => {
                let sum = self.sum(form);
                let sum = if self.0.contains(&sum) { sum } else { format!("({sum})") };
                return format!("{sum} mod {modulus} = {residue}");
            }
            Test::NotNegative(form) | Test::Zero(form) => form,
        };
        let has = |place: &usize| form.has_variable(*place);
        let place = PLACES.into_iter().rev().find(has).unwrap_or(0);
        let (slope, rest) = form.by_variable(place);
        let rises = slope.is_never_negative();
        let (slope, bound) = if rises { (slope, -&rest) } else { (-&slope, rest) };
        let strict = &bound + if rises { -1 } else { 1 };
        let (sign, bound) = match (test, rises, strict.at_zero().is_zero() && place > 0) {
            (Test::Zero(_), ..) => ("=", bound),
            (_, true, true) => (">", strict),
            (_, true, false) => (">=", bound),
            (_, false, true) => ("<", strict),
            (_, false, false) => ("<=", bound),
        };
        format!(
            "{} {sign} {}",
            self.sum(&(&slope * &Polynomial::variable(place))),
            self.sum(&bound)
        )
    }
}
