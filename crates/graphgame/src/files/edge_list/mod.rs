//! Edge lists: two labels a line, perhaps under a header and with a third column.

mod labels;
mod pasted;

use sprague_text::{Line, ReadError, Records, Source, column_key, quote, split_fields};

use super::Fault;
use crate::labelled::{Builder, push_edge};
use crate::{LabelledGraph, Vertex};

/// Names of the two columns that make a header wherever they stand, among any others.
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
/// Names that could as well be labels. They are a header beside a column of weights, or if the
/// other labels are unlike them.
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
const WEIGHTS: [&str; 4] = ["weight", "length", "cost", "distance"];
/// In the order in which they are tried.
const DELIMITERS: [u8; 4] = *b"\t;, ";
/// Stands for the delimiter of a line that pairs its labels with brackets or a hyphen.
const PAIRED: u8 = b'(';
const ARC: &str = "this is an arc, but the games need an undirected graph";

pub(super) fn read(source: Source) -> Result<LabelledGraph, ReadError> {
    let name = source.name().to_owned();
    let mut list = EdgeList::default();
    match Records::with_header(source, |keys| label_columns(keys).is_some())? {
        Ok(records) => list.read_table(records)?,
        Err(source) => list.read_lines(source)?,
    }
    list.finish().map_err(|cause| ReadError::new(name, None, cause))
}

/// The names of the two columns of labels, if these `keys` are certainly a header.
fn label_columns(keys: &[String]) -> Option<[&'static str; 2]> {
    let has = |name: &&str| keys.iter().any(|key| key == name);
    let doubtful = DOUBTFUL_HEADERS.into_iter().filter(|_| WEIGHTS.iter().any(has));
    HEADERS.into_iter().chain(doubtful).find(|names| names.iter().all(has))
}

/// Whether a third field is a weight, or the attributes that networkx and Sage write.
fn is_edge_data(field: &str) -> bool {
    field.starts_with('{') || field == "None" || field.replace(',', ".").parse::<f64>().is_ok()
}

#[derive(Default)]
struct EdgeList {
    builder: Builder,
    delimiter: Option<u8>,
    /// Whether the first column only numbers the rows, as pandas and R write it.
    indexed: bool,
    /// The vertices that had a line to themselves.
    lone: Vec<Vertex>,
    /// Whether the first edge had a third field.
    has_data: Option<bool>,
    weighted: bool,
    notes: Vec<String>,
}

impl EdgeList {
    fn read_table(&mut self, mut records: Records) -> Result<(), ReadError> {
        let keys: Vec<_> = records.header().iter().map(|name| column_key(name)).collect();
        let mut columns = [0, 1];
        for (column, name) in columns.iter_mut().zip(label_columns(&keys).into_iter().flatten()) {
            *column = records.column(name)?.unwrap_or(*column);
        }
        let header = columns.map(|column| records.header()[column].clone());
        while let Some(record) = records.next_record()? {
            let [u, v] = columns.map(|column| record.fields[column].as_str());
            let added = match header.iter().find(|name| [u, v].contains(&name.as_str())) {
                Some(name) => Err(format!(
                    "{} is both a label and a column's name; use a header with other names, such \
                     as `src dst`",
                    quote(name)
                )
                .into()),
                None => self.add(u, v),
            };
            added.map_err(|cause| records.source().error_at(record.line, cause))?;
        }
        Ok(())
    }

    fn read_lines(&mut self, mut source: Source) -> Result<(), ReadError> {
        let mut first = None;
        while let Some(Line { number, mut text, .. }) = source.next_content()? {
            if ["%", "//", "sep="].iter().any(|start| text.trim_start().starts_with(start)) {
                continue;
            }
            pasted::complete(&mut text, number, &mut source)?;
            self.read_line(&text, first.is_none())
                .map_err(|cause| source.error_at(number, cause))?;
            first.get_or_insert(number);
        }
        self.judge_first_line().map_err(|cause| source.error_at(first.unwrap_or(1), cause))
    }

    fn read_line(&mut self, text: &str, is_first: bool) -> Result<(), Fault> {
        let text = match text.find(" # ").or_else(|| text.find("\t#")) {
            Some(comment) if !text[comment..].contains('"') => &text[..comment],
            _ => text,
        };
        if let Some(edges) = pasted::edges(text)? {
            self.keep_delimiter(if text.contains(" -- ") { b' ' } else { PAIRED })?;
            return edges.iter().try_for_each(|[u, v]| self.add(u, v));
        }
        let split = |delimiter: u8| {
            let present = delimiter == b' ' || text.trim().contains(char::from(delimiter));
            let fields = present.then(|| split_fields(text, delimiter))?;
            (fields.len() > 1).then_some((delimiter, fields))
        };
        let known = self.delimiter.filter(|known| ![b' ', PAIRED].contains(known));
        let Some((delimiter, fields)) = known.into_iter().chain(DELIMITERS).find_map(split) else {
            return self.read_lone(&split_fields(text, b' ').concat());
        };
        self.keep_delimiter(delimiter)?;
        let mut fields: Vec<_> = fields.iter().map(String::as_str).collect();
        while fields.len() > 2 && fields.last() == Some(&"") {
            fields.pop();
        }
        if is_first && matches!(fields[..], ["", _, _, ..]) {
            self.indexed = true;
            return Ok(());
        }
        match fields[usize::from(self.indexed)..] {
            [u, ..] if u.ends_with(':') && !text.contains('"') => {
                Err("this is an adjacency list; write one edge a line".into())
            }
            [_, "->", _] => Err(ARC.into()),
            [u, ""] => self.read_lone(u),
            [u, v] | [u, "--" | "<->", v] => self.read_edge(u, v, None),
            [u, v, data] if is_edge_data(data) => self.read_edge(u, v, Some(data)),
            _ => Err(format!(
                "expected two labels and perhaps a weight, found {}; start a title with `#`, and \
                 name the columns of labels `source` and `target`",
                quote(text)
            )
            .into()),
        }
    }

    fn keep_delimiter(&mut self, delimiter: u8) -> Result<(), Fault> {
        let expected = *self.delimiter.get_or_insert(delimiter);
        if delimiter == expected || (expected, delimiter) == (b' ', b'\t') {
            return Ok(());
        }
        let [found, expected] = [delimiter, expected].map(|delimiter| match delimiter {
            b' ' => "spaces",
            b'\t' => "tabs",
            b',' => "commas",
            b';' => "semicolons",
            _ => "brackets or a dash",
        });
        Err(format!(
            "this line is written with {found}, but the first edge with {expected}; start a title \
             with `#`"
        )
        .into())
    }

    fn read_edge(&mut self, u: &str, v: &str, data: Option<&str>) -> Result<(), Fault> {
        // The first line may yet prove to be a header, which need not name the weights.
        let is_judged = !self.builder.edges.is_empty() || labels::whole(u).is_some();
        if is_judged && *self.has_data.get_or_insert(data.is_some()) != data.is_some() {
            return Err("some lines have a third field and others have none, as in an adjacency \
                        list; write one edge a line, with a weight on all or on none"
                .into());
        }
        self.weighted |= data.is_some_and(|data| data != "{}");
        self.add(u, v)
    }

    fn read_lone(&mut self, label: &str) -> Result<(), Fault> {
        if self.builder.edges.is_empty() {
            return Err(format!(
                "{} could be a title, a count or a vertex; start it with `#`, or put a lone vertex \
                 below the edges or below the header `source,target`",
                quote(label)
            )
            .into());
        }
        self.add(label, "")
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

    /// Takes the first edge out again if the rest of the file shows that it was a header, and
    /// speaks up where that is in doubt.
    fn judge_first_line(&mut self) -> Result<(), Fault> {
        let Builder { names, edges } = &mut self.builder;
        if self.weighted && edges.len() == 3 && names.iter().all(|name| name == "0" || name == "1")
        {
            return Err("this is an adjacency matrix; write one edge a line".into());
        }
        let [(u, v), ref rest @ ..] = edges[..] else {
            return Ok(());
        };
        let pair = [u, v].map(|end| names[end as usize].as_str());
        let shown = quote(&pair.join(" "));
        let doubt = |what| format!("read {shown} as an edge; if it is {what}, start it with `#`");
        if rest.is_empty() {
            return Ok(());
        }
        if labels::could_be_counts(pair, names, rest.len()) {
            self.notes.push(doubt("the numbers of vertices and edges"));
        }
        let stands_apart =
            rest.iter().all(|&(u, v)| u > 1 && v > 1) && self.lone.iter().all(|&v| v > 1);
        if u == v || !stands_apart || pair.iter().any(|name| labels::whole(name).is_some()) {
            return Ok(());
        }
        let keys = pair.map(column_key);
        let numbers_follow = names.iter().skip(2).all(|name| labels::whole(name).is_some());
        let unlike_the_rest = keys[0].get(..3).is_some_and(|stem| {
            names.iter().skip(2).all(|name| !column_key(name).starts_with(stem))
        });
        let is_numbered =
            keys[0].strip_suffix('1').is_some_and(|stem| keys[1] == [stem, "2"].concat());
        let is_known = is_numbered || DOUBTFUL_HEADERS.iter().any(|known| *known == keys);
        if is_known && (numbers_follow || unlike_the_rest) {
            self.notes.push(format!("read {shown} as a header"));
            names.drain(..2);
            *edges = rest.iter().map(|&(u, v)| (u - 2, v - 2)).collect();
            self.lone.iter_mut().for_each(|v| *v -= 2);
        } else if numbers_follow {
            return Err(format!(
                "{shown} could be a title or an edge; start it with `#`, or put the header \
                 `source target` above it"
            )
            .into());
        } else {
            self.notes.push(doubt("a header"));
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
        self.notes.extend(labels::likely_slip(&self.builder.names));
        let mut graph = labels::merge_equal_numbers(self.builder)?.finish()?;
        graph.notes.extend(self.notes);
        Ok(graph)
    }
}
