//! How an image is run, and what the host has done for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::input::Recording;

/// The system attribute by which a benchmark marks an iteration.
pub const MARK_ATTRIBUTE: i32 = -7;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Smalltalk for the image to evaluate once it has settled. The run then ends.
    pub eval: Option<String>,
    /// A PNG file for the display at the end of the run.
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<Recording>,
    /// Folders that the image may write in, besides its own and the working directory.
    pub writable: Vec<PathBuf>,
    /// In seconds since 1970. `None` for a replay's, or else the present time.
    pub clock: Option<u32>,
    /// What is written to the output when the image reads `MARK_ATTRIBUTE`, and with `marks_start`, before it first runs.
    pub mark: Option<String>,
    pub marks_start: bool,
}

impl Settings {
    pub fn has_window(&self) -> bool {
        self.eval.is_none() && self.screenshot.is_none() && self.replay.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Effort {
    pub calls: u64,
    /// Read from the core's memory and written to it.
    pub bytes: u64,
}

/// The requests that the front end has served, by what they were for.
pub type Work = BTreeMap<&'static str, Effort>;
