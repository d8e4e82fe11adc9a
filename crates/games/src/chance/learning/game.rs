//! A finite game, from a table with a row for each choice of actions.

use sprague_text::{Document, ReadError, Row, column_key, quote};

const MOST_ROWS: usize = 100_000;
/// Beyond this a score could leave the range of a float.
const LARGEST_PAYOFF: f64 = 1e100;

/// A game in normal form.
#[derive(Clone, Debug, PartialEq)]
pub struct FiniteGame {
    players: Vec<String>,
    actions: Vec<Vec<String>>,
    /// For each choice, every player's action and every player's payoff.
    pub(super) rows: Vec<(Vec<usize>, Vec<f64>)>,
}

impl FiniteGame {
    /// Reads a table whose first columns are the players, with their actions, and whose last are as
    /// many payoffs, in the same order. Every choice of actions has one row.
    pub fn read(document: Document) -> Result<Self, ReadError> {
        const LAYOUT: &str = "a game has a header, a column of actions for each player, and then a column of payoffs for each";
        let found = document.table(|header| !header.is_comment() && header.fits())?;
        let mut table = found.map_err(|source| source.error(LAYOUT))?;
        let columns = table.header().content();
        let header: Vec<_> = columns.iter().map(|&at| table.header().names()[at].clone()).collect();
        let (players, payoffs) = header.split_at(header.len() / 2);
        if players.is_empty()
            || players.len() != payoffs.len()
            || header.iter().any(|name| column_key(name).is_empty())
        {
            return Err(table.source().error(LAYOUT));
        }
        let names = |payoff: &str, player: &str| {
            payoff
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| column_key(word) == column_key(player))
        };
        for (payoff, player) in payoffs.iter().zip(players) {
            if !names(payoff, player) && players.iter().any(|other| names(payoff, other)) {
                return Err(table.source().error(format!(
                    "{} is not the payoff of {}; {LAYOUT}",
                    quote(payoff),
                    quote(player)
                )));
            }
        }
        let mut game = Self {
            players: players.into(),
            actions: vec![Vec::new(); players.len()],
            rows: Vec::new(),
        };
        let mut seen = std::collections::HashSet::new();
        table.for_each_row(|row| {
            let row = game.row(row, &columns)?;
            if !seen.insert(row.0.clone()) {
                return Err("an earlier row has the same actions".into());
            } else if game.rows.len() == MOST_ROWS {
                return Err("a game has at most 100,000 rows".into());
            }
            game.rows.push(row);
            Ok(())
        })?;
        let choices =
            game.actions.iter().fold(1usize, |count, actions| count.saturating_mul(actions.len()));
        if choices != game.rows.len() || choices == 0 {
            return Err(table.source().error(format!(
                "it has {} rows, but the actions make {choices} choices",
                game.rows.len()
            )));
        }
        Ok(game)
    }

    fn row(&mut self, row: &Row, columns: &[usize]) -> Result<(Vec<usize>, Vec<f64>), String> {
        let action = |(known, &column): (&mut Vec<String>, &usize)| {
            let name = &row[column];
            let place = known.iter().position(|action| action == name).unwrap_or(known.len());
            if place == 1000 || name.is_empty() {
                return Err("a player has 1 to 1000 actions, each with a name".to_owned());
            }
            if place == known.len() {
                known.push(name.into());
            }
            Ok(place)
        };
        let actions = self.actions.iter_mut().zip(columns).map(action).collect::<Result<_, _>>()?;
        let payoff = |&column: &usize| {
            let payoff = row.number(column)?.ok_or("a payoff is missing")?.to_f64();
            if payoff.abs() <= LARGEST_PAYOFF {
                Ok(payoff)
            } else {
                Err("a payoff is at most 1e100 in size".to_owned())
            }
        };
        Ok((actions, columns[self.players.len()..].iter().map(payoff).collect::<Result<_, _>>()?))
    }

    /// The names of the players.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// Each player's actions, in the order in which they first appear.
    pub fn actions(&self) -> &[Vec<String>] {
        &self.actions
    }

    /// Whether the players have the same actions, and each would get the first one's payoff in his place.
    pub(super) fn is_symmetric(&self) -> bool {
        let payoffs: std::collections::HashMap<_, _> =
            self.rows.iter().map(|row| (&row.0, &row.1)).collect();
        let is_mirrored = |(actions, own): &(Vec<usize>, Vec<f64>), player: usize| {
            let mut swapped = actions.clone();
            swapped.swap(0, player);
            payoffs.get(&swapped).map(|other| other[0]) == Some(own[player])
        };
        self.actions.iter().all(|actions| *actions == self.actions[0])
            && self
                .rows
                .iter()
                .all(|row| (1..self.players.len()).all(|player| is_mirrored(row, player)))
    }
}
