//! Results as figures, each with the numbers that it shows.
//!
//! ```
//! use sprague::core::{Question, Rules, Silent};
//! use sprague::plots::{self as plot, SequenceView};
//! use sprague::report::figure::{ImageFormat, Style};
//!
//! let question = Question::new("2,4,7".parse::<Rules>()?);
//! let view = SequenceView::default();
//! let plot = plot::sequence(&mut Default::default(), &question, &view, &Silent)?;
//! let svg = plot.figure().render(ImageFormat::Svg, &Style::default())?;
//! assert!(String::from_utf8(svg)?.contains("Preperiod 8"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod chance;
mod drawn;
mod graphs;
mod growth;
mod heatmap;
mod histogram;
mod period_map;
mod points;
mod putnam;
mod sequence;
mod terms;
mod trend;
mod values;
mod vector;
mod wrap;

pub use atlas::atlas;
pub use chance::{
    LawView, burn_off, learning, players_left, race_chances, race_turns, random_subtraction,
    rounds_law, rounds_means,
};
pub use drawn::Plot;
pub use graphs::geography;
pub use growth::growth;
pub use heatmap::{HeatmapView, heatmap};
pub use histogram::{HistogramView, histogram};
pub use period_map::{Framing, MapView, PeriodMap, Strip, Window};
pub use points::{PointsView, records, scatter};
pub use putnam::{PutnamView, putnam};
pub use sequence::{SequenceView, sequence};
pub use terms::terms;
pub use trend::Trend;
pub use vector::vector;
