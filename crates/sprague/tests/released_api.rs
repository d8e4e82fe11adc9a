//! Released items that have moved to another crate, used as a program for the release uses them.
//! `scripts/release-check.sh` reads the imports, so each stands on a line of its own.

use sprague::Report;
use sprague::core::games::StoneGame;
use sprague::core::{Convention, Measure, Player, Question, Rules, Silent};
use sprague::grundy::Settings;
use sprague::grundy::sweep::{Space, Sweep};
use sprague::text::Source;

#[rustfmt::skip]
use sprague::fit::Number;
#[rustfmt::skip]
use sprague::games::StonePlay;
#[rustfmt::skip]
use sprague::heaps::Listed;
#[rustfmt::skip]
use sprague::heaps::ListedRules;
#[rustfmt::skip]
use sprague::sweeps::Claim;
#[rustfmt::skip]
use sprague::sweeps::Claims;
#[rustfmt::skip]
use sprague::sweeps::FinishedRun;
#[rustfmt::skip]
use sprague::sweeps::Verification;
#[rustfmt::skip]
use sprague::sweeps::Verifier;
#[rustfmt::skip]
use sprague::sweeps::VerifyError;
#[rustfmt::skip]
use sprague::sweeps::resume_period;
#[rustfmt::skip]
use sprague_core::read_terms;

fn source(text: &str) -> Source {
    Source::from_bytes("file", text)
}

#[test]
fn lists_and_terms() {
    let mut list = ListedRules::new(source("My games\n\n2,5,7\n")).unwrap();
    let listed: Listed = list.next().unwrap().unwrap();
    assert_eq!((listed.line, listed.rules.to_string()), (3, "{2, 5, 7}".into()));
    assert_eq!((list.source().name(), list.titles()[0].number), ("file", 1));
    let question = listed.clone().question((&Convention::Misere, Measure::Nim)).unwrap();
    assert_eq!(question, Question::new(listed.rules).with_convention(Convention::Misere));
    assert_eq!(read_terms(source("1 4\n2 9\n"), str::parse::<u8>).unwrap(), [4, 9]);
    let numbers = [Number::Whole(2.into()), Number::Real(0.5)];
    assert_eq!(format!("{} {}", numbers[0].to_f64(), numbers[1].clone()), "2 0.5");
}

#[test]
fn rules_that_name_a_file_still_parse() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "2\n5\n7\n").unwrap();
    assert_eq!(format!("set:{}", file.path().display()).parse::<Rules>(), "2,5,7".parse());
}

#[test]
fn the_verifier() {
    let claims =
        Claims::new(source("set,p\n2 5 7,22\n"), Convention::Normal, Measure::Nim).unwrap();
    assert!(!claims.has_preperiods());
    let mut verifier = Verifier::default();
    (verifier.limit, verifier.sample) = (1000, None);
    let found: Verification = verifier.verify(claims, &Silent).unwrap();
    assert_eq!((found.checked, found.failed, found.skipped), (1, 0, 0));
    assert_eq!(found.status(), Verification::default().status());
    assert!(matches!(verifier.verify(std::iter::empty(), &Silent), Err(VerifyError::Empty)));
}

#[test]
fn saved_runs() {
    let folder = tempfile::tempdir().unwrap();
    let (sweep, search) = (folder.path().join("sweep"), folder.path().join("search"));
    let plan = Sweep::new(Space::sets(3, 7..=7)).plan().unwrap();
    plan.open(&sweep).unwrap().complete(Settings::default(), &Silent).unwrap();
    let FinishedRun { summary, rows, .. } = FinishedRun::open(&sweep).unwrap();
    let Claim { line, question, preperiod, period, .. } = Claim::of_witnesses(&summary)
        .unwrap()
        .into_iter()
        .max_by_key(|claim| claim.period)
        .unwrap();
    assert_eq!((rows, line, preperiod, period), (None, None, Some(0), Some(22)));
    let answer = resume_period(&search, &question, Settings::default(), &Silent).unwrap();
    assert_eq!(answer.proved().map(|found| found.period), period);
}

#[test]
fn stones() {
    let play = StonePlay::new(StoneGame { first: 10.try_into().unwrap(), step: 1 }, 30);
    let StonePlay { stones, first, step, winner, moves, left, .. } = play;
    assert_eq!((stones, first, step, winner, moves, left), (30, 10, 1, Player::First, 3, 3));
    assert_eq!(play.status(), sprague::Status::Done);
}
