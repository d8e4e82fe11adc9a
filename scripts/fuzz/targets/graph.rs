//! Graph files: whatever is read must come back from each format that can hold it.
#![no_main]

use sprague::core::Silent;
use sprague::graphgame::{GraphFile, GraphFormat, GraphOptions, maximum_matching, write_graph};
use sprague::text::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8], format| {
        let options = GraphOptions { format, ..GraphOptions::default() };
        GraphFile::read(Source::from_bytes("graph", bytes), options)?.only_graph()
    };
    // These formats have no mark, so only a request reaches their readers.
    let unmarked = [
        GraphFormat::Counted,
        GraphFormat::Bipartite,
        GraphFormat::AdjacencyList,
        GraphFormat::Matrix,
    ];
    let mut formats = [None].into_iter().chain(unmarked.map(Some));
    let Some(labelled) = formats.find_map(|format| read(bytes, format).ok()) else { return };
    let graph = labelled.graph();
    if !(1..200).contains(&graph.order()) {
        return;
    }
    let matching = maximum_matching(graph, &Silent).unwrap();
    #[rustfmt::skip]
    let formats = [
        GraphFormat::Graph6, GraphFormat::Sparse6, GraphFormat::Dimacs, GraphFormat::Dot,
        GraphFormat::Counted, GraphFormat::MatrixMarket, GraphFormat::Gml, GraphFormat::GraphMl,
        GraphFormat::Matrix,
    ];
    for format in formats {
        let mut file = Vec::new();
        write_graph(graph, |v| labelled.label(v).into(), &matching, format, &mut file).unwrap();
        let again = read(&file, Some(format)).unwrap();
        assert_eq!((again.graph().order(), again.graph().size()), (graph.order(), graph.size()));
    }
});
