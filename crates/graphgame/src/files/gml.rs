//! GML: nested lists of keys and values, as in `graph [ node [ id 1 label "a" ] ]`.

use std::collections::HashMap;

use quick_xml::escape::unescape;
use sprague_text::{ReadError, Source, quote};

use super::declared::Declared;
use super::{Directions, Fault};
use crate::LabelledGraph;

#[derive(Default)]
struct Parser {
    /// The keys of the open lists, from the outside in.
    path: Vec<String>,
    /// The key that waits for its value.
    key: Option<String>,
    /// The values of the open node or edge.
    item: HashMap<String, String>,
    graph: Declared,
    /// Whether the open graph says that it is directed, which it may do after its edges.
    is_directed: bool,
    graphs: Vec<Declared>,
}

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<Vec<LabelledGraph>, ReadError> {
    let mut parser = Parser::default();
    while let Some(mut line) = source.next_content()? {
        let mut is_open = line.text.matches('"').count() % 2 == 1;
        while is_open {
            let more = source
                .next_line()?
                .ok_or_else(|| source.error_at(line.number, "a quotation mark is not closed"))?;
            is_open = more.text.matches('"').count() % 2 == 0;
            line.text.extend([" ", &more.text]);
        }
        parser
            .read_line(&line.text, line.number, directions)
            .map_err(|cause| source.error_at(line.number, cause))?;
    }
    if !parser.path.is_empty() {
        return Err(source.error("a bracket is not closed"));
    }
    parser.graphs.into_iter().map(|graph| graph.finish(&source)).collect()
}

impl Parser {
    fn read_line(
        &mut self,
        text: &str,
        line: u64,
        directions: &mut Directions,
    ) -> Result<(), Fault> {
        for (place, piece) in text.split('"').enumerate() {
            if place % 2 == 1 {
                self.value(&unescape(piece).unwrap_or(piece.into()), line, directions)?;
                continue;
            }
            for word in piece.replace('[', " [ ").replace(']', " ] ").split_whitespace() {
                match word {
                    _ if word.starts_with('#') => return Ok(()),
                    "[" => self.path.push(self.key.take().ok_or("a list has no key")?),
                    "]" => self.close(line, directions)?,
                    _ if self.key.is_some() => self.value(word, line, directions)?,
                    _ if word.starts_with(char::is_alphabetic) || word.starts_with('_') => {
                        self.key = Some(word.to_lowercase());
                    }
                    _ => return Err(format!("expected a key, found {}", quote(word)).into()),
                }
            }
        }
        Ok(())
    }

    fn value(&mut self, value: &str, line: u64, directions: &mut Directions) -> Result<(), Fault> {
        let key = self.key.take().ok_or("a value has no key")?;
        if self.path == ["graph"] && key == "directed" && value != "0" {
            directions.arc.get_or_insert(line);
            self.is_directed = true;
        } else if self.path == ["graph", "node"] || self.path == ["graph", "edge"] {
            let is_needed = ["id", "source", "target"].contains(&&*key);
            if self.item.insert(key, value.into()).is_some() && is_needed {
                return Err("a node or an edge has one of its ids twice".into());
            }
        }
        Ok(())
    }

    fn close(&mut self, line: u64, directions: &mut Directions) -> Result<(), Fault> {
        if let Some(key) = &self.key {
            return Err(format!("the key {} has no value", quote(key)).into());
        }
        let mut take =
            |key: &str| self.item.remove(key).ok_or_else(|| format!("this has no `{key}`"));
        if self.path == ["graph", "node"] {
            self.graph.vertices.push((
                line,
                take("id")?,
                take("label").or_else(|_| take("name")).ok(),
            ));
        } else if self.path == ["graph", "edge"] {
            self.graph.edges.push((line, [take("source")?, take("target")?]));
        } else if self.path == ["graph"] {
            if !std::mem::take(&mut self.is_directed) {
                directions.edge = directions.edge.or(self.graph.edges.first().map(|edge| edge.0));
            }
            self.graphs.push(std::mem::take(&mut self.graph));
        }
        if self.path.len() == 2 {
            self.item.clear();
        }
        self.path.pop().map(drop).ok_or_else(|| "a bracket closes nothing".into())
    }
}
