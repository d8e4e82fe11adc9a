//! Theorems about cones of triples.

use sprague_certificate::{Certificate, Cone};
use sprague_core::{Silent, SubtractionSet};
use sprague_prover::{Attempt, Prover};

use crate::oracle::{evaluate, provers, solve};

/// Compares a cone with a triple strictly inside it. Small weights make a shorter period likely.
fn confirm_cone(prover: &Prover, cone: &Cone, rng: &mut fastrand::Rng) {
    let mut triple = [0; 3];
    for corner in cone.corners().unwrap() {
        let weight = rng.i128(1..6);
        triple.iter_mut().zip(corner).for_each(|(s, x)| *s += weight * i128::from(x));
    }
    let [q, p] = solve(prover, SubtractionSet::new(triple.map(|s| s as u64)).unwrap());
    let at = |formula: &str| evaluate(formula, &["a", "b", "c"], &triple);
    assert_eq!([at(&cone.preperiod), at(&cone.period)], [q, p], "{triple:?}");
}

#[test]
fn the_cones_of_an_atlas_are_true() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for prover in provers() {
        let Ok(Attempt::Proved(atlas, findings)) = prover.atlas(0.7, &Silent) else {
            panic!("{prover:?}")
        };
        let cones = &atlas.proof().unwrap().cones;
        assert!(cones.len() > 20);
        assert_eq!(findings.least_cones, cones.len(), "{prover:?}");
        for cone in cones {
            confirm_cone(&prover, cone, rng);
        }
    }
}

#[test]
fn the_cone_at_a_triple_holds_it() {
    let rng = &mut fastrand::Rng::with_seed(4);
    for prover in provers().cycle().take(60) {
        let a = rng.u64(1..40);
        let b = a + rng.u64(1..40);
        let c = b + rng.u64(1..40);
        let set = SubtractionSet::new([a, b, c]).unwrap();
        let Attempt::Proved(Certificate::Cone(theorem), _) = prover.cone(&set, &Silent).unwrap()
        else {
            assert_eq!(c, a + b, "{prover:?}");
            continue;
        };
        let at = |formula: &str| evaluate(formula, &["a", "b", "c"], &[a, b, c].map(i128::from));
        assert!(theorem.inequalities.iter().all(|side| at(side) == 1));
        let [q, p] = solve(&prover, set);
        assert!(q <= at(&theorem.preperiod) && at(&theorem.period) % p == 0, "{a} {b} {c}");
    }
}
