use crate::command::{pipe, run};

#[test]
fn terms_are_big_integers() {
    let last = 60 * (2 * 3u128.pow(59) - 1);
    assert!(run("oeis A224327 --terms 60").exits(0).ends_with(&format!("\n60 {last}\n")));
    assert_eq!(run("oeis A224333 --terms 3").exits(0), "1 1\n2 1\n3 6\n");
}

#[test]
fn a_comparison_names_the_first_mismatch() {
    assert!(pipe("oeis A224327 --compare -", "2 10\n3 51\n").exits(0).contains("2 terms"));
    let found = pipe("oeis A224327 --compare - --format json", "1 1\n2 11\n3 52\n").json(1);
    assert_eq!(found["mismatch"]["index"], 2);
}

#[test]
fn the_three_counts_coincide() {
    let table = run("oeis A224327 --verify --terms 6 --format csv").exits(0);
    assert!(table.ends_with("6,2910,2910,2910,true\n"), "{table}");
}

#[test]
fn an_entry_is_found_from_its_terms() {
    assert!(run("oeis --find 212,805,2910,10199").exits(0).starts_with("A224327, from index 4"));
    run("oeis A000000").refuses("--list");
}

#[test]
fn pairs_are_indices_and_terms() {
    for pairs in ["{{2, 10}, {3, 51}}", "[(2, 10), (3, 51)]", "[[2,10],\n [3,51]]"] {
        let compared = pipe("oeis A224327 --compare - --format json", pairs).json(0);
        assert_eq!([&compared["first"], &compared["agreeing"]], [2, 2], "{pairs}");
    }
}
