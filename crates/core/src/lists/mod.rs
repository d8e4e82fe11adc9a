//! Lists of games, as people save them.

mod columns;
mod pasted;

use std::collections::VecDeque;

pub use columns::GameColumns;
use sprague_text::{
    Header, Line, ReadError, Records, Source, brackets_opened, quote, without_comment,
};

use crate::{Convention, Measure, Question, QuestionError, Rules, RulesError, SubtractionSet};

/// The sets of a sweep are held in memory, and in its run's manifest.
const MOST_SETS: usize = 10_000_000;
const GAP: &str = "a move is missing before the last one";

/// One game of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// The line on which it starts.
    pub line: u64,
    /// Its rules.
    pub rules: Rules,
    /// Its cells in the columns `kind` and `convention`.
    labels: [Option<String>; 2],
}

impl Listed {
    fn new(line: u64, rules: Rules) -> Self {
        Self { line, rules, labels: [None, None] }
    }

    /// The question that is `asked`, where that is not the default, and otherwise the row's own.
    pub fn question(mut self, asked: (&Convention, Measure)) -> Result<Question, QuestionError> {
        let [kind, convention] = &mut self.labels;
        // `kind` is a common word, so in a mere list such a column may be about something else.
        kind.take_if(|kind| asked.1 != Measure::default() || kind.parse::<Measure>().is_err());
        convention.take_if(|_| *asked.0 != Convention::default());
        if convention
            .as_ref()
            .map_or(matches!(asked.0, Convention::Seed(_)), |own| own.starts_with("seed"))
        {
            *kind = None;
        }
        self.question_or(asked)
    }

    /// The row's own question, for which `usual` stands in where the row does not say.
    pub fn question_or(self, usual: (&Convention, Measure)) -> Result<Question, QuestionError> {
        let [kind, convention] = self.labels;
        let convention = convention.map_or_else(|| Ok(usual.0.clone()), |own| own.parse())?;
        let measure =
            if matches!(convention, Convention::Seed(_)) { Measure::Outcome } else { usual.1 };
        let measure = kind.map_or(Ok(measure), |own| own.parse())?;
        let question = Question::new(self.rules).with_convention(convention).with_measure(measure);
        question.check().map(|()| question)
    }
}

/// The games of a file, streamed in order.
///
/// The file has one ruleset a line; or bracketed sets as Python, Mathematica or LaTeX write them;
/// or a header with a column `set`, or with columns `s1, s2, ...` or `a, b, ...`, among others.
/// A file without any game is an error.
///
/// ```
/// use sprague_core::lists::ListedRules;
/// use sprague_text::Source;
///
/// let list = ListedRules::new(Source::from_bytes("sets.py", "sets = [(2, 5, 7), (1, 4)]"))?;
/// let sets = list.map(|listed| Ok(listed?.rules.to_string()));
/// assert_eq!(sets.collect::<Result<Vec<_>, sprague_text::ReadError>>()?, ["{2, 5, 7}", "{1, 4}"]);
/// # Ok::<(), sprague_text::ReadError>(())
/// ```
pub struct ListedRules {
    layout: Layout,
    /// The further sets of a line that holds several.
    waiting: VecDeque<Listed>,
    titles: Vec<Line>,
    /// How many empty cells stand before each game of a file without a header.
    margin: Option<usize>,
    started: bool,
    parser: CellParser,
}

enum Layout {
    Lines(Source),
    Table(Box<Records>, GameColumns),
}

impl ListedRules {
    /// Finds out how `source` is laid out.
    pub fn new(mut source: Source) -> Result<Self, ReadError> {
        // Names above as many fields are a header even if they are unknown, and are then refused.
        let is_header = |header: &Header| {
            let is_unknown = header.fits_first_row
                && header.keys.iter().skip(1).any(|key| !key.is_empty())
                && !Rules::resembles(&header.names[0])
                && (!header.is_comment || header.has("period"));
            // `sets = [(2, 5), (1, 4)]` has the word `sets` too.
            let is_pasted = brackets_opened(&header.names.concat()) > 0
                || header.names.iter().take(2).any(|name| name.ends_with('=') || name == "<-");
            !is_pasted && (GameColumns::are_in(header) || is_unknown)
        };
        let layout = match Header::find(&mut source, is_header)? {
            Some(header) => {
                let records = Records::new(source, header);
                let columns = GameColumns::find(&records)?;
                Layout::Table(records.into(), columns)
            }
            None => Layout::Lines(source),
        };
        let (waiting, titles, parser) = Default::default();
        Ok(Self { layout, waiting, titles, margin: None, started: false, parser })
    }

    /// The file that is being read, for error messages.
    pub fn source(&self) -> &Source {
        match &self.layout {
            Layout::Lines(source) => source,
            Layout::Table(records, ..) => records.source(),
        }
    }

    /// The lines above the first game of a file without a header, which were taken for titles.
    pub fn titles(&self) -> &[Line] {
        &self.titles
    }

    /// The finite sets that a sweep is about, and the first line whose own kind or convention is
    /// not the one that is `asked`.
    pub fn into_sets(
        mut self,
        asked: (&Convention, Measure),
    ) -> Result<(Vec<SubtractionSet>, Option<u64>), ReadError> {
        let (mut sets, mut overruled) = (Vec::new(), None);
        while let Some(listed) = self.next().transpose()? {
            let line = listed.line;
            let Some(set) = listed.rules.as_set() else {
                let rules = quote(&listed.rules.to_string());
                let cause = format!("a sweep takes finite sets of at most 2^22 moves, not {rules}");
                return Err(self.source().error_at(line, cause));
            };
            if sets.len() == MOST_SETS {
                let cause = "a sweep lists at most 10^7 sets; split the file";
                return Err(self.source().error_at(line, cause));
            }
            sets.push(set.clone());
            if listed.question(asked).is_ok_and(|own| (&own.convention, own.measure) != asked) {
                overruled = overruled.or(Some(line));
            }
        }
        Ok((sets, overruled))
    }

    fn next_listed(&mut self) -> Result<Option<Listed>, ReadError> {
        let source = match &mut self.layout {
            Layout::Lines(source) => source,
            Layout::Table(records, columns) => {
                return records
                    .next_record()?
                    .map(|record| columns.game(records, &record))
                    .transpose();
            }
        };
        while self.waiting.is_empty() {
            let Some(line) = source.next_content()? else { break };
            if !self.started && is_title(&line) {
                source.pass_over(&line, "a title");
                self.titles.push(line);
                continue;
            }
            let margin = line.text.len() - line.text.trim_start_matches([',', ';']).len();
            if *self.margin.get_or_insert(margin) != margin {
                let cause =
                    "this line and the first start in different columns, so a move may be missing";
                return Err(source.error_at(line.number, cause));
            }
            self.waiting = games_from(source, line, &mut self.parser)?;
        }
        Ok(self.waiting.pop_front())
    }
}

impl Iterator for ListedRules {
    type Item = Result<Listed, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let listed = self.next_listed().transpose();
        let first = !std::mem::replace(&mut self.started, true);
        listed.or_else(|| first.then(|| Err(self.source().error("it lists no game"))))
    }
}

/// Parses the rules in the cells or lines of one file.
#[derive(Debug, Default)]
struct CellParser {
    /// Whether the last game was an octal code, or a move saved as a float, if it was either.
    was_code: Option<bool>,
}

impl CellParser {
    /// `4.0` is a code, and also the move 4 saved as a float. The game before it decides, and
    /// failing that it is a code only if it stands `alone` on a line.
    fn parse(&mut self, text: &str, source: &Source, alone: bool) -> Result<Rules, String> {
        let spelling = match (text, self.was_code) {
            ("4.0", Some(false)) => "4",
            ("4.0", None) if !alone => {
                return Err(
                    "`4.0` may be an octal code or the move 4; write `octal:4.0` or `4`".into()
                );
            }
            _ => text,
        };
        let rules = Rules::parse_with(spelling, |path| source.open_named(path));
        self.was_code = match rules {
            Ok(Rules::Octal(_) | Rules::Code(_)) => Some(true),
            _ => text.ends_with(".0").then_some(false),
        };
        rules.map_err(|cause| match cause {
            // The list may come from a stranger, who must not get to see the other file's text.
            RulesError::File(ReadError { file, line: Some(line), .. }) => {
                format!("{file} is no list of moves, for its line {line}")
            }
            cause => cause.to_string(),
        })
    }
}

/// The games that start on `line`, reading on while brackets are open.
fn games_from(
    source: &mut Source,
    mut line: Line,
    parser: &mut CellParser,
) -> Result<VecDeque<Listed>, ReadError> {
    line.text.truncate(without_comment(&line.text).len());
    source.close_brackets(&mut line)?;
    let text = without_bullet(line.text.trim_matches([',', ';', ' ', '\t']));
    let one_cell = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = one_cell.filter(|cell| !cell.contains('"')).unwrap_or(text);
    if [",,", ";;"].iter().any(|gap| text.contains(gap)) {
        return Err(source.error_at(line.number, GAP));
    }
    let fault = match parser.parse(text, source, true) {
        Ok(rules) => return Ok([Listed::new(line.number, rules)].into()),
        Err(fault) => source.error_at(line.number, fault),
    };
    let listed = |(breaks, set): (u64, String)| match set.parse::<SubtractionSet>() {
        Ok(set) => Ok(Listed::new(line.number + breaks, set.into())),
        Err(cause) => Err(source.error_at(line.number + breaks, cause)),
    };
    pasted::sets(text).ok_or(fault)?.into_iter().map(listed).collect()
}

/// An item of a list without its `1.`, `1)` or `-`. In numpy's `2. 5. 7.` the first is a move.
fn without_bullet(text: &str) -> &str {
    let is_bullet = |mark: &str| {
        let number = mark.strip_suffix(['.', ')']).map(|number| number.trim_start_matches('('));
        ["-", "*", "•"].contains(&mark)
            || number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let item = text
        .split_once([' ', '\t'])
        .filter(|(mark, item)| is_bullet(mark) && !item.ends_with('.') && !item.starts_with(".."));
    item.map_or(text, |(_, item)| item.trim_start())
}

/// Whether a line is words, and no attempt at a ruleset.
fn is_title(line: &Line) -> bool {
    let first = line.text.split([' ', ',', ';', '\t', '"']).find(|word| !word.is_empty());
    line.is_title()
        && !first.is_some_and(Rules::resembles)
        && brackets_opened(&line.text) == 0
        && pasted::sets(&line.text).is_none()
}
