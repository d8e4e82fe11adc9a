//! Subtraction games in several dimensions.

use std::fmt;
use std::iter::successors;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use sprague_text::{NumberError, parse_number, quote};

use super::Ray;
use crate::Game;

const WYTHOFF: &str = "(k,0),(0,k),(k,k)";

/// Why some vectors are not a game, or not one of its positions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VectorError {
    /// A text that is no list of vectors.
    #[error("{} is not a list of vectors, such as `(1,2),(2,3)` or `(k,0),(1,k)`", quote(.0))]
    Syntax(String),
    /// An entry that is not a whole number from 0 to 2^64 - 1.
    #[error("the entry {0}")]
    Entry(#[from] NumberError),
    /// No moves, or more than [`VectorGame::MOST_MOVES`].
    #[error("a game has from 1 to {} moves", VectorGame::MOST_MOVES)]
    Count,
    /// Too few or too many entries in a move.
    #[error("a move has from 2 to {most} entries, but this has {0}", most = VectorGame::MOST_DIMENSIONS)]
    Dimensions(usize),
    /// A vector of another length than the game's.
    #[error("the game has {game} dimensions, but a vector has {found}")]
    Mismatch {
        /// The length of the game's moves.
        game: usize,
        /// The length that was found.
        found: usize,
    },
    /// A move that takes nothing.
    #[error("a vector of zeros is not a move")]
    Zero,
    /// An entry of a ray that is not linear in k, or that is negative for some k.
    #[error(
        "{} is no entry of a ray, which is linear in k and not negative for k = 1, 2, ..., as in \
         `(k,2k-1)`",
        quote(.0)
    )]
    RayEntry(String),
}

/// A move subtracts one of some vectors from the position, and must leave no entry negative.
///
/// It parses from `(1,2),(2,3)`, `{(1, 2), (2, 3)}`, `[[1,2],[2,3]]`, `1,2;2,3` or `1,2 2,3`.
/// A vector with k in it is a [`Ray`], and `wythoff` stands for `(k,0),(0,k),(k,k)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorGame {
    moves: Vec<Vec<u64>>,
    rays: Vec<Ray>,
}

impl VectorGame {
    /// The most moves that a game may have.
    pub const MOST_MOVES: usize = 10_000;
    /// The most entries that a move may have.
    pub const MOST_DIMENSIONS: usize = 16;

    /// The game with these moves, in any order.
    pub fn new(moves: impl IntoIterator<Item = Vec<u64>>) -> Result<Self, VectorError> {
        Self::with_rays(moves.into_iter().take(Self::MOST_MOVES + 1).collect(), Vec::new())
    }

    fn with_rays(mut moves: Vec<Vec<u64>>, mut rays: Vec<Ray>) -> Result<Self, VectorError> {
        if !(1..=Self::MOST_MOVES).contains(&(moves.len() + rays.len())) {
            return Err(VectorError::Count);
        }
        moves.sort_unstable();
        moves.dedup();
        rays.sort_unstable();
        rays.dedup();
        let game = Self { moves, rays };
        game.least_moves().try_for_each(|vector| game.admit(vector))?;
        if !(2..=Self::MOST_DIMENSIONS).contains(&game.dimensions()) {
            return Err(VectorError::Dimensions(game.dimensions()));
        }
        if game.least_moves().any(is_zero) {
            return Err(VectorError::Zero);
        }
        Ok(game)
    }

    /// The single moves, and the first move of each ray.
    fn least_moves(&self) -> impl Iterator<Item = &[u64]> {
        self.moves.iter().chain(self.rays.iter().map(|ray| &ray.first)).map(Vec::as_slice)
    }

    /// The moves in lexicographic order, apart from the [rays](Self::rays).
    pub fn moves(&self) -> &[Vec<u64>] {
        &self.moves
    }

    /// The endless lines of moves.
    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// Whether a move takes any number from one of two heaps, or the same number from both.
    pub fn is_wythoff(&self) -> bool {
        WYTHOFF.parse().as_ref() == Ok(self)
    }

    /// The number of entries in a move or a position.
    pub fn dimensions(&self) -> usize {
        self.least_moves().next().map_or(0, <[u64]>::len)
    }

    /// Checks that `vector` has an entry for each dimension.
    pub fn admit(&self, vector: &[u64]) -> Result<(), VectorError> {
        let (game, found) = (self.dimensions(), vector.len());
        if game == found { Ok(()) } else { Err(VectorError::Mismatch { game, found }) }
    }
}

impl Game for VectorGame {
    type Position = Vec<u64>;

    fn options(&self, position: &Vec<u64>, mut visit: impl FnMut(&[Vec<u64>])) {
        for left in self.moves.iter().filter_map(|taken| subtract(position, taken)) {
            visit(&[left]);
        }
        for Ray { first, step } in &self.rays {
            successors(subtract(position, first), |left| subtract(left, step))
                .for_each(|left| visit(&[left]));
        }
    }
}

fn subtract(position: &[u64], taken: &[u64]) -> Option<Vec<u64>> {
    position.iter().zip(taken).map(|(have, take)| have.checked_sub(*take)).collect()
}

fn is_zero(vector: &[u64]) -> bool {
    vector.iter().all(|&entry| entry == 0)
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

fn entries(text: &str) -> Result<Vec<u64>, NumberError> {
    text.split(is_separator).filter(|word| !word.is_empty()).map(parse_number).collect()
}

/// What stands in the innermost brackets, if they all pair up and nothing else stands outside.
fn bracketed(text: &str) -> Option<Vec<&str>> {
    let (mut groups, mut closers, mut start, mut innermost) = (Vec::new(), Vec::new(), 0, false);
    for (place, bracket) in text.match_indices(['(', '[', '{', ')', ']', '}']) {
        let (between, kind) = (&text[start..place], "([{".find(bracket));
        match kind {
            Some(kind) => closers.push(&")]}"[kind..=kind]),
            None if closers.pop() == Some(bracket) => {}
            None => return None,
        }
        if innermost && kind.is_none() {
            groups.push(between);
        } else if !between.chars().all(is_separator) {
            return None;
        }
        (start, innermost) = (place + 1, kind.is_some());
    }
    (closers.is_empty() && text[start..].chars().all(is_separator)).then_some(groups)
}

impl FromStr for VectorGame {
    type Err = VectorError;

    fn from_str(text: &str) -> Result<Self, VectorError> {
        if text.trim().eq_ignore_ascii_case("wythoff") {
            return WYTHOFF.parse();
        }
        let plain = text.replace(['$', '\\'], "");
        let plain = plain.trim().trim_start_matches(['S', ' ', '=']);
        let groups = if plain.contains(['(', '[', '{']) {
            bracketed(plain).ok_or_else(|| VectorError::Syntax(text.into()))?
        } else if !plain.contains([',', ';']) && plain.starts_with(char::is_alphabetic) {
            return Err(VectorError::Syntax(text.into()));
        } else if plain.contains(';') {
            plain.split_terminator(';').collect()
        } else {
            plain.split_whitespace().collect()
        };
        let (mut moves, mut rays) = (Vec::new(), Vec::new());
        for group in groups {
            match group.contains('k').then(|| Ray::parse(group)).transpose()? {
                None => moves.push(entries(group)?),
                Some(ray) if is_zero(&ray.step) => moves.push(ray.first),
                Some(ray) => rays.push(ray),
            }
        }
        Self::with_rays(moves, rays)
    }
}

impl fmt::Display for VectorGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |vector: &Vec<u64>| {
            format!("({})", vector.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
        };
        let all = self.moves.iter().map(spelled).chain(self.rays.iter().map(Ray::to_string));
        write!(f, "{{{}}}", all.collect::<Vec<_>>().join(", "))
    }
}

/// A list that has each move as a list of numbers, and each ray as its text.
impl Serialize for VectorGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Member<'a> {
            Move(&'a [u64]),
            Ray(String),
        }
        let moves = self.moves.iter().map(|taken| Member::Move(taken));
        let rays = self.rays.iter().map(|ray| Member::Ray(ray.to_string()));
        serializer.collect_seq(moves.chain(rays))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_game() {
        for text in
            ["(2,3),(1,2)", "S = {(1, 2), (2, 3)}", "[[1,2],[2,3]]", "1, 2; 2, 3", "1,2 2,3 1,2"]
        {
            assert_eq!(text.parse::<VectorGame>().unwrap().to_string(), "{(1,2), (2,3)}");
        }
    }

    #[test]
    fn rays_print_as_they_are_read() {
        let game: VectorGame = "(k + 1, 2*k - 1), (3,k), (0k+4, 5)".parse().unwrap();
        assert_eq!(game.to_string(), "{(4,5), (k+1,2k-1), (3,k)}");
        assert_eq!(game.to_string().parse(), Ok(game));
        assert!("k,k 0,k k,0".parse::<VectorGame>().unwrap().is_wythoff());
        for text in ["(k^2,0)", "(5-k,1)", "(k-2,1)", "(k-1,0)", "(k,j)", "(k 2)", "(k,0),(1,1,1)"]
        {
            assert!(text.parse::<VectorGame>().is_err(), "{text}");
        }
    }

    #[test]
    fn malformed_games_are_refused() {
        for text in ["", "(1,2),(3)", "(0,0)", "(1,-2)", "(1,2),3,4", "(1,2", "(1,2]", "(1),(2)"] {
            assert!(text.parse::<VectorGame>().is_err(), "{text}");
        }
    }
}
