//! The flags and files that every plot has.

use std::fs;

use super::drawing::plot;
use crate::command::{run, run_in};

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.svg", &b"<svg "[..]), ("a.PDF", b"%PDF-"), ("a.png", b"\x89PNG")] {
        run_in(folder.path(), &format!("plot putnam 1 --width 5cm --out {name}")).exits(0);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    run("plot putnam 1 --out a.jpg").refuses("must end in .svg, .pdf, .png or .tex");
}

#[test]
fn title_width_and_greyscale_are_obeyed() {
    let drawing = plot("putnam 2 --title 'Bob & Alice' --width 3in --greyscale");
    assert_eq!(drawing.texts()[0], "Bob &amp; Alice");
    assert!(drawing.svg.contains("width=\"216pt\""));
    let mut colours = drawing.svg.split("=\"#").skip(1);
    assert!(colours.all(|hex| hex[..2] == hex[2..4] && hex[..2] == hex[4..6]));
    run("plot putnam 2 --width 300 --out -").refuses("with its unit");
}

#[test]
fn the_binary_carries_the_notice_of_its_font() {
    assert!(run("plot font-notice").exits(0).contains("Bitstream"));
}

#[test]
fn the_data_can_be_a_latex_table() {
    let data = plot("putnam 2 --view degrees --format latex").data;
    assert!(data.starts_with("\\begin{tabular}{rr}\n\\toprule\ndegree & vertices \\\\\n"));
}

#[test]
fn a_failure_leaves_earlier_files_whole() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("old.svg", "figure"), ("rows.csv", "x,y\n1,0\n")];
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let mut failures = vec![
        ("--log", "only values above 0"),
        ("--data rows.csv", "rows.csv is the input"),
        ("--data ./old.svg", "the same file"),
        ("--data no/such.csv", "cannot write no/such.csv"),
    ];
    if cfg!(target_os = "linux") {
        failures.push(("--data /dev/full", "cannot write /dev/full"));
    }
    for (flags, cause) in failures {
        let command = format!("plot scatter rows.csv --x x --y y --out old.svg {flags}");
        run_in(folder.path(), &command).refuses(cause);
        for (name, content) in files {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), content, "{flags}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
