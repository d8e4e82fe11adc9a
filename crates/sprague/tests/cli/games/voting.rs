use crate::command::{pipe, run};

#[test]
fn a_worst_profile_has_the_price_of_anarchy() {
    let survey = run("voting --voters 3 --candidates 4 --turns 1,2,3 --format json").json(0);
    assert_eq!([&survey["price_of_anarchy"], &survey["mean_score"]], ["2", "155/24"]);
    let lines = survey["worst_profile"].to_string().replace("],", "\n").replace(['[', ']'], "");
    let vote = pipe("voting - --turns 1,2,3 --format json", &lines).json(0);
    let scores: Vec<_> =
        vote["scores"].as_array().unwrap().iter().map(|score| score.as_u64().unwrap()).collect();
    let winner: usize = vote["strategic"].as_str().unwrap().parse().unwrap();
    assert_eq!(*scores.iter().max().unwrap(), 2 * scores[winner - 1]);
}

#[test]
fn too_many_profiles_are_sampled_alike_on_any_threads() {
    let sample = |threads| {
        run(&format!("voting --turns 1,2,3,4,5,1,2,3,4 --sample 9000 --threads {threads}")).exits(0)
    };
    assert!(sample(1) == sample(3) && sample(1).contains("A sample of 9000 profiles"));
    run("voting --turns 1,2 --candidates 4").refuses("take 3 turns");
    run("voting --turns 1,3 --voters 2").refuses("from 1 to 2");
}

#[test]
fn a_profile_is_read_in_one_way_or_refused() {
    for profile in
        ["a b c\nb a c\n", "a>b>c\r\n\r\nb > a > c", "\u{feff}\"a\";b;c;\n# two\nb;a;c;\n"]
    {
        let vote = pipe("voting - --turns 1,2 --format json", profile).json(0);
        assert_eq!([&vote["sincere"], &vote["strategic"]], ["b", "a"], "{profile}");
    }
    for profile in ["a,b,c\nx,y,a\n", "3: a,b,c\n", "a < b < c\n", "a,b,c\na,a,c\n", "a > b = c\n"]
    {
        pipe("voting - --turns 1,1", profile).refuses("line");
    }
}

#[test]
fn a_profile_may_be_a_table_with_a_header() {
    for table in [
        "first,second,third\na,b,c\nb,a,c\n",
        ",Rank 1,Rank 2,Rank 3\n0,a,b,c\n1,b,a,c\n",
        "| choice1 | choice2 | choice3 |\n|---|---|---|\n| a | b | c |\n| b | a | c |\n",
    ] {
        let vote = pipe("voting - --turns 1,2 --format json", table).json(0);
        assert_eq!([&vote["sincere"], &vote["strategic"]], ["b", "a"], "{table}");
    }
    // The first names the candidates above their places, and the second has its columns out of order.
    for table in ["a,b,c\n1,2,3\n2,1,3\n", "second,first,third\nb,a,c\na,b,c\n"] {
        pipe("voting - --turns 1,2", table).refuses("`rank1`");
    }
}
