//! The choice of engines, as a table.

use sprague_core::{Measure, Question, Rules};

use super::{Goal, Lanes, Stage, finite, schedule};
use crate::{Engine, Settings};

/// The unit of the limit, and the stages with their budgets. `asked` has the rules, and then any of
/// `outcome`, a convention, `heaps=N`, `limit=N` and `engine=NAME`.
fn chosen(asked: &str) -> String {
    let mut words = asked.split(' ');
    let mut question = Question::new(words.next().unwrap().parse::<Rules>().unwrap());
    let (mut goal, mut settings) = (Goal::Period, Settings::default());
    for word in words {
        match word.split_once('=') {
            Some(("heaps", heaps)) => goal = Goal::Heaps(heaps.parse().unwrap()),
            Some(("limit", limit)) => settings.limit = Some(limit.parse().unwrap()),
            Some((_, engine)) => settings.engine = engine.parse().unwrap(),
            None if word == "outcome" => question.measure = Measure::Outcome,
            None => question.convention = word.parse().unwrap(),
        }
    }
    match schedule(&question, goal, settings) {
        Ok(found) => {
            let stages: Vec<_> = found.stages.iter().map(brief).collect();
            format!("{}s: {}", found.bound.unit.name(), stages.join(", "))
        }
        Err(error) => error.to_string(),
    }
}

/// A stage without the names of its fields, and with `all` for a budget that has no end.
fn brief(stage: &Stage) -> String {
    let text = format!("{stage:?}").replace(&u64::MAX.to_string(), "all");
    let words = text.split([' ', '{', '}', '(', ')', ',']);
    words.filter(|word| !word.is_empty() && !word.ends_with(':')).collect::<Vec<_>>().join(" ")
}

#[rustfmt::skip]
const TABLE: &[(&str, &str)] = &[
    ("2,5,7", "heaps: History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 limit=1000", "heaps: History Planes 1000"),
    ("20,50,70 limit=1000", "heaps: History Planes 100"),
    ("2,5,7 limit=7", "heaps: "),
    ("3,41,45,83,86 outcome", "heaps: History Planes 1048576, Stream Planes 1000000000000"),
    ("100,300,1000", "heaps: History Planes 1048576, Stream Planes 10000000000"),
    ("600,3000,10001",
     "heaps: Alone 3009, Blocks 8192, History Planes 44739242, Blocks 32767, Stream Planes 1000000000000"),
    ("100,3000,100001",
     "heaps: RunsWhileQuicker 1250 10000000 12 10000, Alone 12, Blocks 8192, Alone 3009, History Planes 44739242, Blocks 32767, Stream Planes 1000000000000"),
    ("1000,300000,600001",
     "heaps: RunsWhileQuicker 1171 8192 12 9375, Blocks 8192, Defects 16777216, History Planes 44739242, Blocks 32767, Stream Planes 1000000000000"),
    ("1000,300000,3000001",
     "steps: Runs 8192, Blocks 2048, Defects 65536, Blocks 65536, Defects 10000000, Blocks 2500000, Runs 10000000, History Planes 357913941"),
    ("1,1000,300000,3000001",
     "steps: Runs 8192, Blocks 2048, Blocks 65536, Blocks 2500000, Runs 10000000, History Planes 268435456"),
    ("2000000,5000000,7000000 limit=10",
     "steps: Runs 10, Blocks 2, Blocks 2, Blocks 2, Runs 10, History Planes 10"),
    ("2000000,5000000,7000000 sink limit=10",
     "steps: Runs 10, Blocks 2, Blocks 2, Blocks 2, Runs 10"),
    ("2,5,7 heaps=100", "heaps: SetValues"),
    ("1..300,305,420..440",
     "heaps: Intervals 64, History Counts 6195200, Blocks 298, Stream Counts 1000000000000"),
    ("100..300 outcome",
     "heaps: Intervals 10000000, History Planes 2880000, Blocks 1259, Stream Planes 1000000000000"),
    ("3..10^9", "steps: Intervals 10000000"),
    ("3..10^9 heaps=100", "steps: Intervals 10000000"),
    ("1,2^63", "moves may be at most 2^62 (4.6e18), after dividing by their gcd"),
    ("2,5,7 engine=cones",
     "heaps: Lanes Cones, History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 engine=triples",
     "heaps: Lanes Triples true, History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 engine=windows",
     "heaps: Lanes Windows, History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 engine=slices",
     "heaps: Lanes Slices all, History Planes 1048576, Stream Planes 1000000000000"),
    ("2,70,99 engine=alone",
     "heaps: Alone 79, History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 engine=planes", "heaps: History Planes 1048576, Stream Planes 1000000000000"),
    ("2,5,7 engine=counts", "heaps: History Counts 1048576, Stream Counts 1000000000000"),
    ("2,5,7 engine=stream", "heaps: Stream Planes 1000000000000"),
    ("2,5,7 engine=runs limit=100", "steps: Runs 100, Blocks 25, Blocks 25, Blocks 25, Runs 100"),
    ("2,5,7 engine=plain-runs", "steps: Runs 10000000"),
    ("2,5,7 engine=blocks", "steps: Blocks 2500000"),
    ("2,5,8 engine=defects", "steps: Defects 10000000"),
    ("2,5,7 engine=intervals", "steps: Intervals 10000000"),
    ("2,5,7 engine=defects", "the engine `defects` takes three moves a < b < c with c != a + b"),
    ("2,5,33 engine=windows", "the engine `windows` takes moves up to 32"),
    ("2,5,7 engine=sieve", "the engine `sieve` takes infinite subtraction sets only"),
    ("3..10^9 engine=planes", "the engine `planes` takes sets of at most 2^22 moves"),
    ("kayles engine=runs", "the engine `runs` takes finite subtraction sets only"),
    ("squares heaps=1000", "heaps: Sumsets 2147483648"),
    ("squares heaps=3000000000",
     "an infinite set has no proved period, and its heaps go up to 2147483647"),
    ("mark:1/2 heaps=1000", "heaps: Division 1073741824"),
    ("kayles", "heaps: Octal 536870912 6000000000"),
    ("kayles heaps=1000", "heaps: Octal 1000 549755813888"),
    ("kayles limit=1000", "heaps: Octal 1000 all"),
    ("kayles misere heaps=20", "positions: MisereSearch 2097152"),
    ("allbut:2,3", "heaps: AllBut 67108864"),
    ("0.3F", "heaps: Stepwise XorSets 65536 2147483648"),
    ("0.3F heaps=100", "heaps: Stepwise XorSets 100 all"),
    ("0.7!1 heaps=100", "heaps: Stepwise Listing 100 all"),
    ("partizan:1,2/1,3", "heaps: Stepwise Partizan 134217728 2147483648"),
    ("take:2s<=n heaps=100", "heaps: Stepwise Listing 100 all"),
    ("take:2s<=n heaps=1000000", "this game has no proved period, and its heaps go up to 262143"),
];

#[test]
fn each_kind_of_question_has_its_stages() {
    let found: Vec<_> = TABLE.iter().map(|(asked, _)| (*asked, chosen(asked))).collect();
    let wrong: Vec<_> = found.iter().zip(TABLE).filter(|(found, row)| found.1 != row.1).collect();
    assert!(wrong.is_empty(), "found, and expected: {wrong:#?}");
}

#[test]
fn a_batch_goes_through_the_lanes_that_suit_it() {
    let lanes = |are_triples, largest, engine| finite::of_batch(are_triples, largest, engine);
    let triples = Lanes::Triples { every_group: false };
    assert_eq!(lanes(true, 500, Engine::Auto)[..], [Lanes::Cones, triples, Lanes::Windows]);
    assert_eq!(lanes(false, 32, Engine::Auto)[..], [Lanes::Windows]);
    assert_eq!(
        lanes(false, 33, Engine::Auto)[..],
        [Lanes::Windows, Lanes::Slices { sparsest: 24 }]
    );
    assert_eq!(lanes(true, 500, Engine::Cones)[..], [Lanes::Cones]);
    assert_eq!(lanes(true, 500, Engine::Planes)[..], []);
}
