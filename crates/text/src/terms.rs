//! Files that hold one sequence of numbers.

use std::fmt::Display;

use dashu_int::IBig;

use crate::{
    CLOSING_BRACKETS, Header, Line, ReadError, Source, Table, parse_integer, quote,
    without_comment, without_numpy, without_thousands,
};

/// The names of a table's column that holds the terms, and of one that numbers them.
const TERMS: [&str; 6] = ["value", "term", "move", "moves", "probability", "an"];
const INDICES: [&str; 3] = ["n", "index", "heap"];
const UNNAMED: &str = "this is a table; call its column of terms `value`";

/// The terms of an integer sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BFile {
    /// The index of the first term.
    pub offset: i64,
    /// The terms, at consecutive indices.
    pub terms: Vec<IBig>,
}

impl BFile {
    /// Reads as [`read_terms`] does. Terms without indices start at `offset`, and are an error
    /// without one.
    pub fn read(source: Source, offset: Option<i64>) -> Result<Self, ReadError> {
        let unindexed = source.error("expected an index and a term on each line");
        let (first, terms) = read(source, true, parse_integer)?;
        Ok(Self { offset: first.or(offset).ok_or(unindexed)?, terms })
    }
}

/// Reads the terms of a b-file, of an OEIS entry in its internal format, of a table with a column
/// `value`, `term` or `move`, or of a plain list, turning each into a `T` with `parse`. A file
/// without any term is an error.
///
/// A file of several lines that starts with two numbers on a line is a b-file, and so is a list of
/// pairs in brackets. A gap in its indices is an error.
pub fn read_terms<T, E: Display>(
    source: Source,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, ReadError> {
    Ok(read(source, false, parse)?.1)
}

/// Takes the index if there is one, and the term.
type Add<'a> = &'a mut dyn FnMut(Option<&str>, &str) -> Result<(), String>;

/// The first index, if the file has indices, and the terms.
fn read<T, E: Display>(
    source: Source,
    expects_indices: bool,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<(Option<i64>, Vec<T>), ReadError> {
    let (file, mut offset, mut terms) = (source.name().to_owned(), None, Vec::new());
    let add: Add = &mut |index, term| {
        if let Some(index) = index {
            let index: i64 = parse_integer(index).map_err(|cause| cause.to_string())?;
            let expected = i128::from(*offset.get_or_insert(index)) + terms.len() as i128;
            if expected != index.into() {
                return Err(format!("the index is {index}, where {expected} should come"));
            }
        }
        terms.try_reserve(1).map_err(|cause| cause.to_string())?;
        terms.push(parse(term).map_err(|cause| cause.to_string())?);
        Ok(())
    };
    // A table of three columns is no list, even if it does not say which of them has the terms.
    let has_terms = |header: &Header| {
        let is_named = TERMS.iter().any(|name| header.has(name));
        let is_wide = header.names().len() > 2;
        match (header.is_comment() || header.names().len() == 1, header.is_spaced()) {
            (true, _) => false,
            (false, true) => is_named && (header.fits() || !is_wide),
            (false, false) => is_named || (header.fits() && is_wide),
        }
    };
    match Table::find(source, has_terms)? {
        Ok(mut table) => {
            let header = table.header();
            let term = header.column_among(&TERMS)?.ok_or_else(|| header.error(UNNAMED))?;
            let is_pair = expects_indices && (term, header.names().len()) == (1, 2);
            let index = header.column_among(&INDICES)?.or(is_pair.then_some(0));
            table.for_each_row(|row| add(index.map(|index| &row[index]), &row[term]))?;
        }
        Err(source) => read_lines(source, expects_indices, add)?,
    }
    if terms.is_empty() {
        return Err(ReadError::new(file, None, "there are no terms"));
    }
    Ok((offset, terms))
}

fn fields(line: &Line) -> Vec<&str> {
    let text = without_comment(&line.text).trim();
    let text = text.split_once("] ").filter(|_| is_from_r(line)).map_or(text, |(_, terms)| terms);
    let pieces = text.split(|c: char| c.is_whitespace() || ",;\"{}[]()".contains(c));
    pieces.filter(|field| !field.is_empty()).collect()
}

/// The next line with numbers or words. Each pair of `{{1, 1}, {2, 4}}` counts as a line of its own.
fn next_item(source: &mut Source) -> Result<Option<Line>, ReadError> {
    while let Some(Line { number, text }) = source.next_content()? {
        let line = Line { number, text: without_numpy(&text).into() };
        let is_text = line.is_title() || line.text.starts_with('%') || is_from_r(&line);
        let groups = without_comment(&line.text).split(CLOSING_BRACKETS);
        let groups = groups.map(|text| Line { number, text: text.into() });
        let groups: Vec<_> = groups.filter(|group| !fields(group).is_empty()).collect();
        match groups.len() {
            0 => {}
            _ if is_text => return Ok(Some(line)),
            1 => return Ok(Some(line)),
            _ => {
                let width = fields(&groups[0]).len();
                if width > 2 || groups.iter().any(|group| fields(group).len() != width) {
                    let cause = "this is a list of lists; give the terms alone, or pairs of an \
                                 index and a term";
                    return Err(source.error_at(number, cause));
                }
                groups.into_iter().rev().for_each(|group| source.peeked.push_front(group));
            }
        }
    }
    Ok(None)
}

/// Whether a line starts with a place, as R prints `[7] 13 21`.
fn is_from_r(line: &Line) -> bool {
    let place = line.text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
    place.is_some_and(|(place, _)| place.parse::<u64>().is_ok())
}

fn read_lines(mut source: Source, expects_indices: bool, add: Add) -> Result<(), ReadError> {
    let (mut line, mut title_fields) = (next_item(&mut source)?, 0);
    // No row of a b-file starts with a word, but a named list does, and it must not be dropped.
    while let Some(title) = line.take_if(|line| {
        line.is_title()
            // The header of an unnamed series from pandas.
            || line.text == ",0"
            || (expects_indices
                && line.text.starts_with(char::is_alphabetic)
                && fields(line).len() < 4)
    }) {
        source.pass_over(&title, "a title");
        (title_fields, line) = (fields(&title).len(), next_item(&mut source)?);
    }
    if let Some(first) = line.take_if(|line| matches!(fields(line)[..], ["%I" | "%S", ..])) {
        return read_entry(source, first, add);
    }
    let mut following = next_item(&mut source)?;
    let width = line.as_ref().map_or(0, |line| fields(line).len());
    let indexed = width == 2
        && !line.as_ref().is_some_and(is_from_r)
        && (following.is_some() || expects_indices);
    while let Some(current) = line {
        let fault = |cause: &str| Err(cause.into());
        match fields(&current)[..] {
            [index, term] if indexed => add(Some(index), term),
            _ if indexed => {
                fault(&format!("expected an index and a term, found {}", quote(&current.text)))
            }
            _ if width > 2 && width == title_fields && following.is_some() => fault(UNNAMED),
            [_, _, ..]
                if width == 1
                    && [",", " "].iter().any(|mark| {
                        without_thousands(current.text.trim_matches([' ', '"']), mark).is_some()
                    }) =>
            {
                fault(
                    "this may be several terms, or one with thousands separators; write it without separators",
                )
            }
            ref terms => terms.iter().try_for_each(|term| add(None, term)),
        }
        .map_err(|cause| source.error_at(current.number, cause))?;
        (line, following) = (following, next_item(&mut source)?);
    }
    Ok(())
}

/// The internal format of the OEIS has the terms after `%S`, `%T` and `%U`, and the offset after `%O`.
fn read_entry(mut source: Source, first: Line, add: Add) -> Result<(), ReadError> {
    let mut lines = vec![first];
    while let Some(line) = source.next_content()? {
        lines.push(line);
    }
    let tagged = |tags: &'static [&str]| {
        let lines = lines.iter().map(|line| (line.number, fields(line)));
        lines.filter(|(_, fields)| fields.first().is_some_and(|tag| tags.contains(tag)))
    };
    if let Some((line, _)) = tagged(&["%S"]).nth(1) {
        return Err(source.error_at(line, "a second entry starts here; keep one"));
    }
    let mut offset = tagged(&["%O"]).find_map(|(_, fields)| fields.get(2).copied());
    for (line, fields) in tagged(&["%S", "%T", "%U"]) {
        let mut terms = fields.iter().skip(1).skip_while(|field| field.starts_with('A'));
        terms
            .try_for_each(|term| add(offset.take(), term))
            .map_err(|cause| source.error_at(line, cause))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<u64>, String> {
        read_terms(Source::from_bytes("f", text), crate::parse_number)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn lists_tables_and_b_files_read_alike() {
        for text in [
            "1\n4\n9\n",
            "[1, 4, 9]",
            "[1] 1 4 9\n",
            "{{1, 1}, {2, 4}, {3, 9}}",
            "[(0, 1), (1, 4),\n (2, 9)]\n",
            "[\n [1, 1],\n [2, 4],\n [3, 9]\n]\n",
            "[[1], [4], [9]]",
            "[np.int64(1), np.int64(4), np.int64(9)]",
            "{\"n\":1,\"value\":1}\n{\"n\":2,\"value\":4}\n{\"n\":3,\"value\":9}\n",
            "n & value & n & value \\\\\n1 & 1 & 3 & 9 \\\\\n2 & 4 & & \\\\\n",
            ",0\n0,1\n1,4\n2,9\n",
            "Squares\n1 1\n2 4 # two\n3 9",
            "k,value,note\n1,1,\n2,4,\n3,9,x\n",
            "| n | a(n) |\n|-|-|\n| 1 | 1 |\n| 2 | 4 |\n| 3 | **9** |\n",
            "%I A000290\n%S A000290 1,4,\n%T A000290 9\n%N A000290 The value of n^2.\n%O A000290 1,2\n",
        ] {
            assert_eq!(read(text), Ok(vec![1, 4, 9]), "{text}");
        }
    }

    #[test]
    fn doubtful_files_are_refused() {
        assert_eq!(
            read("1 1\n3 9\n").unwrap_err(),
            "f, line 2: the index is 3, where 2 should come"
        );
        assert!(read("i,j,k\n1,2,3\n4,5,6\n").unwrap_err().contains("this is a table"));
        assert!(read(",n,g\n0,1,2\n1,2,5\n").unwrap_err().contains("this is a table"));
        assert!(read("{{1, 1}, {3, 9}}").unwrap_err().contains("the index is 3"));
        assert!(read("{{1, 2, 3}, {4, 5, 6}}").unwrap_err().contains("a list of lists"));
        assert!(read("2\n5\n1,200\n").unwrap_err().contains("one with thousands"));
        assert!(read("x 1 4\n9\n").unwrap_err().contains("`x` is not a whole number"));
        assert!(read("1\n#N/A\n9\n").unwrap_err().contains("line 2: `#N/A`"));
        assert!(read("1,4,#DIV/0!,16\n").unwrap_err().contains("`#DIV/0!`"));
        assert_eq!(read("# nothing\n").unwrap_err(), "f: there are no terms");
    }

    fn read_indexed(text: &str, offset: Option<i64>) -> Result<BFile, String> {
        BFile::read(Source::from_bytes("b", text), offset).map_err(|error| error.to_string())
    }

    #[test]
    fn the_offset_comes_from_the_file_if_it_has_one() {
        let expected = Ok(BFile { offset: 1, terms: vec![1.into(), (-10).into()] });
        for text in [
            "1 1\n2 -10\n",
            "# A1\r\n\r\n1\t1 # first\r\n2  -10",
            "n,a(n)\n1,1\n2,-10.0\n",
            "Table of n, a(n) for n = 1..2\n1 1\n2 -10\n",
            "%S A000001 1,-10\n%O A000001 1,2\n",
        ] {
            assert_eq!(read_indexed(text, Some(7)), expected, "{text}");
        }
        assert_eq!(read_indexed("1\n-10\n", Some(1)), expected);
        assert!(read_indexed("1\n-10\n", None).unwrap_err().contains("expected an index"));
    }

    #[test]
    fn faults_name_their_line() {
        let error = |text| read_indexed(text, None).unwrap_err();
        assert_eq!(error("n,value\n1,1\n3,5\n"), "b, line 3: the index is 3, where 2 should come");
        assert_eq!(error("1 x\n"), "b, line 1: `x` is not a whole number");
        assert!(error("%S A1 1\n%S A2 2\n").starts_with("b, line 2: a second entry"));
    }
}
