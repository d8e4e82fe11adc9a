//! Vector games against the plain solver and published values.

use fastrand::Rng;
use sprague_core::games::VectorGame;
use sprague_core::plain::Search;
use sprague_core::{Game, Measure, Periodicity, Silent};
use sprague_grundy::vector::{Board, Direction, count_losing, line_periods, solve_position};

const MEASURES: [(Measure, u64); 2] = [(Measure::Nim, u64::MAX), (Measure::Outcome, 1)];

fn board(rules: &str, size: &[u64], measure: Measure) -> Board {
    Board::new(&rules.parse().unwrap(), size, measure, &Silent).unwrap()
}

/// Up to `moves` moves, with many zeros among their entries.
fn random_game(rng: &mut Rng, dimensions: usize, moves: usize, largest: u64) -> VectorGame {
    loop {
        let count = rng.usize(1..=moves);
        let mut entry = || if rng.u8(..3) == 0 { 0 } else { rng.u64(1..=largest) };
        let moves = (0..count).map(|_| (0..dimensions).map(|_| entry()).collect());
        if let Ok(game) = VectorGame::new(moves) {
            return game;
        }
    }
}

#[test]
fn counts_are_the_published_ones() {
    for (rules, counts) in [
        ("(2,1),(1,3)", [50, 4425, 109625]),
        ("(1,2),(2,3),(3,1)", [37, 2816, 68266]),
        ("(1,2),(2,1),(3,3)", [34, 2752, 67099]),
        ("(1,2),(3,4),(4,6)", [42, 2738, 65772]),
        ("(1,5),(5,1),(6,6)", [35, 2823, 66352]),
        ("(2,5),(5,2),(7,7)", [45, 2920, 69983]),
        ("(2,6),(3,3),(6,1),(19,6)", [48, 3482, 86982]),
        ("(2,6),(4,11),(6,1),(6,3),(19,6)", [50, 3086, 85396]),
        ("(0,1),(1,0),(1,1),(1,2),(2,2),(2,51),(4,3),(4,4),(13,1)", [21, 1867, 47083]),
    ] {
        let count = |side| count_losing(&rules.parse().unwrap(), &[side; 2], &Silent).unwrap();
        assert_eq!([10, 100, 500].map(count), counts, "{rules}");
    }
}

#[test]
fn small_boards_are_the_published_ones() {
    let drawn = |board: Board, letters: &str| {
        let letter = |&value: &u16| char::from(letters.as_bytes()[usize::from(value)]);
        let rows = board.values().chunks(12).map(|row| row.iter().map(letter).collect());
        rows.collect::<Vec<String>>().join(" ")
    };
    assert_eq!(
        drawn(board("(2,1),(1,3)", &[12, 8], Measure::Outcome), "P."),
        "PPPPPPPPPPPP PP.......... PP..PPPPPPPP P........... \
         P..PPPPPPPPP P..PP....... P..PP..PPPPP P..P........"
    );
    assert_eq!(
        drawn(board("(1,2),(2,3),(3,1)", &[12, 8], Measure::Nim), "0123"),
        "000000000000 000111111111 011111222222 011122222333 \
         012220000000 012200001111 012300111112 012301111222"
    );
}

#[test]
fn closed_forms_hold() {
    let holds = |rules, is_losing: fn(i64, i64) -> Option<bool>| {
        board(rules, &[600, 600], Measure::Outcome).cells().all(|(at, value)| {
            is_losing(at[0] as i64, at[1] as i64).is_none_or(|losing| losing == (value == 0))
        })
    };
    assert!(holds("(1,2),(3,4),(4,6)", |x, y| Some(match (y / 2, 6 * x - 7 * (y / 2)) {
        (h, _) if 3 * h < 2 * x => h % 4 == 0,
        (_, ..0) => [0, 2].contains(&(x % 7)),
        (_, b) => [0, 6].contains(&(b % 8)),
    })));
    assert!(holds("(1,5),(5,1),(6,6)", |x, y| (11 * x - 31 * y > 85)
        .then(|| [0, 2, 4].contains(&(y % 11)))));
    assert!(holds("(2,5),(5,2),(7,7)", |x, y| (22 * x - 34 * y > 154)
        .then(|| [0, 1, 4, 10, 13, 14].contains(&(y % 22)))));
}

#[test]
fn boards_and_positions_agree_with_search() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let dimensions = 2 + round % 3;
        let game = random_game(&mut rng, dimensions, 5, 4);
        let size: Vec<_> = (0..dimensions).map(|_| rng.u64(1..=[30, 10, 6][round % 3])).collect();
        let mut search = Search::new(&game);
        for (measure, most) in MEASURES {
            let board = Board::new(&game, &size, measure, &Silent).unwrap();
            assert_eq!(count_losing(&game, &size, &Silent), Ok(board.losing().into()));
            for (position, value) in board.cells() {
                assert_eq!(search.nim_value(&position).min(most), u64::from(value), "{game}");
                if game.moves().len() <= 2 || rng.u8(..20) == 0 {
                    let mut winning = Vec::new();
                    game.options(&position, |option| winning.extend_from_slice(option));
                    winning.retain(|option| search.nim_value(option) == 0);
                    let verdict = solve_position(&game, &position, measure, &Silent).unwrap();
                    assert_eq!((verdict.value, verdict.winning_options), (value, winning));
                }
            }
        }
    }
}

#[test]
fn outcomes_agree_with_nim_values_across_words() {
    let mut rng = Rng::with_seed(2);
    for round in 0..200 {
        let dimensions = 2 + round % 2;
        let game = random_game(&mut rng, dimensions, 6, [3, 3, 140][round % 3]);
        let mut size = vec![rng.u64(60..270), rng.u64(60..270), rng.u64(1..5)];
        size.truncate(dimensions);
        rng.shuffle(&mut size);
        let [nim, outcomes] =
            MEASURES.map(|(measure, _)| Board::new(&game, &size, measure, &Silent).unwrap());
        let mut pairs = nim.values().iter().zip(outcomes.values());
        assert!(pairs.all(|(&value, &outcome)| value.min(1) == outcome), "{game} {size:?}");
    }
}

#[test]
fn every_small_pair_of_moves_agrees_with_its_board() {
    let vectors = || (1..25).map(|code| vec![code / 5, code % 5]);
    for (u, v) in
        vectors().flat_map(|u| vectors().map(move |v| (u.clone(), v))).filter(|(u, v)| u < v)
    {
        let game = VectorGame::new([u, v]).unwrap();
        for (at, value) in Board::new(&game, &[40, 40], Measure::Nim, &Silent).unwrap().cells() {
            assert_eq!(solve_position(&game, &at, Measure::Nim, &Silent).unwrap().value, value);
        }
    }
}

#[test]
fn huge_positions_of_two_moves_are_solved() {
    let game: VectorGame = "(1,0),(0,1)".parse().unwrap();
    for at in [[10u64.pow(18), 10u64.pow(18) - 1], [u64::MAX, u64::MAX], [u64::MAX, 2]] {
        let value = solve_position(&game, &at, Measure::Nim, &Silent).unwrap().value;
        assert_eq!(u64::from(value), (at[0] ^ at[1]) % 2);
    }
}

#[test]
fn proved_periods_are_the_least_that_the_board_shows() {
    let mut rng = Rng::with_seed(3);
    for round in 0..200 {
        let game = random_game(&mut rng, 2, 4, 5);
        let (measure, along) = (MEASURES[round % 2].0, round / 2 % 2);
        let direction = [Direction::Row, Direction::Column][along];
        let placed = |far: u64, index: u64| if along == 0 { [far, index] } else { [index, far] };
        let board = Board::new(&game, &placed(2000, 13), measure, &Silent).unwrap();
        let asked = rng.u64(..=12)..=12;
        for line in line_periods(&game, direction, asked, measure, 1 << 30, &Silent).unwrap() {
            let values: Vec<_> =
                (0..2000).map(|far| board.value(&placed(far, line.index))).collect();
            let period = (1..500).find(|p| values[1000 + p..] == values[1000..2000 - p]).unwrap();
            let preperiod =
                (0..1000).rfind(|&i| values[i] != values[i + period]).map_or(0, |i| i + 1);
            let seen = Periodicity { preperiod: preperiod as u128, period: period as u128 };
            assert_eq!(line.answer.proved(), Some(seen), "{game} {line:?}");
        }
    }
}

#[test]
fn a_line_past_the_limit_is_undecided() {
    for (rules, limit) in [("(1,2),(2,3),(3,1)", 100), ("(1,1),(1e15,1)", u64::MAX)] {
        let game = rules.parse().unwrap();
        let lines = line_periods(&game, Direction::Row, 50..=50, Measure::Nim, limit, &Silent);
        assert_eq!(lines.unwrap()[0].answer.proved(), None);
    }
}
