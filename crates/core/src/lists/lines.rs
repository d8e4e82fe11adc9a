//! A list without a header: one game a line, or sets in brackets.

use sprague_text::{
    Line, ReadError, Source, brackets_opened, map_in_order, without_comment, without_numpy,
};

use super::cells::CellParser;
use super::{Listed, pasted};
use crate::{Rules, SubtractionSet};

/// This many lines go to a thread at once.
const LINES_OF_A_BLOCK: usize = 1 << 12;
/// This many of the first lines show whether the list has codes.
const LINES_SAMPLED: usize = 200;
pub(super) const GAP: &str = "a move is missing before the last one";

pub(super) struct Lines {
    source: Source,
    parser: CellParser,
    /// How many empty cells stand before each game.
    margin: Option<usize>,
}

impl Lines {
    pub(super) fn new(mut source: Source) -> Result<Self, ReadError> {
        let mut first = Vec::new();
        while let Some(line) = source.peek(first.len())?.filter(|_| first.len() < LINES_SAMPLED) {
            first.push(item(without_comment(&line.text)).chars().take(100).collect::<String>());
        }
        let parser = CellParser::new(source.named_files(), first.iter().map(String::as_str), true);
        Ok(Self { source, parser, margin: None })
    }

    pub(super) fn source(&self) -> &Source {
        &self.source
    }

    pub(super) fn fold_blocks<T: Default + Send, E: From<ReadError>>(
        &mut self,
        add: impl Fn(&mut T, Listed) -> Result<(), String> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { source, parser, margin } = self;
        let file = source.name().to_owned();
        let mut lines = std::iter::from_fn(|| next_line(source, margin).transpose()).fuse();
        let blocks = std::iter::from_fn(|| {
            let block: Vec<_> = lines.by_ref().take(LINES_OF_A_BLOCK).collect();
            (!block.is_empty()).then_some(block)
        });
        let fold = |block: Vec<Result<Line, ReadError>>| {
            let mut result = T::default();
            let read = block.into_iter().try_for_each(|line| {
                add_games(&line?, parser, |listed| add(&mut result, listed))
                    .map_err(|(line, cause)| ReadError::new(&file, Some(line), cause))
            });
            (result, read)
        };
        map_in_order(blocks, fold, |(result, read)| {
            take(result)?;
            Ok(read?)
        })
    }
}

/// The next line with games, joined with those below it while brackets are open.
fn next_line(source: &mut Source, margin: &mut Option<usize>) -> Result<Option<Line>, ReadError> {
    while let Some(mut line) = source.next_content()? {
        if margin.is_none() && is_title(&line) {
            source.pass_over(&line, "a title");
            continue;
        }
        let own = line.text.len() - line.text.trim_start_matches([',', ';']).len();
        if *margin.get_or_insert(own) != own {
            let cause =
                "this line and the first start in different columns, so a move may be missing";
            return Err(source.error_at(line.number, cause));
        }
        line.text.truncate(without_comment(&line.text).len());
        source.close_brackets(&mut line)?;
        return Ok(Some(line));
    }
    Ok(None)
}

/// Hands `add` each game of `line`. A fault comes with its line.
fn add_games(
    line: &Line,
    parser: &CellParser,
    mut add: impl FnMut(Listed) -> Result<(), String>,
) -> Result<(), (u64, String)> {
    let (number, text) = (line.number, item(&line.text));
    if [",,", ";;"].iter().any(|gap| text.contains(gap)) {
        return Err((number, GAP.into()));
    }
    let fault = match parser.parse(text) {
        Ok(rules) => return add(Listed::new(number, rules)).map_err(|cause| (number, cause)),
        Err(fault) => (number, fault),
    };
    pasted::sets(&without_numpy(text)).ok_or(fault)?.into_iter().try_for_each(|(breaks, set)| {
        let set = set.parse::<SubtractionSet>().map_err(|cause| cause.to_string());
        set.and_then(|set| add(Listed::new(number + breaks, set.into())))
            .map_err(|cause| (number + breaks, cause))
    })
}

/// A line without the empty cells around it, its bullet, and the quotation marks of a single cell.
fn item(line: &str) -> &str {
    let text = without_bullet(line.trim_matches([',', ';', ' ', '\t']));
    let one_cell = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    one_cell.filter(|cell| !cell.contains('"')).unwrap_or(text)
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
        && pasted::sets(&without_numpy(&line.text)).is_none()
}
