//! Reading and writing graph files.

use fastrand::Rng;
use sprague_core::Silent;
use sprague_graphgame::{
    GraphError, GraphFile, GraphFormat, GraphOptions, LabelledGraph, Orientation, maximum_matching,
    write_graph,
};
use sprague_text::Source;

use crate::samples::{graph, random};

fn read_all(
    name: &str,
    text: &str,
    options: GraphOptions,
) -> Result<Vec<LabelledGraph>, GraphError> {
    GraphFile::read(Source::from_bytes(name, text), options)?.next_batch()
}

fn read_as(format: Option<GraphFormat>, text: &str) -> Result<LabelledGraph, GraphError> {
    let options = GraphOptions { format, ..GraphOptions::default() };
    GraphFile::read(Source::from_bytes("file", text), options)?.only_graph()
}

fn read(text: &str) -> Result<LabelledGraph, GraphError> {
    read_as(None, text)
}

/// The order, and the edges by their labels.
fn description(read: &LabelledGraph) -> (usize, String) {
    let edges = read.graph().edges().map(|(u, v)| format!("{}-{}", read.label(u), read.label(v)));
    (read.graph().order(), edges.collect::<Vec<_>>().join(" "))
}

fn described(text: &str) -> (usize, String) {
    description(&read(text).unwrap_or_else(|error| panic!("{text}: {error}")))
}

fn advice(error: &GraphError) -> String {
    error.advice.as_ref().map(ToString::to_string).unwrap_or_default()
}

#[test]
fn each_format_is_known_by_its_mark() {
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
        ("sep=;\nweight;u;v\n0,5;1;2\nn/a;2;3\n", 3, "1-2 2-3"),
        ("1;2;0,5\n2;3;1,5\n4\n", 4, "1-2 2-3"),
        ("city1,city2\nParis,Lyon\nLyon,Nice\n", 3, "Paris-Lyon Lyon-Nice"),
        ("1.000000e+00 2.000000e+00\n2 3.0\n", 3, "1-2 2-3"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", 3, "(0, 0)-(0, 1) (0, 1)-(1, 1)"),
        ("{1,2} {3,4}\n{3,4} {1,5}\n", 3, "{1,2}-{3,4} {3,4}-{1,5}"),
        ("[((0, 0), (0, 1)), ('a', (0, 1))]", 3, "(0, 0)-(0, 1) (0, 1)-a"),
        ("New York -- Boston\n\"x 1\" -- Boston\n", 3, "New York-Boston Boston-x 1"),
        ("Lyon,Orl\u{e9}ans\nOrle\u{301}ans,Nice\n", 3, "Lyon-Orléans Orléans-Nice"),
        ("1: 2 3\n2: 1\n3: 1\n4:\n", 4, "1-2 1-3"),
        ("town,road,length\nParis,Lyon,465\n", 2, "Paris-Lyon"),
        ("% bip unweighted\n% 2 2 1\n1 1\n2 1\n", 3, "L1-R1 L2-R1"),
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
        "1 – 2\n2 – 3\n",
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
        ("a: b\nb: c\n", 1, "adjacency list"),
        ("1 2 3\n2 3\n", 2, "a third field"),
        ("0,1\na,b\nb,c\n", 1, "could be a title"),
        ("0 2 3\n2 0 1\n3 1 0\n", 1, "adjacency matrix"),
        ("a 1\nb {'weight': 4}\nb 0\n", 2, "attributes"),
        ("# GMT now\na 1\nb {'weight': 4}\nb 0\n", 3, "multiline"),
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
        let error = read(text).unwrap_err().fault;
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_reading_says_what_was_chosen_and_dropped() {
    for (text, sentence) in [
        ("1 2\n2 1\n2 2\n", "dropped 1 loop dropped 1 repeated edge"),
        ("0,1\n2,3\n3,4\n", "There is no header: the first line is an edge."),
        ("u,v\n2,3\n3,4\n", "took `u v` for a header"),
        ("to,from,km\na,b,3\n", "The columns `from` and `to` hold the ends. The other columns"),
        ("1 2\n2 5\n", "such as 3, is not a vertex."),
        ("1 2 0.5\n", "ignored the weights"),
        ("p edge 2 1\ne 1 2 7\n", "ignored the weights"),
        ("1 2\n#2 3\n", "line 2 for a comment: `#2 3`"),
        ("graph { 0 [name=1]; 0 -- 1 }", "Each vertex is called by its id."),
        ("graph [ node [ id 1 label \"a\" ] ]", "Each vertex is called by its label."),
        ("Lyon,Bern\nLyon,BERN\n", "`Bern` and `BERN` are different"),
        ("1,2\n2,3\n3,x\n", "`x` is a vertex too"),
        (":CcN", "Read as sparse6. dropped 1 loop"),
    ] {
        let reading = read(text).unwrap().reading().clone();
        let sentences =
            format!("{} {}", reading.description().unwrap(), reading.warnings().join(" "));
        assert!(sentences.contains(sentence), "{text}: {sentences}");
    }
    // An adjacency list may name an edge at both ends, and so repeats it only within a line.
    assert_eq!(read("1: 2 3\n2: 1\n3: 1\n").unwrap().repeats(), []);
    assert_eq!(read("1: 2 2 3\n2: 1 1\n3: 1\n").unwrap().repeats(), [(0, 1)]);
}

#[test]
fn what_is_written_reads_back() {
    use GraphFormat::{AdjacencyList, Bipartite, Counted, Dot, EdgeList, Gml, GraphMl, Matrix};
    let mut rng = Rng::with_seed(6);
    for order in (1..=70).chain([2, 4, 8, 16].repeat(30)) {
        let size = rng.u32(..2 * order);
        let written = random(&mut rng, order, size);
        let matching = maximum_matching(&written, &Silent).unwrap();
        let label = |v: u32| format!("#{v} \"é\", <&\\y (");
        for format in GraphFormat::ALL.into_iter().filter(|&format| format != Bipartite) {
            let mut bytes = Vec::new();
            write_graph(&written, label, &matching, format, &mut bytes).unwrap();
            let needs_naming = matches!(format, AdjacencyList | Counted | Matrix);
            let back =
                read_as(needs_naming.then_some(format), str::from_utf8(&bytes).unwrap()).unwrap();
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
        "2 2 2\n0 1\n1 1",
        ",a,b\na,0,1\nb,1,0",
        "1: 2\n2: 1\n\n1:",
    ];
    for _ in 0..5000 {
        let mut letters: Vec<_> = rng.choice(samples).unwrap().chars().collect();
        for _ in 0..3 {
            let place = rng.usize(..letters.len());
            letters[place] = rng.choice("{}[]<>\"-:;,é\n 0a".chars().collect::<Vec<_>>()).unwrap();
        }
        let text: String = letters.into_iter().collect();
        let line = read_as(rng.choice(GraphFormat::ALL).filter(|_| rng.bool()), &text).err();
        let line = line.and_then(|error| error.fault.line);
        assert!(line.is_none_or(|line| line <= text.lines().count() as u64), "{text}");
    }
}

#[test]
fn a_directed_graph_is_read_only_on_request() {
    for text in [
        "# Directed graph: calls\n1\t2\n3\t2\n",
        "# directed: true\n# weighted: false\n1 2\n3 2\n",
        "# weighted=False, directed=True\n1 2\n3 2\n",
        "# Directed graph, to be made undirected later\n1 2\n3 2\n",
        "%%MatrixMarket matrix coordinate integer skew-symmetric\n3 3 2\n2 1 -1\n3 2 1\n",
        "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n0\n-1\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 4\n1 2 1\n2 1 -1\n2 3 1\n3 2 -1\n",
        "&BOO\n",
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
        assert!(advice(&read(text).unwrap_err()).contains("undirected"), "{text}");
        let options = GraphOptions { format: None, orientation: Orientation::Ignored };
        let read = &read_all("f", text, options).unwrap()[0];
        assert_eq!((read.graph().order(), read.graph().size()), (3, 2), "{text}");
        assert!(read.reading().choices.concat().contains("each arc is taken as an edge"), "{text}");
    }
    for comment in ["Undirected graph", "directed: false", "is_directed = 0", "not directed"] {
        assert_eq!(described(&format!("# {comment}\n1 2\n")), (2, "1-2".into()));
    }
}

#[test]
fn a_format_without_a_mark_is_read_only_on_request() {
    use GraphFormat::{AdjacencyList, Bipartite, Counted, EdgeList, Matrix};
    let (path, tree) = ("4 3\n0 1\n1 2\n2 3\n", "0 1 2\n1 3 4\n2\n3\n4\n");
    for (text, format, order, edges) in [
        (path, Counted, 4, "0-1 1-2 2-3"),
        (path, EdgeList, 5, "4-3 3-2 0-1 1-2"),
        ("4 2\n1 2 7\n1 3 7\n", Counted, 4, "1-2 1-3"),
        ("4\n2\n0 1\n1 2\n", Counted, 4, "0-1 1-2"),
        ("% sym unweighted\n3 3 1\n1 2\n", Counted, 3, "1-2"),
        (tree, AdjacencyList, 5, "0-1 0-2 1-3 1-4"),
        (tree, EdgeList, 5, "0-1 1-3"),
        ("2 3 2\n1 1\n2 1\n", Bipartite, 5, "L1-R1 L2-R1"),
        ("2 2 2\n0 0\n1 0\n", Bipartite, 4, "L0-R0 L1-R0"),
        ("2 2 2\n1 2 9\n2 2 9\n", Bipartite, 4, "L1-R2 L2-R2"),
        ("4 3\n1 1\n2 1\n2 2\n", Bipartite, 4, "L1-R1 L2-R1 L2-R2"),
        ("0 1 0\n1 0 1\n0 1 0\n", Matrix, 3, "1-2 2-3"),
        ("0100\n1010\n0100\n0000\n", Matrix, 4, "1-2 2-3"),
        ("[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]\n", Matrix, 3, "1-2 2-3"),
        (",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", Matrix, 3, "0-1 1-2"),
        (",a,b c,d\na,0,1,0\nb c,1,0,2\nd,0,2,0\n", Matrix, 3, "a-b c b c-d"),
    ] {
        assert!(advice(&read(text).expect_err(text)).contains("input_format"), "{text}");
        assert_eq!(
            description(&read_as(Some(format), text).unwrap()),
            (order, edges.into()),
            "{text}"
        );
    }
    let bare = read_as(Some(Bipartite), "1 1\n1 2\n2 2\n").unwrap();
    assert_eq!(description(&bare), (4, "L1-R1 L1-R2 L2-R2".into()));
}

#[test]
fn a_file_that_does_not_fit_its_format_is_refused() {
    use GraphFormat::{Bipartite, Counted, Matrix};
    for (text, format, cause) in [
        ("3 2\n1 2\n", Counted, "declares 2 edges, but has 1"),
        ("3 1\n0 3\n", Counted, "numbers them from 0 to 3"),
        ("2 2 3\n1 1\n2 1\n", Bipartite, "declares 3 edges, but has 2"),
        ("2 2 1\n1 3\n", Bipartite, "declares 2 right vertices"),
        ("5 2\n1 1\n2 2\n", Bipartite, "`L R M`"),
        ("99999999999 2 1\n1 1\n", Bipartite, "the limit is"),
        ("0 1 1\n1 0 0\n", Matrix, "square"),
        ("0 1\n1 0\n1 1\n", Matrix, "square"),
        ("0 1 1\n1 0\n1 0 0\n", Matrix, "this row has 2 entries"),
        ("a b\nb 0 1\na 1 0\n", Matrix, "expected the row of `a`"),
        ("0 nan\nnan 0\n", Matrix, "not a number"),
    ] {
        let error = read_as(Some(format), text).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn matrices_and_adjacency_lists_may_follow_each_other() {
    for (name, text) in [
        ("g.mat", "0 1\n1 0\n\n0 1 0\n1 0 1\n0 1 0\n"),
        ("g.lst", "1: 2\n2: 1\n\n1: 2\n2: 1 3\n3: 2\n"),
    ] {
        let graphs = read_all(name, text, GraphOptions::default()).unwrap();
        let expected = [(2, "1-2".into()), (3, "1-2 2-3".into())];
        assert_eq!(graphs.iter().map(description).collect::<Vec<_>>(), expected);
    }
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
        ("g.metis", "2 1\n2\n1\n", "METIS"),
    ] {
        let error = read_all(file, text, GraphOptions::default()).unwrap_err().to_string();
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
    assert!(read("source,target\n1,2\n3,nan\n").unwrap_err().fault.cause.contains("missing value"));
}
