//! Vector games against the plain solver and published values.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague_core::games::VectorGame;
use sprague_core::plain::Search;
use sprague_core::{Game, Measure, Periodicity, Silent};
use sprague_games::vector::{
    Board, Direction, count_losing, line_periods, solve_position, wythoff_pair,
};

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

/// Up to three rays and two single moves.
fn random_rays(rng: &mut Rng, dimensions: usize) -> VectorGame {
    loop {
        let (rays, singles) = (rng.usize(1..=3), rng.usize(..=2));
        let mut vector = |is_ray: bool| {
            let entries = (0..dimensions).map(|_| match (is_ray, rng.u8(..3)) {
                (_, 0) => "0".to_owned(),
                (true, _) => format!("{}k+{}-1", rng.u8(..4), rng.u8(1..4)),
                (false, _) => rng.u8(1..5).to_string(),
            });
            format!("({})", entries.collect::<Vec<_>>().join(","))
        };
        let text: Vec<_> = (0..rays + singles).map(|index| vector(index < rays)).collect();
        if let Ok(game) = text.join(",").parse::<VectorGame>() {
            return game;
        }
    }
}

#[test]
fn boards_and_positions_with_rays_are_those_of_the_plain_solver() {
    let (mut rng, mut past_one_word) = (Rng::with_seed(15), 0);
    for round in 0..150 {
        let (dimensions, longest) = if round % 3 == 0 { (3, 7) } else { (2, 14) };
        let game = random_rays(&mut rng, dimensions);
        let mut size: Vec<_> = (0..dimensions).map(|_| rng.u64(1..=longest)).collect();
        if round % 6 == 1 {
            size[rng.usize(..2)] = 200;
        }
        let mut search = Search::new(&game);
        for (measure, most) in MEASURES {
            let board = Board::new(&game, &size, measure, &Silent).unwrap();
            for (position, value) in board.cells() {
                assert_eq!(
                    u64::from(value),
                    search.nim_value(&position).min(most),
                    "{game} {position:?}"
                );
            }
            past_one_word += usize::from(board.values().iter().any(|&value| value > 64));
            assert_eq!(count_losing(&game, &size, &Silent).unwrap(), board.losing().into());
            let corner: Vec<_> = size.iter().map(|side| side - 1).collect();
            let mut winning = BTreeSet::new();
            game.options(&corner, |option| {
                winning.extend(option.iter().filter(|left| search.nim_value(left) == 0).cloned());
            });
            let mut verdict = solve_position(&game, &corner, measure, &Silent).unwrap();
            verdict.winning_options.sort();
            verdict.winning_options.dedup();
            assert_eq!(Some(verdict.value), board.value(&corner));
            assert_eq!(verdict.winning_options, Vec::from_iter(winning), "{game} {corner:?}");
        }
    }
    assert!(past_one_word > 0);
}

#[test]
fn boards_with_rays_have_the_published_values() {
    let row =
        |board: &Board, x, length| (0..length).map(|y| board.value(&[x, y]).unwrap()).collect();
    let sum = |board: &Board| board.values().iter().map(|&value| u64::from(value)).sum::<u64>();
    let wythoff = board("wythoff", &[501, 501], Measure::Nim);
    let far = [[100, 100], [100, 200], [500, 500]].map(|cell| wythoff.value(&cell).unwrap());
    assert_eq!((far, sum(&board("wythoff", &[100, 100], Measure::Nim))), ([76, 253, 755], 621_004));
    let nimhof = board("(k,0),(0,k),(k,k),(k,2k)", &[200, 200], Measure::Nim);
    assert_eq!((nimhof.losing(), sum(&nimhof)), (151, 5_025_364));
    let wide = board("(k,0),(0,k),(k,k),(k,k+1),(k+1,k)", &[12, 12], Measure::Nim);
    let rows: [Vec<_>; 3] = [row(&wythoff, 10, 12), row(&nimhof, 3, 10), row(&wide, 10, 12)];
    assert_eq!(rows[0], [10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18]);
    assert_eq!(rows[1], [3, 4, 5, 1, 0, 8, 2, 9, 6, 7]);
    assert_eq!(rows[2], [10, 11, 12, 13, 0, 14, 9, 17, 18, 19, 20, 21]);
    assert!(Board::new(&"wythoff".parse().unwrap(), &[70_000, 1], Measure::Nim, &Silent).is_err());
}

#[test]
fn wythoff_s_formula_agrees_with_the_board() {
    let game: VectorGame = "wythoff".parse().unwrap();
    let solved = board("wythoff", &[40, 40], Measure::Outcome);
    for (position, outcome) in solved.cells() {
        let mut verdict = solve_position(&game, &position, Measure::Outcome, &Silent).unwrap();
        let mut winning = Vec::new();
        game.options(&position, |option| winning.extend_from_slice(option));
        winning.retain(|left| solved.value(left) == Some(0));
        winning.sort();
        verdict.winning_options.sort();
        assert_eq!((verdict.value, verdict.winning_options), (outcome, winning));
        let size = [position[0] + 1, position[1] + 1];
        let losing = board("wythoff", &size, Measure::Outcome).losing();
        assert_eq!(count_losing(&game, &size, &Silent).unwrap(), losing.into());
    }
    let far = [1_618_033_988_749_894_848u64, 2_618_033_988_749_894_848];
    assert_eq!(wythoff_pair(&10u64.pow(18).into(), false), far.map(Into::into));
    let verdict = solve_position(&game, &[far[0], u64::MAX], Measure::Nim, &Silent).unwrap();
    assert_eq!((verdict.measure, verdict.winning_options), (Measure::Outcome, vec![far.to_vec()]));
}

#[test]
fn wythoff_s_misere_pairs_are_the_positions_without_a_move_to_another() {
    let game: VectorGame = "wythoff".parse().unwrap();
    let mut losing = BTreeSet::new();
    for position in (0..60).flat_map(|x| (0..60).map(move |y| vec![x, y])).skip(1) {
        let mut wins = false;
        game.options(&position, |option| wins |= losing.contains(&option[0]));
        losing.extend((!wins).then_some(position));
    }
    losing.retain(|position| position[0] <= position[1]);
    let pair = |index: u8| wythoff_pair(&index.into(), true).map(|heap| heap.try_into().unwrap());
    assert_eq!(losing, (0..23).map(|index| pair(index).to_vec()).collect());
}

#[test]
fn wythoff_s_rows_have_the_published_periods() {
    let game: VectorGame = "wythoff".parse().unwrap();
    let rows =
        |measure, limit| line_periods(&game, Direction::Row, 0..=12, measure, limit, &Silent);
    let proved = |measure| -> (Vec<_>, Vec<_>) {
        let found =
            rows(measure, 1 << 20).unwrap().into_iter().map(|row| row.answer.proved().unwrap());
        found.map(|found| (found.preperiod, found.period)).unzip()
    };
    let (preperiods, periods) = proved(Measure::Nim);
    assert_eq!(preperiods, [0, 0, 0, 8, 9, 27, 37, 92, 102, 127, 224, 277, 347]);
    assert_eq!(periods, [1, 3, 3, 6, 12, 24, 12, 24, 24, 24, 24, 48, 48]);
    assert_eq!(proved(Measure::Outcome).0, [1, 3, 2, 6, 8, 4, 11, 5, 14, 16, 7, 19, 21]);
    assert!(rows(Measure::Nim, 1000).unwrap().iter().all(|row| row.answer.proved().is_none()));
}
