//! Tables with a header, as programs, spreadsheets and papers write them.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::{Line, ReadError, Source};

/// In the order in which they are tried. A space stands for any run of white space.
const DELIMITERS: [u8; 6] = *b"\t;,&| ";
/// How far down a file the header may stand, below titles and comments.
const HEADER_SEARCH_LINES: usize = 1000;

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
            let Some(line) = source.peek(ahead)?.cloned() else {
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
            match source.peek(ahead)?.cloned() {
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
                    let lone = (!DELIMITERS.iter().any(splits)).then_some(b'\t');
                    let Some(delimiter) =
                        DELIMITERS.into_iter().filter(splits).find(agree).or(lone)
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
            let cause = format!("the row has {found} fields, but the header has {named}");
            return Err(self.source.error_at(line, cause));
        }
        fields.resize(columns, String::new());
        Ok(Record { line, fields })
    }
}

/// Splits one row at `delimiter` and trims the fields. CSV quoting is obeyed, and a delimiter
/// between brackets belongs to its field, as in `{2,5,7},0,22`. A space stands for any white space.
pub fn split_fields(text: &str, delimiter: u8) -> Vec<String> {
    let text = match delimiter {
        b'&' => text.split("\\\\").next().unwrap_or(text),
        b'|' => text.trim().trim_matches('|'),
        b' ' => &text.trim().replace('\t', " "),
        _ => text,
    };
    // Most rows of a large file are plain numbers.
    if !text.bytes().any(|byte| matches!(byte, b'"' | b'{' | b'[' | b'(')) {
        let pieces = text.split(char::from(delimiter));
        let pieces = pieces.filter(|piece| delimiter != b' ' || !piece.is_empty());
        return pieces.map(|piece| piece.trim().into()).collect();
    }
    let mut fields: Vec<String> = Vec::new();
    let mut depth = 0;
    for piece in split_quoted(text, delimiter) {
        let opened = piece.matches(['{', '[', '(']).count();
        let closed = piece.matches(['}', ']', ')']).count();
        match fields.last_mut() {
            Some(field) if depth > 0 => {
                field.push(char::from(delimiter));
                field.push_str(&piece);
            }
            _ if delimiter == b' ' && piece.is_empty() => {}
            _ => fields.push(piece),
        }
        depth = (depth + opened).saturating_sub(closed);
    }
    if depth > 0 {
        fields = split_quoted(text, delimiter);
        fields.retain(|field| delimiter != b' ' || !field.is_empty());
    }
    fields.iter().map(|field| field.trim().into()).collect()
}

fn split_quoted(text: &str, delimiter: u8) -> Vec<String> {
    if !text.contains('"') {
        return text.split(char::from(delimiter)).map(String::from).collect();
    }
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut input, mut output) = (text.as_bytes(), vec![0; text.len() + 1]);
    let (mut fields, mut filled) = (Vec::new(), 0);
    loop {
        if filled == 0 && delimiter != b' ' {
            input = &input[input.iter().take_while(|&&byte| byte == b' ').count()..];
        }
        let (result, read, written) = reader.read_field(input, &mut output[filled..]);
        (input, filled) = (&input[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                fields.push(String::from_utf8_lossy(&output[..filled]).into_owned());
                filled = 0;
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
        }
    }
}

/// Whether a quoted field goes on in the next line.
fn opens_quote(text: &str, delimiter: u8) -> bool {
    text.matches('"').count() % 2 == 1
        && text.split(char::from(delimiter)).any(|field| field.starts_with('"'))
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

fn is_word(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit() || "{[(-".contains(c))
}

/// A row of data starts with a number or a set; a title starts with a word.
fn is_data(text: &str) -> bool {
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
    (text.contains("---") && text.chars().all(|c| "-|:+ ".contains(c)))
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
            "set    period\n{2,5,7}    22\n",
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
