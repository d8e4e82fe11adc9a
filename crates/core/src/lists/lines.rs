//! A list without a header: one game a line, or sets in brackets.

use sprague_text::{
    Line, ReadError, Source, brackets_opened, map_in_order, without_comment, without_numpy,
};

use super::cells::CellParser;
use super::{Listed, pasted};
use crate::{Rules, SubtractionSet};

/// This many of the first lines show whether the list has codes.
const LINES_SAMPLED: usize = 200;
pub(super) const GAP: &str = "a move is missing before the last one";

pub(super) struct Lines {
    source: Source,
    parser: CellParser,
}

impl Lines {
    pub(super) fn new(mut source: Source) -> Result<Self, ReadError> {
        let mut first = Vec::new();
        while let Some(line) = source.peek(first.len())?.filter(|_| first.len() < LINES_SAMPLED) {
            first.push(item(without_comment(&line.text)).chars().take(100).collect::<String>());
        }
        let parser = CellParser::new(source.named_files(), first.iter().map(String::as_str), true);
        Ok(Self { source, parser })
    }

    pub(super) fn source(&self) -> &Source {
        &self.source
    }

    pub(super) fn fold_blocks<T: Default + Send, E: From<ReadError>>(
        &mut self,
        add: impl Fn(&mut T, Listed) -> Result<(), String> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { source, parser } = self;
        let Some(first) = first_line_with_games(source)? else { return Ok(()) };
        let first_margin = margin(&first);
        let add_line = |source: &mut Source, mut line: Line, block: &mut T| {
            if margin(&line) != first_margin {
                let cause =
                    "this line and the first start in different columns, so a move may be missing";
                return Err(source.error_at(line.number, cause));
            }
            line.text.truncate(without_comment(&line.text).len());
            source.close_brackets(&mut line)?;
            add_games(&line, parser, |listed| add(block, listed))
                .map_err(|(line, cause)| source.error_at(line, cause))
        };
        let add_part = |mut part: Source, block: &mut T| {
            while let Some(line) = part.next_content()? {
                add_line(&mut part, line, block)?;
            }
            Ok(())
        };
        let mut take = |(block, read): (T, Result<(), ReadError>)| -> Result<(), E> {
            take(block)?;
            Ok(read?)
        };
        let mut block = T::default();
        let read = add_line(source, first, &mut block);
        take((block, read))?;
        let fold = |part: Result<Source, ReadError>| {
            let mut block = T::default();
            let read = part.and_then(|part| add_part(part, &mut block));
            (block, read)
        };
        map_in_order(std::iter::from_fn(|| source.next_part().transpose()), fold, take)
    }
}

/// Passes over the titles at the start of a list.
fn first_line_with_games(source: &mut Source) -> Result<Option<Line>, ReadError> {
    loop {
        match source.next_content()? {
            Some(line) if is_title(&line) => source.pass_over(&line, "a title"),
            line => return Ok(line),
        }
    }
}

/// How many empty cells stand before the games of `line`.
fn margin(line: &Line) -> usize {
    line.text.len() - line.text.trim_start_matches([',', ';']).len()
}

/// Hands `add` each game of `line`. A fault comes with its line.
fn add_games(
    line: &Line,
    parser: &CellParser,
    mut add: impl FnMut(Listed) -> Result<(), String>,
) -> Result<(), (u64, String)> {
    let (number, text) = (line.number, item(&line.text));
    if text.as_bytes().array_windows().any(|pair| matches!(pair, b",," | b";;")) {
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

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    #[test]
    fn a_long_list_gives_its_games_in_order_up_to_its_first_fault() {
        const GAMES: u64 = 30_000;
        for (fault, cause) in [(",1,2", "different columns"), ("1,,2", GAP), ("{1,", "not closed")]
        {
            let mut text = String::from("My sets\n");
            for largest in 2..GAMES + 2 {
                writeln!(text, "{{1, # a comment\n{largest}}}").unwrap();
            }
            let mut lines = Lines::new(Source::from_bytes("f", text + fault)).unwrap();
            let mut blocks = Vec::new();
            let add = |block: &mut Vec<_>, listed: Listed| {
                block.push((listed.line, listed.rules.as_set().unwrap().largest()));
                Ok(())
            };
            let take = |block| {
                blocks.push(block);
                Ok::<_, ReadError>(())
            };
            let error = lines.fold_blocks(add, take).unwrap_err();
            assert!(error.line == Some(2 * GAMES + 2) && error.cause.contains(cause), "{error}");
            assert!(blocks.len() > 5);
            assert!(blocks.concat().into_iter().eq((1..=GAMES).map(|game| (2 * game, game + 1))));
        }
    }
}
