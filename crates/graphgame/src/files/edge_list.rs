//! Edge lists: two labels a line, perhaps under a header and with a third column.

use sprague_text::{Line, ReadError, Records, Source, column_key, quote, split_fields};

use super::Fault;
use crate::labelled::{Builder, push_edge};
use crate::{LabelledGraph, Vertex};

/// Names of the two columns that make a header wherever they stand, among any others.
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
/// Names that could as well be labels. They are a header only if the other labels are unlike them.
const DOUBTFUL_HEADERS: [[&str; 2]; 11] = [
    ["u", "v"],
    ["a", "b"],
    ["i", "j"],
    ["x", "y"],
    ["v1", "v2"],
    ["x1", "x2"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["tail", "head"],
    ["start", "end"],
];
/// In the order in which they are tried.
const DELIMITERS: [u8; 4] = *b"\t;, ";

pub(super) fn read(source: Source) -> Result<LabelledGraph, ReadError> {
    let name = source.name().to_owned();
    let is_header = |keys: &[String]| {
        HEADERS.iter().any(|names| names.iter().all(|name| keys.iter().any(|key| key == name)))
    };
    let mut list = EdgeList::default();
    match Records::with_header(source, is_header)? {
        Ok(records) => list.read_table(records)?,
        Err(source) => list.read_lines(source)?,
    }
    list.finish().map_err(|cause| ReadError::new(name, None, cause))
}

#[derive(Default)]
struct EdgeList {
    builder: Builder,
    delimiter: Option<u8>,
    /// Whether the first column only numbers the rows, as pandas and R write it.
    indexed: bool,
    /// The vertices that had a line to themselves.
    lone: Vec<Vertex>,
    weighted: bool,
    notes: Vec<String>,
}

impl EdgeList {
    fn read_table(&mut self, mut records: Records) -> Result<(), ReadError> {
        let mut columns = [0, 1];
        for [from, to] in HEADERS {
            if let (Some(from), Some(to)) = (records.column(from)?, records.column(to)?) {
                columns = [from, to];
                break;
            }
        }
        let header = columns.map(|column| records.header()[column].clone());
        while let Some(record) = records.next_record()? {
            let [u, v] = columns.map(|column| record.fields[column].as_str());
            let added = match header.iter().find(|name| [u, v].contains(&name.as_str())) {
                Some(name) => Err(format!("{} is both a label and a column's name; add a header with other names, such as `src dst`", quote(name)).into()),
                None => self.add(u, v),
            };
            added.map_err(|cause| records.source().error_at(record.line, cause))?;
        }
        Ok(())
    }

    fn read_lines(&mut self, mut source: Source) -> Result<(), ReadError> {
        let mut first = None;
        while let Some(Line { number, text, .. }) = source.next_content()? {
            if !text.trim_start().starts_with('%') && !text.trim_start().starts_with("//") {
                self.read_line(&text, first.is_none())
                    .map_err(|cause| source.error_at(number, cause))?;
                first.get_or_insert(number);
            }
        }
        self.drop_header().map_err(|cause| source.error_at(first.unwrap_or(1), cause))
    }

    fn read_line(&mut self, text: &str, is_first: bool) -> Result<(), Fault> {
        let text = match text.find(" # ").or_else(|| text.find("\t#")) {
            Some(comment) if !text[comment..].contains('"') => &text[..comment],
            _ => text,
        };
        let split = |delimiter: u8| {
            let present = delimiter == b' ' || text.trim().contains(char::from(delimiter));
            let fields = present.then(|| split_fields(text, delimiter))?;
            (fields.len() > 1).then_some((delimiter, fields))
        };
        let tried = self.delimiter.filter(|&known| known != b' ').into_iter().chain(DELIMITERS);
        let Some((delimiter, fields)) = { tried }.find_map(split) else {
            return self.read_lone(text.trim());
        };
        let expected = *self.delimiter.get_or_insert(delimiter);
        if delimiter != expected && (expected, delimiter) != (b' ', b'\t') {
            let name = |delimiter| match delimiter {
                b' ' => "spaces",
                b'\t' => "tabs",
                b',' => "commas",
                _ => "semicolons",
            };
            return Err(format!(
                "this line is split by {}, but the first edge by {}; start a title with `#`",
                name(delimiter),
                name(expected)
            )
            .into());
        }
        let mut fields: Vec<_> = fields.iter().map(String::as_str).collect();
        while fields.len() > 2 && fields.last() == Some(&"") {
            fields.pop();
        }
        if is_first && matches!(fields[..], ["", _, _, ..]) {
            self.indexed = true;
            return Ok(());
        }
        match fields[usize::from(self.indexed)..] {
            [_, "->", _] => Err("this is an arc, but the games need an undirected graph".into()),
            [u, v] | [u, "--" | "<->", v] => self.add(u, v),
            [u, v, data]
                if data.starts_with('{')
                    || data.parse::<f64>().is_ok()
                    || (is_first && column_key(data) == "weight") =>
            {
                self.weighted |= data != "{}";
                self.add(u, v)
            }
            _ => Err(format!(
                "expected two labels and perhaps a weight, found {}; start a title with `#`",
                quote(text)
            )
            .into()),
        }
    }

    fn read_lone(&mut self, text: &str) -> Result<(), Fault> {
        if !text.starts_with('"') && text.contains([' ', ',', ';']) {
            return Err(format!("expected two labels, found {}", quote(text)).into());
        }
        self.add(&split_fields(text, b' ').concat(), "")
    }

    fn add(&mut self, u: &str, v: &str) -> Result<(), Fault> {
        if u.is_empty() {
            return Err("the first label is empty".into());
        }
        let u = self.builder.vertex(u)?;
        if v.is_empty() {
            self.lone.push(u);
        } else {
            let edge = (u, self.builder.vertex(v)?);
            push_edge(&mut self.builder.edges, edge)?;
        }
        Ok(())
    }

    /// Takes the first edge out again if the rest of the file shows that it was a header.
    fn drop_header(&mut self) -> Result<(), Fault> {
        let Builder { names, edges } = &mut self.builder;
        let [(0, 1), rest @ ..] = &edges[..] else {
            return Ok(());
        };
        let stands_apart =
            rest.iter().all(|&(u, v)| u > 1 && v > 1) && self.lone.iter().all(|&v| v > 1);
        if rest.is_empty()
            || !stands_apart
            || whole(&names[0]).is_some()
            || whole(&names[1]).is_some()
        {
            return Ok(());
        }
        let keys = [column_key(&names[0]), column_key(&names[1])];
        let shown = quote(&format!("{} {}", names[0], names[1]));
        let numbers_follow = names.iter().skip(2).all(|name| whole(name).is_some());
        let unlike_the_rest = keys[0].get(..3).is_some_and(|stem| {
            names.iter().skip(2).all(|name| !column_key(name).starts_with(stem))
        });
        let is_known = HEADERS.iter().chain(&DOUBTFUL_HEADERS).any(|known| *known == keys);
        if is_known && (numbers_follow || unlike_the_rest) {
            names.drain(..2);
            *edges = rest.iter().map(|&(u, v)| (u - 2, v - 2)).collect();
            self.lone.iter_mut().for_each(|v| *v -= 2);
            self.notes.push(format!("read {shown} as a header"));
        } else if numbers_follow {
            return Err(format!("{shown} could be a title or an edge; start it with `#`, or put the header `source target` above it").into());
        }
        Ok(())
    }

    fn finish(mut self) -> Result<LabelledGraph, Fault> {
        if self.builder.names.is_empty() {
            return Err("there is no graph".into());
        }
        if let Some(&v) = self.lone.first() {
            let example = quote(&self.builder.names[v as usize]);
            self.notes
                .push(format!("read each label that stands alone, such as {example}, as a vertex"));
        }
        if self.weighted {
            self.notes.push("ignored the third column".into());
        }
        let mut graph = without_decimal_points(self.builder)?.finish()?;
        graph.notes.extend(self.notes);
        Ok(graph)
    }
}

/// The digits of a label that is a whole number, also if written `7.0`.
fn whole(label: &str) -> Option<&str> {
    Some(label.strip_suffix(".0").unwrap_or(label)).filter(|digits| digits.parse::<i64>().is_ok())
}

/// Where all labels are whole numbers, `7.0` is the vertex 7: pandas writes a column so.
fn without_decimal_points(builder: Builder) -> Result<Builder, Fault> {
    let digits: Option<Vec<_>> = builder.names.iter().map(|name| whole(name)).collect();
    let Some(digits) = digits.filter(|_| builder.names.iter().any(|name| name.contains('.')))
    else {
        return Ok(builder);
    };
    let mut merged = Builder::default();
    let renamed = digits.iter().map(|name| merged.vertex(name)).collect::<Result<Vec<_>, _>>()?;
    merged.edges =
        builder.edges.iter().map(|&(u, v)| (renamed[u as usize], renamed[v as usize])).collect();
    Ok(merged)
}
