//! Random programs in lockstep, their coverage, and faults injected to measure them. `docs/verification.md` describes
//! them, and the tests beside this crate.

mod campaign;
mod case;
mod coverage;
mod generate;
mod inquiry;
mod mutation;
mod operands;
mod shrink;
mod summary;

use std::path::{Path, PathBuf};

pub use campaign::{Campaign, Configurations, Points, Shard};
use case::Case;
pub use case::{Disturbances, Pulses};
pub use mutation::{Mutant, Mutation, Score};
pub use operands::operands;
pub use summary::{Failure, Summary};

/// Why a campaign could not be run. A divergence is no error: it is in the [`Summary`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("cannot use {}: {source}", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error(transparent)]
    Machine(#[from] picmode_sim::MachineError),
}

/// A file's text, without a byte order mark.
fn read(path: &Path) -> Result<String, Error> {
    let text = std::fs::read_to_string(path).map_err(|source| Error::File { path: path.to_owned(), source })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Writes a file, and makes its folder first.
fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    written.map_err(|source| Error::File { path: path.to_owned(), source })
}

fn scratch_folder() -> Result<tempfile::TempDir, Error> {
    tempfile::tempdir().map_err(|source| Error::File { path: std::env::temp_dir(), source })
}
