//! Lists of games, as people save them.

use std::collections::VecDeque;

use sprague_core::{Convention, Measure, Question, QuestionError, Rules, SubtractionSet};
use sprague_text::{
    Line, ReadError, Record, Records, Source, parse_number, quote, split_fields, without_comment,
};

use super::pasted;

/// The names of a column that holds a whole ruleset, the most telling first.
const RULES_COLUMNS: [&str; 8] =
    ["set", "sets", "subtractionset", "moves", "rules", "ruleset", "game", "s"];

const GAP: &str = "a move is missing before the last one";
const SPACED: &str = "spaces may separate columns or moves here; put the set in braces, or `#` \
    before a title";

/// One game of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    pub fn question(self, asked: (&Convention, Measure)) -> Result<Question, QuestionError> {
        let [kind, convention] = self.labels;
        let convention = match (asked.0, convention) {
            (Convention::Normal, Some(own)) => own.parse()?,
            (asked, _) => asked.clone(),
        };
        let measure = match (asked.1, &convention) {
            (Measure::Outcome, _) | (_, Convention::Seed(_)) => Measure::Outcome,
            // `kind` is a common word, so such a column may be about something else.
            _ => kind.and_then(|kind| kind.parse().ok()).unwrap_or_default(),
        };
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
/// use sprague::heaps::ListedRules;
/// use sprague::text::Source;
///
/// let list = ListedRules::new(Source::from_bytes("sets.py", "sets = [(2, 5, 7), (1, 4)]"))?;
/// let sets = list.map(|listed| Ok(listed?.rules.to_string()));
/// assert_eq!(sets.collect::<Result<Vec<_>, sprague::text::ReadError>>()?, ["{2, 5, 7}", "{1, 4}"]);
/// # Ok::<(), sprague::text::ReadError>(())
/// ```
pub struct ListedRules {
    layout: Layout,
    /// The further sets of a line that holds several.
    waiting: VecDeque<Listed>,
    titles: Vec<Line>,
    /// How many empty cells stand before each game of a file without a header.
    margin: Option<usize>,
    started: bool,
}

enum Layout {
    Lines(Source),
    /// With the columns `kind` and `convention`.
    Table(Records, RulesColumns, [Option<usize>; 2]),
}

/// Where a table has its games.
pub(crate) enum RulesColumns {
    Rules(usize),
    Moves(Vec<usize>),
}

impl ListedRules {
    /// Finds out how `source` is laid out.
    pub fn new(source: Source) -> Result<Self, ReadError> {
        let mut source = source;
        let layout = if starts_with_sets(&mut source)? {
            Layout::Lines(source)
        } else {
            match Records::with_header(source, RulesColumns::are_among)? {
                Ok(records) => {
                    let columns = RulesColumns::find(&records)?;
                    let labels = [records.column("kind")?, records.column("convention")?];
                    Layout::Table(records, columns, labels)
                }
                Err(source) => Layout::Lines(source),
            }
        };
        Ok(Self {
            layout,
            waiting: VecDeque::new(),
            titles: Vec::new(),
            margin: None,
            started: false,
        })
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

    fn next_listed(&mut self) -> Result<Option<Listed>, ReadError> {
        let source = match &mut self.layout {
            Layout::Lines(source) => source,
            Layout::Table(records, columns, labels) => {
                let Some(record) = records.next_record()? else { return Ok(None) };
                let rules = columns.rules(&record).and_then(|rules| {
                    // Under the title `My set list`, the line `2 5 7` is not the set {5}.
                    let is_bare = matches!(columns, RulesColumns::Rules(_))
                        && records.delimiter() == b' '
                        && record.fields.len() > 1
                        && record.fields.iter().all(|field| parse_number::<u64>(field).is_ok());
                    if is_bare { Err(SPACED.into()) } else { Ok(rules) }
                });
                let rules = rules.map_err(|cause| records.source().error_at(record.line, cause))?;
                let labels = labels.map(|column| {
                    Some(record.fields[column?].clone()).filter(|cell| !cell.is_empty())
                });
                return Ok(Some(Listed { line: record.line, rules, labels }));
            }
        };
        while self.waiting.is_empty() {
            let Some(line) = source.next_content()? else { break };
            if pasted::is_frame(&line.text) {
                continue;
            }
            if !self.started && is_title(&line.text) {
                refuse_unknown_header(source, &line)?;
                self.titles.push(line);
                continue;
            }
            let margin = line.text.len() - line.text.trim_start_matches([',', ';']).len();
            if *self.margin.get_or_insert(margin) != margin {
                let cause =
                    "this line and the first start in different columns, so a move may be missing";
                return Err(source.error_at(line.number, cause));
            }
            self.waiting = games_from(source, &line)?;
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

impl RulesColumns {
    /// Whether a header with these keys names such columns.
    pub(crate) fn are_among(keys: &[String]) -> bool {
        let has = |name: &str| keys.iter().any(|key| key == name);
        RULES_COLUMNS.into_iter().any(has) || has("s1") || (has("a") && has("b"))
    }

    pub(crate) fn find(records: &Records) -> Result<Self, ReadError> {
        let run_of = |names: &mut dyn Iterator<Item = String>| {
            names.map_while(|name| records.column(&name).transpose()).collect::<Result<Vec<_>, _>>()
        };
        let numbered = run_of(&mut (1..).map(|index| format!("s{index}")))?;
        let lettered = || run_of(&mut ('a'..='z').map(String::from));
        if let Some(column) = records.column(RULES_COLUMNS[0])? {
            return Ok(Self::Rules(column));
        }
        // Beside columns of moves, `moves` is their number and `game` a label.
        let moves = if numbered.is_empty() { lettered()? } else { numbered.clone() };
        if !numbered.is_empty() || moves.len() > 1 {
            return Ok(Self::Moves(moves));
        }
        let named = RULES_COLUMNS.iter().find_map(|name| records.column(name).transpose());
        named
            .unwrap_or_else(|| Err(records.source().error("no column holds moves")))
            .map(Self::Rules)
    }

    pub(crate) fn rules(&self, record: &Record) -> Result<Rules, String> {
        match self {
            // A program that saves numbers as floats writes the move 4 like an octal code.
            Self::Rules(column) => match record.fields[*column].as_str() {
                "4.0" => "4",
                rules => rules,
            }
            .parse::<Rules>()
            .map_err(|cause| cause.to_string()),
            Self::Moves(columns) => {
                let fields = columns.iter().map(|&column| record.fields[column].as_str());
                let mut fields: Vec<_> = fields.collect();
                // A shorter set leaves its last columns blank; a gap is a fault.
                while fields.pop_if(|field| matches!(*field, "" | "NA" | "NaN" | "nan")).is_some() {
                }
                let moves = fields.into_iter().map(|field| match field {
                    "" => Err(GAP.into()),
                    _ => parse_number(field).map_err(|cause| format!("the move {cause}")),
                });
                let set = SubtractionSet::new(moves.collect::<Result<Vec<u64>, _>>()?);
                set.map(Rules::from).map_err(|cause| cause.to_string())
            }
        }
    }
}

/// Whether the first content is a pasted list, whose `sets = ...` must not pass for a header.
fn starts_with_sets(source: &mut Source) -> Result<bool, ReadError> {
    let mut ahead = 0;
    while let Some(line) = source.peek(ahead)? {
        if line.has_content() {
            let text = &line.text;
            let numbers = text.contains(|c: char| c.is_ascii_digit());
            return Ok(!pasted::is_frame(text)
                && (pasted::opened(text) > 0 || (numbers && pasted::sets(text).is_some())));
        }
        ahead += 1;
    }
    Ok(false)
}

/// The games that start on `line`, reading on while brackets are open.
fn games_from(source: &mut Source, line: &Line) -> Result<VecDeque<Listed>, ReadError> {
    let mut text = without_comment(&line.text).to_owned();
    let mut open = pasted::opened(&text);
    while open > 0 {
        let Some(more) = source.next_line()? else {
            return Err(source.error_at(line.number, "a bracket is not closed"));
        };
        let more = without_comment(&more.text);
        open += pasted::opened(more);
        text.extend(["\n", more]);
    }
    let text = text.trim().trim_end_matches("\\\\").trim_matches([',', ';', ' ', '\t']);
    let one_cell = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = one_cell.filter(|cell| !cell.contains('"')).unwrap_or(text);
    if text.contains(",,") || text.contains(";;") {
        return Err(source.error_at(line.number, GAP));
    }
    let fault = match text.parse() {
        Ok(rules) => return Ok([Listed::new(line.number, rules)].into()),
        Err(fault) => source.error_at(line.number, fault),
    };
    let listed = |(breaks, set): (u64, String)| match set.parse::<SubtractionSet>() {
        Ok(set) => Ok(Listed::new(line.number + breaks, set.into())),
        Err(cause) => Err(source.error_at(line.number + breaks, cause)),
    };
    pasted::sets(text).ok_or(fault)?.into_iter().map(listed).collect()
}

/// Whether a line is words, and no attempt at a ruleset.
fn is_title(text: &str) -> bool {
    let words: Vec<_> =
        text.split([' ', ',', ';', '\t', '"']).filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&&str| word.starts_with(char::is_alphabetic);
    words.first().is_some_and(|first| is_word(&first) && !Rules::resembles(first))
        && 2 * words.iter().filter(is_word).count() > words.len()
        && pasted::opened(text) == 0
        && pasted::sets(text).is_none()
}

/// A title with as many fields as the next line may be a header, over columns that are no moves.
fn refuse_unknown_header(source: &mut Source, title: &Line) -> Result<(), ReadError> {
    let Some(next) = source.peek(0)?.map(|line| line.text.clone()) else { return Ok(()) };
    let fits = |delimiter: u8| {
        let names = split_fields(&title.text, delimiter);
        names.iter().skip(1).any(|name| !name.is_empty())
            && names.len() == split_fields(&next, delimiter).len()
    };
    if is_title(&next) || !b"\t;, ".iter().copied().any(fits) {
        return Ok(());
    }
    let cause = format!(
        "the header {} names no column of moves; call them `set`, or `s1`, `s2`, ..., or put `#` before a title",
        quote(&title.text)
    );
    Err(source.error_at(title.number, cause))
}
