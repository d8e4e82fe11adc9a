//! A token on a digraph, and the files that digraphs come in.

use std::fmt::Write;

use fastrand::Rng;
use sprague_core::Game;
use sprague_core::plain::Search;
use sprague_graphgame::{GraphError, GraphFile, GraphOptions, LabelledGraph, TokenSolution};
use sprague_text::Source;

fn read(name: &str, text: &str) -> Result<LabelledGraph, GraphError> {
    let mut options = GraphOptions::default();
    options.keep_directions = true;
    Ok(GraphFile::read(Source::from_bytes(name, text.to_owned()), options)?.only_graph()?)
}

struct Arcs(Vec<(u32, u32)>);

impl Game for Arcs {
    type Position = u32;

    fn options(&self, at: &u32, mut visit: impl FnMut(&[u32])) {
        self.0.iter().filter(|(from, _)| from == at).for_each(|&(_, to)| visit(&[to]));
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
            assert!(wins.eq(solved.winning_moves(v)), "{text}");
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
