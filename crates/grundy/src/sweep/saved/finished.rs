//! Reading the results of a saved sweep.

use std::fs;
use std::path::{Path, PathBuf};

use sprague_runs::FolderError;

use super::SavedSweep;
use crate::sweep::Summary;

/// The files of a sweep that ran to its end.
#[derive(Clone, Debug)]
pub struct FinishedSweep {
    /// What `summary.json` says.
    pub summary: Summary,
    /// The path of `rows.csv`, if the sweep has rows.
    pub rows: Option<PathBuf>,
}

impl FinishedSweep {
    /// Whether `path` is a folder or a JSON file, and so no table.
    pub fn is_named_by(path: &Path) -> bool {
        path.is_dir() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
    }

    /// Reads a run folder, or a summary that was saved as JSON on its own.
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        let file = if path.is_dir() { path.join(SavedSweep::SUMMARY) } else { path.into() };
        let json = fs::read(&file).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound if path.is_dir() => FolderError::refused(
                path,
                "has no summary.json: it is not a sweep's folder, or the sweep is unfinished",
            ),
            _ => FolderError::refused(&file, format!("cannot be read: {error}")),
        })?;
        let summary = Summary::from_json(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json))
            .map_err(|error| {
                FolderError::refused(&file, format!("is not a sweep's summary: {error}"))
            })?;
        Ok(Self { summary, rows: Some(path.join(SavedSweep::ROWS)).filter(|rows| rows.is_file()) })
    }
}
