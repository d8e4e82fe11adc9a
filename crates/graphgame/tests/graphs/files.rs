//! Reading and writing graph files.

use fastrand::Rng;
use sprague_core::Silent;
use sprague_graphgame::{GraphFile, GraphFormat, LabelledGraph, maximum_matching, write_graph};
use sprague_text::{ReadError, Source};

use crate::samples::{graph, random};

fn read(text: &str) -> Result<LabelledGraph, ReadError> {
    GraphFile::new(Source::from_bytes("file", text), None)?.only_graph()
}

/// The order, and the edges by their labels.
fn described(text: &str) -> (usize, String) {
    let read = read(text).unwrap();
    let edges = read.graph().edges().map(|(u, v)| format!("{}-{}", read.label(u), read.label(v)));
    (read.graph().order(), edges.collect::<Vec<_>>().join(" "))
}

#[test]
fn each_format_is_known_by_its_content() {
    for (text, order, edges) in [
        ("?", 0, ""),
        ("@\n", 1, ""),
        (">>graph6<<A_\r\n", 2, "0-1"),
        ("\nDQc\n\n", 5, "0-2 0-4 1-3 3-4"),
        (":CcJ", 4, "0-1 0-2 1-2"),
        (":CcN", 4, "0-1 0-2 1-2"),
        (">>sparse6<<:Fa@x^", 7, "0-1 0-2 1-2 5-6"),
        ("c a path\np edge 4 2\ne 1 2\ne 3 2\n", 4, "1-2 2-3"),
        ("a b\nb c\n", 3, "a-b b-c"),
        ("c d\nc e\n", 3, "c-d c-e"),
        ("# roads\nSource;Target;km\nNew York;Boston;346\n", 2, "New York-Boston"),
        ("u,v\n1,2\n2,3\n", 3, "1-2 2-3"),
        ("0 1 {'weight': 3, 'colour': 'red'}\n1 2 {}\n", 3, "0-1 1-2"),
        ("0 1 {}\n1 2 {'weight': 3, 'colour': 'red'}\n", 3, "0-1 1-2"),
        ("01\t1\t0.5\n1\t001\t2\n", 3, "01-1 1-001"),
        ("sep=;\nweight;v;u;remark\n0,5;2;1;x\nn/a;3;2;\n", 3, "1-2 2-3"),
        ("1;2;0,5\n2;3;1,5\n4\n", 4, "1-2 2-3"),
        ("city1,city2\nParis,Lyon\nLyon,Nice\n", 3, "Paris-Lyon Lyon-Nice"),
        ("1.000000e+00 2.000000e+00\n2 3.0\n", 3, "1-2 2-3"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", 3, "(0, 0)-(0, 1) (0, 1)-(1, 1)"),
        ("{1,2} {3,4}\n{3,4} {1,5}\n", 3, "{1,2}-{3,4} {3,4}-{1,5}"),
        ("[((0, 0), (0, 1)), ('a', (0, 1))]", 3, "(0, 0)-(0, 1) (0, 1)-a"),
        ("New York -- Boston\n\"x 1\" -- Boston\n", 3, "New York-Boston Boston-x 1"),
        ("1 -2\n", 2, "1--2"),
        ("-1 -2\n-2 Aix-en-Provence\n", 3, "-1--2 -2-Aix-en-Provence"),
        ("strict graph G { a -- b -- c [color=red]; d; a -- b }", 4, "a-b b-c"),
        ("/* x */ graph {\n node [shape=box]\n \"x y\":n -- {1 -2.5}\n}", 3, "x y-1 x y--2.5"),
    ] {
        assert_eq!(described(text), (order, edges.into()), "{text}");
    }
}

#[test]
fn edges_are_read_as_programs_print_them() {
    for text in [
        "(1, 2)\n(2, 3)\n",
        "(1, 2),\n(2, 3),\n",
        "[(1, 2), (2, 3)]",
        "[(1, 2, None),\n (2, 3, {'weight': 1, 'colour': 2})]",
        "[\n [1, 2],\n [2, 3],\n]",
        "{{1,2},{2,3}}",
        "{1 <-> 2, 2 <-> 3}",
        "{1 \\[UndirectedEdge] 2, UndirectedEdge[2, 3]}",
        "1-2\n2-3\n",
        "1--2, 2--3\n",
        "1 -- 2;\n2 -- 3;\n",
    ] {
        assert_eq!(described(text), (3, "1-2 2-3".into()), "{text}");
    }
}

#[test]
fn faults_name_their_line() {
    for (text, line, cause) in [
        ("DQc\nDQ\n", 2, "has 3 characters"),
        ("&DI?AO?\n", 1, "digraph6"),
        (":CcJ\n;CcJ\n", 2, "incremental"),
        (":~~~~~~~~\n", 1, "the limit is"),
        ("p edge 3 1\ne 1 4\n", 2, "no vertex 4"),
        ("p edge 3 3\ne 1 2\n", 1, "declares 3 edges"),
        ("p edge 99999999999 1\n", 1, "the limit is"),
        ("1 2\n2 3 4 5\n", 2, "expected two labels"),
        ("Roads\n1 2\n", 1, "could be a title"),
        ("3\n0 1\n1 2\n", 1, "a count"),
        ("1|2\n2|3\n", 1, "could be a title"),
        ("1: 2\n2: 3\n", 1, "adjacency list"),
        ("1 2 3\n2 3\n", 2, "adjacency list"),
        ("0,1,0\n1,0,1\n0,1,0\n", 1, "adjacency matrix"),
        ("1 2\n2->3\n", 2, "an arc"),
        ("{1 -> 2, 2 -> 3}", 1, "an arc"),
        ("[(1, 2),\n(2, 3)", 1, "not closed"),
        ("[(1, 2), (2, 3, 4, 5)]", 1, "expected an edge"),
        ("digraph { a -> b }", 1, "undirected"),
        ("graph {\n a -- \"b\n}", 2, "not closed"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn loops_and_repeats_are_dropped_with_a_note() {
    assert_eq!(
        read("1 2\n2 1\n2 2\n").unwrap().notes(),
        ["dropped 1 loop", "dropped 1 repeated edge"]
    );
}

#[test]
fn doubtful_readings_get_a_note() {
    for (text, note) in [
        ("4 2\n0 1\n1 3\n", "the numbers of vertices and edges"),
        ("town,neighbour\nParis,Lyon\n", "if it is a header"),
        ("Lyon,Bern\nLyon,BERN\n", "`Bern` and `BERN` are different"),
        ("1,2\n2,3\n3,#N/A\n", "`#N/A` is a vertex too"),
    ] {
        let notes = read(text).unwrap().notes().concat();
        assert!(notes.contains(note), "{text}: {notes}");
    }
}

#[test]
fn what_is_written_reads_back() {
    use GraphFormat::{Dimacs, Dot, EdgeList, Graph6, Sparse6};
    let mut rng = Rng::with_seed(6);
    for order in (1..=70).chain([2, 4, 8, 16].repeat(30)) {
        let size = rng.u32(..2 * order);
        let written = random(&mut rng, order, size);
        let matching = maximum_matching(&written, &Silent).unwrap();
        let label = |v: u32| format!("{v} \"x\", \\y");
        for format in [EdgeList, Dot, Dimacs, Graph6, Sparse6] {
            let mut bytes = Vec::new();
            write_graph(&written, label, &matching, format, &mut bytes).unwrap();
            let back = read(str::from_utf8(&bytes).unwrap()).unwrap();
            let named = matches!(format, EdgeList | Dot);
            let find = |v| if named { back.vertex(&label(v)).unwrap() } else { v };
            let expected = graph(order, written.edges().map(|(u, v)| (find(u), find(v))));
            assert_eq!(back.graph(), &expected, "{format:?}");
        }
    }
}

#[test]
fn damaged_files_are_read_or_refused_at_a_line_they_have() {
    let mut rng = Rng::with_seed(7);
    let samples = [
        "graph { a -- {b \"c\"} [x=<y>] }",
        "p edge 2 1\ne 1 2",
        ":Fa@x^",
        "a,b,1\nb,c,2",
        "[(1, 2),\n{2 <-> 3}]",
        ",u,v\n0,1,2",
    ];
    for _ in 0..5000 {
        let mut letters: Vec<_> = rng.choice(samples).unwrap().chars().collect();
        for _ in 0..3 {
            let place = rng.usize(..letters.len());
            letters[place] = rng.choice("{}[]<>\"-:;,é\n 0a".chars().collect::<Vec<_>>()).unwrap();
        }
        let text: String = letters.into_iter().collect();
        let line = read(&text).err().and_then(|error| error.line);
        assert!(line.is_none_or(|line| line <= text.lines().count() as u64), "{text}");
    }
}
