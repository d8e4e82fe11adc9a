//! One turn in a sum of heaps: every legal move, and which of them win.

use std::collections::HashSet;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};
use sprague_core::{Convention, Game, Memory, Player, Question, Rules, State, plain};
use sprague_grundy::Solver;
use sprague_text::parse_number;

use crate::Host;
use crate::groups::{ConventionArgs, RulesArg};
use crate::request::{Error, Result};

const MOST_HEAPS: usize = 40;
/// No player could choose among more.
const MOST_MOVES: usize = 5000;
/// The largest heap, by the power of n with which the work of listing its moves grows.
const LARGEST_HEAP: [u64; 3] = [1 << 53, 100_000, 300];
/// The largest heap of a game that remembers the last move, which the plain solver plays.
const LARGEST_REMEMBERING: u64 = 100;

/// The heaps are written `7`, or `7:3` if the rules remember that the last move took 3.
#[derive(Deserialize)]
pub(super) struct Sum {
    #[serde(deserialize_with = "RulesArg::words")]
    rules: Vec<RulesArg>,
    convention: ConventionArgs,
    position: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Turn {
    /// The size of each heap.
    heaps: Vec<u64>,
    mover_wins: bool,
    moves: Vec<Move>,
    /// The place in `moves` of the computer's choice: a winning move, or else the one that takes least.
    choice: Option<usize>,
}

#[derive(Serialize)]
struct Move {
    /// The place of the heap in the sum.
    part: usize,
    /// The sizes of the heaps that take its place.
    to: Vec<u64>,
    /// The whole position afterwards.
    after: Vec<String>,
    wins: bool,
}

/// The positions of one game, as the solvers number them.
struct Heaps<'a> {
    rules: &'a Rules,
    remembers: bool,
}

impl Heaps<'_> {
    fn read(&self, text: &str) -> Result<u64> {
        let nature = self.rules.nature();
        let (heap, last) = text.split_once(':').filter(|_| self.remembers).unwrap_or((text, "0"));
        let (heap, last): (u64, u16) = (parse_number(heap)?, parse_number(last)?);
        let by_degree = LARGEST_HEAP.get(nature.options_degree as usize).copied().unwrap_or(30);
        let largest = if self.remembers { LARGEST_REMEMBERING.min(by_degree) } else { by_degree };
        if !(nature.first_heap..=largest).contains(&heap) {
            let first = nature.first_heap;
            return Err(Error::new(format!(
                "heaps of this game go from {first} to {largest} here"
            )));
        }
        self.rules.check_moves_to(heap)?;
        Ok(if self.remembers {
            State { heap: heap as u32, memory: last.into() }.into()
        } else {
            heap
        })
    }

    fn size(&self, position: u64) -> u64 {
        if self.remembers { State::from(position).heap.into() } else { position }
    }

    fn written(&self, position: u64) -> String {
        match State::from(position) {
            State { heap, memory } if self.remembers && memory > 0 => format!("{heap}:{memory}"),
            _ => position.to_string(),
        }
    }

    /// The heaps that a move leaves, largest first and without the empty ones.
    fn tidy(&self, parts: impl Iterator<Item = u64>) -> Vec<u64> {
        let mut parts: Vec<_> = parts.filter(|&part| self.size(part) > 0).collect();
        parts.sort_unstable_by(|a, b| b.cmp(a));
        parts
    }

    /// Each different move, as the place of its heap and what that leaves.
    fn moves(&self, sum: &[u64]) -> Result<Vec<(usize, Vec<u64>)>> {
        let mut moves = std::collections::BTreeSet::new();
        for (part, heap) in sum.iter().enumerate() {
            self.rules.options(heap, |left| {
                if moves.len() <= MOST_MOVES {
                    moves.insert((part, self.tidy(left.iter().copied())));
                }
            });
        }
        if moves.len() > MOST_MOVES {
            return Err(Error::new(format!(
                "there are more than {MOST_MOVES} moves; take smaller heaps"
            )));
        }
        Ok(moves.into_iter().collect())
    }
}

pub(super) fn analyse(asked: &Sum, host: &dyn Host) -> Result<Turn> {
    let question = asked.convention.question(&asked.rules, host)?;
    let remembers = match (question.rules.nature().memory, &question.convention) {
        (Memory::Nothing, Convention::Normal | Convention::Misere) => false,
        (Memory::LastMove, Convention::Normal) => true,
        _ => {
            let cause = "these rules cannot be played here under this convention";
            return Err(Error::new(cause).about("position"));
        }
    };
    let heaps = Heaps { rules: &question.rules, remembers };
    turn(&heaps, &question, &asked.position, host).map_err(|error| error.about("position"))
}

fn turn(heaps: &Heaps, question: &Question, position: &[String], host: &dyn Host) -> Result<Turn> {
    if !(1..=MOST_HEAPS).contains(&position.len()) {
        return Err(Error::new(format!("give from 1 to {MOST_HEAPS} heaps")));
    }
    let sum = position.iter().map(|text| heaps.read(text)).collect::<Result<Vec<_>>>()?;
    let legal = heaps.moves(&sum)?;
    let (mover_wins, winning) = if heaps.remembers {
        by_plain_search(heaps, &sum, &legal)
    } else {
        by_solver(heaps, question, &sum, host)?
    };
    let moves: Vec<_> = (legal.into_iter())
        .map(|(part, left)| {
            // The last heap stays as an empty one, so that there is still a position.
            let left_or_empty = if left.is_empty() && sum.len() == 1 { &[0][..] } else { &left };
            let after = [&sum[..part], left_or_empty, &sum[part + 1..]].concat();
            Move {
                part,
                to: left.iter().map(|&part| heaps.size(part)).collect(),
                after: after.into_iter().map(|heap| heaps.written(heap)).collect(),
                wins: winning.contains(&(sum[part], left)),
            }
        })
        .collect();
    let taken = |it: &Move| heaps.size(sum[it.part]).saturating_sub(it.to.iter().sum());
    let choice = (0..moves.len()).min_by_key(|&at| (!moves[at].wins, taken(&moves[at])));
    Ok(Turn {
        heaps: sum.iter().map(|&heap| heaps.size(heap)).collect(),
        mover_wins,
        moves,
        choice,
    })
}

/// Whether the mover wins, and each winning move as its heap and what that leaves.
type Verdict = (bool, HashSet<(u64, Vec<u64>)>);

fn by_solver(heaps: &Heaps, question: &Question, sum: &[u64], host: &dyn Host) -> Result<Verdict> {
    let sum: Vec<UBig> = sum.iter().map(|&heap| heap.into()).collect();
    let play = Solver::default().play(question, &sum, 4 * MOST_MOVES, host.progress())?;
    let winning = play.moves.iter().filter_map(|winning| {
        let left = winning.to.iter().filter_map(|part| u64::try_from(part).ok());
        Some((u64::try_from(&winning.heap).ok()?, heaps.tidy(left)))
    });
    Ok((play.winner == Player::First, winning.collect()))
}

fn by_plain_search(heaps: &Heaps, sum: &[u64], legal: &[(usize, Vec<u64>)]) -> Verdict {
    let mut search = plain::Search::new(heaps.rules);
    let mut value = |parts: &[u64]| parts.iter().fold(0, |sum, part| sum ^ search.nim_value(part));
    let total = value(sum);
    let winning = legal.iter().filter(|(part, left)| total == value(&[sum[*part]]) ^ value(left));
    (total != 0, winning.map(|(part, left)| (sum[*part], left.clone())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::NoFiles;
    use crate::request::Arguments;

    fn ask(rules: &str, misere: bool, position: &[String]) -> Turn {
        let json = serde_json::json!({ "rules": rules, "misere": misere, "position": position });
        analyse(&Arguments::from_json(&json.to_string()).unwrap().read().unwrap(), &NoFiles)
            .unwrap()
    }

    #[test]
    fn a_move_wins_exactly_if_the_plain_solver_loses_after_it() {
        let (mut random, mut wins) = (fastrand::Rng::with_seed(7), 0);
        let games = [
            ("2,5,7", false),
            ("1,3,4", true),
            ("kayles", false),
            ("0.07", true),
            ("nim", true),
            ("grundy", false),
            ("take:last = 0 and s < n or s <= 2last", false),
        ];
        for (text, misere) in games.into_iter().cycle().take(56) {
            let rules: Rules = text.parse().unwrap();
            let heaps =
                Heaps { rules: &rules, remembers: rules.nature().memory != Memory::Nothing };
            let mut plain =
                if misere { plain::Sums::misere(&rules) } else { plain::Sums::normal(&rules) };
            let mut loses = |position: &[String]| {
                plain.value(
                    &position.iter().map(|heap| heaps.read(heap).unwrap()).collect::<Vec<_>>(),
                ) == 0
            };
            let position: Vec<_> =
                (0..random.usize(1..3)).map(|_| random.u64(1..10).to_string()).collect();
            let turn = ask(text, misere, &position);
            assert_eq!(turn.mover_wins, !loses(&position), "{text} {position:?}");
            for each in &turn.moves {
                assert_eq!(each.wins, loses(&each.after), "{text} {position:?} {:?}", each.after);
                wins += usize::from(each.wins);
            }
            assert!(turn.choice.is_none_or(|at| turn.moves[at].wins == turn.mover_wins));
        }
        assert!(wins > 30);
    }
}
