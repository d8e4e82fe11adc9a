//! Files that hold one sequence of numbers.

use sprague_text::{ReadError, Records, Source, quote, without_comment};

/// The names of a table's column that holds the terms.
const COLUMNS: [&str; 5] = ["value", "term", "move", "moves", "probability"];

/// Reads the terms of a b-file, of a table with a column `value`, `term` or `move`, or of a plain
/// list, turning each into a `T` with `parse`. A file without any term is an error.
///
/// A file of several lines that starts with two numbers on a line is a b-file.
pub fn read_terms<T, E: std::fmt::Display>(
    source: Source,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, ReadError> {
    let file = source.name().to_owned();
    let fault = |line, cause: String| ReadError::new(&file, line, cause);
    let mut terms = Vec::new();
    let mut add = |line: u64, term: &str| {
        terms.try_reserve(1).map_err(|cause| fault(Some(line), cause.to_string()))?;
        terms.push(parse(term).map_err(|cause| fault(Some(line), cause.to_string()))?);
        Ok(())
    };
    let is_header =
        |keys: &[String]| keys.len() > 1 && keys.iter().any(|key| COLUMNS.contains(&key.as_str()));
    match Records::with_header(source, is_header)? {
        Ok(mut records) => {
            let column = COLUMNS.iter().find_map(|name| records.column(name).transpose());
            let column = column.transpose()?.unwrap_or_default();
            while let Some(record) = records.next_record()? {
                add(record.line, &record.fields[column])?;
            }
        }
        Err(source) => read_lines(source, &mut add)?,
    }
    if terms.is_empty() {
        return Err(fault(None, "there are no terms".into()));
    }
    Ok(terms)
}

fn fields(text: &str) -> Vec<&str> {
    let pieces =
        without_comment(text).split(|c: char| c.is_whitespace() || ",;\"{}[]()".contains(c));
    pieces.filter(|field| !field.is_empty()).collect()
}

fn read_lines(
    mut source: Source,
    add: &mut dyn FnMut(u64, &str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut title_fields = 0;
    let mut line = source.next_content()?;
    while let Some(title) = line.as_ref().map(|line| fields(&line.text)) {
        // Words that are followed by numbers only are a named list, which must not be dropped.
        let is_word = |field: &&&str| field.starts_with(char::is_alphabetic);
        if 2 * title.iter().filter(is_word).count() <= title.len() && !title.is_empty() {
            break;
        }
        (title_fields, line) = (title.len(), source.next_content()?);
    }
    let mut following = source.next_content()?;
    let width = line.as_ref().map_or(0, |line| fields(&line.text).len());
    let indexed = width == 2 && following.is_some();
    let mut expected: Option<i128> = None;
    while let Some(current) = line {
        let fault = |cause: String| source.error_at(current.number, cause);
        match fields(&current.text)[..] {
            [index, term] if indexed => {
                let index: i64 =
                    sprague_text::parse_integer(index).map_err(|cause| fault(cause.to_string()))?;
                if let Some(expected) = expected.filter(|&expected| expected != index.into()) {
                    return Err(fault(format!(
                        "the index is {index}, where {expected} should come"
                    )));
                }
                expected = Some(i128::from(index) + 1);
                add(current.number, term)?;
            }
            _ if indexed => {
                return Err(fault(format!(
                    "expected an index and a term, found {}",
                    quote(&current.text)
                )));
            }
            _ if width > 2 && width == title_fields && following.is_some() => {
                return Err(fault("this is a table; call its column of terms `value`".into()));
            }
            ref terms => terms.iter().try_for_each(|term| add(current.number, term))?,
        }
        (line, following) = (following, source.next_content()?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<u64>, String> {
        read_terms(Source::from_bytes("f", text), sprague_text::parse_number)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn lists_tables_and_b_files_read_alike() {
        for text in [
            "1\n4\n9\n",
            "[1, 4, 9]",
            "Squares\n1 1\n2 4 # two\n3 9",
            "k,value,note\n1,1,\n2,4,\n3,9,x\n",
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
        assert!(read("x 1 4\n9\n").unwrap_err().contains("`x` is not a whole number"));
        assert!(read("1\n#N/A\n9\n").unwrap_err().contains("line 2: `#N/A`"));
        assert!(read("1,4,#DIV/0!,16\n").unwrap_err().contains("`#DIV/0!`"));
        assert_eq!(read("# nothing\n").unwrap_err(), "f: there are no terms");
    }
}
