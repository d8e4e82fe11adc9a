//! `GraphML`. A vertex's label is its `id`; data and ports are ignored.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use sprague_text::{ReadError, Source, quote};

use super::declared::Declared;
use super::{Directions, Fault};
use crate::LabelledGraph;

#[derive(Default)]
struct Parser {
    /// The names of the open elements, from the outside in.
    path: Vec<String>,
    edges_are_arcs: bool,
    graphs: Vec<Declared>,
}

pub(super) fn read(
    mut source: Source,
    directions: &mut Directions,
) -> Result<Vec<LabelledGraph>, ReadError> {
    let mut text = String::new();
    while let Some(line) = source.next_line()? {
        text.try_reserve(line.text.len() + 1).map_err(|cause| source.error(cause))?;
        text.extend([&line.text, "\n"]);
    }
    let (mut reader, mut parser) = (Reader::from_str(text.trim_end()), Parser::default());
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let read = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..read].split(|&byte| byte == b'\n').count() as u64 - 1;
        counted = read;
        match event.map_err(|cause| source.error_at(line, cause))? {
            Event::Start(element) => {
                parser
                    .open(&element, line, directions)
                    .map_err(|cause| source.error_at(line, cause))?;
            }
            Event::End(_) => drop(parser.path.pop()),
            Event::Eof if parser.path.is_empty() => break,
            Event::Eof => return Err(source.error("the file ends within an element")),
            _ => {}
        }
    }
    parser.graphs.into_iter().map(|graph| graph.finish(&source)).collect()
}

impl Parser {
    fn open(
        &mut self,
        element: &BytesStart,
        line: u64,
        directions: &mut Directions,
    ) -> Result<(), Fault> {
        let name = element.local_name().to_string();
        let attribute = |key: &str| -> Result<Option<String>, Fault> {
            let value = element
                .try_get_attribute(key)?
                .map(|found| found.normalized_value(XmlVersion::Implicit1_0));
            Ok(value.transpose()?.map(Into::into))
        };
        let needed = |key: &str| {
            attribute(key)?.ok_or_else(|| Fault::from(format!("this {name} has no `{key}`")))
        };
        let in_graph = self.path == ["graphml", "graph"];
        match (self.path.len(), name.as_str(), self.graphs.last_mut().filter(|_| in_graph)) {
            (0, "graphml", _) => {}
            (0, ..) => {
                return Err(
                    format!("this is XML with the root {}, not GraphML", quote(&name)).into()
                );
            }
            (1, "graph", _) => {
                self.edges_are_arcs =
                    attribute("edgedefault")?.is_some_and(|kind| kind == "directed");
                self.graphs.push(Declared::default());
            }
            (_, "graph" | "hyperedge", _) => {
                return Err("nested graphs and hyperedges are not read".into());
            }
            (_, "node", Some(graph)) => graph.vertices.push((line, needed("id")?, None)),
            (_, "edge", Some(graph)) => {
                if attribute("directed")?
                    .map_or(self.edges_are_arcs, |own| own == "true" || own == "1")
                {
                    directions.arc.get_or_insert(line);
                } else {
                    directions.edge.get_or_insert(line);
                }
                graph.edges.push((line, [needed("source")?, needed("target")?]));
            }
            _ => {}
        }
        self.path.push(name);
        Ok(())
    }
}
