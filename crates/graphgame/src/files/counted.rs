//! Lists as contests and courses write them: some counts, then a pair of vertex numbers a line,
//! from 0 or from 1, perhaps with a weight.

use sprague_text::{ReadError, Source, parse_number, quote, without_comment};

use super::{Fault, IGNORED_WEIGHTS, is_comment};
use crate::labelled::{Labels, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

/// The first line, which may hold counts, and the pairs below it.
struct List {
    first: Vec<String>,
    pairs: Vec<(Vertex, Vertex)>,
    /// How many fields each line of `pairs` has.
    width: Option<usize>,
}

impl List {
    fn read(source: &mut Source) -> Result<Self, ReadError> {
        let mut list = Self { first: Vec::new(), pairs: Vec::new(), width: None };
        while let Some(line) = source.next_line()? {
            if !is_comment(&line) {
                list.add(&line.text).map_err(|cause| source.error_at(line.number, cause))?;
            }
        }
        if list.first.is_empty() { Err(source.error("there is no graph")) } else { Ok(list) }
    }

    fn add(&mut self, text: &str) -> Result<(), Fault> {
        let words = without_comment(text).split([' ', '\t', ',', ';']);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        // The two counts may have a line each.
        let is_count = self.first.len() == 1 && words.len() == 1 && self.pairs.is_empty();
        match words[..] {
            _ if self.first.is_empty() || is_count => {
                words.iter().take(2).try_for_each(|word| parse_number::<u64>(word).map(drop))?;
                self.first.extend(words.iter().map(ToString::to_string));
            }
            [u, v, ..] if *self.width.get_or_insert(words.len()) == words.len() => {
                push_edge(&mut self.pairs, (parse_number(u)?, parse_number(v)?))?;
            }
            _ => {
                let found = quote(text);
                return Err(format!("expected an edge like those above it, found {found}").into());
            }
        }
        Ok(())
    }

    fn counts(&self) -> Result<Vec<u64>, Fault> {
        Ok(self.first.iter().map(|word| parse_number(word)).collect::<Result<_, _>>()?)
    }

    fn check_size(&self, size: u64) -> Result<(), Fault> {
        let found = self.pairs.len() as u64;
        if size == found {
            return Ok(());
        }
        Err(format!("the file declares {size} edges, but has {found}").into())
    }

    /// The number of the first vertex: 0 if that occurs, and else 1.
    fn start(&self) -> Vertex {
        self.pairs.iter().all(|&(u, v)| u.min(v) > 0).into()
    }

    /// How many vertices the first and the second column need.
    fn needed(&self) -> [u64; 2] {
        let start = self.start();
        let count = |number: Vertex| u64::from(number - start) + 1;
        self.pairs.iter().fold([0; 2], |[a, b], &(u, v)| [a.max(count(u)), b.max(count(v))])
    }

    fn check_order(&self, order: u64, needed: u64, what: &str) -> Result<(), Fault> {
        Graph::admit(order, 0)?;
        if needed <= order {
            return Ok(());
        }
        let (start, last) = (self.start(), u64::from(self.start()) + needed - 1);
        Err(format!("the file declares {order} {what}, but numbers them from {start} to {last}")
            .into())
    }

    /// The graph in which the second column's vertices come `shift` places later.
    fn graph(mut self, order: u64, shift: u64, labels: Labels) -> Result<LabelledGraph, Fault> {
        let start = self.start();
        for pair in &mut self.pairs {
            *pair = (pair.0 - start, pair.1 - start + shift as Vertex);
        }
        let mut graph = LabelledGraph::new(order as usize, self.pairs, labels)?;
        graph.reading.notes.extend((self.width > Some(2)).then(|| IGNORED_WEIGHTS.into()));
        Ok(graph)
    }
}

/// Reads `N M` and the edges. `N` alone will do, and so will the `N N M` of a square matrix.
pub(super) fn read(mut source: Source) -> Result<LabelledGraph, ReadError> {
    let list = List::read(&mut source)?;
    counted(list).map_err(|cause| source.error(cause))
}

fn counted(list: List) -> Result<LabelledGraph, Fault> {
    let (order, size) = match list.counts()?[..] {
        [order] => (order, list.pairs.len() as u64),
        [order, size] => (order, size),
        [order, columns, size] if order == columns => (order, size),
        _ => return Err("the first line must hold the numbers of vertices and edges".into()),
    };
    list.check_size(size)?;
    list.check_order(order, list.needed().into_iter().max().unwrap_or(0), "vertices")?;
    if list.width > Some(3) {
        return Err(
            "an edge has two vertices and perhaps a weight, but these lines have more".into()
        );
    }
    let start = list.start();
    let mut graph = list.graph(order, 0, Labels::NumberedFrom(start))?;
    graph.reading.choices.push(format!("The vertices are numbered from {start}."));
    Ok(graph)
}

/// Reads pairs of a left and a right vertex, below `L R M`, below `N M` with N = L + R, or alone.
pub(super) fn read_bipartite(mut source: Source) -> Result<LabelledGraph, ReadError> {
    let list = List::read(&mut source)?;
    bipartite(list).map_err(|cause| source.error(cause))
}

fn bipartite(mut list: List) -> Result<LabelledGraph, Fault> {
    let (needed, size) = (list.needed(), list.pairs.len() as u64);
    let is_like_an_edge = list.width.is_none_or(|width| width == list.first.len());
    let has_room = |left, right| size > 0 && needed[0] <= left && needed[1] <= right;
    let ([left, right], whence) = match list.counts().unwrap_or_default()[..] {
        [left, right, edges] if !is_like_an_edge || (edges == size && has_room(left, right)) => {
            list.check_size(edges)?;
            ([left, right], "The first line counts the two sides and the edges.")
        }
        [order, edges] if edges == size && order == needed[0] + needed[1] && size > 0 => {
            (needed, "The first line counts all vertices and the edges.")
        }
        [order, edges] if edges == size && has_room(order, order) => {
            return Err("the first line may be counts, but does not tell the sizes of the two \
                        sides; start the file with `L R M`, which counts the sides and the edges"
                .into());
        }
        _ if is_like_an_edge && list.first.len() > 1 => {
            let first = list.first.join(" ");
            list.add(&first)?;
            (list.needed(), "No line holds counts, so each side ends with its highest number.")
        }
        _ => return Err("the first line must be an edge, or the three counts `L R M`".into()),
    };
    list.check_order(left, list.needed()[0], "left vertices")?;
    list.check_order(right, list.needed()[1], "right vertices")?;
    let start = list.start();
    let labels = Labels::Sides { first: start, left: left as Vertex };
    let mut graph = list.graph(left + right, left, labels)?;
    let sides = format!(
        "{whence} The left side has {left}, called L{start} and so on, and the right side {right}, \
         called R{start} and so on."
    );
    graph.reading.choices.push(sides);
    Ok(graph)
}
