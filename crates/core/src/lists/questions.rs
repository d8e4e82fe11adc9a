//! The questions of a list of any length, each with its line.

use std::ops::Range;

use sprague_text::ReadError;

use super::spool::{BYTES_IN_MEMORY, Packed, Spool};
use super::{Listed, ListedRules};
use crate::{Cancelled, Convention, Measure, Progress, Question, Rules, SubtractionSet};

/// The questions about a set that are packed, by their place here.
static USUAL: [(Convention, Measure); 6] = [
    (Convention::Normal, Measure::Nim),
    (Convention::Normal, Measure::Outcome),
    (Convention::Misere, Measure::Nim),
    (Convention::Misere, Measure::Outcome),
    (Convention::Sink, Measure::Nim),
    (Convention::Sink, Measure::Outcome),
];

/// Questions in an order. Those about sets of separate moves take a few bytes each, and go to a
/// temporary file if they are many. Any other, such as an octal game, stays in memory.
#[derive(Debug)]
pub struct QuestionList {
    file: String,
    /// The tags are the line, and the place in [`USUAL`] or else just past its end.
    spool: Spool<2>,
    /// The questions that are not packed, each with its place in the list.
    others: Vec<(u64, Question)>,
}

/// One question of a [`QuestionList`].
#[derive(Clone, Copy, Debug)]
pub enum Asked<'a> {
    /// The ascending moves of a finite set, under a convention without a seed.
    Set(&'a [u64], &'static (Convention, Measure)),
    /// Any other.
    Other(&'a Question),
}

impl Asked<'_> {
    /// The question in full.
    #[expect(clippy::missing_panics_doc, reason = "a list packs only the moves of a set")]
    pub fn question(self) -> Question {
        match self {
            Self::Set(moves, (convention, measure)) => {
                let set = SubtractionSet::try_from(moves.to_vec()).expect("they came from a set");
                Question::new(set).with_convention(convention.clone()).with_measure(*measure)
            }
            Self::Other(question) => question.clone(),
        }
    }
}

#[derive(Default)]
struct Block {
    packed: Packed<2>,
    others: Vec<(u64, Question)>,
}

impl Block {
    fn push(&mut self, line: u64, question: Question) {
        let is_asked =
            |usual: &(_, _)| usual.0 == question.convention && usual.1 == question.measure;
        if let (Rules::Subtraction(set), Some(usual)) =
            (&question.rules, USUAL.iter().position(is_asked))
        {
            return self.packed.push([line, usual as u64], set.moves());
        }
        self.others.push((self.packed.len(), question));
        self.packed.push([line, USUAL.len() as u64], &[]);
    }
}

impl QuestionList {
    /// These `questions`. Errors call the list `name`, and count its games as lines.
    pub fn new(name: impl Into<String>, questions: impl IntoIterator<Item = Question>) -> Self {
        let mut block = Block::default();
        (1..).zip(questions).for_each(|(line, question)| block.push(line, question));
        Self { file: name.into(), spool: Spool::of(&block.packed), others: block.others }
    }

    /// Reads the whole `list` on every core. Where `asked` is normal play or nim-values, a table's
    /// columns `convention` and `kind` decide.
    pub fn read<E: From<ReadError> + From<Cancelled>>(
        list: &mut ListedRules,
        asked: (&Convention, Measure),
        progress: &dyn Progress,
    ) -> Result<Self, E> {
        let add = |block: &mut Block, listed: Listed| {
            block.push(listed.line, listed.question(asked).map_err(|cause| cause.to_string())?);
            Ok(())
        };
        let (file, spool) = (list.source().name().into(), Spool::new(BYTES_IN_MEMORY));
        let mut all = Self { file, spool, others: Vec::new() };
        list.fold_blocks(add, |block| {
            let before = all.len();
            all.others.extend(block.others.into_iter().map(|(place, it)| (before + place, it)));
            all.spool.append(&block.packed).map_err(|cause| all.error(None, cause))?;
            Ok::<_, E>(progress.advance(0)?)
        })?;
        Ok(all)
    }

    /// How many questions there are.
    pub fn len(&self) -> u64 {
        self.spool.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The questions that come as [`Asked::Other`].
    pub fn others(&self) -> impl Iterator<Item = &Question> + Clone {
        self.others.iter().map(|(_, question)| question)
    }

    /// Shows `visit` the line and the question at each of these `places`, which lie in the list.
    pub fn for_each(
        &self,
        places: Range<u64>,
        mut visit: impl FnMut(u64, Asked),
    ) -> Result<(), ReadError> {
        let mut other = self.others.partition_point(|(place, _)| *place < places.start);
        let unpack = |[line, usual]: [u64; 2], moves: &[u64]| {
            if let Some(usual) = USUAL.get(usual as usize) {
                return visit(line, Asked::Set(moves, usual));
            }
            visit(line, Asked::Other(&self.others[other].1));
            other += 1;
        };
        self.spool.for_each(places, unpack).map_err(|cause| self.error(None, cause))
    }

    /// An error about the list, or about one `line` of it.
    pub fn error(&self, line: Option<u64>, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(&self.file, line, cause)
    }
}
