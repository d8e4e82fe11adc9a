//! The rankings of all voters in one election.

use sprague_text::{Header, Line, ReadError, Source, Table, quote, split_fields};

use super::{Election, MOST_CANDIDATES, MOST_VOTERS};
use crate::chance::ChanceError;
use crate::chance::error::require;

/// A strict ranking of the same candidates by each voter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    names: Vec<String>,
    rankings: Vec<u8>,
}

impl Profile {
    /// A ranking for each voter, with the best candidate first.
    pub fn new(rankings: &[Vec<String>]) -> Result<Self, ChanceError> {
        require(rankings.first().is_some_and(|first| !first.is_empty()), "there is no ranking")?;
        let mut profile = Self { names: Vec::new(), rankings: Vec::new() };
        rankings.iter().try_for_each(|ranking| profile.add(ranking))?;
        Ok(profile)
    }

    fn add(&mut self, ranking: &[String]) -> Result<(), ChanceError> {
        if self.names.is_empty() {
            self.names = ranking.into();
        }
        require(
            ranking.len() <= MOST_CANDIDATES && self.voters() < MOST_VOTERS,
            "there are at most 20 candidates and 1000 voters",
        )?;
        let place = |name| self.names.iter().position(|known| known == name);
        let places: Vec<_> = ranking.iter().filter_map(place).collect();
        require(
            ranking.len() == self.names.len()
                && (0..self.names.len()).all(|candidate| places.contains(&candidate)),
            "each line must rank the candidates of the first, each once; start a title with `#`, \
             and name the columns of a table `rank1`, `rank2` and so on",
        )?;
        self.rankings.extend(places.into_iter().map(|place| place as u8));
        Ok(())
    }

    /// Reads a line for each voter, with the best candidate first. Between the names stands `>`, a
    /// comma, a semicolon, a tab, or else a space. A table whose header names the places in
    /// order, such as `first,second` or `rank1,rank2`, is read too.
    pub fn read(source: Source) -> Result<Self, ReadError> {
        let (mut profile, name) =
            (Self { names: Vec::new(), rankings: Vec::new() }, source.name().to_owned());
        match Table::find(source, names_the_places)? {
            Ok(mut table) => {
                let places = table.header().content();
                table.for_each_row(|row| {
                    profile.add_typed(&places.iter().map(|&at| row[at].into()).collect::<Vec<_>>())
                })?;
            }
            Err(mut source) => {
                while let Some(line) = source.next_content()? {
                    profile
                        .add_typed(&names(&line))
                        .map_err(|cause| source.error_at(line.number, cause))?;
                }
            }
        }
        if profile.names.is_empty() {
            Err(ReadError::new(name, None, "it has no ranking"))
        } else {
            Ok(profile)
        }
    }

    fn add_typed(&mut self, ranking: &[String]) -> Result<(), String> {
        let is_faulty =
            |name: &&String| name.is_empty() || name.contains(['=', '<', ':', '#', '{', '[', '|']);
        match ranking.iter().find(is_faulty) {
            Some(name) => Err(format!(
                "{} is no candidate; write a line such as `a > b > c` for each voter, without ties, \
                 counts or labels",
                quote(name)
            )),
            None if ranking.is_empty() => Ok(()),
            None => self.add(ranking).map_err(|cause| cause.to_string()),
        }
    }

    /// The candidates, in the first voter's order.
    pub fn candidates(&self) -> &[String] {
        &self.names
    }

    /// How many voters there are.
    pub fn voters(&self) -> usize {
        self.rankings.len() / self.names.len()
    }

    /// The places among the [candidates](Self::candidates) of the sincere winner, of the strategic
    /// winner by the reversed turns, and of the winner by backward induction, who must be the same.
    pub fn winners(&self, turns: &[usize]) -> Result<[usize; 3], ChanceError> {
        let election = Election::new(self.voters(), self.names.len(), turns)?;
        let [sincere, strategic] = election.winners(&self.rankings);
        Ok([sincere, strategic, election.backward_induction(&self.rankings)])
    }

    /// The Borda score of each candidate.
    pub fn scores(&self) -> Vec<u32> {
        let election =
            Election { voters: self.voters(), candidates: self.names.len(), turns: Vec::new() };
        election.scores(&self.rankings)[..self.names.len()].into()
    }
}

fn names(line: &Line) -> Vec<String> {
    let text = line.text.trim();
    let delimiter = b">;\t,".iter().find(|&&mark| text.contains(char::from(mark)));
    let mut names = split_fields(text, delimiter.copied().unwrap_or(b' '));
    while names.pop_if(|name| name.is_empty()).is_some() {}
    names
}

/// Whether a header names the places, as `first,second` does. Any other header might name the
/// candidates, with their places in the rows below, so it is not accepted.
fn names_the_places(header: &Header) -> bool {
    const ORDINALS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    let is_place = |(place, column): (usize, usize)| {
        let (key, number) = (header.keys()[column].as_str(), (place + 1).to_string());
        let stem = key.strip_suffix(&number);
        ORDINALS.get(place) == Some(&key) || matches!(stem, Some("rank" | "place" | "choice"))
    };
    let columns = header.content();
    !header.is_comment() && columns.len() > 1 && columns.into_iter().enumerate().all(is_place)
}
