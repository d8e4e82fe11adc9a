//! Every command: one file each, with its request, its work and its report.

pub mod atlas;
pub mod burn_off;
pub mod chance;
pub mod complexity;
pub mod connected;
mod entry;
pub mod expansion;
pub mod fit;
pub mod geography;
pub mod losing;
pub mod merge;
pub mod nimber;
pub mod oeis;
pub mod period;
pub mod periods;
pub mod play;
pub mod prove;
pub mod putnam;
pub mod quotient;
pub mod stones;
pub mod sweep;
pub mod table;
pub mod values;
pub mod vector;
pub mod verify;
pub mod voting;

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

const HEAPS: &[Entry] = &[
    Entry::of::<period::Period>("period"),
    Entry::without_flags::<periods::Periods>("periods"),
    Entry::of::<values::Values>("values"),
    Entry::of::<losing::Losing>("losing"),
    Entry::of::<play::Play>("play"),
    Entry::of::<quotient::Quotient>("quotient"),
    Entry::of::<expansion::Expansion>("expansion"),
    Entry::of::<complexity::Complexity>("complexity"),
];

const SWEEPS: &[Entry] = &[
    Entry::without_flags::<sweep::Sweep>("sweep"),
    Entry::without_flags::<sweep::Resume>("resume"),
    Entry::of::<merge::Merge>("merge"),
    Entry::of::<verify::Verify>("verify"),
];

const THEOREMS: &[Entry] =
    &[Entry::of::<prove::Prove>("prove"), Entry::of::<atlas::Atlas>("atlas")];

const FIGURES: &[Entry] =
    &[Entry::of::<fit::Fit>("fit"), crate::plots::FAMILY, Entry::of::<table::Table>("table")];

const GAMES: &[Entry] = &[
    Entry::of::<stones::Stones>("stones"),
    Entry::without_flags::<putnam::Putnam>("putnam"),
    Entry::without_flags::<putnam::PutnamStates>("putnam-graph"),
    Entry::of::<geography::Geography>("geography"),
    Entry::of::<vector::Vector>("vector"),
    Entry::without_flags::<vector::VectorValues>("vector-values"),
    Entry::of::<connected::Connected>("connected"),
    Entry::of::<nimber::Nimber>("nimber"),
    Entry::of::<burn_off::BurnOff>("burn-off"),
    chance::FAMILY,
    Entry::of::<voting::Voting>("voting"),
    Entry::of::<oeis::Oeis>("oeis"),
];
