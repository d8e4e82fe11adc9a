use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn by_cofactors(rows: &[Vec<i64>]) -> IBig {
    let Some((top, below)) = rows.split_first() else {
        return IBig::ONE;
    };
    let minor = |j: usize| -> Vec<_> {
        below.iter().map(|row| [&row[..j], &row[j + 1..]].concat()).collect()
    };
    (0..top.len()).map(|j| by_cofactors(&minor(j)) * top[j] * [1, -1][j % 2]).sum()
}

fn matrix(
    rows: usize,
    columns: usize,
    entry: impl Strategy<Value = i64>,
) -> impl Strategy<Value = Vec<Vec<i64>>> {
    prop::collection::vec(prop::collection::vec(entry, columns), rows)
}

fn solved(equations: &[Vec<RBig>]) -> Option<Vec<RBig>> {
    solve(equations, || Ok::<_, ()>(())).unwrap()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn determinants_agree_with_cofactors(
        rows in (0..6usize).prop_flat_map(|order| prop_oneof![
            matrix(order, order, -1..=1i64),
            matrix(order, order, -9999..=9999i64),
            matrix(order, order, prop::sample::select(vec![i64::MIN, -1, 0, 1, i64::MAX])),
        ])
    ) {
        prop_assert_eq!(determinant(rows.len(), |i, j| rows[i][j]), by_cofactors(&rows));
    }

    #[test]
    fn solutions_satisfy_their_equations_and_end_early(
        rows in (1..6usize).prop_flat_map(|rows| matrix(rows, 5, -1..=2i64)),
        used in 0..=5usize,
    ) {
        let fraction = |(j, &entry): (usize, &i64)| RBig::from_parts(entry.into(), (j + 1).into());
        let mut equations: Vec<Vec<_>> = rows.iter().map(|row| row.iter().enumerate().map(fraction).collect()).collect();
        for equation in &mut equations {
            equation.push(equation[..used].iter().fold(RBig::ZERO, |sum, entry| sum + entry));
        }
        let solution = solved(&equations).unwrap();
        prop_assert!(solution[used..].iter().all(RBig::is_zero));
        for equation in &equations {
            let left = equation.iter().zip(&solution).fold(RBig::ZERO, |sum, (a, x)| sum + a * x);
            prop_assert_eq!(&left, &equation[5]);
        }
    }
}

#[test]
fn contradictions_have_no_solution() {
    assert_eq!(solved(&[[1, 1, 1], [2, 2, 3]].map(|row| row.map(RBig::from).to_vec())), None);
}
