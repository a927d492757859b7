//! Programs that need no runtime: assembly text and ELF files. `docs/programs.md` says what the host does for them.

mod load;
mod run;
mod symbols;

pub use load::Executable;
pub use run::Ending;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be run, or not in this way.
    #[error("{0}")]
    Usage(String),
    /// A mistake in the program's text, or while it ran.
    #[error("{0}")]
    Program(String),
    #[error("interrupted{0}")]
    Interrupted(String),
    /// What can go wrong with any program.
    #[error(transparent)]
    Run(#[from] picmode_runtime::Error),
}

impl From<picmode_sim::MachineError> for Error {
    fn from(error: picmode_sim::MachineError) -> Error {
        Error::Run(error.into())
    }
}
