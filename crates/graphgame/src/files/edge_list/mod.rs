//! Edge lists: two labels a line, perhaps under a header and with a third column.

mod doubts;
mod labels;
mod pasted;

use doubts::DOUBTFUL_HEADERS;
use sprague_core::Refusal;
use sprague_text::{
    Header, Line, OPENING_BRACKETS, ReadError, Source, Table, is_missing, quote, split_fields,
};

use super::{Directions, Fault, GraphError};
use crate::labelled::{Builder, push_edge};
use crate::{LabelledGraph, Vertex};

/// Names of the two columns that make a header wherever they stand, among any others.
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
const WEIGHTS: [&str; 4] = ["weight", "length", "cost", "distance"];
/// In the order in which they are tried.
const DELIMITERS: [u8; 4] = *b"\t;, ";
/// Stands for the delimiter of a line that pairs its labels with brackets or a hyphen.
const PAIRED: u8 = b'(';
const ADJACENCY: &str = "this looks like an adjacency list, whose file must end in `.adjlist`";

/// Unless the user `is_sure` that this is an edge list, whatever reads otherwise too is refused.
pub(super) fn read(
    source: Source,
    is_sure: bool,
    directions: &mut Directions,
) -> Result<LabelledGraph, GraphError> {
    let (name, mut list) = (source.name().to_owned(), EdgeList::default());
    let found =
        Table::find(source, |header| !header.is_comment() && label_columns(header).is_some())?;
    if let Ok(table) = found {
        let names = label_columns(table.header()).unwrap_or_default();
        list.read_table(table, names, directions)?;
    } else if let Err(source) = found {
        let first = list.read_lines(source, directions)?;
        let counted = list
            .settle(is_sure)
            .map_err(|cause| GraphError::Doubtful(ReadError::new(&name, first, cause)))?;
        if let Some(graph) = counted {
            return Ok(graph);
        }
    }
    Ok(list.finish().map_err(|cause| ReadError::new(name, None, cause))?)
}

/// The names of the two columns of labels, if this is certainly a header.
fn label_columns(header: &Header) -> Option<[&'static str; 2]> {
    let has = |name: &&str| header.has(name);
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
    /// The third fields, where they could be neighbours in an adjacency list.
    thirds: Vec<u64>,
    /// The first comment that could as well be an edge whose first label starts with `#`.
    doubtful_comment: Option<Line>,
    notes: Vec<String>,
}

impl EdgeList {
    fn read_table(
        &mut self,
        mut table: Table,
        names: [&str; 2],
        directions: &mut Directions,
    ) -> Result<(), ReadError> {
        let columns = [table.header().column(names[0])?, table.header().column(names[1])?]
            .map(Option::unwrap_or_default);
        // Gephi's column.
        let kind = table.header().column("type").ok().flatten();
        let header = columns.map(|column| table.header().names()[column].clone());
        table.for_each_row(|row| {
            let [u, v] = columns.map(|column| &row[column]);
            let is = |word| kind.is_some_and(|kind| row[kind].eq_ignore_ascii_case(word));
            directions.note(row.line, is("directed"), is("undirected"));
            let added = match header.iter().find(|name| [u, v].contains(&name.as_str())) {
                Some(name) => Err(format!(
                    "{} is both a label and a column's name; use a header with other names, such \
                     as `src dst`",
                    quote(name)
                )
                .into()),
                None => self.add(u, v),
            };
            added.map_err(|cause| cause.to_string())
        })
    }

    /// Returns the number of the first line that it used.
    fn read_lines(
        &mut self,
        mut source: Source,
        directions: &mut Directions,
    ) -> Result<Option<u64>, ReadError> {
        let mut first = None;
        while let Some(mut line) = source.next_line()? {
            let text = line.text.trim_start();
            if !line.has_content()
                || ["%", "//", "sep="].iter().any(|start| text.starts_with(start))
            {
                let is_glued = text
                    .strip_prefix('#')
                    .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
                if is_glued
                    && DELIMITERS.iter().any(|&delimiter| split_fields(text, delimiter).len() == 2)
                {
                    source.pass_over(&line, "a comment");
                    self.doubtful_comment.get_or_insert(line);
                }
                continue;
            }
            // Drops `edges =`.
            let is_list = |(name, list): &(&str, &str)| {
                name.trim().chars().all(|c| c.is_alphanumeric() || "_()".contains(c))
                    && list.trim_start().starts_with(OPENING_BRACKETS)
            };
            if let Some((_, list)) = text.split_once('=').filter(is_list) {
                line.text = list.into();
            }
            if line.text.trim_start().starts_with(OPENING_BRACKETS) {
                source.close_brackets(&mut line)?;
                Refusal::unless_memory_for(40 * line.text.len() as u64)
                    .map_err(|cause| source.error_at(line.number, cause))?;
            }
            self.read_line(&line, first.is_none(), directions)
                .map_err(|cause| source.error_at(line.number, cause))?;
            first.get_or_insert(line.number);
        }
        let has_hash = |comment: &Line| {
            comment.text.matches('#').count() > 1
                || self.builder.names.iter().any(|name| name.starts_with('#'))
        };
        match self.doubtful_comment.take().filter(has_hash) {
            Some(comment) => Err(source.error_at(comment.number, "this may be a comment or an edge; put a space after the `#` of a comment, or quotation marks around a label that starts with `#`")),
            None => Ok(first),
        }
    }

    fn read_line(
        &mut self,
        line: &Line,
        is_first: bool,
        directions: &mut Directions,
    ) -> Result<(), Fault> {
        let text = &line.text.replace('\n', " ");
        let text = match text.find(" # ").or_else(|| text.find("\t#")) {
            Some(comment) if !text[comment..].contains('"') => &text[..comment],
            _ => text,
        };
        if let Some(edges) = pasted::edges(text)? {
            directions.note(line.number, pasted::has_arc(text), pasted::has_edge(text));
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
            [u, ..] if u.ends_with(':') && !text.contains('"') => Err(ADJACENCY.into()),
            [u, "->" | "→", v] => {
                directions.arc.get_or_insert(line.number);
                self.read_edge(u, v, None)
            }
            [u, ""] => self.read_lone(u),
            [u, v] | [u, "to", v] => self.read_edge(u, v, None),
            [u, "--" | "<->" | "↔" | "-" | "–" | "—" | "~" | "|" | "&" | "=", v] => {
                directions.edge.get_or_insert(line.number);
                self.read_edge(u, v, None)
            }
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
            return Err(
                format!("some lines have a third field and others have none; {ADJACENCY}").into()
            );
        }
        self.thirds.extend(data.and_then(|data| data.parse::<u64>().ok()));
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

    fn finish(mut self) -> Result<LabelledGraph, Fault> {
        if self.builder.names.is_empty() {
            return Err("there is no graph".into());
        }
        let mut words = self.builder.names.iter().filter(|name| labels::whole(name).is_none());
        if let (Some(word), None) = (words.next(), words.next())
            && is_missing(word)
        {
            return Err(format!(
                "{} stands for a missing value, and would be a vertex; delete it",
                quote(word)
            )
            .into());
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
