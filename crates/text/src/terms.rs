//! Files that hold one sequence of numbers.

use std::fmt::Display;

use dashu_int::IBig;

use crate::{
    Header, Line, ReadError, Records, Source, parse_integer, quote, without_comment,
    without_thousands,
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

/// Reads a b-file, also with a title, a header, or commas, semicolons or tabs between the numbers.
/// A gap in the indices is an error.
pub fn read_bfile(source: Source) -> Result<BFile, ReadError> {
    BFile::read(source, None)
}

/// Reads the terms of a b-file, of an OEIS entry in its internal format, of a table with a column
/// `value`, `term` or `move`, or of a plain list, turning each into a `T` with `parse`. A file
/// without any term is an error.
///
/// A file of several lines that starts with two numbers on a line is a b-file.
pub fn read_terms<T, E: Display>(
    source: Source,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, ReadError> {
    Ok(read(source, false, parse)?.1)
}

/// Takes the line, the index if there is one, and the term.
type Add<'a> = &'a mut dyn FnMut(u64, Option<&str>, &str) -> Result<(), ReadError>;

/// The first index, if the file has indices, and the terms.
fn read<T, E: Display>(
    source: Source,
    expects_indices: bool,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<(Option<i64>, Vec<T>), ReadError> {
    let (file, mut offset, mut terms) = (source.name().to_owned(), None, Vec::new());
    let add: Add = &mut |line, index, term| {
        let fault = |cause: &dyn Display| ReadError::new(&file, Some(line), cause);
        if let Some(index) = index.map(parse_integer::<i64>).transpose().map_err(|e| fault(&e))? {
            let expected = i128::from(*offset.get_or_insert(index)) + terms.len() as i128;
            if expected != index.into() {
                return Err(fault(&format!("the index is {index}, where {expected} should come")));
            }
        }
        terms.try_reserve(1).map_err(|cause| fault(&cause))?;
        terms.push(parse(term).map_err(|cause| fault(&cause))?);
        Ok(())
    };
    let has_terms = |header: &Header| {
        // The title of a b-file may well say `value`.
        let is_title = expects_indices
            && header.delimiter == b' '
            && header.keys.len() > 2
            && !header.fits_first_row;
        !header.is_comment
            && !is_title
            && header.keys.len() > 1
            && (TERMS.iter().any(|name| header.has(name))
                || (header.fits_first_row && header.keys.len() > 2 && header.delimiter != b' '))
    };
    match Records::find(source, has_terms)? {
        Ok(mut records) => {
            let term =
                records.column_among(&TERMS)?.ok_or_else(|| records.source().error(UNNAMED))?;
            let is_pair = expects_indices && (term, records.header().len()) == (1, 2);
            let index = records.column_among(&INDICES)?.or(is_pair.then_some(0));
            while let Some(row) = records.next_record()? {
                add(row.line, index.map(|index| &*row.fields[index]), &row.fields[term])?;
            }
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
    // R starts each line with a place, as in `[7] 13 21`.
    let is_place = |(place, _): &(&str, &str)| {
        place.strip_prefix('[').is_some_and(|n| n.parse::<u64>().is_ok())
    };
    let text = text.split_once("] ").filter(is_place).map_or(text, |(_, terms)| terms);
    let pieces = text.split(|c: char| c.is_whitespace() || ",;\"{}[]()".contains(c));
    pieces.filter(|field| !field.is_empty()).collect()
}

fn read_lines(mut source: Source, expects_indices: bool, add: Add) -> Result<(), ReadError> {
    let (mut line, mut title_fields) = (source.next_content()?, 0);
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
        (title_fields, line) = (fields(&title).len(), source.next_content()?);
    }
    if let Some(first) = line.take_if(|line| matches!(fields(line)[..], ["%I" | "%S", ..])) {
        return read_entry(source, first, add);
    }
    let mut following = source.next_content()?;
    let width = line.as_ref().map_or(0, |line| fields(line).len());
    let is_from_r = line.as_ref().is_some_and(|line| line.text.trim_start().starts_with("[1] "));
    let indexed = width == 2 && !is_from_r && (following.is_some() || expects_indices);
    while let Some(current) = line {
        let fault = |cause: &str| Err(source.error_at(current.number, cause));
        match fields(&current)[..] {
            [index, term] if indexed => add(current.number, Some(index), term),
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
                    "this may be several terms, or one with thousands; write it without separators",
                )
            }
            ref terms => terms.iter().try_for_each(|term| add(current.number, None, term)),
        }?;
        (line, following) = (following, source.next_content()?);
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
        terms.try_for_each(|term| add(line, offset.take(), term))?;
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
