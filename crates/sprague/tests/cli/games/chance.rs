use serde_json::json;

use crate::command::{pipe, run};

#[test]
fn rationals_are_strings_and_floats_are_numbers() {
    let exact = run("chance subtraction 1,2 --heaps 7..8 --format json").json(0);
    assert_eq!((&exact["first"], &exact["values"]), (&json!(7), &json!(["33/64", "69/128"])));
    assert_eq!(
        run("chance subtraction 1 2 --heaps 3 --float --format json").json(0)["values"],
        json!([0.25])
    );
    assert_eq!(
        run("chance subtraction 6,10 --format json").json(0)["limit"],
        json!(["3/8", "5/8"])
    );
    assert!(
        run("chance subtraction --max 5 --format csv")
            .exits(0)
            .contains("\n3 5,1,2,-1/8,3/8,5/8,true,-0.125,0.375,0.625\n")
    );
}

#[test]
fn races_are_exact_or_bounded() {
    assert_eq!(
        run("chance race --steps 1,2 --target 3,2 --format json").json(0)["second_wins"],
        "5/8"
    );
    let floor = run("chance race --steps 1,-1 --target 2 --floor").exits(0);
    assert!(floor.contains("(1/4 x^2) / (1 - 1/2 x - 1/4 x^2)"), "{floor}");
    let cut = run("chance race --steps -1,1 --target 1 --limit 1000 --format json").json(3);
    let [value, error] =
        ["value", "error"].map(|field| cut["second_wins"][field].as_f64().unwrap());
    assert!((value - (1.0 - std::f64::consts::FRAC_2_PI)).abs() <= error);
}

#[test]
fn a_moment_without_a_bound_is_no_number() {
    let question = "chance race --steps 1,-1 --target 5000 --floor --float --limit 1000";
    let found = run(&format!("{question} --format json")).json(3);
    assert_eq!(found["turns"][0]["mean"], "undecided");
    assert!(run(&format!("{question} --format csv")).exits(3).contains(",0,,,,,"));
}

#[test]
fn rounds_have_their_moments() {
    assert_eq!(run("chance dice 2 --format json").json(0)["variance"], "4560/121");
    assert!(run("chance leader 2..4 --format csv").exits(0).contains("\n4,368/105,"));
    let left = run("chance leader 2 --rounds 1 --left --format csv").exits(0);
    assert_eq!(left, "left,chance,chance_decimal\n0,1/4,0.25\n1,1/2,0.5\n2,1/4,0.25\n");
}

#[test]
fn bad_questions_are_refused() {
    run("chance subtraction 1,2 --heaps 0..1e6").refuses("floating point");
    run("chance subtraction --max 60").refuses("too large");
    run("chance race --steps -1,0 --target 3 --floor").refuses("positive");
    run("chance race --steps 1,-1 --target 1000 --floor").refuses("floating point");
    run("chance race --steps 1,2 --target 3 --probability 3/2").refuses("not a probability");
    run("chance dice 7").refuses("as many faces");
    run("chance leader 1e9").refuses("floating point");
}

#[test]
fn learning_is_a_seeded_simulation_of_a_whole_table() {
    let dilemma = "me,you,my payoff,your payoff\nC,C,3,3\nC,D,0,4\nD,C,4,0\nD,D,1,1\n";
    let ask =
        |flags: &str, table: &str| pipe(&format!("chance learning - --runs 100 {flags}"), table);
    let result = ask("--threads 1 --format json", dilemma).json(0);
    assert_eq!(result, ask("--threads 3 --format json", dilemma).json(0));
    let saved = dilemma.replace('3', "\"3.0\"").replace('\n', ",\r\n");
    assert_eq!(result, ask("--format json", &saved).json(0));
    assert_ne!(result["means"], ask("--rng 1 --format json", dilemma).json(0)["means"]);
    assert!(result["means"][1][1].as_f64() > Some(0.9) && result["method"] == "simulation");
    ask("", &dilemma.replace("D,D,1,1\n", "")).refuses("3 rows, but the actions make 4");
    ask("", &dilemma.replace("D,D", "C,C")).refuses("same actions");
    ask("", &dilemma.replace("my payoff,your payoff", "payoff you,payoff me"))
        .refuses("not the payoff of");
    ask("--population", &dilemma.replace("0,4", "0,5")).refuses("symmetric");
    ask("--time 1e9", dilemma).refuses("too long");
    let actions: Vec<_> = (0..=1000).map(|action| format!("a{action},C,1,1\n")).collect();
    ask("", &format!("p,q,u,v\n{}", actions.concat())).refuses("1000");
    let figure = pipe("plot chance learning - --runs 9 --out -", dilemma).exits(0);
    assert!(figure.contains("you: D") && figure.contains("A simulation of 9 runs"));
}

#[test]
fn the_characteristic_roots_are_tested() {
    assert!(
        run("chance subtraction --max 12")
            .exits(0)
            .ends_with("simple holds for these 4095 sets.\n")
    );
}

#[test]
fn a_game_may_have_fractions_and_an_index() {
    let simulate = |table: &str| pipe("chance learning - --runs 3 --format json", table).json(0);
    let plain = simulate("p,q,u,v\nx,x,0.5,0.25\nx,y,2,0\ny,x,0,2\ny,y,1,1\n");
    for table in [
        "p,q,u,v\nx,x,1/2,1/4\nx,y,2,0\ny,x,0,2\ny,y,1,1\n",
        ",p,q,u,v\n0,x,x,0.5,0.25\n1,x,y,2,0\n2,y,x,0,2\n3,y,y,1,1\n",
        "\"\",\"p\",\"q\",\"u\",\"v\"\n\"1\",x,x,1/2,1/4\n\"2\",x,y,2,0\n\"3\",y,x,0,2\n\"4\",y,y,1,1\n",
        "p;q;u;v\nx;x;0,5;0,25\nx;y;2;0\ny;x;0;2\ny;y;1;1\n",
    ] {
        assert_eq!(simulate(table)["means"], plain["means"], "{table}");
    }
}
