use crate::command::run;

#[test]
fn alice_wins_the_known_piles() {
    let table = run("stones 1..60 --format csv").exits(0);
    let hers = table.lines().filter(|row| row.contains("first"));
    let hers: Vec<u64> = hers.map(|row| row.split(',').next().unwrap().parse().unwrap()).collect();
    let known = [10..=18, 27..=33, 40..=44, 49..=51, 54..=54];
    assert_eq!(hers, known.into_iter().flatten().collect::<Vec<_>>());
}

#[test]
fn one_pile_is_walked_through() {
    assert!(run("stones 30").exits(0).contains("Alice takes 8, leaving 3."));
    let huge = run("stones 1e18 --format json").json(0);
    assert_eq!((&huge["winner"], &huge["moves"]), (&"second".into(), &10.into()));
}

#[test]
fn bad_games_are_refused() {
    run("stones 30 --first 0").refuses("at least one stone");
    run("stones -3").refuses("negative");
    run("stones 0..1e18").refuses("at most");
}
