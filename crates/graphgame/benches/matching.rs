//! The blossom matcher beside petgraph's, and its growth, always with the vertices shuffled.
//!
//! `cargo bench -p sprague-graphgame --bench matching [-- putnam|random|growth]`

use std::time::Instant;

use peak_alloc::PeakAlloc;
use sprague_core::Silent;
use sprague_core::games::PutnamGame;
use sprague_graphgame::{GallaiEdmonds, Graph, PutnamGraph, Vertex, maximum_matching};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Edges = Vec<(Vertex, Vertex)>;
type Family = fn(u32) -> Edges;

fn shuffled(edges: &Edges) -> Graph {
    let order = edges.iter().map(|&(u, v)| u.max(v) + 1).max().unwrap_or(0);
    let mut names: Vec<_> = (0..order).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut names);
    let edges: Edges = edges.iter().map(|&(u, v)| (names[u as usize], names[v as usize])).collect();
    Graph::new(names.len(), &edges).unwrap()
}

/// The Putnam graph with about `order` vertices.
fn putnam(order: u32) -> Edges {
    let game = PutnamGame::new(f64::from(order).log(3.0).round() as u32, 3).unwrap();
    PutnamGraph::new(game, &Silent).unwrap().graph().edges().collect()
}

fn random(order: u32) -> Edges {
    let mut rng = fastrand::Rng::with_seed(3);
    (0..order / 2 * 3).map(|_| (rng.u32(..order), rng.u32(..order))).collect()
}

fn ladder(order: u32) -> Edges {
    (2..order).map(|v| (v - 2, v)).chain((0..order / 2).map(|v| (2 * v, 2 * v + 1))).collect()
}

/// Cycles of this odd `length`, each joined to the next by an edge or at a shared vertex.
fn odd_cycles(order: u32, length: u32, shared: bool) -> Edges {
    let stride = length - u32::from(shared);
    let path = (1..=order / stride * stride).map(|v| (v - 1, v));
    path.chain((0..order / stride).map(|i| (i * stride, i * stride + length - 1))).collect()
}

/// The least time of some `runs`, and the peak of the heap in MB, the copy of the graph included.
fn measure<G>(runs: u32, copy: impl Fn() -> G, solve: impl Fn(&G) -> usize) -> (usize, f64, f64) {
    let before = HEAP.current_usage();
    let graph = copy();
    HEAP.reset_peak_usage();
    let (mut size, mut seconds) = (0, f64::INFINITY);
    for _ in 0..runs {
        let start = Instant::now();
        size = solve(&graph);
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    (size, seconds, (HEAP.peak_usage() - before) as f64 / 1e6)
}

fn ours(graph: &Graph) -> (usize, f64, f64) {
    assert!(GallaiEdmonds::new(graph, &Silent).unwrap().verify(graph));
    measure(3, || graph.clone(), |graph| maximum_matching(graph, &Silent).unwrap().size())
}

fn compare(name: &str, graph: &Graph) {
    let (size, seconds, memory) = ours(graph);
    let rival =
        || measure(1, || graph.to_petgraph(), |g| petgraph::algo::maximum_matching(g).len());
    let (expected, rival_seconds, rival_memory) = std::thread::scope(|scope| {
        let deep = std::thread::Builder::new().stack_size(1 << 30);
        deep.spawn_scoped(scope, rival).unwrap().join().unwrap()
    });
    assert_eq!(size, expected);
    println!(
        "{name}: sprague {seconds:.4} s, {memory:.1} MB; petgraph {rival_seconds:.2} s, \
         {rival_memory:.1} MB; {:.1} times as fast",
        rival_seconds / seconds
    );
}

/// A breadth-first search, which is linear but leaves the caches just as the matcher does.
fn traverse(graph: &Graph) -> usize {
    let (mut seen, mut queue, mut next) = (vec![false; graph.order()], Vec::new(), 0);
    let mut is_new = |v: &Vertex| !std::mem::replace(&mut seen[*v as usize], true);
    for root in graph.vertices() {
        queue.extend(Some(root).filter(&mut is_new));
        while let Some(&v) = queue.get(next) {
            queue.extend(graph.neighbours(v).iter().copied().filter(&mut is_new));
            next += 1;
        }
    }
    queue.len()
}

fn growth() {
    let families: [(&str, Family); 8] = [
        ("Putnam", putnam),
        ("random, mean degree 3", random),
        ("path", |order| (1..order).map(|v| (v - 1, v)).collect()),
        ("star", |order| (1..order).map(|v| (0, v)).collect()),
        ("ladder", ladder),
        ("triangles, joined", |order| odd_cycles(order, 3, false)),
        ("pentagons, joined", |order| odd_cycles(order, 5, false)),
        ("pentagons, touching", |order| odd_cycles(order, 5, true)),
    ];
    println!("At about 10^4, 10^5 and 10^6 vertices: ns for each vertex and edge; then traversals");
    for (name, family) in families {
        let costs = [10_000, 100_000, 1_000_000].map(|order| {
            let graph = shuffled(&family(order));
            let seconds = ours(&graph).1;
            let (reached, linear, _) = measure(3, || &graph, |graph| traverse(graph));
            assert_eq!(reached, graph.order());
            (1e9 * seconds / (graph.order() + graph.size()) as f64, seconds / linear)
        });
        println!("{name:22} {:6.1?} {:5.1?}", costs.map(|cost| cost.0), costs.map(|cost| cost.1));
    }
}

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let wanted = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    if wanted("putnam") {
        compare("Putnam graph, n = 13", &shuffled(&putnam(3u32.pow(13))));
    }
    if wanted("random") {
        compare("random graph, 100,000 vertices", &shuffled(&random(100_000)));
    }
    if wanted("growth") {
        growth();
    }
}
