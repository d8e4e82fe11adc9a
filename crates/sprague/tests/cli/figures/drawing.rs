//! Reading back what a plot drew.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::command::run_in;

pub(super) type Colour = [u8; 3];

pub(super) const BLACK: Colour = [0; 3];
pub(super) const WHITE: Colour = [255; 3];

/// The SVG and the data of one plot.
pub(super) struct Drawing {
    pub(super) svg: String,
    pub(super) data: String,
}

#[track_caller]
pub(super) fn plot(arguments: &str) -> Drawing {
    plot_in(tempfile::tempdir().unwrap().path(), arguments, 0)
}

#[track_caller]
pub(super) fn plot_in(folder: &Path, arguments: &str, status: i32) -> Drawing {
    let svg = run_in(folder, &format!("plot {arguments} --out - --data drawn.csv")).exits(status);
    let svg = svg.replace("<tspan font-style=\"italic\">", "").replace("</tspan>", "");
    Drawing { svg, data: fs::read_to_string(folder.join("drawn.csv")).unwrap() }
}

impl Drawing {
    /// Each line of text, in the order of drawing.
    pub(super) fn texts(&self) -> Vec<&str> {
        let elements = self.svg.split("<text").skip(1);
        elements.map(|element| element.split(['>', '<']).nth(1).unwrap().trim()).collect()
    }

    /// Checks that the figure holds each phrase, wherever its lines are broken.
    #[track_caller]
    pub(super) fn says(&self, phrases: &[&str]) -> &Self {
        let words = self.texts().join(" ");
        for phrase in phrases {
            assert!(words.contains(phrase), "{phrase:?} is not in {words:?}");
        }
        self
    }

    /// The elements with this tag whose colour is `hex`.
    pub(super) fn marks(&self, tag: &str, hex: &str) -> Vec<&str> {
        let (tag, hex) = (format!("<{tag} "), format!("\"#{hex}\""));
        self.svg.lines().filter(|line| line.starts_with(&tag) && line.contains(&hex)).collect()
    }

    /// The heights of the blue bars, as shares of the highest. No bar may be in the legend.
    pub(super) fn bars(&self) -> Vec<f64> {
        let height = |bar: &&str| {
            let corners = bar.split("points=\"").nth(1).unwrap().split([',', ' ']);
            let y: Vec<f64> =
                corners.skip(1).step_by(2).take(3).map(|y| y.parse().unwrap()).collect();
            y[0] - y[2]
        };
        let heights: Vec<_> = self.marks("polygon", "0072B2").iter().map(height).collect();
        let highest = heights.iter().copied().fold(0.0, f64::max);
        heights.into_iter().map(|height| height / highest).collect()
    }

    /// The colours of the raster with this index, which has this many columns, from the top row.
    pub(super) fn cells(&self, index: usize, columns: usize) -> Vec<Vec<Colour>> {
        let text = self.svg.split("base64,").nth(index + 1).unwrap().split('"').next().unwrap();
        let mut decoder = png::Decoder::new(Cursor::new(BASE64_STANDARD.decode(text).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let side = frame.width as usize / columns;
        let row = |row: &[u8]| row.as_chunks().0.iter().step_by(side).copied().collect();
        bytes.chunks(frame.line_size).step_by(side).map(row).collect()
    }

    /// One column of the data.
    pub(super) fn column(&self, index: usize) -> Vec<&str> {
        self.data.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
    }
}

#[track_caller]
pub(super) fn assert_close(found: &[f64], expected: &[f64], error: f64) {
    assert_eq!(found.len(), expected.len(), "{found:?}");
    let close =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < error);
    assert!(close, "{found:?} is not {expected:?}");
}
