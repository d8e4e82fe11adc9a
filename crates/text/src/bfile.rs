//! OEIS b-files: one `index value` pair a line.

use dashu::integer::IBig;

use crate::{ReadError, Source, parse_integer, quote, without_comment};

/// The terms of an integer sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BFile {
    /// The index of the first term.
    pub offset: i64,
    /// The terms, at consecutive indices.
    pub terms: Vec<IBig>,
}

/// Reads a b-file, also with a title, a header, or commas, semicolons or tabs between the numbers.
/// A gap in the indices is an error.
pub fn read_bfile(mut source: Source) -> Result<BFile, ReadError> {
    let mut file = BFile { offset: 0, terms: Vec::new() };
    while let Some(line) = source.next_content()? {
        let text = without_comment(&line.text);
        let fields: Vec<_> = text
            .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
            .filter(|field| !field.is_empty())
            .collect();
        let is_title = fields.first().is_some_and(|word| word.starts_with(char::is_alphabetic));
        if file.terms.is_empty() && is_title {
            continue;
        }
        let fail = |cause: String| source.error_at(line.number, cause);
        let [index, term] = fields[..] else {
            return Err(fail(format!("expected an index and a term, found {}", quote(text))));
        };
        let index: i64 = parse_integer(index).map_err(|cause| fail(cause.to_string()))?;
        if file.terms.is_empty() {
            file.offset = index;
        }
        let expected = i128::from(file.offset) + file.terms.len() as i128;
        if i128::from(index) != expected {
            return Err(fail(format!("the index is {index}, where {expected} should come")));
        }
        file.terms.push(parse_integer(term).map_err(|cause| fail(cause.to_string()))?);
    }
    if file.terms.is_empty() {
        return Err(source.error("there are no terms"));
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<BFile, String> {
        read_bfile(Source::from_bytes("b", text)).map_err(|error| error.to_string())
    }

    #[test]
    fn loose_files_are_read() {
        let expected = BFile { offset: 1, terms: vec![1.into(), (-10).into()] };
        for text in ["1 1\n2 -10\n", "# A1\r\n\r\n1\t1 # first\r\n2  -10", "n,a(n)\n1,1\n2,-10.0\n"]
        {
            assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
        }
    }

    #[test]
    fn faults_name_their_line() {
        assert_eq!(
            read("1 1\n3 5\n").unwrap_err(),
            "b, line 2: the index is 3, where 2 should come"
        );
        assert_eq!(read("1 x\n").unwrap_err(), "b, line 1: `x` is not a whole number");
        assert_eq!(read("# nothing\n").unwrap_err(), "b: there are no terms");
    }
}
