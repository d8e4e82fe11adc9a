//! Tables with a header, as programs, spreadsheets and papers write them.

use crate::fields::{opens_quote, split_fields};
use crate::{Line, ReadError, Source};

/// In the order in which they are tried. A space stands for any run of white space.
const DELIMITERS: [u8; 6] = *b"\t;,&| ";
/// How far down a file the header may stand, below titles and comments.
const HEADER_SEARCH_LINES: usize = 1000;
/// A longer line is no header, and is not split in every way to find that out.
const LONGEST_HEADER: usize = 1 << 16;

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the row starts.
    pub line: u64,
    /// One trimmed field for each column of the header.
    pub fields: Vec<String>,
}

/// The rows of a table, streamed. The delimiter is the one with which the header makes sense.
pub struct Records {
    source: Source,
    delimiter: u8,
    header: Vec<String>,
    /// R writes row names in a first column for which the header has no field.
    row_names: Option<bool>,
}

/// A column's name without differences of case, spacing and markup: `Pre-period ` and `$s_1$`
/// become `preperiod` and `s1`.
pub fn column_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Records {
    /// Looks for a header whose [keys](column_key) satisfy `is_header`, passing over titles and
    /// comments. If a row of data comes first there is no header, and the inner `Err` hands the
    /// source back unread.
    pub fn with_header(
        mut source: Source,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        for ahead in 0..HEADER_SEARCH_LINES {
            let Some(line) = source.peek(ahead)?.filter(|line| is_short(line)).cloned() else {
                break;
            };
            if !line.has_content() || is_rule(&line.text) {
                continue;
            }
            let readings = DELIMITERS.into_iter().filter_map(|delimiter| {
                let header = split_fields(&line.text, delimiter);
                let keys: Vec<_> = header.iter().map(|name| column_key(name)).collect();
                is_header(&keys).then_some((delimiter, header))
            });
            // A key drops punctuation, so `,set` would also pass for a lone column `set`.
            let splits =
                |(delimiter, header): &(u8, Vec<_>)| *delimiter != b' ' && header.len() > 1;
            if let Some((delimiter, header)) = readings.min_by_key(|reading| !splits(reading)) {
                // A title may mention the columns, but then the real header follows it.
                if delimiter == b' ' && header.len() > 1 && title_at(&mut source, ahead)? {
                    continue;
                }
                return Self::below(source, ahead, delimiter, header).map(Ok);
            }
            if is_data(&line.text) {
                break;
            }
        }
        Ok(Err(source))
    }

    /// Takes the last line above the first row of data for the header, whatever its names. The
    /// inner `Err` hands the source back unread if there is no such line, or if that is a title
    /// with another number of fields than the row.
    pub fn with_any_header(mut source: Source) -> Result<Result<Self, Source>, ReadError> {
        let mut above: Option<(usize, Line)> = None;
        for ahead in 0..HEADER_SEARCH_LINES {
            match source.peek(ahead)?.filter(|line| is_short(line)).cloned() {
                Some(line) if !line.has_content() || is_rule(&line.text) => {}
                Some(line) if !is_data(&line.text) && !has_number(&line.text) => {
                    above = Some((ahead, line));
                }
                row => {
                    let Some((ahead, line)) = above else { break };
                    let row = row.unwrap_or_else(|| line.clone());
                    let count = |line: &Line, delimiter| split_fields(&line.text, delimiter).len();
                    let agree = |&d: &u8| count(&line, d) == count(&row, d);
                    let splits = |&d: &u8| count(&row, d) > 1;
                    let one_column = (!DELIMITERS.iter().any(splits)).then_some(b'\t');
                    let Some(delimiter) =
                        DELIMITERS.into_iter().filter(splits).find(agree).or(one_column)
                    else {
                        break;
                    };
                    let header = split_fields(&line.text, delimiter);
                    return Self::below(source, ahead, delimiter, header).map(Ok);
                }
            }
        }
        Ok(Err(source))
    }

    /// Takes the comment just above the first row for the header, as numpy and gnuplot write it,
    /// if it satisfies `is_header` and has as many fields as the row.
    pub fn with_commented_header(
        mut source: Source,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        let mut ahead = 0;
        while ahead < HEADER_SEARCH_LINES && source.peek(ahead)?.is_some_and(|l| !l.has_content()) {
            ahead += 1;
        }
        let mut text = |at| Ok(source.peek(at)?.filter(|l| is_short(l)).map(|l| l.text.clone()));
        let (above, row) = (text(ahead.max(1) - 1)?, text(ahead)?);
        let Some((names, row)) = above.as_ref().and_then(|line| line.strip_prefix('#')).zip(row)
        else {
            return Ok(Err(source));
        };
        for delimiter in DELIMITERS {
            let header = split_fields(names, delimiter);
            let keys: Vec<_> = header.iter().map(|name| column_key(name)).collect();
            if ahead > 0 && is_header(&keys) && split_fields(&row, delimiter).len() == header.len()
            {
                return Self::below(source, ahead - 1, delimiter, header).map(Ok);
            }
        }
        Ok(Err(source))
    }

    /// The rows below the header that stands `ahead` lines on.
    fn below(
        mut source: Source,
        ahead: usize,
        delimiter: u8,
        header: Vec<String>,
    ) -> Result<Self, ReadError> {
        for _ in 0..=ahead {
            source.next_line()?;
        }
        Ok(Self { source, delimiter, header, row_names: None })
    }

    /// The byte between the fields. A space stands for any white space, and a table of one column
    /// has a tab.
    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The names of the columns, as written.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The file that is being read, for error messages.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The column called `name`, if there is one. Two of them are an error.
    pub fn column(&self, name: &str) -> Result<Option<usize>, ReadError> {
        let key = column_key(name);
        let mut found = (0..self.header.len()).filter(|&i| column_key(&self.header[i]) == key);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(self.source.error(format!("two columns are called `{name}`"))),
            (column, None) => Ok(column),
        }
    }

    /// The next row. Empty rows, comments and repeats of the header are passed over.
    pub fn next_record(&mut self) -> Result<Option<Record>, ReadError> {
        while let Some(mut line) = self.source.next_content()? {
            if is_rule(&line.text) {
                continue;
            }
            let mut open_quote = opens_quote(&line.text, self.delimiter);
            while open_quote {
                let Some(more) = self.source.next_line()? else {
                    return Err(self
                        .source
                        .error_at(line.number, "a quotation mark is not closed"));
                };
                open_quote = more.text.matches('"').count() % 2 == 0;
                line.text.push('\n');
                line.text.push_str(&more.text);
            }
            let fields = split_fields(&line.text, self.delimiter);
            if fields != self.header {
                return self.align(line.number, fields).map(Some);
            }
        }
        Ok(None)
    }

    fn align(&mut self, line: u64, mut fields: Vec<String>) -> Result<Record, ReadError> {
        let columns = self.header.len();
        // Only a first field of 1 in quotes or bare, as R numbers its rows, marks row names: an
        // unquoted comma inside a field must not shift the columns silently.
        let numbered = fields.len() == columns + 1 && fields[0] == "1" && self.delimiter != b',';
        if *self.row_names.get_or_insert(numbered && !fields[columns].is_empty()) {
            fields.remove(0);
        }
        let found = fields.len();
        let named = self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |i| i + 1);
        if found < named || fields.iter().skip(columns).any(|field| !field.is_empty()) {
            let fields = if found == 1 { "field" } else { "fields" };
            let cause = format!("the row has {found} {fields}, but the header has {named}");
            return Err(self.source.error_at(line, cause));
        }
        fields.resize(columns, String::new());
        Ok(Record { line, fields })
    }
}

/// Whether the next content after the line `ahead` is still not data.
fn title_at(source: &mut Source, ahead: usize) -> Result<bool, ReadError> {
    for ahead in ahead + 1..HEADER_SEARCH_LINES {
        match source.peek(ahead)? {
            Some(line) if !line.has_content() || is_rule(&line.text) => {}
            Some(line) => return Ok(line.text.split([' ', ',', ';', '\t', '"']).all(is_word)),
            None => break,
        }
    }
    Ok(false)
}

fn is_short(line: &Line) -> bool {
    line.text.len() <= LONGEST_HEADER || !line.has_content()
}

fn is_word(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit() || "{[(-".contains(c))
}

/// A row of data starts with a number or a set. A title starts with a word, or has nothing but
/// words after its number, as `3-move sets` has.
fn is_data(text: &str) -> bool {
    let text = text.trim_end_matches([',', ';', '\t', ' ']);
    let is_prose = |(_, rest): (&str, &str)| {
        !text.contains([',', ';', '\t', '&', '|', '#', '{', '[', '('])
            && rest.split_whitespace().all(|word| word.starts_with(char::is_alphabetic))
    };
    if text.trim_start().split_once(' ').is_some_and(is_prose) {
        return false;
    }
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let text = text.strip_prefix("S(").unwrap_or(text);
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether some field after the first is a number, as in the row `kayles,12`.
fn has_number(text: &str) -> bool {
    text.split([',', ';', '\t']).skip(1).any(|field| field.trim().parse::<i128>().is_ok())
}

/// A horizontal rule of a Markdown or LaTeX table, or the frame around the latter.
fn is_rule(text: &str) -> bool {
    const LATEX: [&str; 6] =
        ["\\hline", "\\toprule", "\\midrule", "\\bottomrule", "\\begin{", "\\end{"];
    let text = text.trim();
    (["--", "-:", ":-"].iter().any(|dashes| text.contains(dashes))
        && text.chars().all(|c| "-|:+ ".contains(c)))
        || (LATEX.iter().any(|word| text.starts_with(word)) && !text.contains('&'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<[String; 2]>, ReadError> {
        let has_columns =
            |keys: &[String]| ["set", "period"].iter().all(|k| keys.iter().any(|key| key == k));
        let mut records = Records::with_header(Source::from_bytes("f", text), has_columns)?
            .map_err(|source| source.error("no header"))?;
        let columns = [records.column("set")?.unwrap(), records.column("period")?.unwrap()];
        std::iter::from_fn(|| records.next_record().transpose())
            .map(|record| record.map(|record| columns.map(|i| record.fields[i].clone())))
            .collect()
    }

    #[test]
    fn tables_from_many_programs_read_alike() {
        for text in [
            "set,period\n\"{2,5,7}\",22\n",
            "set,period\n{2,5,7},22\nset,period\n",
            "The period of each set\n\n Set ;PERIOD;\n;;\n{2,5,7};22;\n",
            ",set,period\n0, \"{2,5,7}\",22\n",
            "\"set\" \"period\"\n\"1\" \"{2,5,7}\" 22\n",
            "# made today\nset\tnote\tperiod\n{2,5,7}\t\"two\nlines\"\t22\n",
            "3-move sets,\nset,period\n{2,5,7},22\n",
            "set    period\n{2,5,7}    22\n",
            "\\hline set & period \\\\\n\\hline {2,5,7} & 22 \\\\\n",
            "| set | period |\n|---|--:|\n| {2,5,7} | 22 |\n",
            "\\begin{tabular}{lr}\n$set$ & period \\\\ \\hline\n{2,5,7} & 22 \\\\\n\\end{tabular}\n",
        ] {
            assert_eq!(read(text).unwrap(), [["{2,5,7}", "22"]], "{text}");
        }
    }

    #[test]
    fn an_index_column_is_no_part_of_a_lone_column() {
        for text in [",set\n1,2 5 7\n", "\"\";\"set\"\n1;2 5 7\n"] {
            let has_set = |keys: &[String]| keys.contains(&"set".into());
            let found = Records::with_header(Source::from_bytes("f", text), has_set).unwrap();
            let row = found.ok().unwrap().next_record().unwrap().unwrap();
            assert_eq!(row.fields, ["1", "2 5 7"]);
        }
    }

    #[test]
    fn doubtful_tables_are_refused() {
        let error = |text| read(text).unwrap_err().to_string();
        assert_eq!(
            error("set,period\n1,5,7\n"),
            "f, line 2: the row has 3 fields, but the header has 2"
        );
        assert_eq!(error("set,period\n\"2,5,7\n"), "f, line 2: a quotation mark is not closed");
        assert_eq!(error("set,period,Period\n"), "f: two columns are called `period`");
        assert_eq!(error("1,2\nset,period\n"), "f: no header");
    }
}
