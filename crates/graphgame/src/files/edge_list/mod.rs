//! Edge lists: two labels a line, perhaps under a header and with a third column.

mod first_line;
mod labels;
mod pasted;
mod table;

use sprague_core::Refusal;
use sprague_text::{Line, OPENING_BRACKETS, ReadError, Source, is_missing, quote, split_fields};

use super::{Directions, Fault, IGNORED_WEIGHTS, is_comment, refused};
use crate::labelled::{Builder, push_edge};
use crate::{LabelledGraph, Reading, Vertex};

/// In the order in which they are tried.
const DELIMITERS: [u8; 4] = *b"\t;, ";
/// Stands for the delimiter of a line that pairs its labels with brackets or a hyphen.
const PAIRED: u8 = b'(';

/// Reads an edge list. Unless the user `is_sure` of the format, a file that could also be read in
/// another way is refused.
pub(super) fn read(
    mut source: Source,
    is_sure: bool,
    directions: &mut Directions,
) -> Result<LabelledGraph, ReadError> {
    let (name, mut list) = (source.name().to_owned(), EdgeList::default());
    if !is_sure {
        refused::lookalikes(&mut source)?;
    }
    if let Some(source) = list.read_table(source, directions)? {
        let first = list.read_lines(source, directions)?;
        let choice = if list.is_indexed && (is_sure || !list.may_be_matrix()) {
            "The first line is a header, and the first column only numbers the rows.".into()
        } else if let Some(header) = list.take_header() {
            list.reading
                .notes
                .push(format!("took {} for a header, not for an edge", quote(&header)));
            "The first line is a header.".into()
        } else if let Some(doubt) = (!is_sure).then(|| list.doubt()).flatten() {
            return Err(ReadError::new(name, first, doubt));
        } else {
            "There is no header: the first line is an edge.".into()
        };
        list.reading.choices.push(choice);
    }
    list.finish().map_err(|cause| ReadError::new(name, None, cause))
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
    is_indexed: bool,
    /// The vertices that had a line to themselves.
    lone: Vec<Vertex>,
    /// Whether the first edge had a third field.
    has_data: Option<bool>,
    is_weighted: bool,
    /// The third field of each line, kept as long as all are whole numbers. They could then belong
    /// to another format, such as an adjacency list.
    thirds: Vec<u64>,
    /// The first comment that could as well be an edge whose first label starts with `#`.
    doubtful_comment: Option<Line>,
    reading: Reading,
}

impl EdgeList {
    /// Returns the number of the first line that it used.
    fn read_lines(
        &mut self,
        mut source: Source,
        directions: &mut Directions,
    ) -> Result<Option<u64>, ReadError> {
        let mut first = None;
        while let Some(mut line) = source.next_line()? {
            let text = line.text.trim_start();
            if is_comment(&line) {
                let is_glued = text
                    .strip_prefix('#')
                    .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
                if is_glued
                    && DELIMITERS.iter().any(|&delimiter| split_fields(text, delimiter).len() == 2)
                {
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
        let Some(comment) = self.doubtful_comment.take() else { return Ok(first) };
        if has_hash(&comment) {
            let cause = "this may be a comment or an edge; put a space after the `#` of a comment, \
                         or quotation marks around a label that starts with `#`";
            return Err(source.error_at(comment.number, cause));
        }
        let (number, text) = (comment.number, quote(&comment.text));
        self.reading.notes.push(format!("took line {number} for a comment: {text}"));
        Ok(first)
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
            self.is_indexed = true;
            return Ok(());
        }
        if self.is_indexed && labels::whole(fields[0]).is_none() {
            return Err("a first column without a name must number the rows".into());
        }
        match fields[usize::from(self.is_indexed)..] {
            [u, ..] if u.ends_with(':') && !text.contains('"') => {
                Err("the colon makes this look like an adjacency list".into())
            }
            [_, v, ..] if v == "{}" || v.starts_with("{'") => {
                Err(format!("{} holds the attributes of an edge, but is no label", quote(v)).into())
            }
            [u, "->" | "→", v] => {
                directions.arc.get_or_insert(line.number);
                self.read_edge(u, v, None)
            }
            [u, ""] => self.read_lone(u),
            [u, v] => self.read_edge(u, v, None),
            [u, "--" | "<->" | "↔" | "-" | "–", v] => {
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
            return Err("some lines have a third field and others have none".into());
        }
        if self.thirds.len() == self.builder.edges.len() {
            self.thirds.extend(data.and_then(|data| labels::whole(data)?.parse::<u64>().ok()));
        }
        self.is_weighted |= data.is_some_and(|data| data != "{}");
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
            self.reading
                .choices
                .push(format!("A label that stands alone, such as {example}, is a vertex."));
        }
        self.reading.notes.extend(self.is_weighted.then(|| IGNORED_WEIGHTS.into()));
        let builder = labels::merge_equal_numbers(self.builder)?;
        self.reading.choices.extend(labels::gap(&builder.names));
        self.reading.notes.extend(labels::likely_slip(&builder.names));
        let mut graph = builder.finish()?;
        graph.reading = self.reading;
        Ok(graph)
    }
}
