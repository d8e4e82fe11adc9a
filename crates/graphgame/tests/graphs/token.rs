//! A token on a digraph, and the files that digraphs come in.

use std::fmt::Write;

use fastrand::Rng;
use sprague_core::Game;
use sprague_core::plain::Search;
use sprague_graphgame::{
    GraphError, GraphFile, GraphOptions, LabelledGraph, Orientation, TokenSolution,
};
use sprague_text::Source;

fn read(name: &str, text: &str) -> Result<LabelledGraph, GraphError> {
    let options = GraphOptions { format: None, orientation: Orientation::Directed };
    GraphFile::read(Source::from_bytes(name, text.to_owned()), options)?.only_graph()
}

struct Arcs(Vec<(u32, u32)>);

impl Game for Arcs {
    type Position = u32;

    fn options(&self, at: &u32, mut visit: impl FnMut(&[u32])) {
        self.0.iter().filter(|(from, _)| from == at).for_each(|&(_, to)| visit(&[to]));
    }
}

/// Several tokens as one position, so that the plain solver does not add their values.
struct Tokens(Arcs);

impl Game for Tokens {
    type Position = Vec<u32>;

    fn options(&self, tokens: &Vec<u32>, mut visit: impl FnMut(&[Vec<u32>])) {
        for (place, token) in tokens.iter().enumerate() {
            self.0.options(token, |to| {
                visit(&[[&tokens[..place], to, &tokens[place + 1..]].concat()]);
            });
        }
    }
}

#[test]
fn values_and_winning_moves_are_those_of_the_plain_solver() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..100 {
        let mut rank: Vec<u32> = (0..rng.u32(2..30)).collect();
        rng.shuffle(&mut rank);
        let order = rank.len() as u32;
        let mut arcs: Vec<_> =
            (0..rng.u32(..200)).map(|_| (rng.u32(..order), rng.u32(..order))).collect();
        arcs.retain(|&(u, v)| rank[u as usize] > rank[v as usize]);
        let mut text = format!("p sp {order} {}\n", arcs.len());
        for (u, v) in &arcs {
            writeln!(text, "a {} {}", u + 1, v + 1).unwrap();
        }
        let (game, solved) = (Arcs(arcs), TokenSolution::new(&read("g", &text).unwrap()).unwrap());
        let mut search = Search::new(&game);
        for v in 0..order {
            assert_eq!(u64::from(solved.values()[v as usize]), search.nim_value(&v), "{text}");
            let wins =
                (0..order).filter(|&w| game.0.contains(&(v, w)) && search.nim_value(&w) == 0);
            assert!(wins.map(|w| [v, w]).eq(solved.winning_moves(&[v])), "{text}");
        }
        let tokens: Vec<_> = (0..3).map(|_| rng.u32(..order.min(8))).collect();
        let several = Tokens(Arcs(game.0.iter().copied().take(25).collect()));
        let labels: Vec<_> = (0..order).map(|v| v.to_string()).collect();
        let arcs: Vec<_> = several.0.0.iter().map(|(u, v)| [u, v].map(u32::to_string)).collect();
        let graph =
            LabelledGraph::from_labels(&labels, &arcs, None, Orientation::Directed).unwrap();
        let (solved, mut search) = (TokenSolution::new(&graph).unwrap(), Search::new(&several));
        assert_eq!(u64::from(solved.value_of(&tokens)), search.nim_value(&tokens), "{text}");
        for &(u, v) in &several.0.0 {
            let Some(place) = tokens.iter().position(|&token| token == u) else { continue };
            let mut moved = tokens.clone();
            moved[place] = v;
            let is_listed = solved.winning_moves(&tokens).contains(&[u, v]);
            assert_eq!(is_listed, search.nim_value(&moved) == 0, "{text}");
        }
    }
}

#[test]
fn every_format_keeps_the_directions() {
    let gml = "graph [ node [ id 0 ] node [ id 1 ] node [ id 2 ] edge [ source 0 target 1 ] \
               edge [ source 0 target 2 ] edge [ source 1 target 2 ] directed 1 ]";
    let graphml = "<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/><node id='c'/>\
                   <edge source='a' target='b'/><edge source='a' target='c'/>\
                   <edge source='b' target='c'/></graph></graphml>";
    let files = [
        ("g.dot", "digraph { a -> b -> c; a -> c }", "graph { a -- b }"),
        ("g.txt", "a b\na c\nb c\n", "# undirected\na b\n"),
        ("g.txt", "a -> b\na -> c\nb -> c\n", "a -> b\nb <-> c\n"),
        ("g.csv", "target,source\nb,a\nc,a\nc,b\n", "source,target,type\na,b,Undirected\n"),
        ("g.adjlist", "a b c\nb c\nc\n", "# undirected graph\na b\n"),
        ("g.dimacs", "p sp 3 3\na 1 2\na 1 3\na 2 3\n", "p edge 2 1\ne 1 2\n"),
        (
            "g.mtx",
            "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n1 3\n2 3\n",
            "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n",
        ),
        (
            "g.mtx",
            "%%MatrixMarket matrix coordinate integer skew-symmetric\n3 3 3\n2 1 -1\n3 1 -1\n3 2 -1\n",
            "%%MatrixMarket matrix array integer symmetric\n2 2\n0\n1\n0\n",
        ),
        ("g.mat", "0 1 1\n0 0 1\n0 0 0\n", "0 1\n1 0\n"),
        ("g.mat", "0 1 1\n-1 0 1\n-1 -1 0\n", "0 -1\n-1 0\n"),
        ("g.gml", gml, &gml.replace("directed 1", "")),
        ("g.graphml", graphml, &graphml.replace("directed", "undirected")),
        ("g.d6", "&BX?\n", "Bw\n"),
    ];
    for (name, directed, undirected) in files {
        let solved = TokenSolution::new(&read(name, directed).unwrap()).unwrap();
        assert_eq!(
            (solved.values(), solved.only_source()),
            (&[2, 1, 0][..], Some(0)),
            "{directed}"
        );
        let refusal = read(name, undirected).unwrap_err().to_string();
        assert!(refusal.contains("undirected"), "{refusal}");
    }
}

#[test]
fn a_cycle_is_refused_by_name() {
    for (text, cycle) in [
        ("s -> a\na -> b\nb -> c\nc -> a\nc -> t\n", "cycle `a` -> `b` -> `c` -> `a`,"),
        ("s -> a\na -> a\n", "cycle `a` -> `a`,"),
    ] {
        let refusal = TokenSolution::new(&read("g.txt", text).unwrap()).unwrap_err().to_string();
        assert!(refusal.contains(cycle), "{refusal}");
    }
}
