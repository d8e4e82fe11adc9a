//! `plot`: results as figures, each with the numbers that it shows. One file has each kind's request
//! and its drawing.
//!
//! ```
//! use sprague::commands::prepare;
//! use sprague::host::NoFiles;
//! use sprague::plots::Drawing;
//! use sprague::report::figure::ImageFormat;
//! use sprague::request::Arguments;
//!
//! let arguments = Arguments::from_json(r#"{"rules": [2, 4, 7]}"#)?;
//! let reply = prepare("plot sequence", arguments)?.reply(&NoFiles)?;
//! let svg = reply.downcast_ref::<Drawing>().unwrap().render(ImageFormat::Svg)?.image;
//! assert!(String::from_utf8(svg)?.contains("Preperiod 8"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod drawn;
mod font_notice;
mod graphs;
mod growth;
mod heatmap;
mod histogram;
mod output;
mod period_map;
mod points;
mod putnam;
mod rows;
mod sequence;
mod terms;
mod trend;
mod values;
mod vector;
mod wrap;

pub use chance::{
    DistributionView, PlotBurnOff, PlotDice, PlotLeader, PlotLearning, PlotRace, PlotSubtraction,
};
use drawn::Plot;
pub use graphs::PlotGeography;
pub use growth::PlotGrowth;
pub use heatmap::{Class, PlotHeatmap};
pub use histogram::PlotHistogram;
pub use output::{AxisRange, Drawing, FigureArgs};
pub use period_map::{MapView, PlotPeriodMap};
#[cfg(feature = "cli")]
pub(crate) use period_map::{PeriodMap, Rectangle, Strip};
pub use points::{PlotRecords, PlotScatter, PointsArgs};
pub use putnam::{PlotPutnam, PutnamView};
pub use rows::{LogArgs, RowsArgs};
pub use sequence::{PlotSequence, SequenceView};
pub use trend::Trend;
pub use vector::PlotVector;

use crate::commands::Entry;

pub(crate) const FAMILY: Entry = Entry::family(
    "plot",
    "Draw a figure as SVG, PDF, PNG or LaTeX",
    &[
        Entry::of::<PlotSequence>("sequence"),
        Entry::of::<PlotPeriodMap>("period-map"),
        Entry::of::<PlotRecords>("records"),
        Entry::of::<PlotHistogram>("histogram"),
        Entry::of::<PlotScatter>("scatter"),
        Entry::of::<PlotHeatmap>("heatmap"),
        Entry::of::<PlotGrowth>("growth"),
        Entry::of::<PlotPutnam>("putnam"),
        Entry::of::<PlotGeography>("geography"),
        Entry::of::<PlotVector>("vector"),
        CHANCE,
        Entry::of::<PlotBurnOff>("burn-off"),
        Entry::of::<font_notice::FontNotice>("font-notice"),
    ],
);

const CHANCE: Entry = Entry::family(
    "chance",
    "Games of chance: convergence to the limit, or the distribution of a game's length",
    &[
        Entry::of::<PlotSubtraction>("subtraction"),
        Entry::of::<PlotRace>("race"),
        Entry::of::<PlotDice>("dice"),
        Entry::of::<PlotLeader>("leader"),
        Entry::of::<PlotLearning>("learning"),
    ],
);
