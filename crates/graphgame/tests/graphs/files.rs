//! Reading and writing graph files.

use fastrand::Rng;
use sprague_core::Silent;
use sprague_graphgame::{
    GraphError, GraphFile, GraphFormat, GraphOptions, LabelledGraph, maximum_matching, write_graph,
};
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
        ("Lyon,Orl\u{e9}ans\nOrle\u{301}ans,Nice\n", 3, "Lyon-Orléans Orléans-Nice"),
        ("0,1\na,b\nb,c\n", 3, "a-b b-c"),
        ("\"V1\",\"V2\"\n\"a\",\"b\"\n", 2, "a-b"),
        (
            "# GMT\nNew York,Boston\nBoston,Los Angeles\nLos Angeles\n",
            3,
            "New York-Boston Boston-Los Angeles",
        ),
        ("# GMT\n1:2,3\n2: 3\n", 3, "1-2 1-3 2-3"),
        ("source target\nParis Lyon\n", 2, "Paris-Lyon"),
        ("1 2\n#2 3\n2 4\n", 3, "1-2 2-4"),
        ("| from | to |\n|-|-|\n| **a** | b |\n", 2, "a-b"),
        ("4 2\n1 2 7\n1 3 7\n", 4, "1-2 1-3"),
        ("4\n2\n0 1\n1 2\n", 4, "0-1 1-2"),
        ("4 6\n0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n", 4, "0-1 0-2 0-3 1-2 1-3 2-3"),
        ("% sym unweighted\n3 3 1\n1 2\n", 3, "1-2"),
        ("c PACE\np tw 3 1\n3 1\n", 3, "1-3"),
        (
            "%%MatrixMarket matrix coordinate real general\n% x\n3 3 3\n1 2 .5\n2 1 .5\n1 3 0\n",
            3,
            "1-2",
        ),
        ("%%MatrixMarket matrix array integer symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", 3, "1-2 2-3"),
        ("#tree.py\n# GMT today\n# \n(0, 0) (0, 1) a\na\n", 3, "(0, 0)-(0, 1) (0, 0)-a"),
        (
            "Creator \"x\"\ngraph\n[ edge [ source 7 target 8 ] node [ id 7 ] node [ id 8 graphics [ id 9 ] ] ]",
            2,
            "7-8",
        ),
        (
            "graph [ node [ id 0 label \"&#233; ]\" ] node [ id 1 label \"b\" ] edge [ source 0 target 1 ] ]",
            2,
            "é ]-b",
        ),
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
        "E = {(1,2),\n(2,3)}\n",
        "1 – 2\n2 to 3\n",
        ",0,1\n0,1,2\n1,2,3\n",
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
        ("1 2\n2->3\n", 2, "directed"),
        ("{1 -> 2, 2 -> 3}", 1, "directed"),
        ("4 2\n0 1\n1 3\n", 1, "the numbers of vertices and edges"),
        ("town,neighbour\nParis,Lyon\n", 1, "could be a title"),
        ("5 3\n1 2\n2 3\n3 4\n1\n", 1, "the numbers of vertices and edges"),
        ("0.0 1.0 1.0\n1.0 0.0 1.0\n1.0 1.0 0.0\n", 1, "adjacency matrix"),
        ("e 1 2\ne 2 3\n", 1, "DIMACS"),
        ("(1,2), (2,3)\n", 1, "two edges or one"),
        ("0 1 2\n1\n2\n", 1, "adjacency list"),
        ("0 1 3\n1 0 2\n2 1 3\n3 0 2\n", 1, "adjacency list"),
        ("#a,#b\nx,#a\n", 1, "a comment or an edge"),
        ("source,target\n#1,#2\nx,#1\n", 2, "a comment or a row"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n", 2, "not square"),
        ("graph [\n node [ id 1 ]\n edge [ source 1 target 2 ]\n]", 3, "no vertex has the id `2`"),
        (
            "<graphml><graph>\n<node id='a'/>\n<node id='a'/></graph></graphml>",
            3,
            "a second vertex",
        ),
        ("<graphml><graph>\n<hyperedge/></graph></graphml>", 2, "hyperedges"),
        ("# GMT now\n0 1\n1 {}\n", 3, "multiline"),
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
        ("3\n1\n1 2\n", "numbered from 1"),
        ("Lyon,Bern\nLyon,BERN\n", "`Bern` and `BERN` are different"),
        ("1,2\n2,3\n3,x\n", "`x` is a vertex too"),
    ] {
        let notes = read(text).unwrap().notes().concat();
        assert!(notes.contains(note), "{text}: {notes}");
    }
}

#[test]
fn what_is_written_reads_back() {
    use GraphFormat::{
        AdjacencyList, Counted, Dimacs, Dot, EdgeList, Gml, Graph6, GraphMl, MatrixMarket, Pace,
        Sparse6,
    };
    let mut rng = Rng::with_seed(6);
    for order in (1..=70).chain([2, 4, 8, 16].repeat(30)) {
        let size = rng.u32(..2 * order);
        let written = random(&mut rng, order, size);
        let matching = maximum_matching(&written, &Silent).unwrap();
        let label = |v: u32| format!("#{v} \"é\", <&\\y (");
        for format in [
            EdgeList,
            Dot,
            Dimacs,
            Graph6,
            Sparse6,
            Counted,
            Pace,
            MatrixMarket,
            AdjacencyList,
            Gml,
            GraphMl,
        ] {
            let mut bytes = Vec::new();
            write_graph(&written, label, &matching, format, &mut bytes).unwrap();
            let needs_naming =
                format == AdjacencyList || (format == Counted && written.size() == 0);
            let file =
                GraphFile::new(Source::from_bytes("file", bytes), needs_naming.then_some(format));
            let back = file.unwrap().only_graph().unwrap();
            let named = matches!(format, EdgeList | Dot | AdjacencyList | Gml | GraphMl);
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
        "graph [ node [ id 0 label \"a\" ]\nedge [ source 0 target 0 ] ]",
        "<graphml><graph>\n<node id=\"0\"/><edge source=\"0\" target=\"0\"/></graph></graphml>",
        "%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0",
        "3\n2\n0 1\n1 2",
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

fn read_as(
    name: &str,
    text: &str,
    format: Option<GraphFormat>,
    ignore_directions: bool,
) -> Result<(usize, usize), GraphError> {
    let mut options = GraphOptions::default();
    (options.format, options.ignore_directions) = (format, ignore_directions);
    let read = GraphFile::read(Source::from_bytes(name, text), options)?.only_graph()?;
    Ok((read.graph().order(), read.graph().size()))
}

#[test]
fn a_directed_graph_is_read_only_on_request() {
    for text in [
        "# Directed graph: calls\n1\t2\n3\t2\n",
        "% asym unweighted\n1 2\n3 2\n",
        "Source,Target,Type\n1,2,Directed\n3,2,Directed\n",
        "1 -> 2\n3 -> 2\n",
        "digraph { 1 -> 2; 3 -> 2 }",
        "p sp 3 2\na 1 2 9\na 3 2 9\n",
        "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n3 2\n",
        "graph [ directed 1 node [id 1] node [id 2] node [id 3] edge [source 1 target 2] edge [source 3 target 2] ]",
        "<graphml><graph edgedefault='directed'><node id='1'/><node id='2'/><node id='3'/>\
         <edge source='1' target='2'/><edge source='3' target='2'/></graph></graphml>",
    ] {
        assert!(matches!(read_as("f", text, None, false), Err(GraphError::Directed(_))), "{text}");
        assert_eq!(read_as("f", text, None, true), Ok((3, 2)), "{text}");
    }
    assert_eq!(read_as("f", "# Undirected graph\n1 2\n", None, false), Ok((2, 1)));
}

#[test]
fn a_format_settles_a_doubt() {
    use GraphFormat::{AdjacencyList, Counted, EdgeList};
    let (counted, tree) = ("4 3\n0 1\n1 2\n2 3\n", "0 1 2\n1 3 4\n2\n3\n4\n");
    for (text, format, counts) in [
        (counted, Counted, (4, 3)),
        (counted, EdgeList, (5, 4)),
        (tree, AdjacencyList, (5, 4)),
        (tree, EdgeList, (5, 2)),
    ] {
        assert!(matches!(read_as("f", text, None, false), Err(GraphError::Doubtful(_))), "{text}");
        assert_eq!(read_as("f", text, Some(format), false), Ok(counts), "{text}");
    }
    assert_eq!(read_as("tree.adjlist", tree, None, false), Ok((5, 4)));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, text, name) in [
        ("g.lgl", "# a\nb 2\n", "LGL"),
        ("f", "# ant\nbee 2\ncow 3\n# cow\ndoe 2\n", "LGL"),
        ("f", "1 a\n2 b\n#\n1 2\n", "Trivial Graph Format"),
        ("f", "*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        ("f", "<?xml version='1.0'?>\n<gexf>", "GEXF"),
        ("f", "{\"directed\": false, \"nodes\": []}", "JSON"),
        ("f", "% bip unweighted\n1 1\n", "KONECT"),
        ("g.metis", "2 1\n2\n1\n", "METIS"),
    ] {
        let error = read_as(file, text, None, false).unwrap_err().to_string();
        assert!(error.contains(name), "{text}: {error}");
    }
}

#[test]
fn backticks_are_ordinary_bytes_of_graph6() {
    let line = format!("```{}\n", "?".repeat(86));
    assert_eq!(read(&line).unwrap().graph().order(), 33);
    assert_eq!(read(&format!("```text\n{line}```\n")).unwrap().graph().size(), 4);
}

#[test]
fn a_missing_value_is_no_vertex() {
    assert!(read("source,target\n1,2\n3,nan\n").unwrap_err().cause.contains("missing value"));
}
