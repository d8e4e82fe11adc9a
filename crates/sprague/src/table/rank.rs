//! The order of cells.

use dashu_ratio::RBig;
use sprague_report::Cell;
use sprague_text::is_missing;

/// A cell in its order: numbers exactly, sets move by move, text by its characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Number(RBig),
    Set(Vec<u64>),
    Text(String),
    Missing,
}

impl From<&Cell> for Rank {
    fn from(cell: &Cell) -> Self {
        match cell {
            Cell::Integer(whole) => Self::Number(whole.clone().into()),
            Cell::Number(text) => {
                let decimal = || RBig::try_from(text.parse::<f64>().ok()?).ok();
                text.parse()
                    .ok()
                    .or_else(decimal)
                    .map_or_else(|| Self::Text(text.clone()), Self::Number)
            }
            Cell::Set(moves) => {
                Self::Set(moves.split(' ').filter_map(|s| s.parse().ok()).collect())
            }
            other => Some(other.to_string())
                .filter(|text| !is_missing(text))
                .map_or(Self::Missing, Self::Text),
        }
    }
}
