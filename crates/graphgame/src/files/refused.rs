//! Known formats that are not read. They are refused by name, so that none passes for an edge list.

use std::path::Path;

use sprague_text::{ReadError, Source};

use super::LINES_SEARCHED;

/// The name, the extensions, and how such a file starts in lower case.
const REFUSED: [(&str, &[&str], &[&str]); 12] = [
    ("Pajek", &["net", "paj"], &["*vertices", "*network"]),
    ("GEXF", &["gexf"], &["<gexf"]),
    ("LGL", &["lgl"], &[]),
    ("LEDA", &["leda", "gw"], &["leda.graph"]),
    ("UCINET DL", &["dl"], &["dl n=", "dl n =", "dl, n", "dl n "]),
    (
        "JSON",
        &["json", "cyjs"],
        &["{\"nodes", "{ \"nodes", "{\"directed", "{ \"directed", "{\"data", "{ \"data"],
    ),
    ("the Trivial Graph Format", &["tgf"], &[]),
    ("METIS", &["metis"], &[]),
    ("GDF", &["gdf"], &["nodedef>"]),
    ("Tulip", &["tlp"], &["(tlp"]),
    ("SteinLib", &["stp"], &["33d32945"]),
    ("plantri's planar code", &["plc"], &[">>planar_code"]),
];

pub(super) fn by_extension(source: &Source, path: &Path) -> Result<(), ReadError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let found = REFUSED.iter().find(|(_, extensions, _)| extensions.contains(&&*extension));
    found.map_or(Ok(()), |(name, ..)| Err(refusal(source, name)))
}

/// Refuses a format by the way in which its files start. In XML, a declaration may come first.
pub(super) fn by_opening(source: &Source, opening: &str, is_xml: bool) -> Result<(), ReadError> {
    let starts = |start: &&str| opening.starts_with(start) || (is_xml && opening.contains(start));
    let found = REFUSED.iter().find(|(.., marks)| marks.iter().any(starts));
    found.map_or(Ok(()), |(name, ..)| Err(refusal(source, name)))
}

fn refusal(source: &Source, name: &str) -> ReadError {
    source.error(format!(
        "this is {name}, which is not read; save the graph as an edge list, GraphML or GML"
    ))
}

/// Refuses the formats that would pass for an edge list with comments.
pub(super) fn lookalikes(source: &mut Source) -> Result<(), ReadError> {
    let (mut heads, mut rows, mut above_mark) = (Vec::new(), Vec::new(), 0);
    while heads.len() + rows.len() < LINES_SEARCHED
        && let Some(line) = source.peek(heads.len() + rows.len())?
    {
        let words: Vec<_> = line.text.split_whitespace().take(3).map(String::from).collect();
        match &words[..] {
            [mark, head] if mark == "#" && (rows.is_empty() || !heads.is_empty()) => {
                heads.push(head.clone());
            }
            [mark] if mark == "#" => {
                above_mark = rows.len();
                rows.push(Vec::new());
            }
            _ if line.has_content() => rows.push(words),
            _ => rows.push(Vec::new()),
        }
    }
    // LGL has `# vertex` above that vertex's neighbours and their weights.
    let is_weighted = |row: &Vec<String>| {
        row.len() < 3 && row.get(1).is_none_or(|weight| weight.parse::<f64>().is_ok())
    };
    let is_named =
        |row: &Vec<String>| row.first().is_none_or(|label| label.parse::<f64>().is_err());
    let is_neighbour = |head: &String| rows.iter().any(|row| row.first() == Some(head));
    if heads.len() > 1
        && rows.iter().all(is_weighted)
        && (heads.iter().any(is_neighbour) || rows.iter().all(is_named))
    {
        return Err(refusal(source, "LGL"));
    }
    // The Trivial Graph Format has the numbers and names of the vertices above a lone `#`.
    let (vertices, edges) = rows.split_at(above_mark);
    let is_numbered =
        vertices.iter().zip(1u32..).all(|(row, number)| row.first() == Some(&number.to_string()));
    let is_vertex =
        |label: &String| label.parse::<usize>().is_ok_and(|number| number <= above_mark);
    let is_tgf =
        above_mark > 1 && is_numbered && edges.iter().all(|row| row.iter().take(2).all(is_vertex));
    if is_tgf { Err(refusal(source, "the Trivial Graph Format")) } else { Ok(()) }
}
