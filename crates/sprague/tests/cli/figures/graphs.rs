//! The plots of graphs.

use std::fs;

use super::drawing::{BLACK, assert_close, plot, plot_in};
use crate::command::run;

/// Each count of edges below has one more, in the legend.
const MATCHED: &str = "E69F00";
const PLAIN: &str = "969696";

#[test]
fn the_putnam_graph_has_every_edge_and_label() {
    let drawing = plot("putnam 3 --view matching");
    drawing.says(&["26 vertices, 51 edges", "perfect matching (13 edges)"]);
    let edges = [MATCHED, PLAIN].map(|colour| drawing.marks("polyline", colour).len() - 1);
    // Three more lead from the start.
    assert_eq!(edges, [13, 38 + 3]);
    for string in (1..27).map(|n| format!("{}{}{}", n / 9, n / 3 % 3, n % 3)) {
        assert!(drawing.texts().contains(&string.as_str()), "{string}");
    }
    assert_eq!(drawing.data.matches("true").count(), 13);
    assert_eq!(plot("putnam 4 --view graph").marks("polyline", PLAIN).len(), 212);
}

#[test]
fn labels_give_way_where_they_would_tangle_the_edges() {
    assert!(plot("putnam 4").texts().contains(&"2102"));
    let narrow = plot("putnam 4 --width 8.5cm");
    assert!(!narrow.says(&["labels of the vertices do not fit"]).texts().contains(&"2102"));
}

#[test]
fn the_other_views_show_their_numbers() {
    let degrees = plot("putnam 2 --view degrees");
    assert_eq!(degrees.data, "degree,vertices\n2,5\n3,2\n4,1\n");
    assert_close(&degrees.bars(), &[1.0, 0.4, 0.2], 0.002);

    let matrix = plot("putnam 4 --view adjacency").cells(0, 80);
    assert_eq!(matrix.concat().into_iter().filter(|&cell| cell == BLACK).count(), 2 * 212);
    // 0001 is next to 0002, but 0002 is not next to 0010.
    assert_eq!(
        [matrix[0][1], matrix[1][0], matrix[1][2]].map(|cell| cell == BLACK),
        [true, true, false]
    );

    let centrality = plot("putnam 2 --view centrality");
    centrality.says(&["closeness centrality"]);
    let radius = |disc: &&str| disc.split("r=\"").nth(1)?.split('"').next()?.parse::<u32>().ok();
    let radii: Vec<_> = centrality.marks("circle", "000000").iter().filter_map(radius).collect();
    let largest = (0..8).max_by_key(|&vertex| radii[vertex]).unwrap();
    assert_eq!(centrality.column(0)[largest], "11");
    run("plot putnam 9 --out -").refuses("at most 8192 are drawn");
}

#[test]
fn geography_marks_the_matching_and_the_winning_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("path.csv"), "source,target\n=1+1,<b>\n<b>,c\n").unwrap();
    let drawing = plot_in(folder.path(), "geography path.csv", 0);
    drawing.says(&[
        "winning start (1)",
        "losing start (2)",
        "maximum matching (1 edge)",
        "&lt;b&gt;",
    ]);
    assert_eq!(drawing.marks("circle", "E8E8E8").len(), 2);
    assert_eq!(drawing.column(0), ["'=1+1", "<b>", "c"]);
    assert_eq!(drawing.column(3), ["false", "true", "false"]);
}
