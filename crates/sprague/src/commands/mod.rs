//! Every command: one file each, with its request, its work and its report.

mod entry;
pub mod expansion;
pub mod fit;
pub mod merge;
pub mod sweep;
pub mod table;

pub(crate) use entry::Entry;
#[cfg(feature = "cli")]
pub(crate) use entry::Kind;
pub use entry::{Job, prepare};

/// The commands, under the headings of the first page of help.
pub(crate) static COMMANDS: &[(&str, &[Entry])] = &[
    ("Periods and values of one-heap games", HEAPS),
    ("Many games at once", SWEEPS),
    ("Theorems", THEOREMS),
    ("Formulas, figures and tables", FIGURES),
    ("Other games", GAMES),
];

const HEAPS: &[Entry] = &[Entry::of::<expansion::Expansion>("expansion")];

const SWEEPS: &[Entry] = &[
    Entry::without_flags::<sweep::Sweep>("sweep"),
    Entry::without_flags::<sweep::Resume>("resume"),
    Entry::of::<merge::Merge>("merge"),
];

const THEOREMS: &[Entry] = &[];

const FIGURES: &[Entry] = &[Entry::of::<fit::Fit>("fit"), Entry::of::<table::Table>("table")];

const GAMES: &[Entry] = &[];
